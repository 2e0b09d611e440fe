//! Turns a scene and the areas to repaint into instance data and a list of steps.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use bytemuck::{bytes_of, cast_slice};
use glam::{UVec2, Vec3, vec2};
use rustc_hash::FxBuildHasher;

use super::Gpu;
use super::atlas::{Glyph, GlyphKey};
use super::damage::{Area, Mark};
use super::instances::{MeshInstance, Quad, ShadowInstance};
use super::mesh_store::MeshStore;
use crate::assets::Font;
use crate::scene::{Color, Flat, Label, Measure, Panel, Rect, Scene};

/// Patches start on multiples of this, for the dither in common.wgsl.
const ALIGNMENT: u32 = 4;

/// A scene's items, each with its mark.
#[derive(Default)]
pub struct Items {
    /// Sorted by mesh, which is given by its indices.
    models: Vec<(Mark, MeshInstance, Range<u32>)>,
    shadows: Vec<(Mark, ShadowInstance)>,
    /// One for each item of the scene's overlay.
    overlay: Vec<Mark>,
}

impl Items {
    pub fn gather(&mut self, scene: &Scene, meshes: &MeshStore, font: &Font) {
        self.models.clear();
        self.models.extend(scene.models.iter().filter_map(|model| {
            let (mesh, instance) = (meshes.get(model.mesh)?, MeshInstance::new(model));
            let half_edges =
                Vec3::AXES.map(|axis| model.transform.transform_vector3(axis * mesh.half_size));
            let rect =
                model.camera.bounds(model.transform.transform_point3(mesh.center), half_edges);
            let mark = mark((bytes_of(&instance), mesh.indices.start), Area::covering(rect));
            Some((mark, instance, mesh.indices.clone()))
        }));
        self.models.sort_by_key(|(_, _, indices)| indices.start);

        self.shadows.clear();
        let shadows = scene.shadows.iter().map(ShadowInstance::new);
        self.shadows
            .extend(shadows.map(|(instance, area)| (mark(bytes_of(&instance), area), instance)));

        self.overlay.clear();
        self.overlay.extend(scene.overlay.iter().map(|flat| match flat {
            Flat::Panel(panel) => mark(bytes_of(&Quad::panel(panel)), Area::covering(panel.rect)),
            Flat::Label(Label { text, origin, size, color }) => {
                // Accents and tails reach beyond a line's own box.
                let em = f32::from(*size);
                let (min, max) = (vec2(-0.25, -1.15), vec2(font.width(text) + 0.25, 0.35));
                let rect = Rect { min: origin + min * em, max: origin + max * em };
                mark((text, bytes_of(origin), size, color), Area::covering(rect))
            }
        }));
    }

    fn solid_marks(&self) -> impl Iterator<Item = Mark> {
        self.models.iter().map(|model| model.0).chain(self.shadows.iter().map(|shadow| shadow.0))
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.solid_marks().chain(self.overlay.iter().copied())
    }
}

fn mark(look: impl Hash, area: Area) -> Mark {
    Mark { hash: FxBuildHasher.hash_one(look), area }
}

/// How one area is repainted. Ranges count instances.
pub struct Step {
    pub area: Area,
    pub backdrop: Range<u32>,
    pub patch: Option<PatchStep>,
    pub overlay: Range<u32>,
}

/// The part of an area that has meshes or shadows in it.
pub struct PatchStep {
    pub area: Area,
    /// A mesh's indices, and its instances.
    pub batches: Vec<(Range<u32>, Range<u32>)>,
    pub copy: Range<u32>,
    pub shadows: Range<u32>,
}

/// The parts of the instance buffer.
#[derive(Clone, Copy)]
pub enum Section {
    Models,
    Shadows,
    Quads,
    Copies,
}

#[derive(Default)]
pub struct Plan {
    pub backdrop: Color,
    pub steps: Vec<Step>,
    models: Vec<MeshInstance>,
    shadows: Vec<ShadowInstance>,
    quads: Vec<Quad>,
    /// The first is the whole frame.
    copies: Vec<[f32; 4]>,
}

impl Plan {
    pub fn build(
        &mut self,
        scene: &Scene,
        items: &Items,
        areas: &[Area],
        largest_patch: u32,
        font: &Font,
        glyph: &mut impl FnMut(GlyphKey) -> Option<Glyph>,
    ) {
        *self = Plan {
            backdrop: scene.backdrop,
            copies: vec![Area::whole(scene.size).corners()],
            ..Plan::default()
        };
        for area in areas.iter().flat_map(|&area| split(area, largest_patch)) {
            let patch = self.add_patch(items, area);
            let is_bare = patch.as_ref().is_none_or(|patch| patch.area != area);
            let rect = Rect { min: area.min.as_vec2(), max: area.max.as_vec2() };
            let fill = Quad::panel(&Panel { rect, fill: scene.backdrop, ..Panel::default() });
            let backdrop = append(&mut self.quads, is_bare.then_some(fill));

            let first = self.quads.len() as u32;
            for (flat, mark) in scene.overlay.iter().zip(&items.overlay) {
                match flat {
                    _ if mark.area.intersection(area).is_none() => {}
                    Flat::Panel(panel) => self.quads.push(Quad::panel(panel)),
                    Flat::Label(label) => self.add_label(label, font, glyph),
                }
            }
            self.steps.push(Step {
                area,
                backdrop,
                patch,
                overlay: first..self.quads.len() as u32,
            });
        }
    }

    fn add_patch(&mut self, items: &Items, within: Area) -> Option<PatchStep> {
        let touched = items.solid_marks().filter_map(|mark| mark.area.intersection(within));
        let mut area = touched.reduce(Area::union)?;
        area.min = area.min / ALIGNMENT * ALIGNMENT;
        let touches = |mark: &Mark| mark.area.intersection(area).is_some();

        let mut batches: Vec<(Range<u32>, Range<u32>)> = Vec::new();
        for (_, instance, indices) in items.models.iter().filter(|model| touches(&model.0)) {
            let added = append(&mut self.models, [*instance]);
            match batches.last_mut() {
                Some((mesh, instances)) if mesh == indices => instances.end = added.end,
                _ => batches.push((indices.clone(), added)),
            }
        }
        let shadows =
            items.shadows.iter().filter(|shadow| touches(&shadow.0)).map(|&(_, mut shadow)| {
                shadow.patch_origin = area.min.as_vec2();
                shadow
            });
        let shadows = append(&mut self.shadows, shadows);
        Some(PatchStep { area, batches, copy: append(&mut self.copies, [area.corners()]), shadows })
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
            cast_slice(&self.copies),
        ]
    }

    /// Where a section starts in the uploaded buffer.
    pub fn offset(&self, section: Section) -> u64 {
        self.sections()[..section as usize].iter().map(|bytes| bytes.len() as u64).sum()
    }

    /// Writes the instances to `kept`, replacing it if it is too small.
    pub fn upload(&self, gpu: &Gpu, kept: &mut Option<wgpu::Buffer>) -> wgpu::Buffer {
        let bytes = self.sections().concat();
        let size = bytes.len() as u64;
        kept.take_if(|buffer| buffer.size() < size);
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        let buffer = kept.get_or_insert_with(|| gpu.buffer(size.next_power_of_two(), usage));
        gpu.queue.write_buffer(buffer, 0, &bytes);
        buffer.clone()
    }
}

fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<u32> {
    let first = list.len() as u32;
    list.extend(items);
    first..list.len() as u32
}

/// `area` in pieces that each fit a patch.
fn split(area: Area, largest: u32) -> impl Iterator<Item = Area> {
    let along = move |from: u32, to: u32| (from..to).step_by(largest as usize);
    along(area.min.y, area.max.y).flat_map(move |y| {
        along(area.min.x, area.max.x).map(move |x| {
            let min = UVec2::new(x, y);
            Area { min, max: (min + largest).min(area.max) }
        })
    })
}
