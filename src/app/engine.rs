//! The one frame function. Window, screenshot and benchmark each give it time and an output.

use std::time::Instant;

use super::App;
use super::profiler::{Profiler, Stage};
use super::sources::{Reloaded, Sources};
use crate::render::{Area, Gpu, Renderer, Repaint, Work};

/// Where frames go.
pub trait Output {
    /// The texture for this frame, or `None` if it cannot be shown now.
    fn acquire(&mut self) -> Option<wgpu::Texture>;
    /// `changed` is where the frame differs from the last one shown; empty if that is not known.
    fn present(&mut self, gpu: &Gpu, changed: &[Area]);
}

/// What the development options set up.
#[derive(Default)]
pub struct Tools {
    pub sources: Sources,
    pub profiler: Profiler,
    pub repaint: Repaint,
}

pub struct Engine {
    pub app: App,
    pub tools: Tools,
    renderer: Renderer,
    /// The output does not hold the last frame painted.
    is_output_stale: bool,
}

impl Engine {
    pub fn new(app: App, mut tools: Tools, gpu: Gpu, format: wgpu::TextureFormat) -> Engine {
        let renderer = Renderer::new(gpu, format, app.font.clone(), tools.sources.meshes());
        let mut engine = Engine { app, tools, renderer, is_output_stale: true };
        engine.tools.profiler.adapter = engine.gpu().name();
        engine.use_shaders();
        engine
    }

    /// Carries on with another device, after the first was lost.
    pub fn replace_gpu(&mut self, gpu: Gpu, format: wgpu::TextureFormat) {
        self.tools.profiler.adapter = gpu.name();
        self.renderer =
            Renderer::new(gpu, format, self.app.font.clone(), self.tools.sources.meshes());
        self.use_shaders();
        self.expose();
    }

    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    /// Makes the next frame go to the output even if nothing in it has changed.
    pub fn expose(&mut self) {
        self.is_output_stale = true;
    }

    pub fn is_output_stale(&self) -> bool {
        self.is_output_stale
    }

    pub fn advance(&mut self, seconds: f64) {
        let began = Instant::now();
        self.app.advance(seconds);
        self.tools.profiler.add(Stage::Update, began);
    }

    /// Shows the game as it is now. Gives the work done, or `None` if there was nothing to do.
    pub fn frame(&mut self, output: &mut impl Output) -> Option<Work> {
        self.reload();
        let profiler = &mut self.tools.profiler;
        self.renderer.set_timing(profiler.wants_gpu_times() || self.app.report.is_some());
        profiler.add_gpu_times(self.renderer.take_gpu_times());
        if let Some(report) = &mut self.app.report {
            profiler.refresh(report);
        }

        let mut since = Instant::now();
        let scene = self.app.scene();
        since = profiler.add(Stage::View, since);
        let mut changed = self.renderer.prepare(&scene, self.tools.repaint, self.is_output_stale);
        since = profiler.add(Stage::Plan, since);
        if changed.is_empty() && !self.is_output_stale {
            profiler.skip_frame();
            return None;
        }

        let (gpu, work) = (self.renderer.gpu().clone(), self.renderer.repaint());
        since = profiler.add(Stage::Submit, since);
        let texture = output.acquire();
        since = profiler.add(Stage::Acquire, since);
        if std::mem::replace(&mut self.is_output_stale, texture.is_none()) {
            changed.clear();
        }
        if let Some(texture) = texture {
            self.renderer.show(&texture);
            output.present(&gpu, &changed);
        }
        profiler.add(Stage::Present, since);
        profiler.end_frame(work);
        Some(work)
    }

    fn reload(&mut self) {
        let Reloaded { shaders, meshes } = self.tools.sources.take_changes();
        if meshes {
            self.renderer.set_meshes(self.tools.sources.meshes());
        }
        if shaders || meshes {
            self.use_shaders();
        }
    }

    fn use_shaders(&mut self) {
        self.tools.sources.try_shaders(|shaders| self.renderer.set_shaders(shaders));
        let faults = self.tools.sources.faults();
        faults
            .iter()
            .filter(|fault| !self.app.faults.contains(fault))
            .for_each(|fault| log::error!("{fault}"));
        if faults.is_empty() && !self.app.faults.is_empty() {
            log::info!("The reloaded files are sound again.");
        }
        self.app.faults = faults;
    }
}
