//! Turns a scene and the areas to repaint into instance data and a list of steps.

use std::ops::Range;

use bytemuck::cast_slice;
use glam::vec2;

use super::Gpu;
use super::atlas::{Glyph, GlyphKey};
use super::damage::{Area, Mark};
use super::instances::{MeshInstance, Quad, ShadowInstance};
use super::items::{Items, LayerItems};
use crate::assets::Font;
use crate::scene::{Color, Flat, Label, Panel, Rect, Scene};

/// Patches start on multiples of this, for the dither in common.wgsl.
const ALIGNMENT: u32 = 4;

/// How one area of the kept board is repainted. Ranges count instances.
pub struct BoardStep {
    pub area: Area,
    /// Where the patch does not cover the area.
    pub backdrop: Range<u32>,
    pub patch: Option<PatchStep>,
    pub shadows: Range<u32>,
}

/// What goes over the board in one area of the kept frame.
pub struct FrameStep {
    pub area: Area,
    pub shadows: Range<u32>,
    pub patch: Option<PatchStep>,
    pub overlay: Range<u32>,
}

/// The part of an area that needs multisampling.
pub struct PatchStep {
    pub area: Area,
    /// A mesh's indices, and its instances.
    pub batches: Vec<(Range<u32>, Range<u32>)>,
    /// The instance that covers `area`.
    pub placed: Range<u32>,
}

/// The parts of the instance buffer.
#[derive(Clone, Copy)]
pub enum Section {
    Models,
    Shadows,
    Quads,
    Patches,
}

#[derive(Default)]
pub struct Plan {
    pub backdrop: Color,
    pub board_steps: Vec<BoardStep>,
    pub frame_steps: Vec<FrameStep>,
    models: Vec<MeshInstance>,
    shadows: Vec<ShadowInstance>,
    quads: Vec<Quad>,
    patches: Vec<[f32; 4]>,
}

impl Plan {
    pub fn new(scene: &Scene) -> Plan {
        Plan { backdrop: scene.backdrop, ..Plan::default() }
    }

    pub fn add_board_step(&mut self, items: &LayerItems, area: Area) {
        // The patch gives the heights that shadows need, so it must reach as far as they do.
        let patch = self.add_patch(items, items.marks(), area);
        let covered = patch.as_ref().map_or(Area::default(), |patch| patch.area);
        let shadows = self.add_shadows(items, covered);
        let fill = |area: Area| {
            let rect = Rect { min: area.min.as_vec2(), max: area.max.as_vec2() };
            Quad::panel(&Panel { rect, fill: self.backdrop, ..Panel::default() })
        };
        let fills: Vec<Quad> = area.around(covered).map(fill).collect();
        let backdrop = append(&mut self.quads, fills);
        self.board_steps.push(BoardStep { area, backdrop, patch, shadows });
    }

    pub fn add_frame_step(
        &mut self,
        scene: &Scene,
        items: &Items,
        area: Area,
        font: &Font,
        glyph: &mut impl FnMut(GlyphKey) -> Option<Glyph>,
    ) {
        let patch = self.add_patch(&items.actors, items.actors.model_marks(), area);
        let shadows = self.add_shadows(&items.actors, area);
        let first = self.quads.len() as u32;
        for (flat, mark) in scene.overlay.iter().zip(&items.overlay) {
            match flat {
                _ if !mark.touches(area) => {}
                Flat::Panel(panel) => self.quads.push(Quad::panel(panel)),
                Flat::Label(label) => self.add_label(label, font, glyph),
            }
        }
        self.frame_steps.push(FrameStep {
            area,
            shadows,
            patch,
            overlay: first..self.quads.len() as u32,
        });
    }

    /// A patch that covers `marks` as far as they lie `within` an area.
    fn add_patch(
        &mut self,
        items: &LayerItems,
        marks: impl Iterator<Item = Mark>,
        within: Area,
    ) -> Option<PatchStep> {
        let mut area =
            marks.filter_map(|mark| mark.area.intersection(within)).reduce(Area::union)?;
        area.min = area.min / ALIGNMENT * ALIGNMENT;
        let mut batches: Vec<(Range<u32>, Range<u32>)> = Vec::new();
        for (_, instance, indices) in items.models.iter().filter(|model| model.0.touches(area)) {
            let added = append(&mut self.models, [*instance]);
            match batches.last_mut() {
                Some((mesh, instances)) if mesh == indices => instances.end = added.end,
                _ => batches.push((indices.clone(), added)),
            }
        }
        Some(PatchStep { area, batches, placed: append(&mut self.patches, [area.corners()]) })
    }

    fn add_shadows(&mut self, items: &LayerItems, area: Area) -> Range<u32> {
        let shadows = items.shadows.iter().filter(|shadow| shadow.0.touches(area));
        append(&mut self.shadows, shadows.map(|&(_, shadow)| shadow))
    }

    fn add_label(
        &mut self,
        label: &Label,
        font: &Font,
        glyph: &mut impl FnMut(GlyphKey) -> Option<Glyph>,
    ) {
        for &(id, advance) in &font.line(&label.text).glyphs {
            let x = label.origin.x + advance * f32::from(label.size);
            let phase = ((x - x.floor()) * GlyphKey::PHASES) as u8;
            if let Some(Glyph { rect, atlas_corner }) =
                glyph(GlyphKey { id, size: label.size, phase })
            {
                let pen = vec2(x.floor(), label.origin.y.round());
                let rect = Rect { min: pen + rect.min, max: pen + rect.max };
                self.quads.push(Quad::glyph(rect, atlas_corner, label.color));
            }
        }
    }

    fn sections(&self) -> [&[u8]; 4] {
        [
            cast_slice(&self.models),
            cast_slice(&self.shadows),
            cast_slice(&self.quads),
            cast_slice(&self.patches),
        ]
    }

    /// Where a section starts in the uploaded buffer.
    pub fn offset(&self, section: Section) -> u64 {
        self.sections()[..section as usize].iter().map(|bytes| bytes.len() as u64).sum()
    }

    /// Writes the instances to `buffer`, replacing it if it is too small.
    pub fn upload(&self, gpu: &Gpu, buffer: &mut wgpu::Buffer) {
        let bytes = self.sections().concat();
        if buffer.size() <= bytes.len() as u64 {
            *buffer = instance_buffer(gpu, bytes.len() as u64);
        }
        gpu.queue.write_buffer(buffer, 0, &bytes);
    }
}

pub fn instance_buffer(gpu: &Gpu, bytes: u64) -> wgpu::Buffer {
    gpu.buffer((2 * bytes).max(1 << 16), wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST)
}

fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<u32> {
    let first = list.len() as u32;
    list.extend(items);
    first..list.len() as u32
}
