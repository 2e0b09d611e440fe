//! An open device.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use glam::UVec2;

use super::{Area, adapters};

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
    #[error("the graphics device could not draw the picture: {0}")]
    Failed(String),
}

#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    is_lost: Arc<AtomicBool>,
    last_error: Arc<Mutex<Option<String>>>,
}

/// Whatever is wrong with a driver's shader compiler shows on the first shader.
const TRIAL_SHADER: &str = "
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4f(f32(index & 1u));
    }";

impl Gpu {
    pub fn headless() -> Result<Gpu, GpuError> {
        adapters::first_that_works(&adapters::modern_instance(), None, Ok)
    }

    pub(super) fn connect(instance: wgpu::Instance, adapter: wgpu::Adapter) -> Result<Gpu, String> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("wobbot"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| error.to_string())?;

        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = is_lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        // wgpu's own handler panics. An error that recurs each frame is told once.
        let last_error = Arc::new(Mutex::new(None));
        let last = last_error.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let error = error.to_string();
            if last
                .lock()
                .is_ok_and(|mut last| last.replace(error.clone()).as_ref() != Some(&error))
            {
                log::error!("{error}");
            }
        }));
        let gpu = Gpu { instance, adapter, device, queue, is_lost, last_error };
        // DX12's compiler is a library of its own, which can be missing or too old.
        if gpu.adapter.get_info().backend == wgpu::Backend::Dx12 {
            gpu.checked(|| gpu.compile_trial_shader()).map_err(|error| error.to_string())?;
        }
        Ok(gpu)
    }

    fn compile_trial_shader(&self) -> wgpu::RenderPipeline {
        let (label, source) = (Some("trial"), wgpu::ShaderSource::Wgsl(TRIAL_SHADER.into()));
        let module =
            &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: super::targets::DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: None,
            multiview_mask: None,
            cache: None,
        })
    }

    /// Gives the error of the calls in `work`, which would otherwise only be logged.
    pub fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes =
            [OutOfMemory, Internal, Validation].map(|filter| self.device.push_error_scope(filter));
        let done = work();
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        errors.into_iter().next().map_or(Ok(done), Err)
    }

    /// Fails if anything has gone wrong on this device, so that its pictures cannot be trusted.
    pub fn check(&self) -> Result<(), GpuError> {
        if self.is_lost() {
            return Err(GpuError::Stopped("it was lost".to_owned()));
        }
        let error = self.last_error.lock().ok().and_then(|last| last.clone());
        error.map_or(Ok(()), |error| Err(GpuError::Failed(error)))
    }

    /// Lets [`Gpu::check`] judge only what comes next.
    pub fn forget_errors(&self) {
        if let Ok(mut last) = self.last_error.lock() {
            *last = None;
        }
    }

    /// RenderDoc sets this variable for its layer.
    pub fn is_being_captured() -> bool {
        std::env::var_os("ENABLE_VULKAN_RENDERDOC_CAPTURE").is_some()
    }

    pub fn is_software_vulkan(&self) -> bool {
        let info = self.adapter.get_info();
        info.device_type == wgpu::DeviceType::Cpu && info.backend == wgpu::Backend::Vulkan
    }

    pub fn has_timestamps(&self) -> bool {
        self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY)
    }

    pub(super) fn can_read_samples(&self) -> bool {
        self.adapter.get_info().backend != wgpu::Backend::Gl
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    /// Ends the device as a driver reset would, to try out recovery.
    pub fn lose(&self) {
        self.device.destroy();
        self.wait().ok();
    }

    pub fn is_software(&self) -> bool {
        adapters::is_software(&self.adapter)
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
        // wgpu panics if it is here that it finds the device lost.
        let poll = AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        let Ok(polled) = std::panic::catch_unwind(poll) else {
            self.is_lost.store(true, Ordering::Relaxed);
            return self.check();
        };
        polled.map(drop).map_err(|error| GpuError::Stopped(error.to_string()))
    }

    /// A new texture, by a view of all of it.
    pub fn create_texture(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
        sample_count: u32,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let label = Some(label);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label,
            size: extent(size),
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&wgpu::TextureViewDescriptor { label, ..Default::default() })
    }

    /// Fills `area` of a texture with tightly packed rows.
    pub(super) fn write(&self, texture: &wgpu::Texture, area: Area, bytes: &[u8]) {
        let bytes_per_row = Some(bytes.len() as u32 / area.size().y);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(texels_at(texture, area.min), bytes, layout, extent(area.size()));
    }

    pub(super) fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// Unlike `create_buffer_init`, this does not panic on a lost device.
    pub(super) fn filled_buffer(
        &self,
        label: &str,
        bytes: &[u8],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        let buffer = self.buffer(label, bytes.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    /// The pixels of a texture with four bytes to each, top row first.
    pub fn read(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, GpuError> {
        let size = UVec2::new(texture.width(), texture.height());
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = self.buffer("read-back", padded_bytes(size), usage);
        let pixels = self.read_areas(texture, &[Area::whole(size)], &buffer, |bytes| {
            let rows = bytes.chunks(padded_row_bytes(size.x) as usize);
            rows.map(|row| &row[..4 * size.x as usize]).collect::<Vec<_>>().concat()
        });
        self.check().and(pixels)
    }

    /// Waits for `areas` to come back `through` a buffer, one after another, in rows of
    /// [`padded_row_bytes`].
    pub fn read_areas<T>(
        &self,
        texture: &wgpu::Texture,
        areas: &[Area],
        through: &wgpu::Buffer,
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, GpuError> {
        let mut encoder = self.encoder("read-back");
        let mut offset = 0;
        for area in areas {
            let bytes_per_row = Some(padded_row_bytes(area.size().x) as u32);
            let layout =
                wgpu::TexelCopyBufferLayout { offset, bytes_per_row, rows_per_image: None };
            let to = wgpu::TexelCopyBufferInfo { buffer: through, layout };
            encoder.copy_texture_to_buffer(texels_at(texture, area.min), to, extent(area.size()));
            offset += padded_bytes(area.size());
        }
        let used = ..offset;
        encoder.map_buffer_on_submit(through, wgpu::MapMode::Read, used, |_| {});
        self.queue.submit([encoder.finish()]);
        self.wait()?;
        let taken = through.get_mapped_range(used).map(|bytes| take(&bytes));
        let taken = taken.map_err(|error| GpuError::Stopped(error.to_string()))?;
        through.unmap();
        Ok(taken)
    }
}

/// For `width` pixels of four bytes, as a copy to a buffer lays them out.
pub fn padded_row_bytes(width: u32) -> u64 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT).into()
}

pub fn padded_bytes(size: UVec2) -> u64 {
    padded_row_bytes(size.x) * u64::from(size.y)
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(super) fn texels_at(texture: &wgpu::Texture, corner: UVec2) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() }
}

pub(super) fn bytes_of(texture: &wgpu::Texture) -> u64 {
    let texel = texture.format().block_copy_size(None).unwrap_or_default() * texture.sample_count();
    u64::from(texture.width()) * u64::from(texture.height()) * u64::from(texel)
}
