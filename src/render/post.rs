//! A look's filter over the composed scene.

use super::area::Region;
use super::bindings::Slot;
use super::globals::FieldSet;
use super::pipeline::{Builder, Pipeline, Recipe};
use super::recorder::Drawing;
use crate::assets::Shaders;
use crate::assets::wgsl::{Mistake, Program};
use crate::scene::Scene;

/// In pixels: the one that every reach includes, one for sampling and one for derivatives.
const LEAST_SPREAD: f32 = 3.0;

/// How many pixels from a change in the composed scene the frame may change.
pub fn spread(shaders: &Shaders, scene: &Scene) -> u32 {
    match shaders.post_reach {
        _ if !shaders.has_post() => 0,
        Some(reach) => (reach * scene.tile.max(1.0) + LEAST_SPREAD).ceil() as u32,
        None => scene.size.max_element(),
    }
}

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
