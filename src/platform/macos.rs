//! What macOS does its own way.

use winit::event_loop::EventLoop;
use winit::platform::macos::EventLoopBuilderExtMacOS;

pub use super::plain_window::*;
use super::{Signal, Signals};
use crate::input::Keyboard;

pub const KEYBOARD: Keyboard = Keyboard::Mac;
pub const SLEEPS_WHILE_DRAGGED: bool = false;
/// With vsync. One would leave Metal two drawables, and full screen holds on to both.
pub const FRAMES_IN_FLIGHT: u32 = 2;

pub fn use_terminal() {}

/// Standard error has it.
pub fn show_failure(_: &str) {}

/// The default menu would take Cmd-Q and quit at once, with no question about unsaved work.
pub fn event_loop() -> anyhow::Result<EventLoop<Signal>> {
    Ok(EventLoop::with_user_event().with_default_menu(false).build()?)
}

pub fn quit_when_told(signals: Signals) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(move || signals.send(Signal::Quit))?)
}
