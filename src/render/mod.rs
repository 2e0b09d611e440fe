//! Draws a [`Scene`] into a texture. It knows nothing of either game.
//!
//! The renderer keeps the last frame and repaints only where the new scene differs. For each
//! such area it draws the meshes into a small multisampled patch, copies that into the frame,
//! multiplies the shadows over it, and blends the overlay on top.

mod atlas;
mod damage;
mod gpu;
mod instances;
mod mesh_store;
mod passes;
mod pipelines;
mod plan;
mod targets;
mod timer;
pub mod wgsl;

use std::rc::Rc;

use glam::UVec2;

pub use damage::Area;
pub use gpu::{Gpu, GpuError};
pub use pipelines::{BUILT_IN_SHADERS, Shaders};
pub use timer::{GpuTimes, Pass};

use crate::assets::{Font, Meshes};
use crate::scene::Scene;
use atlas::Atlas;
use damage::Damage;
use mesh_store::MeshStore;
use passes::Painter;
use pipelines::Pipelines;
use plan::{Items, Plan};
use targets::Targets;
use timer::Timer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repaint {
    #[default]
    Changed,
    Full,
}

impl Repaint {
    pub const ALL: [Repaint; 2] = [Repaint::Changed, Repaint::Full];

    pub const fn name(self) -> &'static str {
        ["changed", "full"][self as usize]
    }
}

/// The work that a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    pub draw_calls: u32,
    pub triangles: u32,
    /// The share of the window's pixels, from 0 to 1.
    pub repainted: f32,
}

pub struct Renderer {
    gpu: Gpu,
    font: Rc<Font>,
    pipelines: Pipelines,
    meshes: MeshStore,
    atlas: Atlas,
    targets: Targets,
    damage: Damage,
    items: Items,
    plan: Plan,
    instances: Option<wgpu::Buffer>,
    timer: Option<Timer>,
}

impl Renderer {
    /// A renderer whose frames can be shown on textures of the format `output`.
    pub fn new(gpu: Gpu, output: wgpu::TextureFormat, font: Rc<Font>, meshes: &Meshes) -> Renderer {
        let pipelines = Pipelines::new(&gpu, output);
        Renderer {
            meshes: MeshStore::new(&gpu, meshes),
            atlas: Atlas::new(&gpu, &pipelines.layouts),
            targets: Targets::new(&gpu, &pipelines.layouts, UVec2::ONE),
            damage: Damage::default(),
            items: Items::default(),
            plan: Plan::default(),
            instances: None,
            timer: None,
            pipelines,
            font,
            gpu,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn set_meshes(&mut self, meshes: &Meshes) {
        self.meshes = MeshStore::new(&self.gpu, meshes);
        self.damage.forget();
    }

    /// Changes nothing unless every shader makes a valid pipeline.
    pub fn set_shaders(&mut self, shaders: &Shaders) -> Result<(), wgsl::ShaderError> {
        self.pipelines.replace(&self.gpu, shaders)?;
        self.damage.forget();
        Ok(())
    }

    /// Starts or stops timing passes, where the adapter can.
    pub fn set_timing(&mut self, is_on: bool) {
        self.timer = is_on.then(|| self.timer.take().or_else(|| Timer::new(&self.gpu))).flatten();
    }

    /// The times of a recent frame, once the GPU has finished it.
    pub fn take_gpu_times(&mut self) -> Option<GpuTimes> {
        self.timer.as_mut()?.take(&self.gpu)
    }

    /// Works out how to bring the kept frame up to `scene`, and gives the areas that will change.
    /// [`Renderer::draw`] must follow if there are any; `will_draw` tells that it follows anyway.
    pub fn prepare(&mut self, scene: &Scene, repaint: Repaint, will_draw: bool) -> Vec<Area> {
        if scene.size != self.targets.size() {
            self.targets = Targets::new(&self.gpu, &self.pipelines.layouts, scene.size);
        }
        self.items.gather(scene, &self.meshes, &self.font);
        let mut areas = self.damage.compare(scene, self.items.marks());
        // An edited shader may draw anywhere, so only the built-in ones are trusted to stay in bounds.
        let is_partial = repaint == Repaint::Changed && !self.pipelines.is_edited();
        if !is_partial && (will_draw || !areas.is_empty()) {
            areas = vec![Area::whole(scene.size)];
        }
        loop {
            let mut glyph = |key| self.atlas.glyph(&self.gpu, &self.font, key);
            self.plan.build(
                scene,
                &self.items,
                &areas,
                self.targets.largest_patch(),
                &self.font,
                &mut glyph,
            );
            if !self.atlas.make_room(&self.gpu, &self.pipelines.layouts) {
                return areas;
            }
        }
    }

    /// Repaints what was prepared, and shows the whole frame on `output` if there is one.
    pub fn draw(&mut self, output: Option<&wgpu::Texture>) -> Work {
        let buffer = self.plan.upload(&self.gpu, &mut self.instances);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut painter = Painter {
            gpu: &self.gpu,
            pipelines: &self.pipelines,
            meshes: &self.meshes,
            atlas: &self.atlas,
            plan: &self.plan,
            buffer: &buffer,
            timer: self.timer.as_mut().filter(|timer| timer.is_free()),
            work: Work::default(),
        };
        painter.repaint(&mut encoder, &mut self.targets);
        if let Some(output) = output {
            painter.show(&mut encoder, &self.targets, output);
        }
        let Painter { timer, work, .. } = painter;
        if let Some(timer) = timer {
            timer.resolve(&mut encoder);
        }
        self.gpu.queue.submit([encoder.finish()]);
        work
    }
}
