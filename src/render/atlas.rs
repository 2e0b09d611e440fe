//! Glyphs, drawn at their exact size and kept in one texture.

use std::ops::Range;

use etagere::{BucketedAtlasAllocator, size2};
use glam::{UVec2, Vec2, vec2};
use rustc_hash::FxHashMap;
use wgpu::TextureUsages;

use super::bindings::bind_textures;
use super::{Area, Gpu};
use crate::assets::{Font, GlyphKey};
use crate::scene::Rect;

const FIRST_SIDE: u32 = 512;
const LAST_SIDE: u32 = 4096;

#[derive(Clone, Copy)]
pub struct Glyph {
    /// Relative to the pen.
    pub rect: Rect,
    pub atlas_corner: Vec2,
}

pub struct Atlas {
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
    side: u32,
    /// A copy of the texture, so that a frame's new glyphs go up together.
    coverage: Vec<u8>,
    new_rows: Option<Range<u32>>,
    space: BucketedAtlasAllocator,
    glyphs: FxHashMap<GlyphKey, Option<Glyph>>,
    is_full: bool,
    /// Whether the atlas was emptied for the frame being planned.
    is_fresh: bool,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Atlas {
        Atlas::with_side(gpu, FIRST_SIDE)
    }

    fn with_side(gpu: &Gpu, side: u32) -> Atlas {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let view = gpu.create_texture(
            "glyphs",
            UVec2::splat(side),
            wgpu::TextureFormat::R8Unorm,
            1,
            usage,
        );
        Atlas {
            binding: bind_textures(gpu, "glyphs", &[&view]),
            view,
            side,
            coverage: vec![0; (side * side) as usize],
            // Writing all of it spares wgpu from clearing it first.
            new_rows: Some(0..side),
            space: BucketedAtlasAllocator::new(size2(side as i32, side as i32)),
            glyphs: FxHashMap::default(),
            is_full: false,
            is_fresh: true,
        }
    }

    /// `None` for a space, and for a glyph that does not fit.
    pub fn glyph(&mut self, font: &Font, key: GlyphKey) -> Option<Glyph> {
        if let Some(&known) = self.glyphs.get(&key) {
            return known;
        }
        let glyph = self.add(font, key);
        self.glyphs.insert(key, glyph);
        glyph
    }

    fn add(&mut self, font: &Font, key: GlyphKey) -> Option<Glyph> {
        let image = font.draw(key)?;
        let (width, height) = (image.width, image.height);
        let place = self.space.allocate(size2(width as i32, height as i32));
        self.is_full |= place.is_none();
        let corner = place?.rectangle.min;
        let (left, top) = (corner.x as u32, corner.y as u32);
        for (row, line) in (top..).zip(image.coverage.chunks(width as usize)) {
            self.coverage[(row * self.side + left) as usize..][..line.len()].copy_from_slice(line);
        }
        let rows = self.new_rows.get_or_insert(top..top);
        *rows = rows.start.min(top)..rows.end.max(top + height);
        let rect = Rect::new(image.left as f32, image.top as f32, width as f32, height as f32);
        Some(Glyph { rect, atlas_corner: vec2(left as f32, top as f32) })
    }

    /// Call after planning a frame. If a glyph did not fit, this empties the atlas, or grows one
    /// that held only this frame's glyphs, and tells that the frame must be planned again.
    pub fn make_room(&mut self, gpu: &Gpu) -> bool {
        let side = if self.is_fresh { 2 * self.side } else { self.side };
        let must_retry = self.is_full && side <= LAST_SIDE.min(gpu.largest_side());
        if must_retry {
            *self = Atlas::with_side(gpu, side);
        }
        self.is_fresh = must_retry;
        must_retry
    }

    /// Sends the new glyphs, and tells whether there were any.
    pub fn upload(&mut self, gpu: &Gpu) -> bool {
        let Some(rows) = self.new_rows.take() else { return false };
        let area = Area { min: UVec2::new(0, rows.start), max: UVec2::new(self.side, rows.end) };
        let bytes = (rows.start * self.side) as usize..(rows.end * self.side) as usize;
        gpu.write(self.view.texture(), area, &self.coverage[bytes]);
        true
    }
}
