//! The window's swapchain, through every way in which it can change or fail.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat, TextureUsages};
use winit::window::Window;

use super::surface::Presenter;
use super::system;
use crate::render::{Area, Gpu, Region};
use crate::tools::Output;

pub struct Swapchain {
    window: Arc<Window>,
    /// `None` while it is lost.
    surface: Option<wgpu::Surface<'static>>,
    capabilities: wgpu::SurfaceCapabilities,
    vsync: bool,
    /// The size and vsync of the configuration in force, unless it is outdated.
    configured: Option<(UVec2, bool)>,
    acquired: Option<wgpu::SurfaceTexture>,
}

impl Swapchain {
    /// Fails if this adapter cannot present to the window, as one of a laptop's two may not.
    pub fn open(
        gpu: &Gpu,
        window: Arc<Window>,
        size: UVec2,
        vsync: bool,
    ) -> Result<Swapchain, String> {
        let surface =
            gpu.instance.create_surface(window.clone()).map_err(|error| error.to_string())?;
        let capabilities = surface.get_capabilities(&gpu.adapter);
        if capabilities.formats.is_empty() {
            return Err("it cannot present to this window".to_owned());
        }
        let mut swapchain = Swapchain {
            window,
            surface: Some(surface),
            capabilities,
            vsync,
            configured: None,
            acquired: None,
        };
        let size = size.clamp(UVec2::ONE, UVec2::splat(gpu.largest_side()));
        swapchain.configure(gpu, size).map_err(|error| error.to_string())?;
        Ok(swapchain)
    }

    fn configure(&mut self, gpu: &Gpu, size: UVec2) -> Result<(), wgpu::Error> {
        self.configured = None;
        let Some(surface) = &self.surface else { return Ok(()) };
        let copying = self.capabilities.usages & TextureUsages::COPY_DST;
        let configuration = wgpu::SurfaceConfiguration {
            usage: TextureUsages::RENDER_ATTACHMENT | copying,
            format: self.format(),
            color_space: Default::default(),
            width: size.x,
            height: size.y,
            present_mode: self.mode(),
            // With one frame in flight, uncapped frames would wait for the compositor.
            desired_maximum_frame_latency: if self.vsync { system::FRAMES_IN_FLIGHT } else { 2 },
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        gpu.checked(|| surface.configure(&gpu.device, &configuration))?;
        self.configured = Some((size, self.vsync));
        Ok(())
    }

    fn mode(&self) -> PresentMode {
        let is_usable =
            |mode: &PresentMode| !self.vsync && self.capabilities.present_modes.contains(mode);
        [PresentMode::Immediate, PresentMode::Mailbox]
            .into_iter()
            .find(is_usable)
            .unwrap_or(PresentMode::Fifo)
    }
}

impl Presenter for Swapchain {
    /// Plain 8-bit colour if there is any; the renderer gives the same picture on the others.
    fn format(&self) -> TextureFormat {
        let rank = |format: &TextureFormat| match format {
            TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm => 0,
            _ if format.has_srgb_suffix() => 1,
            _ => 2,
        };
        let best = self.capabilities.formats.iter().copied().min_by_key(rank);
        best.unwrap_or(TextureFormat::Bgra8Unorm)
    }

    fn is_outdated(&self) -> bool {
        self.configured.is_none()
    }

    fn fit(&mut self, gpu: &Gpu, size: UVec2, vsync: bool) -> bool {
        self.vsync = vsync;
        if self.surface.is_none() {
            self.surface = gpu.instance.create_surface(self.window.clone()).ok();
        }
        if self.configured == Some((size, vsync)) {
            return false;
        }
        if let Err(error) = self.configure(gpu, size) {
            log::debug!("The swapchain is tried again: {error}");
        }
        true
    }
}

impl Output for Swapchain {
    /// Never retries: what is wrong is mended by [`Presenter::fit`] before the next frame.
    fn acquire(&mut self, _: &Gpu, _: Option<&wgpu::Texture>) -> Option<wgpu::Texture> {
        // Asking a surface that is not configured panics.
        self.configured?;
        match self.surface.as_ref()?.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => self.acquired = Some(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.acquired = Some(texture);
                self.configured = None;
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.configured = None,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.surface = None;
                self.configured = None;
            }
        }
        self.acquired.as_ref().map(|acquired| acquired.texture.clone())
    }

    fn keeps_picture(&self) -> bool {
        false
    }

    fn present(&mut self, gpu: &Gpu, changed: &Region) {
        let Some(texture) = self.acquired.take() else { return };
        // Without this, presenting to a hidden Wayland window blocks until it is shown again.
        if self.mode() == PresentMode::Fifo {
            self.window.pre_present_notify();
        }
        let rect = |area: Area| {
            let (corner, size) = (area.min, area.size());
            wgpu::Rect { x: corner.x, y: corner.y, w: size.x, h: size.y }
        };
        gpu.queue.present_with_damage(texture, &changed.areas().map(rect).collect::<Vec<_>>());
    }

    fn description(&self) -> &'static str {
        match self.mode() {
            PresentMode::Immediate => "present mode Immediate",
            PresentMode::Mailbox => "present mode Mailbox",
            _ => "present mode Fifo",
        }
    }
}
