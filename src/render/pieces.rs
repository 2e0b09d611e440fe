//! The pieces, and the backdrop under them, drawn into the multisampled scene.

use wgpu::{BlendComponent, BlendFactor, BlendState, CompareFunction};

use super::area::Region;
use super::globals::FieldSet;
use super::models::{ModelBuffers, Models, STREAMS};
use super::pipeline::{Builder, Pipeline, Recipe};
use super::recorder::{Attachments, Recorder};
use super::targets::Targets;
use super::{Area, Pass};
use crate::assets::DebugView;
use crate::assets::wgsl::{Mistake, Program};

pub struct Pieces {
    ground: Pipeline,
    pieces: Pipeline,
    stays_in_bounds: bool,
}

impl Pieces {
    pub fn new(builder: &mut Builder) -> Result<Pieces, Mistake> {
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
        if shaders.stays_in_bounds() && shaders.constants.style.shear.y > 0.0 {
            pieces.primitive.cull_mode = Some(wgpu::Face::Back);
        }
        if shaders.view == DebugView::Overdraw {
            let add = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
            pieces.blend = Some(BlendState { color: add, alpha: BlendComponent::REPLACE });
            pieces.depth = Some(CompareFunction::Always);
        }
        Ok(Pieces {
            ground: builder.build(&ground)?,
            pieces: builder.build(&pieces)?,
            stays_in_bounds: shaders.stays_in_bounds(),
        })
    }

    pub fn reads(&self) -> FieldSet {
        self.ground.reads.union(self.pieces.reads)
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        targets: &Targets,
        region: &Region,
        models: &Models,
        buffers: &ModelBuffers,
    ) {
        let attachments = Attachments {
            color: &targets.scene,
            clear: (!self.stays_in_bounds).then_some(wgpu::Color::TRANSPARENT),
            depth: Some(&targets.depth),
            resolve: targets.resolved.as_ref(),
        };
        let mut pass = recorder.begin(Pass::Pieces, attachments);
        // The backdrop wipes the last frame's colour and depth.
        pass.use_pipeline(&self.ground, None);
        for area in region.areas() {
            // Mesa's software drivers let samples slip half a pixel past a scissor alone.
            pass.viewport(area);
            pass.fill([area].into_iter());
        }
        pass.viewport(Area::whole(targets.size));

        pass.use_pipeline(&self.pieces, None);
        buffers.bind(&mut pass);
        for area in region.areas() {
            pass.scissor(area);
            models.draw(&mut pass, |bounds| !self.stays_in_bounds || bounds.seen.touches(area));
        }
        // GL resolves only what lies under the last scissor.
        if let Some(all) = region.areas().reduce(Area::union) {
            pass.scissor(all);
        }
    }
}
