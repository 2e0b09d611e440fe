//! All the pipelines of one look.

use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};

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
        let builder = Builder { gpu, shaders: &shaders, format, earlier, built: Mutex::default() };
        let (shadows, pieces, compose, post, hud, window) = thread::scope(|scope| {
            let shadows = start(scope, &builder, Shadows::new);
            let pieces = start(scope, &builder, Pieces::new);
            let compose = start(scope, &builder, Compose::new);
            let (post, hud) = (Post::new(&builder), Hud::new(&builder));
            let window = Window::new(&builder, output);
            (shadows(), pieces(), compose(), post, hud, window)
        });
        Ok(Pipelines {
            shadows: shadows?,
            pieces: pieces?,
            compose: compose?,
            post: post?,
            hud: hud?,
            window: window?,
            cache: builder.built.into_inner().expect("inserting does not panic"),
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
        let post_reads = self.post.as_ref().map_or_default(Post::reads);
        Outdated {
            shadows: self.shadows.reads().meets(changed),
            pieces: self.pieces.reads().meets(changed),
            composed: self.compose.reads().meets(changed),
            frame: self.hud.reads().union(post_reads).meets(changed),
        }
    }
}

/// Compiles on a thread of its own, and gives the call that waits for it. GL compiles one shader at
/// a time and wgpu panics if it waits long for that, so there the call does the work.
fn start<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    builder: &'scope Builder,
    build: fn(&Builder) -> T,
) -> Box<dyn FnOnce() -> T + 'scope> {
    if builder.gpu.adapter.get_info().backend == wgpu::Backend::Gl {
        return Box::new(move || build(builder));
    }
    let running = scope.spawn(move || build(builder));
    Box::new(|| running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
