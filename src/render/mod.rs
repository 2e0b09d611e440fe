//! Draws a [`Scene`] into a texture. It knows nothing of either game.
//!
//! A frame is the short list of passes in [`Renderer::record`]. Their pictures are kept, so where
//! the shaders are known to stay in bounds, the same list runs under scissors around what changed.

mod adapters;
mod area;
mod atlas;
mod bindings;
mod cards;
mod compose;
mod coverage;
mod damage;
mod fields;
mod globals;
mod gpu;
mod hud;
mod mesh_store;
mod models;
mod paving;
mod pieces;
mod pipeline;
mod pipelines;
mod plan;
mod post;
mod recorder;
mod shadows;
mod targets;
mod timer;
mod upload;
mod window;
mod work;

use std::rc::Rc;
use std::sync::Arc;

use wgpu::TextureFormat;

pub use adapters::{first_that_works, modern_instance};
pub use area::{Area, Region};
pub use gpu::{Gpu, GpuError, padded_bytes, padded_row_bytes};
pub use timer::GpuTimes;
pub use work::{FrameKind, Pass, Work};

use crate::assets::wgsl::Mistake;
use crate::assets::{DebugView, Font, Meshes, Shaders};
use crate::scene::Scene;
use atlas::Atlas;
use cards::Cards;
use coverage::Coverage;
use globals::{FieldSet, Globals};
use hud::Quads;
use mesh_store::MeshStore;
use models::{ModelBuffers, Models};
use pipelines::Pipelines;
use plan::{Outdated, Plan, Shown};
use recorder::{Attachments, Recorder};
use shadows::{ShadowGrid, ShadowPictures};
use targets::Targets;
use timer::{Stamps, Timer};
use upload::{Upload, UploadBuffer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repaint {
    #[default]
    Changed,
    Full,
}

impl Repaint {
    pub const ALL: [Repaint; 2] = [Repaint::Changed, Repaint::Full];

    pub const fn name(self) -> &'static str {
        match self {
            Repaint::Changed => "changed",
            Repaint::Full => "full",
        }
    }
}

/// The pictures that are kept, and what they show.
struct Kept {
    targets: Targets,
    shadows: ShadowPictures,
    compose_inputs: wgpu::BindGroup,
    /// `None` until they are first painted, and whenever shaders or meshes change.
    shown: Option<(Shown, Globals)>,
}

impl Kept {
    fn new(gpu: &Gpu, targets: Targets, grid: ShadowGrid) -> Kept {
        let shadows = ShadowPictures::new(gpu, grid);
        let inputs = [targets.resolved.as_ref().unwrap_or(&targets.scene), &shadows.blurred];
        let compose_inputs = bindings::bind_textures(gpu, "scene and shadows", &inputs);
        Kept { targets, shadows, compose_inputs, shown: None }
    }
}

/// A frame that is planned, and not yet drawn.
pub struct Planned {
    plan: Plan,
    kind: FrameKind,
    quads: Quads,
    has_scene_changed: bool,
    have_cards_changed: bool,
}

impl Planned {
    /// Whether any of the scene will be painted.
    pub fn repaints(&self) -> bool {
        !self.plan.is_empty()
    }

    /// All that will change in the frame.
    pub fn changed(&self) -> &Region {
        &self.plan.frame
    }

    pub fn has_scene_changed(&self) -> bool {
        self.has_scene_changed
    }

    pub fn have_cards_changed(&self) -> bool {
        self.have_cards_changed
    }
}

/// A frame that the GPU is painting, and that is not yet on the output.
pub struct Painted {
    work: Work,
    stamps: Option<Stamps>,
    /// Where the window's sheets are in the frame's buffer, and how many.
    sheets: (u64, usize),
}

pub struct Renderer {
    gpu: Gpu,
    font: Rc<Font>,
    pipelines: Pipelines,
    meshes: MeshStore,
    atlas: Atlas,
    cards: Cards,
    buffer: UploadBuffer,
    kept: Option<Kept>,
    /// In the view of what was repainted: the areas of the last frame that painted any.
    highlighted: Region,
    timer: Timer,
}

impl Renderer {
    /// A renderer whose frames can be shown on textures of the format `output`.
    pub fn new(
        gpu: Gpu,
        output: TextureFormat,
        font: Rc<Font>,
        shaders: Arc<Shaders>,
        meshes: &Meshes,
    ) -> Result<Renderer, Mistake> {
        Ok(Renderer {
            pipelines: Pipelines::new(&gpu, output, shaders)?,
            meshes: MeshStore::new(&gpu, meshes),
            atlas: Atlas::new(&gpu),
            cards: Cards::default(),
            buffer: UploadBuffer::new(&gpu, 0),
            kept: None,
            highlighted: Region::default(),
            timer: Timer::default(),
            font,
            gpu,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn shaders(&self) -> &Arc<Shaders> {
        &self.pipelines.shaders
    }

    /// Changes nothing unless every shader makes a valid pipeline.
    pub fn set_shaders(&mut self, shaders: Arc<Shaders>) -> Result<(), Mistake> {
        self.pipelines = self.pipelines.with_shaders(&self.gpu, shaders)?;
        self.forget_picture();
        Ok(())
    }

    pub fn set_meshes(&mut self, meshes: &Meshes) {
        self.meshes = MeshStore::new(&self.gpu, meshes);
        self.forget_picture();
    }

    /// Makes the next frame a whole one.
    fn forget_picture(&mut self) {
        if let Some(kept) = &mut self.kept {
            kept.shown = None;
        }
    }

    /// Whether the picture changes with time alone.
    pub fn reads_time(&self) -> bool {
        self.pipelines.reads().meets(FieldSet::named(&["time"]))
    }

    /// What the look does, if anything, that makes frames whole however little has moved.
    pub fn why_frames_are_whole(&self) -> Option<&'static str> {
        let follows =
            |names| self.pipelines.outdated_by(FieldSet::named(names)).redraws_all_pieces();
        if self.pipelines.shaders.is_beyond_any_reach() {
            Some("since the look may draw anywhere, which makes each pass cover the window")
        } else if self.pipelines.shaders.reaches.shape.is_none() {
            Some("since `shape` has no SHAPE_REACH, which makes each pass cover the window")
        } else if self.pipelines.shaders.view == DebugView::Overdraw {
            Some("since overdraw is being counted")
        } else if follows(&["time"]) {
            Some("since the look reads the time")
        } else if follows(&["robot", "pointer"]) {
            Some("since the look follows the robot or the pointer")
        } else {
            None
        }
    }

    /// The times of recent frames, once the GPU has finished them.
    pub fn take_gpu_times(&mut self) -> Vec<GpuTimes> {
        self.timer.take(&self.gpu)
    }

    /// The last frame without its cards, as RGB bytes with the top row first.
    pub fn read_frame(&self) -> Result<Vec<u8>, GpuError> {
        let Some(kept) = &self.kept else { return Ok(Vec::new()) };
        let bytes = self.gpu.read(kept.targets.frame.view.texture())?;
        let order =
            if self.pipelines.format == TextureFormat::Bgra8Unorm { [2, 1, 0] } else { [0, 1, 2] };
        Ok(bytes.chunks(4).flat_map(|pixel| order.map(|channel| pixel[channel])).collect())
    }

    /// The bytes of our own textures and buffers, leaving out the cards and the window's.
    pub fn gpu_memory(&self) -> u64 {
        let mut views = vec![&self.atlas.view];
        if let Some(Kept { targets, shadows, .. }) = &self.kept {
            views.extend(targets.views().chain([&shadows.casters.view, &shadows.blurred]));
        }
        let buffers = [&self.buffer.buffer, &self.meshes.vertices, &self.meshes.indices];
        views.into_iter().map(|view| gpu::bytes_of(view.texture())).sum::<u64>()
            + buffers.into_iter().map(wgpu::Buffer::size).sum::<u64>()
    }

    /// Works out how to bring the kept frame up to `scene`. [`Renderer::paint`] must follow if that
    /// repaints anything. With `must_paint`, a scene that has not changed is painted whole.
    pub fn plan(&mut self, scene: &Scene, repaint: Repaint, must_paint: bool) -> Planned {
        let mut kept = self.pictures_for(scene);
        let (pipelines, shaders) = (&self.pipelines, &self.pipelines.shaders);
        let (size, grid) = (scene.size, kept.shadows.grid);
        let is_first = kept.shown.is_none();
        let (before, globals_before) = kept.shown.take().unwrap_or_default();

        let globals = Globals::new(scene, &shaders.constants);
        let can_pave = pipelines.pieces.can_pave();
        let models = Models::new(scene, &self.meshes, shaders, can_pave, &before.models);
        let coverage = match shaders.allows_scissors() {
            true => Coverage::of(&models, size, grid),
            false => Coverage::whole(size),
        };
        let now = Shown { models, overlay: hud::footprints(scene, &self.font), coverage };
        let outdated = match is_first {
            true => Outdated::ALL,
            false => pipelines.outdated_by(globals.changes_since(&globals_before)),
        };
        let spread = post::spread(shaders, &globals);
        let between = |outdated| Plan::between(&before, &now, outdated, (size, grid), spread);
        let is_unchanged = !outdated.is_any() && now.is_same_as(&before);
        let plan = if is_unchanged && !must_paint {
            Plan::default()
        } else if !shaders.allows_scissors() {
            Plan::everywhere(size, grid)
        } else if is_first {
            // The pictures may be new, and then wgpu would clear them in passes of its own.
            Plan { clears: true, ..between(outdated) }
        } else if repaint == Repaint::Full || is_unchanged {
            between(Outdated::ALL)
        } else {
            between(outdated)
        };
        let kind = if !plan.is_whole {
            FrameKind::Partial
        } else if is_unchanged && repaint == Repaint::Changed {
            FrameKind::Still
        } else {
            FrameKind::Whole
        };

        let quads = loop {
            let quads = Quads::new(scene, &now.overlay, &plan.frame, &self.font, &mut self.atlas);
            if !self.atlas.make_room(&self.gpu) {
                break quads;
            }
        };
        kept.shown = Some((now, globals));
        self.kept = Some(kept);
        let format = self.pipelines.format;
        let have_cards_changed =
            self.cards.update(&self.gpu, &scene.cards, size, format, &self.font);
        Planned { plan, kind, quads, has_scene_changed: !is_unchanged, have_cards_changed }
    }

    /// The kept pictures, or new ones where those no longer serve.
    fn pictures_for(&mut self, scene: &Scene) -> Kept {
        let shaders = &self.pipelines.shaders;
        let grid = ShadowGrid::new(scene, &shaders.constants);
        let serves = |targets: &Targets| {
            targets.size == scene.size && targets.composed.is_some() == shaders.has_post()
        };
        match self.kept.take().filter(|kept| serves(&kept.targets)) {
            Some(kept) if kept.shadows.grid == grid => kept,
            Some(kept) => Kept::new(&self.gpu, kept.targets, grid),
            None => {
                let targets = Targets::new(&self.gpu, scene.size, self.pipelines.format, shaders);
                Kept::new(&self.gpu, targets, grid)
            }
        }
    }

    /// Paints what was planned; the GPU gets on with it while the output is being waited for. With
    /// a number for the frame, its passes are timed.
    pub fn paint(&mut self, planned: &Planned, timed_as: Option<u64>) -> Painted {
        let Kept { targets, shown, .. } = self.kept.as_ref().expect("planning made the pictures");
        let (shown, globals) = shown.as_ref().expect("planning noted what they show");
        if planned.repaints() {
            let is_highlighted = self.pipelines.shaders.view == DebugView::Repainted;
            self.highlighted =
                if is_highlighted { planned.plan.frame.clone() } else { Region::default() };
        }
        let sheets = window::sheets(targets, &self.highlighted, &self.cards);
        let mut upload = Upload::new(globals);
        let models_at = upload.add(&shown.models.instances);
        let quads_at = upload.add(&planned.quads.instances);
        let sheets_at = upload.add(&sheets);
        self.buffer.write(&self.gpu, upload);

        let work = Work {
            copies: if self.atlas.upload(&self.gpu) { 2 } else { 1 },
            repainted: planned.plan.frame.pixels() as f32 / targets.size.element_product() as f32,
            kind: planned.kind,
            ..Work::default()
        };
        let mut stamps = timed_as.and_then(|frame| self.timer.begin_frame(&self.gpu, frame));
        let mut recorder =
            Recorder::new(&self.gpu, "paint", &self.buffer.globals, work, stamps.as_mut());
        let buffer = &self.buffer.buffer;
        self.record(&mut recorder, planned, buffer.slice(models_at..), buffer.slice(quads_at..));
        let Recorder { encoder, work, .. } = recorder;
        self.gpu.queue.submit([encoder.finish()]);
        Painted { work, stamps, sheets: (sheets_at, sheets.len()) }
    }

    /// The frame as painted, unless cards or highlights are still to go over it.
    pub fn finished_frame(&self) -> Option<&wgpu::Texture> {
        let is_bare = self.cards.painted.is_empty() && self.highlighted.is_empty();
        self.kept.as_ref().filter(|_| is_bare).map(|kept| kept.targets.frame.view.texture())
    }

    /// Puts the frame on `output`, if there is one, and ends the frame. Outside `lacking`, the output
    /// holds it already.
    pub fn show(
        &mut self,
        painted: Painted,
        output: Option<&wgpu::Texture>,
        lacking: &Region,
    ) -> Work {
        let Painted { work, mut stamps, sheets: (sheets_at, count) } = painted;
        let targets = &self.kept.as_ref().expect("planning made the pictures").targets;
        let output = output.filter(|&output| output != targets.frame.view.texture());
        if output.is_none() && stamps.is_none() {
            return work;
        }
        let mut recorder =
            Recorder::new(&self.gpu, "show", &self.buffer.globals, work, stamps.as_mut());
        match output {
            Some(output) if window::takes_copy(output, targets) && self.highlighted.is_empty() => {
                window::copy(&mut recorder, output, lacking, targets, &self.cards)
            }
            Some(output) => {
                let sheets = (self.buffer.buffer.slice(sheets_at..), count);
                self.pipelines.window.record(&mut recorder, output, sheets, targets, &self.cards)
            }
            None => {}
        }
        let Recorder { mut encoder, work, .. } = recorder;
        if let Some(stamps) = stamps {
            self.timer.end_frame(stamps, &mut encoder);
        }
        self.gpu.queue.submit([encoder.finish()]);
        work
    }

    /// The passes that paint the frame. One with nothing to repaint is left out.
    fn record(
        &self,
        recorder: &mut Recorder,
        Planned { plan, quads, .. }: &Planned,
        instances: wgpu::BufferSlice,
        quad_buffer: wgpu::BufferSlice,
    ) {
        let Some(Kept { targets, shadows, compose_inputs, shown: Some((shown, _)) }) = &self.kept
        else {
            return;
        };
        let pipelines = &self.pipelines;
        let buffers = ModelBuffers { meshes: &self.meshes, instances };
        let clear = plan.clears.then_some(wgpu::Color::BLACK);

        if !plan.shadows.is_empty() || plan.are_shadows_whole {
            pipelines.shadows.record(recorder, shadows, plan, &shown.models, &buffers);
        }
        if !plan.pieces.is_empty() {
            pipelines.pieces.record(recorder, targets, plan, &shown.models, &buffers);
        }
        if plan.frame.is_empty() {
            return;
        }
        let frame = Attachments::new(&targets.frame.view, clear);
        let mut pass;
        if let (Some(post), Some(composed)) = (&pipelines.post, &targets.composed) {
            if !plan.composed.is_empty() {
                let mut pass =
                    recorder.begin(Pass::Compose, Attachments::new(&composed.view, clear));
                pipelines.compose.draw(&mut pass, &plan.composed, &shown.coverage, compose_inputs);
            }
            pass = recorder.begin(Pass::Post, frame);
            post.draw(&mut pass, &plan.frame, &composed.binding);
        } else {
            pass = recorder.begin(Pass::Compose, frame);
            pipelines.compose.draw(&mut pass, &plan.frame, &shown.coverage, compose_inputs);
        }
        pipelines.hud.draw(&mut pass, quads, quad_buffer, &self.atlas);
    }
}
