//! The kept pictures, and the small multisampled patches that meshes are drawn into.

use glam::UVec2;
use wgpu::TextureUsages;

use super::Gpu;
use super::instances::Globals;
use super::pipelines::{DEPTH_FORMAT, Layouts, SAMPLES};

/// A patch is cleared whole, so it should be little larger than what is repainted.
/// Each side is one to this many steps long.
const STEPS: u32 = 8;
/// Sides fall this much short of whole steps. Software drivers compile a shader anew, mid-game,
/// for textures whose sides are powers of two.
const SHORTFALL: u32 = 4;
/// The patches kept hold at most this many times the pixels of the largest.
const POOL: u32 = 3;

/// A texture that can be drawn into, read by shaders, and copied.
#[derive(Clone)]
pub struct Picture {
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

impl Picture {
    fn new(gpu: &Gpu, layouts: &Layouts, size: UVec2) -> Picture {
        let copying = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | copying;
        let view =
            gpu.texture(size, layouts.frame_format, 1, usage).create_view(&Default::default());
        Picture { binding: layouts.bind_texture(gpu, &view), view }
    }
}

pub struct Targets {
    pub size: UVec2,
    /// Its alpha holds heights.
    pub board: Picture,
    pub frame: Picture,
    pub globals: wgpu::BindGroup,
}

impl Targets {
    pub fn new(gpu: &Gpu, layouts: &Layouts, size: UVec2) -> Targets {
        let globals = gpu.filled_buffer(
            bytemuck::bytes_of(&Globals::new(size.as_vec2())),
            wgpu::BufferUsages::UNIFORM,
        );
        let [board, frame] = [(); 2].map(|()| Picture::new(gpu, layouts, size));
        Targets { size, board, frame, globals: layouts.bind_globals(gpu, &globals) }
    }
}

#[derive(Clone)]
pub struct Patch {
    size: UVec2,
    pub samples: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    /// Only where the driver resolves.
    pub resolved: Option<wgpu::TextureView>,
    pub binding: wgpu::BindGroup,
}

impl Patch {
    fn new(gpu: &Gpu, layouts: &Layouts, size: UVec2) -> Patch {
        let view = |format, samples, is_read| {
            let mut usage = TextureUsages::RENDER_ATTACHMENT;
            usage.set(TextureUsages::TEXTURE_BINDING, is_read);
            gpu.texture(size, format, samples, usage).create_view(&Default::default())
        };
        let samples = view(layouts.frame_format, SAMPLES, layouts.reads_samples);
        let resolved = (!layouts.reads_samples).then(|| view(layouts.frame_format, 1, true));
        let binding = layouts.bind_texture(gpu, resolved.as_ref().unwrap_or(&samples));
        Patch { size, samples, depth: view(DEPTH_FORMAT, SAMPLES, false), resolved, binding }
    }
}

pub struct Patches {
    step: u32,
    /// The most recently used is last.
    kept: Vec<Patch>,
}

impl Patches {
    pub fn new(window: UVec2) -> Patches {
        Patches {
            step: (window.min_element() / 24).next_multiple_of(16).clamp(32, 128),
            kept: Vec::new(),
        }
    }

    /// Larger areas are repainted in pieces.
    pub fn largest_side(&self) -> u32 {
        self.step * STEPS - SHORTFALL
    }

    /// A patch of at least `size`. One that is kept serves if it is at most a step too long.
    pub fn get(&mut self, gpu: &Gpu, layouts: &Layouts, size: UVec2) -> Patch {
        let size = size.map(|side| (side + SHORTFALL).next_multiple_of(self.step) - SHORTFALL);
        let serves =
            |kept: UVec2| kept.cmpge(size).all() && (kept - size).element_sum() <= self.step;
        let patch = match self.kept.iter().rposition(|patch| serves(patch.size)) {
            Some(index) => self.kept.remove(index),
            None => Patch::new(gpu, layouts, size),
        };
        self.kept.push(patch.clone());
        let pixels =
            |kept: &[Patch]| kept.iter().map(|patch| patch.size.element_product()).sum::<u32>();
        while pixels(&self.kept) > POOL * self.largest_side().pow(2) {
            self.kept.remove(0);
        }
        patch
    }
}
