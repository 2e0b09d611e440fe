//! Gamepads, heard on threads of their own.

#[cfg_attr(any(windows, target_vendor = "apple"), path = "native.rs")]
#[cfg_attr(not(any(windows, target_vendor = "apple")), path = "evdev.rs")]
mod backend;

use glam::Vec2;

use super::{Signal, Signals};
use crate::input::{Input, PadButton, Steering};

pub fn listen(signals: Signals) {
    std::thread::spawn(move || {
        if let Err(error) = backend::listen(&signals) {
            log::debug!("no gamepads: {error}");
        }
    });
}

/// One pad. It signals only presses and releases, so a stick that trembles wakes nothing.
struct Pad {
    signals: Signals,
    steering: Steering,
    was_used: bool,
}

impl Pad {
    fn new(signals: &Signals) -> Pad {
        Pad { signals: signals.clone(), steering: Steering::default(), was_used: false }
    }

    fn button(&mut self, button: PadButton, is_pressed: bool) {
        self.was_used = true;
        let input = if is_pressed { Input::PadPressed(button) } else { Input::PadReleased(button) };
        self.signals.send(Signal::Input(input));
    }

    /// Each from -1 to 1, with y up.
    fn steer(&mut self, stick: Vec2, cross: Vec2) {
        for (dir, is_pressed) in self.steering.update(stick, cross) {
            self.button(PadButton::Toward(dir), is_pressed);
        }
    }
}

impl Drop for Pad {
    fn drop(&mut self) {
        if self.was_used {
            self.signals.send(Signal::Input(Input::PadUnplugged));
        }
    }
}
