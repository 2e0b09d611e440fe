//! All that the game uses besides its window: sound, the clipboard, gamepads and a screen reader.

use std::sync::Arc;

use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::audio::Audio;
use super::clipboard::Clipboard;
use super::reader::Reader;
use super::{Signals, gamepad, system};
use crate::app::App;
use crate::screens::Request;

pub struct Devices {
    audio: Audio,
    clipboard: Box<dyn Clipboard>,
    pub reader: Reader,
}

impl Devices {
    /// The window must not have been shown yet.
    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>, signals: &Signals) -> Devices {
        gamepad::listen(signals.clone());
        Devices {
            audio: Audio::default(),
            clipboard: system::clipboard(window, signals.clone()),
            reader: Reader::new(event_loop, window, signals),
        }
    }

    pub fn hear(&mut self, window: &Window, event: &WindowEvent) {
        self.reader.hear(window, event);
    }

    /// Does what the app has asked for, and tells whether to go on.
    pub fn serve(&mut self, requests: Vec<Request>, app: &mut App) -> bool {
        let (volume, mut goes_on) = (app.volume(), true);
        for request in requests {
            match request {
                Request::Sound(cue) if volume > 0.0 => self.audio.play(cue, volume),
                Request::Copy(text) => self.clipboard.copy(text),
                Request::Paste => self.clipboard.paste(),
                Request::Quit => goes_on = false,
                Request::Sound(_) | Request::Print(_) | Request::Record(_) => {}
            }
        }
        self.reader.update(app);
        goes_on
    }

    pub fn close(mut self) {
        self.clipboard.close();
    }
}
