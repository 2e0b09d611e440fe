//! The window's surface, through every way in which it can change or fail.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat, TextureUsages};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::render::{Area, Gpu, GpuError};
use crate::tools::Output;

pub struct Surface {
    window: Arc<Window>,
    /// `None` while it is lost.
    surface: Option<wgpu::Surface<'static>>,
    capabilities: wgpu::SurfaceCapabilities,
    window_size: UVec2,
    vsync: bool,
    /// The size and vsync of the configuration in force, unless it is outdated.
    configured: Option<(UVec2, bool)>,
    is_blank: bool,
    acquired: Option<wgpu::SurfaceTexture>,
}

impl Surface {
    pub fn open(
        event_loop: &ActiveEventLoop,
        instance: wgpu::Instance,
        window: Arc<Window>,
        vsync: bool,
    ) -> Result<(Gpu, Surface), GpuError> {
        let display = Box::new(event_loop.owned_display_handle());
        let create = |instance: &wgpu::Instance| {
            instance.create_surface(window.clone()).map(Some).map_err(|e| e.to_string())
        };
        let (gpu, surface) = Gpu::open(instance, Some(display), create)?;
        let capabilities = surface
            .as_ref()
            .map(|surface| surface.get_capabilities(&gpu.adapter))
            .unwrap_or_default();
        let window_size = UVec2::ZERO;
        let mut surface = Surface {
            window,
            surface,
            capabilities,
            window_size,
            vsync,
            configured: None,
            is_blank: true,
            acquired: None,
        };
        surface.measure();
        Ok((gpu, surface))
    }

    /// Starts again with a new device. A window can have only one surface, so the old goes first.
    pub fn reopen(&mut self, event_loop: &ActiveEventLoop) -> Result<Gpu, GpuError> {
        (self.acquired, self.surface) = (None, None);
        let (gpu, surface) =
            Surface::open(event_loop, Gpu::modern_instance(), self.window.clone(), self.vsync)?;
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

    /// Plain 8-bit colour if there is any; the renderer gives the same picture on the others.
    pub fn format(&self) -> TextureFormat {
        let rank = |format: &TextureFormat| match format {
            TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm => 0,
            _ if format.has_srgb_suffix() => 1,
            _ => 2,
        };
        self.capabilities
            .formats
            .iter()
            .copied()
            .min_by_key(rank)
            .unwrap_or(TextureFormat::Bgra8Unorm)
    }

    fn mode(&self) -> PresentMode {
        let is_usable =
            |mode: &PresentMode| !self.vsync && self.capabilities.present_modes.contains(mode);
        [PresentMode::Immediate, PresentMode::Mailbox]
            .into_iter()
            .find(is_usable)
            .unwrap_or(PresentMode::Fifo)
    }

    pub fn is_outdated(&self) -> bool {
        self.configured.is_none()
    }

    /// Whether it was configured anew since the last call, which empties it.
    pub fn take_is_blank(&mut self) -> bool {
        std::mem::take(&mut self.is_blank)
    }

    /// Brings the surface up to date, and gives the size to draw at unless there is none.
    pub fn fit(&mut self, gpu: &Gpu, vsync: bool) -> Option<UVec2> {
        self.vsync = vsync;
        if self.is_outdated() {
            self.measure();
        }
        let size =
            self.has_area().then(|| self.window_size.min(UVec2::splat(gpu.largest_side())))?;
        if self.surface.is_none() {
            self.surface = gpu.instance.create_surface(self.window.clone()).ok();
        }
        if let Some(surface) =
            self.surface.as_ref().filter(|_| self.configured != Some((size, vsync)))
        {
            let copying = self.capabilities.usages & TextureUsages::COPY_DST;
            let configuration = wgpu::SurfaceConfiguration {
                usage: TextureUsages::RENDER_ATTACHMENT | copying,
                format: self.format(),
                color_space: Default::default(),
                width: size.x,
                height: size.y,
                present_mode: self.mode(),
                // With one frame in flight, uncapped frames would wait for the compositor.
                desired_maximum_frame_latency: if vsync { 1 } else { 2 },
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            };
            surface.configure(&gpu.device, &configuration);
            (self.configured, self.is_blank) = (Some((size, vsync)), true);
        }
        // Asking a surface of a lost device for its texture panics.
        (!gpu.is_lost()).then_some(size)
    }
}

impl Output for Surface {
    /// Never retries: what is wrong is mended by [`Surface::fit`] before the next frame.
    fn acquire(&mut self) -> Option<wgpu::Texture> {
        match self.surface.as_ref()?.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => self.acquired = Some(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                (self.acquired, self.configured) = (Some(texture), None)
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.configured = None,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                (self.surface, self.configured) = (None, None)
            }
        }
        self.acquired.as_ref().map(|acquired| acquired.texture.clone())
    }

    fn description(&self) -> &'static str {
        match self.mode() {
            PresentMode::Immediate => "present mode Immediate",
            PresentMode::Mailbox => "present mode Mailbox",
            _ => "present mode Fifo",
        }
    }

    fn present(&mut self, gpu: &Gpu, changed: &[Area]) {
        let Some(texture) = self.acquired.take() else { return };
        // Without this, presenting to a hidden Wayland window blocks until it is shown again.
        if self.mode() == PresentMode::Fifo {
            self.window.pre_present_notify();
        }
        let rect = |area: &Area| wgpu::Rect {
            x: area.min.x,
            y: area.min.y,
            w: area.size().x,
            h: area.size().y,
        };
        gpu.queue.present_with_damage(texture, &changed.iter().map(rect).collect::<Vec<_>>());
    }
}
