//! Glyphs, drawn at their exact size and kept in one texture.

use etagere::{BucketedAtlasAllocator, size2};
use glam::{UVec2, Vec2, vec2};
use rustc_hash::FxHashMap;

use super::Gpu;
use super::pipelines::Layouts;
use crate::assets::Font;
use crate::scene::Rect;

const FIRST_SIDE: u32 = 512;
const LAST_SIDE: u32 = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub id: u16,
    pub size: u16,
    /// How far into a pixel the glyph starts, out of [`GlyphKey::PHASES`].
    pub phase: u8,
}

impl GlyphKey {
    pub const PHASES: f32 = 3.0;
}

#[derive(Clone, Copy)]
pub struct Glyph {
    /// Relative to the pen.
    pub rect: Rect,
    pub atlas_corner: Vec2,
}

pub struct Atlas {
    texture: wgpu::Texture,
    pub binding: wgpu::BindGroup,
    space: BucketedAtlasAllocator,
    glyphs: FxHashMap<GlyphKey, Option<Glyph>>,
    is_full: bool,
    /// Whether the atlas was emptied for the frame being planned.
    is_fresh: bool,
}

impl Atlas {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Atlas {
        Atlas::with_side(gpu, layouts, FIRST_SIDE)
    }

    fn with_side(gpu: &Gpu, layouts: &Layouts, side: u32) -> Atlas {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture(UVec2::splat(side), wgpu::TextureFormat::R8Unorm, 1, usage);
        Atlas {
            binding: layouts.bind_texture(gpu, &texture.create_view(&Default::default())),
            texture,
            space: BucketedAtlasAllocator::new(size2(side as i32, side as i32)),
            glyphs: FxHashMap::default(),
            is_full: false,
            is_fresh: true,
        }
    }

    /// `None` for a space, and for a glyph that does not fit.
    pub fn glyph(&mut self, gpu: &Gpu, font: &Font, key: GlyphKey) -> Option<Glyph> {
        if let Some(&known) = self.glyphs.get(&key) {
            return known;
        }
        let glyph = self.add(gpu, font, key);
        self.glyphs.insert(key, glyph);
        glyph
    }

    fn add(&mut self, gpu: &Gpu, font: &Font, key: GlyphKey) -> Option<Glyph> {
        let image = font.draw(key.id, key.size.into(), f32::from(key.phase) / GlyphKey::PHASES)?;
        let (width, height) = (image.width, image.height);
        let place = self.space.allocate(size2(width as i32, height as i32));
        self.is_full |= place.is_none();
        let corner = place?.rectangle.min;
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: corner.x as u32, y: corner.y as u32, z: 0 },
                ..self.texture.as_image_copy()
            },
            &image.coverage,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        let rect = Rect::new(image.left as f32, image.top as f32, width as f32, height as f32);
        Some(Glyph { rect, atlas_corner: vec2(corner.x as f32, corner.y as f32) })
    }

    /// Call after planning a frame. If a glyph did not fit, this empties the atlas, or grows one
    /// that held only this frame's glyphs, and tells that the frame must be planned again.
    pub fn make_room(&mut self, gpu: &Gpu, layouts: &Layouts) -> bool {
        let side = self.texture.width() * if self.is_fresh { 2 } else { 1 };
        let must_retry = self.is_full && side <= LAST_SIDE.min(gpu.largest_side());
        if must_retry {
            *self = Atlas::with_side(gpu, layouts, side);
        }
        self.is_fresh = must_retry;
        must_retry
    }
}
