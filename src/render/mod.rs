//! Draws a [`Scene`] into a texture. It knows nothing of either game.
//!
//! The renderer keeps two pictures, the board and the finished frame, and repaints each only where
//! the new scene differs. Meshes are drawn into small multisampled patches. A patch of the board is
//! resolved into place and its shadows are multiplied over it. The frame is the board, then the
//! actors' shadows, a patch of actors, and the overlay.

mod atlas;
mod damage;
mod gpu;
mod instances;
mod items;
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
use damage::Grid;
use items::Items;
use mesh_store::MeshStore;
use passes::Painter;
use pipelines::Pipelines;
use plan::Plan;
use targets::{Patches, Targets};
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
    patches: Patches,
    /// What the kept board and the kept frame show.
    shown: [Grid; 2],
    plan: Plan,
    instances: wgpu::Buffer,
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
            patches: Patches::new(UVec2::ONE),
            shown: Default::default(),
            plan: Plan::default(),
            instances: plan::instance_buffer(&gpu, 0),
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
        self.shown = Default::default();
    }

    /// Changes nothing unless every shader makes a valid pipeline.
    pub fn set_shaders(&mut self, shaders: &Shaders) -> Result<(), wgsl::ShaderError> {
        self.pipelines.replace(&self.gpu, shaders)?;
        self.shown = Default::default();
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
    /// [`Renderer::repaint`] must follow if there are any; `will_draw` tells that it follows anyway.
    pub fn prepare(&mut self, scene: &Scene, repaint: Repaint, will_draw: bool) -> Vec<Area> {
        if scene.size != self.targets.size {
            self.targets = Targets::new(&self.gpu, &self.pipelines.layouts, scene.size);
            self.patches = Patches::new(scene.size);
        }
        let items = Items::new(scene, &self.meshes, &*self.font);
        let board = Grid::new(scene).with(items.board.marks());
        let frame = board.clone().with(items.front_marks());
        let before = std::mem::replace(&mut self.shown, [board, frame]);
        let mut changes = [0, 1].map(|picture| self.shown[picture].changes_since(&before[picture]));
        // An edited shader may draw anywhere, so only the built-in ones are trusted to stay in bounds.
        let is_partial = repaint == Repaint::Changed && !self.pipelines.is_edited();
        if !is_partial && (will_draw || !changes[1].is_empty()) {
            changes.fill(vec![Area::whole(scene.size)]);
        }

        let [board_areas, mut frame_areas] = changes;
        board_areas.iter().for_each(|&area| area.join(&mut frame_areas));
        let largest = self.patches.largest_side();
        loop {
            self.plan = Plan::new(scene);
            for area in board_areas.iter().flat_map(|area| area.split(largest)) {
                self.plan.add_board_step(&items.board, area);
            }
            let mut glyph = |key| self.atlas.glyph(&self.gpu, &self.font, key);
            for area in frame_areas.iter().flat_map(|area| area.split(largest)) {
                self.plan.add_frame_step(scene, &items, area, &self.font, &mut glyph);
            }
            if !self.atlas.make_room(&self.gpu, &self.pipelines.layouts) {
                return frame_areas;
            }
        }
    }

    /// Repaints what was prepared. The GPU gets on with it while the output is being waited for.
    pub fn repaint(&mut self) -> Work {
        self.plan.upload(&self.gpu, &mut self.instances);
        self.submit(|painter| {
            painter.repaint_board();
            painter.repaint_frame();
        })
    }

    /// Puts the whole frame on `output`, and ends the frame.
    pub fn show(&mut self, output: &wgpu::Texture) {
        self.submit(|painter| {
            painter.show(output);
            painter.timer.iter_mut().for_each(|timer| timer.resolve(&mut painter.encoder));
        });
    }

    fn submit(&mut self, record: impl FnOnce(&mut Painter)) -> Work {
        let mut painter = Painter {
            gpu: &self.gpu,
            encoder: self.gpu.device.create_command_encoder(&Default::default()),
            pipelines: &self.pipelines,
            meshes: &self.meshes,
            atlas: &self.atlas,
            targets: &self.targets,
            patches: &mut self.patches,
            plan: &self.plan,
            buffer: &self.instances,
            timer: self.timer.as_mut().filter(|timer| timer.is_free()),
            work: Work::default(),
        };
        record(&mut painter);
        self.gpu.queue.submit([painter.encoder.finish()]);
        painter.work
    }
}
