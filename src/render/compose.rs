//! Puts the scene and its shadows together, with plain backdrop where neither has anything.

use super::area::Region;
use super::bindings::Slot;
use super::globals::FieldSet;
use super::pipeline::{Builder, Pipeline, Recipe};
use super::recorder::Drawing;
use crate::assets::wgsl::{Mistake, Program};

pub struct Compose {
    scene: Pipeline,
    backdrop: Pipeline,
}

impl Compose {
    pub fn new(builder: &mut Builder) -> Result<Compose, Mistake> {
        let (program, slot) = match builder.gpu.can_read_samples() {
            true => (Program::ComposeSamples, Slot::Samples),
            false => (Program::ComposeResolved, Slot::Picture),
        };
        let textures = &[slot, Slot::Picture];
        let mut scene = Recipe { textures, ..Recipe::new("compose", program, builder.format) };
        let mut backdrop = Recipe::new("backdrop", Program::Ground, builder.format);
        if builder.shaders.has_post() {
            scene.fragment = "before_post";
            backdrop.fragment = "at_no_height";
        } else {
            scene.writes = builder.frame_writes();
            backdrop.writes = builder.frame_writes();
        }
        Ok(Compose { scene: builder.build(&scene)?, backdrop: builder.build(&backdrop)? })
    }

    pub fn reads(&self) -> FieldSet {
        self.scene.reads.union(self.backdrop.reads)
    }

    /// `inputs` are the scene and the blurred shadows, which are read only where it is `occupied`.
    pub fn draw(
        &self,
        pass: &mut Drawing,
        region: &Region,
        occupied: &Region,
        inputs: &wgpu::BindGroup,
    ) {
        let (bare, covered) = (region.minus(occupied), region.intersection(occupied));
        if !bare.is_empty() {
            pass.use_pipeline(&self.backdrop, None);
            pass.fill(bare.areas());
        }
        if !covered.is_empty() {
            pass.use_pipeline(&self.scene, Some(inputs));
            pass.fill(covered.areas());
        }
    }
}
