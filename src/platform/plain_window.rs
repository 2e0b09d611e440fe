//! For Windows and macOS, whose windows need nothing beyond winit, wgpu and arboard.

use std::sync::Arc;

use winit::window::{Window, WindowAttributes};

use super::Signals;
use super::clipboard::{Clipboard, Direct};
use super::surface::Presenter;
use crate::render::Gpu;

pub const NO_WINDOW: &str = "cannot open a window";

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
