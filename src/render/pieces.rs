//! The pieces, and the backdrop under them, drawn into the multisampled scene.

use glam::UVec2;
use wgpu::{BlendComponent, BlendFactor, BlendState, CompareFunction, StoreOp};

use super::area::Region;
use super::globals::FieldSet;
use super::models::{ModelBuffers, Models, STREAMS};
use super::pipeline::{Builder, Pipeline, Recipe};
use super::plan::Plan;
use super::recorder::{Attachments, Drawing, Recorder};
use super::targets::Targets;
use super::{Area, Pass};
use crate::assets::DebugView;
use crate::assets::wgsl::{Mistake, Program};

pub struct Pieces {
    ground: Pipeline,
    /// Draws floors that pave, where that is both quicker and safe.
    paving: Option<Pipeline>,
    pieces: Pipeline,
    stays_in_bounds: bool,
}

impl Pieces {
    pub fn new(builder: &Builder) -> Result<Pieces, Mistake> {
        let shaders = builder.shaders;
        let ground = Recipe {
            fragment: "at_no_height",
            depth: Some(CompareFunction::Always),
            ..Recipe::new("backdrop under pieces", Program::Ground, builder.format)
        };
        let mut pieces = Recipe {
            streams: STREAMS,
            depth: Some(CompareFunction::Less),
            ..Recipe::new("pieces", Program::Pieces, builder.format)
        };
        // An edit that mirrors a piece turns its faces around.
        if shaders.keeps_shapes() && shaders.constants.style.shear.y > 0.0 {
            pieces.primitive.cull_mode = Some(wgpu::Face::Back);
        }
        if shaders.view == DebugView::Overdraw {
            let add = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
            pieces.blend = Some(BlendState { color: add, alpha: BlendComponent::REPLACE });
            pieces.depth = Some(CompareFunction::Always);
        }
        let paving = Recipe { label: "floor", depth: ground.depth, ..pieces.clone() };
        // A graphics card does better with the floor last, when it can skip what is hidden.
        let can_pave =
            builder.gpu.is_software() && shaders.keeps_shapes() && shaders.allows_scissors();
        Ok(Pieces {
            ground: builder.build(&ground)?,
            paving: can_pave.then(|| builder.build(&paving)).transpose()?,
            pieces: builder.build(&pieces)?,
            stays_in_bounds: shaders.stays_in_bounds(),
        })
    }

    pub fn reads(&self) -> FieldSet {
        self.ground.reads.union(self.pieces.reads)
    }

    pub fn can_pave(&self) -> bool {
        self.paving.is_some()
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        targets: &Targets,
        plan: &Plan,
        models: &Models,
        buffers: &ModelBuffers,
    ) {
        let region = &plan.pieces;
        // What is cleared each frame need never leave a tiled GPU's chip.
        let store = if self.stays_in_bounds { StoreOp::Store } else { StoreOp::Discard };
        let attachments = Attachments {
            color: &targets.scene,
            clear: plan.clears.then_some(wgpu::Color::TRANSPARENT),
            depth: Some((&targets.depth, store)),
            resolve: targets.resolved.as_ref(),
        };
        let mut pass = recorder.begin(Pass::Pieces, attachments);
        buffers.bind(&mut pass);
        self.wipe(&mut pass, targets.size, region, models);

        pass.use_pipeline(&self.pieces, None);
        for area in region.areas().map(|area| self.with_slip(area)) {
            pass.scissor(area);
            models.draw(&mut pass, |placed| {
                placed.paved.is_none()
                    && (!self.stays_in_bounds || placed.bounds.seen.touches(area))
            });
        }
        // GL resolves only what lies under the last scissor.
        if let Some(all) = region.bounds() {
            pass.scissor(all);
        }
    }

    /// Mesa's software drivers let samples slip half a pixel above and left of a scissor. What
    /// paving wipes out there must be drawn again.
    fn with_slip(&self, area: Area) -> Area {
        let slip = if self.can_pave() { UVec2::ONE } else { UVec2::ZERO };
        Area { min: area.min.saturating_sub(slip), ..area }
    }

    /// Paints over the last frame's colour and depth, with paving or else with the backdrop.
    fn wipe(&self, pass: &mut Drawing, size: UVec2, region: &Region, models: &Models) {
        pass.use_pipeline(&self.ground, None);
        for area in region.minus(&models.paved()).areas() {
            // Unlike a scissor, this lets no sample slip past.
            pass.viewport(area);
            pass.fill([area].into_iter());
        }
        pass.viewport(Area::whole(size));

        let Some(paving) = &self.paving else { return };
        pass.use_pipeline(paving, None);
        for area in region.areas() {
            pass.scissor(area);
            models.draw(pass, |placed| placed.paved.is_some() && placed.bounds.seen.touches(area));
        }
    }
}
