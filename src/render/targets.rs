//! The window-sized pictures that are kept from frame to frame.

use glam::UVec2;
use wgpu::{BindGroup, TextureFormat, TextureUsages, TextureView};

use super::Gpu;
use super::bindings::bind_textures;
use crate::assets::Shaders;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;
/// For a picture that one pass draws and another reads.
pub const DRAWN_AND_READ: TextureUsages =
    TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);

/// A texture, and the bind group that gives it to a shader.
pub struct Picture {
    pub view: TextureView,
    pub binding: BindGroup,
}

impl Picture {
    pub fn new(
        gpu: &Gpu,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Picture {
        let view = gpu.create_texture(label, size, format, 1, usage);
        Picture { binding: bind_textures(gpu, label, &[&view]), view }
    }
}

pub struct Targets {
    pub size: UVec2,
    /// The backdrop and the pieces, with heights in alpha.
    pub scene: TextureView,
    pub depth: TextureView,
    /// The scene's samples averaged by the driver, where shaders cannot read them.
    pub resolved: Option<TextureView>,
    /// The scene with its shadows, where a look filters it.
    pub composed: Option<Picture>,
    pub frame: Picture,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2, format: TextureFormat, shaders: &Shaders) -> Targets {
        let drawn = TextureUsages::RENDER_ATTACHMENT;
        let picture = |label, usage| Picture::new(gpu, label, size, format, usage);
        let samples = shaders.constants.samples;
        let scene_usage = if gpu.can_read_samples() { DRAWN_AND_READ } else { drawn };
        Targets {
            size,
            scene: gpu.create_texture("scene", size, format, samples, scene_usage),
            depth: gpu.create_texture("scene depth", size, DEPTH_FORMAT, samples, drawn),
            resolved: (!gpu.can_read_samples())
                .then(|| gpu.create_texture("resolved scene", size, format, 1, DRAWN_AND_READ)),
            composed: shaders.has_post().then(|| picture("composed scene", DRAWN_AND_READ)),
            frame: picture("frame", DRAWN_AND_READ | TextureUsages::COPY_SRC),
        }
    }

    pub fn views(&self) -> impl Iterator<Item = &TextureView> {
        let composed = self.composed.as_ref().map(|picture| &picture.view);
        [&self.scene, &self.depth, &self.frame.view]
            .into_iter()
            .chain(&self.resolved)
            .chain(composed)
    }
}
