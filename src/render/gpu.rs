//! Finds an adapter and opens a device.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use wgpu::wgt::WgpuHasDisplayHandle;
use wgpu::{Backends, InstanceDescriptor};

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics driver works here: Wobbot needs Vulkan, Metal, DirectX 12 or OpenGL.\n\
         Install or update your graphics card's driver. On Debian or Ubuntu, \
         `sudo apt install libvulkan1 mesa-vulkan-drivers` works even with no graphics card.\n({0})"
    )]
    NoAdapter(String),
    #[error("the graphics device stopped answering: {0}")]
    Stopped(String),
}

#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    is_lost: Arc<AtomicBool>,
}

fn instance(backends: Backends, display: Option<Box<dyn WgpuHasDisplayHandle>>) -> wgpu::Instance {
    let mut descriptor =
        InstanceDescriptor { display, ..InstanceDescriptor::new_without_display_handle_from_env() };
    descriptor.backends &= backends;
    // We draw nothing indirectly, and the checks for it compile shaders at start.
    descriptor.flags -= wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
    wgpu::Instance::new(descriptor)
}

impl Gpu {
    pub fn headless() -> Result<Gpu, GpuError> {
        Ok(Gpu::open(Gpu::modern_instance(), None, |_| Ok(None))?.0)
    }

    /// Loads the Vulkan, Metal or DirectX drivers. That is slow, and needs no window.
    pub fn modern_instance() -> wgpu::Instance {
        instance(Backends::PRIMARY, None)
    }

    /// Tries `modern`, and loads GL, which needs the `display`, only if that fails.
    pub fn open(
        modern: wgpu::Instance,
        display: Option<Box<dyn WgpuHasDisplayHandle>>,
        make_surface: impl Fn(&wgpu::Instance) -> Result<Option<wgpu::Surface<'static>>, String>,
    ) -> Result<(Gpu, Option<wgpu::Surface<'static>>), GpuError> {
        let attempt = |instance: wgpu::Instance| {
            let surface = make_surface(&instance)?;
            Ok((pollster::block_on(Gpu::connect(instance, surface.as_ref()))?, surface))
        };
        attempt(modern).or_else(|first: String| {
            attempt(instance(Backends::GL, display))
                .map_err(|second| GpuError::NoAdapter(format!("{first}; {second}")))
        })
    }

    async fn connect(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Gpu, String> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            instance.request_adapter(&options).await.map_err(|error| error.to_string())?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(|error| error.to_string())?;

        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = is_lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        // wgpu's own handler panics. An error that recurs each frame is told once.
        let last = Mutex::new(String::new());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            if let Ok(mut last) = last.lock()
                && *last != error.to_string()
            {
                *last = error.to_string();
                log::error!("{last}");
            }
        }));
        Ok(Gpu { instance, adapter, device, queue, is_lost })
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    /// Ends the device as a driver reset would, to try out recovery.
    pub fn lose(&self) {
        self.device.destroy();
        self.wait().ok();
    }

    /// For example `llvmpipe (Vulkan)`.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    /// The longest side that a frame can have.
    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        let polled = self.device.poll(wgpu::PollType::wait_indefinitely());
        polled.map(drop).map_err(|error| GpuError::Stopped(error.to_string()))
    }

    pub fn texture(
        &self,
        size: glam::UVec2,
        format: wgpu::TextureFormat,
        sample_count: u32,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    pub(super) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// Unlike `create_buffer_init`, this does not panic on a lost device.
    pub(super) fn filled_buffer(&self, bytes: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let buffer = self.buffer(bytes.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    /// The pixels of a texture with four bytes to each, top row first.
    pub fn read(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, GpuError> {
        let row = texture.width() * 4;
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = self.buffer(u64::from(padded_row) * u64::from(texture.height()), usage);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |_| {});
        self.queue.submit([encoder.finish()]);
        self.wait()?;
        let bytes =
            buffer.get_mapped_range(..).map_err(|error| GpuError::Stopped(error.to_string()))?;
        Ok(bytes
            .chunks(padded_row as usize)
            .map(|line| &line[..row as usize])
            .collect::<Vec<_>>()
            .concat())
    }
}
