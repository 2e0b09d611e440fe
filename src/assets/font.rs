//! Shapes lines of text and draws glyphs.
//!
//! The face is a light weight of Inter traced with a round pen, which makes it bold and gives it
//! the soft corners of the pieces.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;
use swash::scale::ScaleContext;
use swash::shape::ShapeContext;
use swash::zeno::{Cap, Fill, Join, Mask, Origin, Stroke, Style, Vector};
use swash::{FontRef, GlyphId};

use crate::scene::{Label, Measure};

const WEIGHT: [(&str, f32); 1] = [("wght", 200.0)];
/// A single-storey a, and open digits.
const FEATURES: [(&str, u16); 2] = [("cv11", 1), ("ss01", 1)];
/// In ems.
const PEN: f32 = 0.088;
const EXTRA_SPACING: f32 = 0.05;
const MOST_CACHED_LINES: usize = 1024;
/// A glyph starts at one of this many places within a pixel.
const PHASES: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    id: GlyphId,
    size: u16,
    phase: u8,
}

/// Glyphs with their distance from the line's start, in ems.
struct Line {
    glyphs: Vec<(GlyphId, f32)>,
    width: f32,
}

/// Coverage, a byte a pixel, placed relative to the pen on the baseline.
pub struct GlyphImage {
    pub left: i32,
    pub top: i32,
    pub width: u32,
    pub height: u32,
    pub coverage: Vec<u8>,
}

pub struct Font {
    face: FontRef<'static>,
    shaper: RefCell<ShapeContext>,
    scaler: RefCell<ScaleContext>,
    lines: RefCell<FxHashMap<String, Rc<Line>>>,
}

impl Default for Font {
    fn default() -> Font {
        let face = FontRef::from_index(damascene_fonts_inter::INTER_VARIABLE, 0);
        Font {
            face: face.expect("the built-in font is valid"),
            shaper: RefCell::default(),
            scaler: RefCell::default(),
            lines: RefCell::default(),
        }
    }
}

impl Font {
    /// Each glyph of a label, with the whole pixel at which its pen is.
    pub fn glyphs(&self, label: &Label) -> Vec<(GlyphKey, Vec2)> {
        let place = |&(id, advance): &(GlyphId, f32)| {
            let x = label.origin.x + advance * f32::from(label.size);
            let phase = ((x - x.floor()) * PHASES) as u8;
            (GlyphKey { id, size: label.size, phase }, vec2(x.floor(), label.origin.y.round()))
        };
        self.line(&label.text).glyphs.iter().map(place).collect()
    }

    fn line(&self, text: &str) -> Rc<Line> {
        let mut lines = self.lines.borrow_mut();
        if let Some(line) = lines.get(text) {
            return line.clone();
        }
        if lines.len() >= MOST_CACHED_LINES {
            lines.clear();
        }
        lines.entry(text.to_owned()).or_insert(Rc::new(self.shape(text))).clone()
    }

    fn shape(&self, text: &str) -> Line {
        let mut context = self.shaper.borrow_mut();
        let builder = context.builder(self.face).size(1.0).variations(WEIGHT);
        let mut shaper = builder.features(FEATURES).build();
        shaper.add_str(text);
        let mut line = Line { glyphs: Vec::new(), width: 0.0 };
        shaper.shape_with(|cluster| {
            for glyph in cluster.glyphs {
                line.glyphs.push((glyph.id, line.width + glyph.x + EXTRA_SPACING / 2.0));
                line.width += glyph.advance + EXTRA_SPACING;
            }
        });
        line
    }

    /// `None` for a space.
    pub fn draw(&self, key: GlyphKey) -> Option<GlyphImage> {
        let (size, shift) = (f32::from(key.size), f32::from(key.phase) / PHASES);
        let mut context = self.scaler.borrow_mut();
        let mut scaler = context.builder(self.face).size(size).variations(WEIGHT).build();
        let outline = scaler.scale_outline(key.id).filter(|shape| !shape.points().is_empty())?;
        let mut pen = Stroke::new(size * PEN);
        pen.join(Join::Round).cap(Cap::Round);
        let bounds = outline.bounds();
        let margin = size * PEN / 2.0 + 1.0;
        let (left, bottom) = ((bounds.min.x - margin).floor(), (bounds.min.y - margin).floor());
        let (right, top) = ((bounds.max.x + margin).ceil() + 1.0, (bounds.max.y + margin).ceil());
        let (width, height) = ((right - left) as u32, (top - bottom) as u32);
        let paint = |style: Style| {
            let mut mask = Mask::new(outline.path());
            mask.origin(Origin::BottomLeft).size(width, height).style(style);
            mask.offset(Vector::new(shift - left, -bottom)).render().0
        };
        let (traced, filled) = (paint(pen.into()), paint(Fill::NonZero.into()));
        let coverage = traced.into_iter().zip(filled).map(|(a, b)| a.saturating_add(b)).collect();
        Some(GlyphImage { left: left as i32, top: -top as i32, width, height, coverage })
    }
}

impl Measure for Font {
    fn width(&self, text: &str) -> f32 {
        self.line(text).width
    }
}
