//! The window-sized pictures that are kept from frame to frame.

use glam::UVec2;
use wgpu::{BindGroup, TextureFormat, TextureUsages, TextureView};

use super::Gpu;
use super::bindings::bind_textures;

pub const SAMPLES: u32 = 4;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;
/// For a picture that one pass draws and another reads.
pub const DRAWN_AND_READ: TextureUsages =
    TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);

pub struct Targets {
    pub size: UVec2,
    /// The backdrop and the pieces, with heights in alpha.
    pub scene: TextureView,
    pub depth: TextureView,
    /// The scene's samples averaged by the driver, where shaders cannot read them.
    pub resolved: Option<TextureView>,
    /// The scene with its shadows, where a look filters it.
    pub composed: Option<(TextureView, BindGroup)>,
    pub frame: (TextureView, BindGroup),
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2, format: TextureFormat, has_post: bool) -> Targets {
        let drawn = TextureUsages::RENDER_ATTACHMENT;
        let picture = |label, usage| {
            let view = gpu.view(label, size, format, 1, usage);
            let binding = bind_textures(gpu, label, &[&view]);
            (view, binding)
        };
        let scene_usage = if gpu.can_read_samples() { DRAWN_AND_READ } else { drawn };
        Targets {
            size,
            scene: gpu.view("scene", size, format, SAMPLES, scene_usage),
            depth: gpu.view("scene depth", size, DEPTH_FORMAT, SAMPLES, drawn),
            resolved: (!gpu.can_read_samples())
                .then(|| gpu.view("resolved scene", size, format, 1, DRAWN_AND_READ)),
            composed: has_post.then(|| picture("composed scene", DRAWN_AND_READ)),
            frame: picture("frame", DRAWN_AND_READ | TextureUsages::COPY_SRC),
        }
    }

    pub fn views(&self) -> impl Iterator<Item = &TextureView> {
        let composed = self.composed.as_ref().map(|(view, _)| view);
        [&self.scene, &self.depth, &self.frame.0].into_iter().chain(&self.resolved).chain(composed)
    }
}
