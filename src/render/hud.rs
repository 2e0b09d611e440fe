//! Text and panels, blended over the frame.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of};
use glam::{Vec2, vec2};

use super::Area;
use super::area::Region;
use super::atlas::Atlas;
use super::bindings::Slot;
use super::damage::{self, Footprint};
use super::fields::{Stream, fields};
use super::globals::FieldSet;
use super::pipeline::{Builder, Pipeline, Recipe};
use super::recorder::Drawing;
use crate::assets::Font;
use crate::assets::wgsl::{Mistake, Program};
use crate::scene::{Flat, Label, Measure, Panel, Rect, Scene};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    rect: [Vec2; 2],
    atlas_corner: Vec2,
    radius: f32,
    border_width: f32,
    slant: f32,
    fill: [u8; 4],
    border: [u8; 4],
}

impl Quad {
    const STREAM: Stream = Stream::of::<Quad>(
        wgpu::VertexStepMode::Instance,
        fields!(Quad: rect, atlas_corner, radius, border_width, slant, fill, border),
    );

    /// Edges go to whole pixels, to be crisp.
    fn panel(panel: &Panel) -> Quad {
        let (min, max) = (panel.rect.min.round(), panel.rect.max.round());
        Quad {
            rect: [min, max],
            atlas_corner: Vec2::NEG_ONE,
            radius: panel.radius.min((max - min).min_element() / 2.0),
            border_width: panel.border_width,
            slant: panel.slant,
            fill: panel.fill.0,
            border: panel.border.0,
        }
    }
}

/// One for each item of the scene's overlay.
pub fn footprints(scene: &Scene, font: &Font) -> Vec<Footprint> {
    let footprint = |flat: &Flat| {
        let (hash, rect) = match flat {
            Flat::Panel(panel) => (damage::hash(bytes_of(&Quad::panel(panel))), panel.bounds()),
            Flat::Label(Label { text, origin, size, color }) => {
                // Accents and tails reach beyond a line's own box.
                let (min, max) = (vec2(-0.25, -1.15), vec2(font.width(text) + 0.25, 0.35));
                let em = f32::from(*size);
                let rect = Rect { min: origin + min * em - 1.0, max: origin + max * em + 1.0 };
                (damage::hash((text, bytes_of(origin), size, color)), rect)
            }
        };
        Footprint { hash, area: Area::covering(rect, scene.size) }
    };
    scene.overlay.iter().map(footprint).collect()
}

/// The quads to draw in each area of a region.
#[derive(Default)]
pub struct Quads {
    pub instances: Vec<Quad>,
    by_area: Vec<(Area, Range<u32>)>,
}

impl Quads {
    pub fn new(
        scene: &Scene,
        footprints: &[Footprint],
        region: &Region,
        font: &Font,
        atlas: &mut Atlas,
    ) -> Quads {
        let mut quads = Quads::default();
        for area in region.areas() {
            let first = quads.instances.len() as u32;
            for (flat, footprint) in scene.overlay.iter().zip(footprints) {
                // In a whole frame an edited shader may bring in what lies outside the window.
                if footprint.area.touches(area) || area == Area::whole(scene.size) {
                    quads.add(flat, font, atlas);
                }
            }
            let range = first..quads.instances.len() as u32;
            if !range.is_empty() {
                quads.by_area.push((area, range));
            }
        }
        quads
    }

    fn add(&mut self, flat: &Flat, font: &Font, atlas: &mut Atlas) {
        let label = match flat {
            Flat::Panel(panel) => return self.instances.push(Quad::panel(panel)),
            Flat::Label(label) => label,
        };
        for (key, pen) in font.glyphs(label) {
            if let Some(glyph) = atlas.glyph(font, key) {
                self.instances.push(Quad {
                    rect: [pen + glyph.rect.min, pen + glyph.rect.max],
                    atlas_corner: glyph.atlas_corner,
                    fill: label.color.0,
                    ..Zeroable::zeroed()
                });
            }
        }
    }
}

pub struct Hud(Pipeline);

impl Hud {
    pub fn new(builder: &Builder) -> Result<Hud, Mistake> {
        let mut recipe = Recipe {
            streams: &[Quad::STREAM],
            textures: &[Slot::Picture],
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            writes: builder.frame_writes(),
            ..Recipe::new("hud", Program::Hud, builder.format)
        };
        recipe.primitive.topology = wgpu::PrimitiveTopology::TriangleStrip;
        Ok(Hud(builder.build(&recipe)?))
    }

    pub fn reads(&self) -> FieldSet {
        self.0.reads
    }

    pub fn draw(
        &self,
        pass: &mut Drawing,
        quads: &Quads,
        buffer: wgpu::BufferSlice,
        atlas: &Atlas,
    ) {
        if quads.by_area.is_empty() {
            return;
        }
        pass.use_pipeline(&self.0, Some(&atlas.binding));
        pass.raw.set_vertex_buffer(0, buffer);
        for (area, instances) in &quads.by_area {
            pass.scissor(*area);
            pass.draw_quads(instances.clone());
        }
    }
}
