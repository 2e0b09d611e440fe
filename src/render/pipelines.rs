//! All the pipelines of one look.

use std::sync::Arc;

use wgpu::TextureFormat;

use super::Gpu;
use super::compose::Compose;
use super::globals::FieldSet;
use super::hud::Hud;
use super::pieces::Pieces;
use super::pipeline::{Builder, PipelineCache};
use super::plan::Outdated;
use super::post::Post;
use super::shadows::Shadows;
use super::window::Window;
use crate::assets::Shaders;
use crate::assets::wgsl::Mistake;

pub struct Pipelines {
    pub shaders: Arc<Shaders>,
    /// Of the scene and the frame.
    pub format: TextureFormat,
    output: TextureFormat,
    cache: PipelineCache,
    pub shadows: Shadows,
    pub pieces: Pieces,
    pub compose: Compose,
    pub post: Option<Post>,
    pub hud: Hud,
    pub window: Window,
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        output: TextureFormat,
        shaders: Arc<Shaders>,
    ) -> Result<Pipelines, Mistake> {
        Pipelines::build(gpu, output, shaders, &PipelineCache::default())
    }

    /// Keeps those whose source has not changed.
    pub fn with_shaders(&self, gpu: &Gpu, shaders: Arc<Shaders>) -> Result<Pipelines, Mistake> {
        Pipelines::build(gpu, self.output, shaders, &self.cache)
    }

    fn build(
        gpu: &Gpu,
        output: TextureFormat,
        shaders: Arc<Shaders>,
        earlier: &PipelineCache,
    ) -> Result<Pipelines, Mistake> {
        // The frame can be copied to an output that has its channels in the same order.
        let format = match output.remove_srgb_suffix() {
            TextureFormat::Bgra8Unorm => TextureFormat::Bgra8Unorm,
            _ => TextureFormat::Rgba8Unorm,
        };
        let built = PipelineCache::default();
        let mut builder = Builder { gpu, shaders: &shaders, format, earlier, built };
        Ok(Pipelines {
            shadows: Shadows::new(&mut builder)?,
            pieces: Pieces::new(&mut builder)?,
            compose: Compose::new(&mut builder)?,
            post: Post::new(&mut builder)?,
            hud: Hud::new(&mut builder)?,
            window: Window::new(&mut builder, output)?,
            cache: builder.built,
            shaders,
            format,
            output,
        })
    }

    /// The globals that any of them reads.
    pub fn reads(&self) -> FieldSet {
        self.cache.values().fold(FieldSet::default(), |all, pipeline| all.union(pipeline.reads))
    }

    /// The passes that read any of the globals that have `changed`.
    pub fn outdated_by(&self, changed: FieldSet) -> Outdated {
        let post_reads = self.post.as_ref().map(Post::reads).unwrap_or_default();
        Outdated {
            shadows: self.shadows.reads().meets(changed),
            pieces: self.pieces.reads().meets(changed),
            composed: self.compose.reads().meets(changed),
            frame: self.hud.reads().union(post_reads).meets(changed),
        }
    }
}
