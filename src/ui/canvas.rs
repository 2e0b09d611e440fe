//! Gathers panels and lines of text.

use glam::{Vec2, vec2};

use super::{Align, LINE_HEIGHT, Viewport};
use crate::scene::{Color, Flat, Label, Panel, Rect};

pub struct Canvas<'a> {
    pub viewport: Viewport<'a>,
    flats: Vec<Flat>,
}

impl<'a> Canvas<'a> {
    pub fn new(viewport: Viewport<'a>) -> Canvas<'a> {
        Canvas { viewport, flats: Vec::new() }
    }

    /// All that was drawn since the last call.
    pub fn take(&mut self) -> Vec<Flat> {
        std::mem::take(&mut self.flats)
    }

    pub fn panel(&mut self, rect: Rect, radius: f32, fill: Color) {
        self.outlined(rect, radius, fill, Color::CLEAR, 0.0);
    }

    pub fn outlined(
        &mut self,
        rect: Rect,
        radius: f32,
        fill: Color,
        border: Color,
        border_width: f32,
    ) {
        self.flats.push(Flat::Panel(Panel {
            rect,
            radius,
            fill,
            border,
            border_width,
            slant: 0.0,
        }));
    }

    /// A line with round ends, which is level or else nearer to upright.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, fill: Color) {
        let run = to - from;
        let is_level = run.y.abs() < 0.5;
        let (size, slant) =
            if is_level { (run.abs(), 0.0) } else { (vec2(0.0, run.y.abs()), run.x / run.y) };
        let rect = Rect::around(from.midpoint(to), size + width);
        self.flats.push(Flat::Panel(Panel {
            rect,
            radius: width,
            fill,
            slant,
            ..Panel::default()
        }));
    }

    /// A line from the left end of its baseline. Gives its width.
    pub fn text_at(&mut self, text: &str, origin: Vec2, size: f32, color: Color) -> f32 {
        let label =
            Label { text: text.to_owned(), origin: origin.round(), size: size as u16, color };
        self.flats.push(Flat::Label(label));
        self.viewport.width_of(text, size)
    }

    /// A line halfway up `rect`, made smaller if it would not fit.
    pub fn text(&mut self, text: &str, rect: Rect, size: f32, color: Color, align: Align) {
        let size = self.viewport.size_to_fit(text, rect.size(), size);
        let spare = rect.width() - self.viewport.width_of(text, size);
        let indent = match align {
            Align::Left => 0.0,
            Align::Center => spare / 2.0,
            Align::Right => spare,
        };
        let baseline = rect.center().y + size * Label::CAP_HEIGHT / 2.0;
        self.text_at(text, vec2(rect.min.x + indent, baseline), size, color);
    }

    /// Lines from the top of `rect` down.
    pub fn lines(
        &mut self,
        lines: &[String],
        mut rect: Rect,
        size: f32,
        color: Color,
        align: Align,
    ) {
        for line in lines {
            self.text(line, rect.cut_top(size * LINE_HEIGHT), size, color, align);
        }
    }
}
