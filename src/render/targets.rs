//! The kept frame, and the small multisampled patches that meshes are drawn into.

use glam::UVec2;
use wgpu::TextureUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::Gpu;
use super::instances::Globals;
use super::pipelines::{DEPTH_FORMAT, Layouts, SAMPLES};

/// A patch is cleared and resolved whole, so it should be little larger than what is repainted.
/// Each side is one to this many steps long.
const STEPS: u32 = 5;
/// The patches kept hold at most this many times the pixels of the largest.
const POOL: u32 = 4;

pub struct Patch {
    size: UVec2,
    pub samples: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    pub resolved: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

pub struct Targets {
    frame: wgpu::Texture,
    pub frame_view: wgpu::TextureView,
    pub frame_binding: wgpu::BindGroup,
    pub globals: wgpu::BindGroup,
    /// The most recently used is last.
    patches: Vec<Patch>,
}

impl Targets {
    pub fn new(gpu: &Gpu, layouts: &Layouts, size: UVec2) -> Targets {
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC;
        let frame = gpu.texture(size, layouts.frame_format, 1, usage);
        let frame_view = frame.create_view(&Default::default());
        let globals = gpu.device.create_buffer_init(&BufferInitDescriptor {
            label: Some("globals"),
            contents: bytemuck::bytes_of(&Globals::new(size.as_vec2())),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        Targets {
            frame_binding: layouts.bind_texture(gpu, &frame_view),
            globals: layouts.bind_globals(gpu, &globals),
            patches: Vec::new(),
            frame,
            frame_view,
        }
    }

    pub fn frame(&self) -> &wgpu::Texture {
        &self.frame
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.frame.width(), self.frame.height())
    }

    /// The longest side of a patch. Larger areas are repainted in pieces.
    pub fn largest_patch(&self) -> u32 {
        self.step() * STEPS
    }

    fn step(&self) -> u32 {
        (self.size().min_element() / 12).next_multiple_of(32).clamp(64, 256)
    }

    /// A patch of at least `size`.
    pub fn patch(&mut self, gpu: &Gpu, layouts: &Layouts, size: UVec2) -> &Patch {
        let size = size.map(|side| side.next_multiple_of(self.step()));
        let patch = match self.patches.iter().position(|patch| patch.size == size) {
            Some(index) => self.patches.remove(index),
            None => Patch::new(gpu, layouts, size),
        };
        self.patches.push(patch);
        let pixels = |patches: &[Patch]| {
            patches.iter().map(|patch| patch.size.element_product()).sum::<u32>()
        };
        while pixels(&self.patches) > POOL * self.largest_patch().pow(2) {
            self.patches.remove(0);
        }
        &self.patches[self.patches.len() - 1]
    }
}

impl Patch {
    fn new(gpu: &Gpu, layouts: &Layouts, size: UVec2) -> Patch {
        let view = |format, samples, usage| {
            let usage = TextureUsages::RENDER_ATTACHMENT | usage;
            gpu.texture(size, format, samples, usage).create_view(&Default::default())
        };
        let resolved = view(layouts.frame_format, 1, TextureUsages::TEXTURE_BINDING);
        Patch {
            size,
            samples: view(layouts.frame_format, SAMPLES, TextureUsages::empty()),
            depth: view(DEPTH_FORMAT, SAMPLES, TextureUsages::empty()),
            binding: layouts.bind_texture(gpu, &resolved),
            resolved,
        }
    }
}
