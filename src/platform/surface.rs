//! What frames are shown on: the window's size, and the way to its pixels.

use std::sync::Arc;

use glam::UVec2;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::swapchain::Swapchain;
use crate::render::{Gpu, GpuError};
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
    pub fn open(
        event_loop: &ActiveEventLoop,
        instance: wgpu::Instance,
        window: Arc<Window>,
    ) -> Result<(Gpu, Surface), GpuError> {
        let display = Box::new(event_loop.owned_display_handle());
        let create = |instance: &wgpu::Instance| {
            instance.create_surface(window.clone()).map(Some).map_err(|error| error.to_string())
        };
        let (gpu, surface) = Gpu::open(instance, Some(display), create)?;
        let presenter = without_swapchain(&gpu, &window)
            .unwrap_or_else(|| Box::new(Swapchain::new(&gpu, window.clone(), surface)));
        let mut surface = Surface { window, window_size: UVec2::ZERO, presenter };
        surface.measure();
        Ok((gpu, surface))
    }

    /// Starts again with a new device. A window can have only one swapchain, so the old goes first.
    pub fn reopen(&mut self, event_loop: &ActiveEventLoop, lost: &Gpu) -> Result<Gpu, GpuError> {
        self.presenter = Box::new(Swapchain::new(lost, self.window.clone(), None));
        let (gpu, surface) =
            Surface::open(event_loop, Gpu::modern_instance(), self.window.clone())?;
        *self = surface;
        Ok(gpu)
    }

    /// Asking costs a round trip to the display server, so it is done only when the size changes.
    pub fn measure(&mut self) {
        let size = self.window.inner_size();
        self.window_size = UVec2::new(size.width, size.height);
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

#[cfg(all(unix, not(target_vendor = "apple")))]
fn without_swapchain(gpu: &Gpu, window: &Window) -> Option<Box<dyn Presenter>> {
    Some(Box::new(super::put_image::PutImage::open(gpu, window)?))
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
fn without_swapchain(_: &Gpu, _: &Window) -> Option<Box<dyn Presenter>> {
    None
}
