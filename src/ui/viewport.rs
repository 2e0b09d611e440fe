//! The window as layout sees it: its size, its unit, and the measure of text.

use glam::{UVec2, Vec2};

use crate::scene::{Measure, Rect};

/// The size of ordinary text, in units.
pub const BODY: f32 = 19.0;
pub const LINE_HEIGHT: f32 = 1.32;
/// Glyphs beyond this many pixels would crowd the atlas.
const LARGEST_TEXT: f32 = 360.0;

#[derive(Clone, Copy)]
pub struct Viewport<'a> {
    pub window: Rect,
    /// Pixels to a unit of layout: 1 in a 1280×720 window with text at its usual size.
    pub unit: f32,
    font: &'a dyn Measure,
}

impl<'a> Viewport<'a> {
    pub fn new(
        size: UVec2,
        scale_factor: f32,
        text_scale: f32,
        font: &'a dyn Measure,
    ) -> Viewport<'a> {
        let size = size.as_vec2();
        let fitting = (size.min_element() / 720.0).min(size.element_product().sqrt() / 960.0);
        // In a small window text shrinks less than the board does, so that it stays legible.
        let legible = (0.55 * scale_factor).min(fitting * 1.9);
        let window = Rect { min: Vec2::ZERO, max: size };
        Viewport { window, unit: fitting.max(legible) * text_scale, font }
    }

    pub fn is_wide(&self) -> bool {
        self.window.width() >= 1.2 * self.window.height()
    }

    pub fn width_of(&self, text: &str, size: f32) -> f32 {
        self.font.width(text) * size
    }

    /// The largest size, up to `size` pixels, at which a line fits `room`.
    pub fn size_to_fit(&self, text: &str, room: Vec2, size: f32) -> f32 {
        let widest = room.x / self.font.width(text).max(0.01);
        size.round().min(widest).min(room.y).floor().clamp(1.0, LARGEST_TEXT)
    }

    pub fn wrap(&self, text: &str, width: f32, size: f32) -> Vec<String> {
        self.font.wrap(text, width / size)
    }

    /// The lines of `text` at the largest size, up to `size`, at which they fit `room`.
    pub fn wrap_to_fit(&self, text: &str, room: Vec2, size: f32) -> (Vec<String>, f32) {
        let mut size = size.round().clamp(1.0, LARGEST_TEXT);
        loop {
            let lines = self.wrap(text, room.x, size);
            if lines.len() as f32 * size * LINE_HEIGHT <= room.y || size <= 4.0 {
                return (lines, size);
            }
            size = (size * 0.92).floor();
        }
    }

    /// The room that wrapped lines take.
    pub fn block_size(&self, lines: &[String], size: f32) -> Vec2 {
        let widest = lines.iter().map(|line| self.width_of(line, size)).fold(0.0, f32::max);
        Vec2::new(widest + 1.0, lines.len() as f32 * size * LINE_HEIGHT)
    }
}
