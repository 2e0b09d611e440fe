//! The tools' cards. They are painted on the CPU, so that no edit to a shader can hide an error,
//! and so that the profiler's panel adds nothing to the passes that it times.

use glam::{IVec2, UVec2, ivec2};
use rustc_hash::FxHashMap;
use wgpu::{TextureFormat, TextureUsages};

use super::targets::Picture;
use super::{Area, Gpu};
use crate::assets::{Font, GlyphImage, GlyphKey};
use crate::scene::{Card, Color, Flat};

const MOST_GLYPHS: usize = 4096;

pub struct PaintedCard {
    card: Card,
    pub area: Area,
    pub picture: Picture,
}

#[derive(Default)]
pub struct Cards {
    pub painted: Vec<PaintedCard>,
    glyphs: FxHashMap<GlyphKey, Option<GlyphImage>>,
}

impl Cards {
    /// Paints those of `cards` that are new, and tells whether anything has changed.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        cards: &[Card],
        window: UVec2,
        format: TextureFormat,
        font: &Font,
    ) -> bool {
        let area = |card: &Card| {
            let [min, max] = [card.rect.min, card.rect.max].map(|corner| corner.round().as_uvec2());
            Area { min, max }.intersection(Area::whole(window))
        };
        let mut before = std::mem::take(&mut self.painted);
        let mut has_changed = false;
        for (card, area) in cards.iter().filter_map(|card| Some((card, area(card)?))) {
            match before.iter().position(|old| old.card == *card && old.area == area) {
                Some(index) => self.painted.push(before.remove(index)),
                None => {
                    let painted = self.paint(gpu, card, area, format, font);
                    self.painted.push(painted);
                    has_changed = true;
                }
            }
        }
        has_changed || !before.is_empty()
    }

    fn paint(
        &mut self,
        gpu: &Gpu,
        card: &Card,
        area: Area,
        format: TextureFormat,
        font: &Font,
    ) -> PaintedCard {
        if self.glyphs.len() > MOST_GLYPHS {
            self.glyphs.clear();
        }
        let mut image = Image { area, pixels: vec![card.ground.0; area.pixels() as usize] };
        for flat in &card.content {
            match flat {
                Flat::Panel(panel) => {
                    let [min, max] =
                        [panel.rect.min, panel.rect.max].map(|at| at.round().as_ivec2());
                    image.blend(min, max - min, panel.fill, |_| u8::MAX);
                }
                Flat::Label(label) => {
                    for (key, pen) in font.glyphs(label) {
                        let glyph = self.glyphs.entry(key).or_insert_with(|| font.draw(key));
                        let Some(glyph) = glyph else { continue };
                        let corner = pen.as_ivec2() + ivec2(glyph.left, glyph.top);
                        let size = ivec2(glyph.width as i32, glyph.height as i32);
                        image.blend(corner, size, label.color, |index| glyph.coverage[index]);
                    }
                }
            }
        }
        if format == TextureFormat::Bgra8Unorm {
            for pixel in &mut image.pixels {
                pixel.swap(0, 2);
            }
        }
        let usage =
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let picture = Picture::new(gpu, "card", area.size(), format, usage);
        gpu.write(picture.view.texture(), Area::whole(area.size()), image.pixels.as_flattened());
        PaintedCard { card: card.clone(), area, picture }
    }
}

/// Opaque pixels for an area of the window.
struct Image {
    area: Area,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// `coverage` is asked for each pixel of the rectangle, by its number in reading order.
    fn blend(&mut self, corner: IVec2, size: IVec2, color: Color, coverage: impl Fn(usize) -> u8) {
        let (origin, width) = (self.area.min.as_ivec2(), self.area.size().x as i32);
        let (from, to) = (corner.max(origin), (corner + size).min(self.area.max.as_ivec2()));
        for y in from.y..to.y {
            for x in from.x..to.x {
                let share = coverage(((y - corner.y) * size.x + x - corner.x) as usize);
                let pixel = &mut self.pixels[((y - origin.y) * width + x - origin.x) as usize];
                for (channel, ink) in pixel.iter_mut().zip(color.0).take(3) {
                    let change = (i32::from(ink) - i32::from(*channel)) * i32::from(share) / 255;
                    *channel = (i32::from(*channel) + change) as u8;
                }
            }
        }
    }
}
