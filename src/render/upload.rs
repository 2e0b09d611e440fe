//! The one buffer that carries a frame's globals and instances to the GPU.

use bytemuck::Pod;

use super::Gpu;
use super::bindings::{GLOBALS_BYTES, bind_globals};
use super::globals::Globals;

const LEAST_BYTES: u64 = 1 << 16;

pub struct UploadBuffer {
    pub buffer: wgpu::Buffer,
    pub globals: wgpu::BindGroup,
}

/// The bytes of one frame, as they are gathered.
pub struct Upload(Vec<u8>);

impl Upload {
    pub fn new(globals: &Globals) -> Upload {
        let mut bytes = bytemuck::bytes_of(globals).to_vec();
        bytes.resize(GLOBALS_BYTES as usize, 0);
        Upload(bytes)
    }

    /// Gives the offset at which `instances` will be.
    pub fn add<T: Pod>(&mut self, instances: &[T]) -> u64 {
        let offset = self.0.len() as u64;
        self.0.extend(bytemuck::cast_slice::<T, u8>(instances));
        offset
    }
}

impl UploadBuffer {
    pub fn new(gpu: &Gpu, bytes: u64) -> UploadBuffer {
        use wgpu::BufferUsages as Usage;
        let usage = Usage::UNIFORM | Usage::VERTEX | Usage::COPY_DST;
        let buffer = gpu.buffer("globals and instances", bytes.max(LEAST_BYTES), usage);
        UploadBuffer { globals: bind_globals(gpu, &buffer), buffer }
    }

    pub fn write(&mut self, gpu: &Gpu, Upload(bytes): Upload) {
        // An empty list of instances at the very end must still lie within the buffer.
        if self.buffer.size() <= bytes.len() as u64 {
            *self = UploadBuffer::new(gpu, 2 * bytes.len() as u64);
        }
        gpu.queue.write_buffer(&self.buffer, 0, &bytes);
    }
}
