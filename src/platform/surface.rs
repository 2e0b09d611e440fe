//! What frames are shown on: the window's size, and the way to its pixels.

use std::sync::Arc;

use glam::UVec2;
use winit::window::Window;

use super::swapchain::Swapchain;
use super::system;
use crate::render::Gpu;
use crate::tools::Output;

/// An output that follows the window.
pub trait Presenter: Output {
    fn format(&self) -> wgpu::TextureFormat;
    fn is_outdated(&self) -> bool;
    /// Makes ready for frames of `size`, and tells whether that has emptied the window.
    fn fit(&mut self, gpu: &Gpu, size: UVec2, vsync: bool) -> bool;
}

pub struct Surface {
    window: Arc<Window>,
    window_size: UVec2,
    pub presenter: Box<dyn Presenter>,
}

impl Surface {
    pub fn open(gpu: &Gpu, window: &Arc<Window>, vsync: bool) -> Result<Surface, String> {
        let window_size = size_of(window);
        let presenter = match system::without_swapchain(gpu, window) {
            Some(presenter) => presenter,
            None => Box::new(Swapchain::open(gpu, window.clone(), window_size, vsync)?),
        };
        Ok(Surface { window: window.clone(), window_size, presenter })
    }

    /// Asking costs a round trip to the display server, so it is done only when the size changes.
    pub fn measure(&mut self) {
        self.window_size = size_of(&self.window);
    }

    pub fn has_area(&self) -> bool {
        self.window_size.min_element() > 0
    }

    /// The size to draw at, unless there is none.
    pub fn frame_size(&mut self, gpu: &Gpu) -> Option<UVec2> {
        if self.presenter.is_outdated() {
            self.measure();
        }
        self.has_area().then(|| self.window_size.min(UVec2::splat(gpu.largest_side())))
    }
}

fn size_of(window: &Window) -> UVec2 {
    let size = window.inner_size();
    UVec2::new(size.width, size.height)
}
