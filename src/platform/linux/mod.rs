//! What Linux, and others with X11 or Wayland, do their own way.

mod put_image;
mod wayland;
mod x11;

use std::sync::Arc;

use anyhow::ensure;
use winit::event_loop::EventLoop;
use winit::platform::x11::WindowAttributesExtX11;
use winit::window::{Window, WindowAttributes};

use super::clipboard::Clipboard;
use super::surface::Presenter;
use super::{Signal, Signals};
use crate::input::Keyboard;
use crate::render::Gpu;

pub const KEYBOARD: Keyboard = Keyboard::Pc;
pub const SLEEPS_WHILE_DRAGGED: bool = false;
/// With vsync, so that a key shows in the next frame.
pub const FRAMES_IN_FLIGHT: u32 = 1;
pub const NO_WINDOW: &str = "cannot open a window. Start Wobbot from a desktop, or set DISPLAY or WAYLAND_DISPLAY; \
    on Debian or Ubuntu it also needs `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`. \
    With no display, --screenshot, generate, solve, bench and replay --verify still work";

pub fn use_terminal() {}

/// Standard error has it.
pub fn show_failure(_: &str) {}

pub fn event_loop() -> anyhow::Result<EventLoop<Signal>> {
    // winit panics without this library.
    let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    ensure!(
        is_wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some(),
        "libxkbcommon-x11 is missing"
    );
    Ok(EventLoop::with_user_event().build()?)
}

pub fn quit_when_told(signals: Signals) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(move || signals.send(Signal::Quit))?)
}

/// Sets the window's class, which is also its application id on Wayland.
pub fn window_attributes(attributes: WindowAttributes) -> WindowAttributes {
    attributes.with_name("wobbot", "wobbot")
}

pub fn is_fullscreen(window: &Window) -> bool {
    let on_x11 = x11::id_of(window).and_then(|id| x11::is_fullscreen(id).ok());
    on_x11.unwrap_or_else(|| window.fullscreen().is_some())
}

pub fn clipboard(window: &Arc<Window>, signals: Signals) -> Box<dyn Clipboard> {
    match wayland::DataExchange::start(window, signals.clone()) {
        Some(exchange) => Box::new(exchange),
        None => Box::new(x11::ThreadedClipboard::new(signals)),
    }
}

pub fn without_swapchain(gpu: &Gpu, window: &Window) -> Option<Box<dyn Presenter>> {
    Some(Box::new(put_image::PutImage::open(gpu, x11::id_of(window)?)?))
}

pub fn free_withheld_redraw(window: &Window) {
    wayland::commit(window);
}
