//! What X11 needs beyond winit.

use std::sync::mpsc::{Sender, channel};

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};

use crate::job::Job;
use crate::platform::Signals;
use crate::platform::clipboard::{Clipboard, Direct};

/// `None` under Wayland.
pub fn id_of(window: &Window) -> Option<u32> {
    let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
    u32::try_from(handle.window).ok()
}

/// winit knows only what it has asked for itself, not what the window manager has done.
pub fn is_fullscreen(window: u32) -> anyhow::Result<bool> {
    let (connection, _) = x11rb::connect(None)?;
    let state = connection.intern_atom(false, b"_NET_WM_STATE")?.reply()?.atom;
    let fullscreen = connection.intern_atom(false, b"_NET_WM_STATE_FULLSCREEN")?.reply()?.atom;
    let states = connection.get_property(false, window, state, AtomEnum::ATOM, 0, 64)?.reply()?;
    Ok(states.value32().is_some_and(|mut states| states.any(|state| state == fullscreen)))
}

type Errand = Box<dyn FnOnce(&mut Direct) + Send>;

/// The clipboard on a thread of its own, since its owner may take seconds to answer.
pub struct ThreadedClipboard(Option<(Sender<Errand>, Job<()>)>);

impl ThreadedClipboard {
    pub fn new(signals: Signals) -> ThreadedClipboard {
        let (errands, inbox) = channel::<Errand>();
        let thread = Job::start(move || {
            let mut clipboard = Direct::new(signals);
            for errand in inbox {
                errand(&mut clipboard);
            }
        });
        ThreadedClipboard(Some((errands, thread)))
    }

    fn send(&self, errand: Errand) {
        if let Some((errands, _)) = &self.0 {
            errands.send(errand).ok();
        }
    }
}

impl Clipboard for ThreadedClipboard {
    fn copy(&mut self, text: String) {
        self.send(Box::new(|clipboard| clipboard.copy(text)));
    }

    fn paste(&mut self) {
        self.send(Box::new(Direct::paste));
    }

    /// As its thread ends, arboard hands the text to the desktop's clipboard manager.
    fn close(&mut self) {
        if let Some((errands, thread)) = self.0.take() {
            drop(errands);
            thread.wait();
        }
    }
}
