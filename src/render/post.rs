//! A look's filter over the composed scene.

use super::area::Region;
use super::bindings::Slot;
use super::globals::{FieldSet, Globals};
use super::pipeline::{Builder, Pipeline, Recipe};
use super::recorder::Drawing;
use crate::assets::Shaders;
use crate::assets::wgsl::{Mistake, Program};

/// In pixels: the one that filter.wgsl adds, one for sampling and one for derivatives.
const LEAST_SPREAD: f32 = 3.0;

/// How many pixels from a change in the composed scene the frame may change.
pub fn spread(shaders: &Shaders, globals: &Globals) -> u32 {
    if !shaders.has_post() {
        return 0;
    }
    match shaders.reaches.post {
        Some(reach) => (reach * globals.tile + LEAST_SPREAD).ceil() as u32,
        None => globals.size.max_element() as u32,
    }
}

pub struct Post(Pipeline);

impl Post {
    /// `None` for a look that filters nothing.
    pub fn new(builder: &Builder) -> Result<Option<Post>, Mistake> {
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
