//! The cards that tell of mistakes in a look, and of what the tools are doing.

use glam::{Vec2, vec2};

use super::looks::Fault;
use crate::assets::wgsl::{Excerpt, Mistake, Place};
use crate::scene::{Card, Color, Rect};
use crate::ui::{Canvas, LINE_HEIGHT};

const GROUND: Color = Color::hex(0x14121F);
const INK: Color = Color::WHITE;
const FAINT: Color = Color::hex(0xB3ABE0);
const ALARM: Color = Color::hex(0xFF8FA3);
/// Longer text is cut here; standard error has all of it.
const MOST_CHARACTERS: usize = 600;

/// Makes a card of all that is on `canvas`, and leaves that empty.
pub fn take_card(canvas: &mut Canvas, rect: Rect) -> Card {
    Card { rect, ground: GROUND, content: canvas.take() }
}

/// Across the top of the window.
pub fn faults<'a>(canvas: &mut Canvas, faults: impl Iterator<Item = &'a Fault>) -> Option<Card> {
    let mut lines = Lines::new(canvas, canvas.viewport.window);
    for fault in faults {
        match fault {
            Fault::Shader(mistake) => lines.mistake(mistake),
            Fault::File(_) => lines.paragraph(&fault.to_string(), ALARM),
        }
    }
    let rect = Rect::new(0.0, 0.0, lines.canvas.viewport.window.width(), lines.written()?.y);
    Some(take_card(canvas, rect))
}

/// In the top left of what `above` leaves free.
pub fn status(canvas: &mut Canvas, paragraphs: &[String], above: Option<&Card>) -> Option<Card> {
    let mut room = canvas.viewport.window;
    room.cut_top(above.map_or(0.0, |card| card.rect.height()));
    let mut lines = Lines::new(canvas, room);
    for paragraph in paragraphs {
        lines.paragraph(paragraph, INK);
    }
    let rect = Rect { min: room.min, max: lines.written()? };
    Some(take_card(canvas, rect))
}

/// Writes lines from the top of some room down.
struct Lines<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    room: Rect,
    size: f32,
    /// How far right the longest line reaches.
    right: Option<f32>,
}

impl<'a, 'b> Lines<'a, 'b> {
    fn new(canvas: &'a mut Canvas<'b>, room: Rect) -> Lines<'a, 'b> {
        let size = (17.0 * canvas.viewport.unit).round().max(1.0);
        Lines { canvas, room: room.inset(vec2(size, size / 2.0)), size, right: None }
    }

    /// The bottom right of what was written, with its margin.
    fn written(&self) -> Option<Vec2> {
        Some(vec2(self.right? + self.size, self.room.min.y + self.size / 2.0))
    }

    fn write(&mut self, text: &str, x: f32, color: Color) -> f32 {
        let origin = vec2(x, self.room.min.y + self.size);
        let end = x + self.canvas.text_at(text, origin, self.size, color);
        self.right = Some(self.right.unwrap_or(end).max(end));
        end
    }

    fn end_line(&mut self) {
        self.room.cut_top(self.size * LINE_HEIGHT);
    }

    fn paragraph(&mut self, text: &str, color: Color) {
        let text = printable(text.chars().take(MOST_CHARACTERS));
        for line in self.canvas.viewport.wrap(&text, self.room.width(), self.size) {
            self.write(&line, self.room.min.x, color);
            self.end_line();
        }
    }

    fn mistake(&mut self, mistake: &Mistake) {
        self.paragraph(&format!("error: {}", mistake.message), ALARM);
        let on_one_line =
            |a: &Place, b: &Place| a.path == b.path && a.excerpt().line == b.excerpt().line;
        for places in mistake.places.chunk_by(on_one_line) {
            let Excerpt { line, column, .. } = places[0].excerpt();
            self.paragraph(&format!("→ {}:{line}:{column}", places[0].path), FAINT);
            self.source_line(places);
        }
        for note in &mistake.notes {
            self.paragraph(&format!("note: {note}"), FAINT);
        }
    }

    /// Shows a line once, with carets for each place in it. The font is proportional, so they are
    /// placed by measuring.
    fn source_line(&mut self, places: &[Place]) {
        let (viewport, size) = (self.canvas.viewport, self.size);
        let width = |text: &str| viewport.width_of(&printable(text.chars()), size);
        let Excerpt { line, before, marked, after, .. } = places[0].excerpt();
        let whole = [before, marked, after].concat();

        // A long line loses its start, until the first place is in the left half.
        let mut start = before.len() - before.trim_start().len();
        start = start.max(before.floor_char_boundary(before.len().saturating_sub(MOST_CHARACTERS)));
        let mut gutter = format!("{line}   ");
        let end = whole.floor_char_boundary(before.len() + MOST_CHARACTERS);
        if width(&whole[start..end]) > self.room.width() {
            while width(&before[start..]) > self.room.width() / 2.0 {
                start = before.ceil_char_boundary(start + 1);
                gutter = format!("{line}   …");
            }
        }
        let left = self.write(&gutter, self.room.min.x, FAINT);
        self.write(&printable(whole[start..end].chars()), left, INK);
        self.end_line();

        for place in places {
            let Excerpt { before, marked, .. } = place.excerpt();
            let [from, to] = [before.len(), before.len() + marked.len()]
                .map(|at| width(&whole[start..at.clamp(start, end)]));
            let carets = ((to - from) / width("^")).round().max(1.0) as usize;
            self.write(&format!("{} {}", "^".repeat(carets), place.label), left + from, ALARM);
            self.end_line();
        }
    }
}

fn printable(text: impl Iterator<Item = char>) -> String {
    text.map(|c| if c.is_control() { ' ' } else { c }).collect()
}
