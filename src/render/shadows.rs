//! Shadows: each mesh is drawn where its shadow would fall on the ground, and that is blurred.
//!
//! Both pictures cover the window, at a size that follows the softness of the shadows.

use glam::{UVec2, Vec2};
use wgpu::{BlendComponent, BlendOperation, BlendState, TextureFormat, TextureView};

use super::area::Region;
use super::bindings::Slot;
use super::globals::FieldSet;
use super::models::{Bounds, ModelBuffers, Models, Placed, STREAMS};
use super::pipeline::{Builder, Pipeline, Recipe};
use super::plan::Plan;
use super::recorder::{Attachments, Recorder};
use super::targets::{DRAWN_AND_READ, Picture};
use super::{Area, Gpu, Pass};
use crate::assets::Constants;
use crate::assets::wgsl::{Mistake, Program};
use crate::scene::{Rect, Scene};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// In pixels. Finer texels would cost more than the scene itself.
const LEAST_BLURRED_TEXEL: f32 = 2.5;

/// How the two pictures lie over the window.
#[derive(Clone, Copy, PartialEq)]
pub struct ShadowGrid {
    window: UVec2,
    /// Of the blurred picture. The casters' is twice as large.
    size: UVec2,
    /// In texels of the casters' picture.
    blur_reach: f32,
}

impl ShadowGrid {
    pub fn new(scene: &Scene, constants: &Constants) -> ShadowGrid {
        let blur_reach = constants.blur_reach;
        let texel = (scene.tile * constants.shadow_softness / blur_reach).max(LEAST_BLURRED_TEXEL);
        // Software drivers compile a shader anew for a side that is a power of two.
        let side = |pixels: u32| ((pixels as f32 / texel) as u32).max(2) | 1;
        ShadowGrid { window: scene.size, size: scene.size.map(side), blur_reach }
    }

    /// In pixels.
    fn blurred_texel(self) -> Vec2 {
        self.window.as_vec2() / self.size.as_vec2()
    }

    /// The texels of the blurred picture to which a model adds.
    pub fn blurred(self, bounds: &Bounds) -> Option<Area> {
        let (shadow, texel) = (bounds.shadow?, self.blurred_texel());
        let texels = Rect { min: shadow.min / texel, max: shadow.max / texel };
        // A texel is changed only if its middle is within reach.
        let reached = texels.inset(Vec2::splat(1.0 - self.blur_reach / 2.0));
        Some(Area::covering(reached, self.size)).filter(|area| area.pixels() > 0)
    }

    /// The part of the ground that reads these texels. Those at an edge serve all beyond it.
    pub fn readers(self, blurred: Area) -> Rect {
        let Rect { min, max } = blurred.rect().inset(Vec2::splat(-0.5));
        Rect {
            min: Vec2::select(
                blurred.min.cmpeq(UVec2::ZERO),
                Vec2::MIN,
                min * self.blurred_texel(),
            ),
            max: Vec2::select(blurred.max.cmpeq(self.size), Vec2::MAX, max * self.blurred_texel()),
        }
    }

    /// The part of the ground that a model's shadow may reach.
    pub fn patch(self, bounds: &Bounds) -> Option<Rect> {
        self.blurred(bounds).map(|texels| self.readers(texels))
    }

    /// The texels of the casters' picture that are read for these.
    fn casters_for(self, blurred: Area) -> Area {
        let doubled = Area { min: blurred.min * 2, max: blurred.max * 2 };
        Area::covering(doubled.rect().inset(Vec2::splat(1.0 - self.blur_reach)), self.size * 2)
    }

    pub fn whole(self) -> Region {
        Region::whole(self.size)
    }
}

pub struct ShadowPictures {
    pub grid: ShadowGrid,
    pub casters: Picture,
    pub blurred: TextureView,
}

impl ShadowPictures {
    pub fn new(gpu: &Gpu, grid: ShadowGrid) -> ShadowPictures {
        ShadowPictures {
            grid,
            casters: Picture::new(gpu, "shadow casters", grid.size * 2, FORMAT, DRAWN_AND_READ),
            blurred: gpu.create_texture("blurred shadows", grid.size, FORMAT, 1, DRAWN_AND_READ),
        }
    }
}

pub struct Shadows {
    wipe: Pipeline,
    casters: Pipeline,
    blur: Pipeline,
    stays_in_bounds: bool,
}

impl Shadows {
    pub fn new(builder: &Builder) -> Result<Shadows, Mistake> {
        let greatest = BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
            operation: BlendOperation::Max,
        };
        let casters = Recipe {
            streams: STREAMS,
            blend: Some(BlendState { color: greatest, alpha: greatest }),
            ..Recipe::new("shadow casters", Program::Casters, FORMAT)
        };
        let blur = Recipe {
            textures: &[Slot::Picture],
            ..Recipe::new("shadow blur", Program::Blur, FORMAT)
        };
        let wipe =
            Recipe { fragment: "no_caster", ..Recipe::new("shadow wipe", Program::Ground, FORMAT) };
        Ok(Shadows {
            wipe: builder.build(&wipe)?,
            casters: builder.build(&casters)?,
            blur: builder.build(&blur)?,
            stays_in_bounds: builder.shaders.stays_in_bounds(),
        })
    }

    pub fn reads(&self) -> FieldSet {
        self.casters.reads.union(self.blur.reads)
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        pictures: &ShadowPictures,
        plan: &Plan,
        models: &Models,
        buffers: &ModelBuffers,
    ) {
        let region = &plan.shadows;
        let (grid, nothing) = (pictures.grid, wgpu::Color::TRANSPARENT);
        let mut pass =
            recorder.begin(Pass::Casters, Attachments::new(&pictures.casters.view, None));
        pass.use_pipeline(&self.wipe, None);
        pass.fill(region.areas().map(|area| grid.casters_for(area)));
        pass.use_pipeline(&self.casters, None);
        buffers.bind(&mut pass);
        // Each is drawn once. It may spill beyond the wipe, since no texel is blurred unless just wiped.
        if let Some(all) = region.bounds() {
            pass.scissor(grid.casters_for(all));
            models.draw(&mut pass, |Placed { bounds, .. }| match self.stays_in_bounds {
                true => grid.blurred(bounds).is_some_and(|own| region.touches(own)),
                false => bounds.may_cast,
            });
        }
        drop(pass);

        let attachments =
            Attachments::new(&pictures.blurred, plan.are_shadows_whole.then_some(nothing));
        let mut pass = recorder.begin(Pass::Blur, attachments);
        pass.use_pipeline(&self.blur, Some(&pictures.casters.binding));
        pass.fill(region.areas());
    }
}
