//! A look's filter over the composed scene.

use super::area::Region;
use super::bindings::Slot;
use super::globals::FieldSet;
use super::pipeline::{Builder, Pipeline, Recipe};
use super::recorder::Drawing;
use crate::assets::wgsl::{Mistake, Program};

pub struct Post(Pipeline);

impl Post {
    /// `None` for a look that filters nothing.
    pub fn new(builder: &mut Builder) -> Result<Option<Post>, Mistake> {
        if !builder.shaders.has_post() {
            return Ok(None);
        }
        let recipe = Recipe {
            textures: &[Slot::Picture],
            writes: builder.frame_writes(),
            ..Recipe::new("post", Program::Filter, builder.format)
        };
        Ok(Some(Post(builder.build(&recipe)?)))
    }

    pub fn reads(&self) -> FieldSet {
        self.0.reads
    }

    pub fn draw(&self, pass: &mut Drawing, region: &Region, composed: &wgpu::BindGroup) {
        pass.use_pipeline(&self.0, Some(composed));
        pass.fill(region.areas());
    }
}
