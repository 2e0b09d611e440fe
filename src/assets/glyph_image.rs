//! Draws a glyph traced with a round pen, which gives it the soft corners of the pieces.

use swash::FontRef;
use swash::scale::ScaleContext;
use swash::zeno::{Cap, Fill, Join, Mask, Origin, Stroke, Style, Vector};

#[derive(Clone, Copy)]
pub struct Pen {
    /// In ems.
    pub width: f32,
    /// Of the outline that it traces.
    pub weight: u16,
}

/// Coverage, a byte a pixel, placed relative to the start of the glyph on the baseline.
pub struct GlyphImage {
    pub left: i32,
    pub top: i32,
    pub width: u32,
    pub height: u32,
    pub coverage: Vec<u8>,
}

/// `shift` is a part of a pixel to the right. `None` for a glyph with no outline.
pub fn draw(
    context: &mut ScaleContext,
    face: FontRef,
    id: u16,
    size: f32,
    shift: f32,
    pen: Pen,
) -> Option<GlyphImage> {
    let mut scaler =
        context.builder(face).size(size).variations([("wght", f32::from(pen.weight))]).build();
    let outline = scaler.scale_outline(id).filter(|shape| !shape.points().is_empty())?;
    let mut stroke = Stroke::new(size * pen.width);
    stroke.join(Join::Round).cap(Cap::Round);
    let bounds = outline.bounds();
    let margin = size * pen.width / 2.0 + 1.0;
    let (left, bottom) = ((bounds.min.x - margin).floor(), (bounds.min.y - margin).floor());
    let (right, top) = ((bounds.max.x + margin).ceil() + 1.0, (bounds.max.y + margin).ceil());
    let (width, height) = ((right - left) as u32, (top - bottom) as u32);
    let paint = |style: Style| {
        let mut mask = Mask::new(outline.path());
        mask.origin(Origin::BottomLeft).size(width, height).style(style);
        mask.offset(Vector::new(shift - left, -bottom)).render().0
    };
    let (traced, filled) = (paint(stroke.into()), paint(Fill::NonZero.into()));
    let coverage = traced.into_iter().zip(filled).map(|(a, b)| a.saturating_add(b)).collect();
    Some(GlyphImage { left: left as i32, top: -top as i32, width, height, coverage })
}
