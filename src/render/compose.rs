//! Puts the scene and its shadows together, with plain backdrop where neither has anything.

use super::area::Region;
use super::bindings::Slot;
use super::coverage::Coverage;
use super::globals::FieldSet;
use super::pipeline::{Builder, Pipeline, Recipe};
use super::recorder::Drawing;
use crate::assets::wgsl::{Mistake, Program};

pub struct Compose {
    backdrop: Pipeline,
    /// Spares looking up shadows where none can fall.
    sunlit: Pipeline,
    shaded: Pipeline,
}

impl Compose {
    pub fn new(builder: &Builder) -> Result<Compose, Mistake> {
        let (program, slot) = match builder.gpu.can_read_samples() {
            true => (Program::ComposeSamples, Slot::Samples),
            false => (Program::ComposeResolved, Slot::Picture),
        };
        let textures = &[slot, Slot::Picture];
        let mut shaded = Recipe { textures, ..Recipe::new("compose", program, builder.format) };
        let mut backdrop = Recipe::new("backdrop", Program::Ground, builder.format);
        if builder.shaders.has_post() {
            shaded.fragment = "before_post";
            backdrop.fragment = "at_no_height";
        } else {
            shaded.writes = builder.frame_writes();
            backdrop.writes = builder.frame_writes();
        }
        let sunlit_fragment =
            if builder.shaders.has_post() { "sunlit_before_post" } else { "sunlit" };
        let sunlit =
            Recipe { label: "compose sunlit", fragment: sunlit_fragment, ..shaded.clone() };
        Ok(Compose {
            shaded: builder.build(&shaded)?,
            sunlit: builder.build(&sunlit)?,
            backdrop: builder.build(&backdrop)?,
        })
    }

    pub fn reads(&self) -> FieldSet {
        self.shaded.reads.union(self.backdrop.reads)
    }

    /// `inputs` are the scene and the blurred shadows, which are read only within their `coverage`.
    pub fn draw(
        &self,
        pass: &mut Drawing,
        region: &Region,
        coverage: &Coverage,
        inputs: &wgpu::BindGroup,
    ) {
        let occupied = region.intersection(&coverage.occupied);
        let parts = [
            (&self.backdrop, None, region.minus(&coverage.occupied)),
            (&self.sunlit, Some(inputs), occupied.minus(&coverage.shaded)),
            (&self.shaded, Some(inputs), occupied.intersection(&coverage.shaded)),
        ];
        for (pipeline, textures, part) in parts {
            if !part.is_empty() {
                pass.use_pipeline(pipeline, textures);
                pass.fill(part.areas());
            }
        }
    }
}
