//! What macOS does its own way.

use std::sync::Arc;

use winit::event_loop::EventLoop;
use winit::platform::macos::EventLoopBuilderExtMacOS;
use winit::window::{Window, WindowAttributes};

use super::clipboard::{Clipboard, Direct};
use super::surface::Presenter;
use super::{Signal, Signals};
use crate::input::Keyboard;
use crate::render::Gpu;

pub const KEYBOARD: Keyboard = Keyboard::Mac;
pub const SLEEPS_WHILE_DRAGGED: bool = false;
/// With vsync. One would leave Metal two drawables, and full screen holds on to both.
pub const FRAMES_IN_FLIGHT: u32 = 2;
pub const NO_WINDOW: &str = "cannot open a window";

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

pub fn window_attributes(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}

pub fn is_fullscreen(window: &Window) -> bool {
    window.fullscreen().is_some()
}

pub fn clipboard(_: &Arc<Window>, signals: Signals) -> Box<dyn Clipboard> {
    Box::new(Direct::new(signals))
}

pub fn without_swapchain(_: &Gpu, _: &Window) -> Option<Box<dyn Presenter>> {
    None
}

pub fn free_withheld_redraw(_: &Window) {}
