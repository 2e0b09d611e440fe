//! The cards that tell of mistakes in a look, and of what the tools are doing.

use glam::{Vec2, vec2};

use super::looks::Fault;
use crate::assets::wgsl::{Excerpt, Mistake};
use crate::scene::{Card, Color, Rect};
use crate::view::{Canvas, LINE_HEIGHT};

const GROUND: Color = Color::hex(0x14121F);
const INK: Color = Color::WHITE;
const FAINT: Color = Color::hex(0xB3ABE0);
const ALARM: Color = Color::hex(0xFF8FA3);
/// Longer text is cut here; standard error has all of it.
const MOST_CHARACTERS: usize = 600;
/// Of a long line of source, this much is shown on each side of the mistake.
const CONTEXT: usize = 50;

/// Makes a card of all that is on `canvas`, and leaves that empty.
pub fn take_card(canvas: &mut Canvas, rect: Rect) -> Card {
    Card { rect, ground: GROUND, content: std::mem::take(&mut canvas.scene.overlay) }
}

/// Across the top of the window.
pub fn faults<'a>(canvas: &mut Canvas, faults: impl Iterator<Item = &'a Fault>) -> Option<Card> {
    let mut lines = Lines::new(canvas, canvas.window());
    for fault in faults {
        match fault {
            Fault::Shader(mistake) => lines.mistake(mistake),
            Fault::File(_) => lines.paragraph(&fault.to_string(), ALARM),
        }
    }
    let rect = Rect::new(0.0, 0.0, lines.canvas.window().width(), lines.written()?.y);
    Some(take_card(canvas, rect))
}

/// In the top left of what `above` leaves free.
pub fn status(canvas: &mut Canvas, paragraphs: &[String], above: Option<&Card>) -> Option<Card> {
    let mut room = canvas.window();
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
        let size = (17.0 * canvas.unit).round().max(1.0);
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
        for line in self.canvas.wrap(&text, self.room.width(), self.size) {
            self.write(&line, self.room.min.x, color);
            self.end_line();
        }
    }

    fn mistake(&mut self, mistake: &Mistake) {
        self.paragraph(&format!("error: {}", mistake.message), ALARM);
        for place in &mistake.places {
            let excerpt = place.excerpt();
            self.paragraph(&format!("→ {}:{}:{}", place.path, excerpt.line, excerpt.column), FAINT);
            self.excerpt(&excerpt, &place.label);
        }
        for note in &mistake.notes {
            self.paragraph(&format!("note: {note}"), FAINT);
        }
    }

    /// The font is proportional, so the carets are placed by measuring.
    fn excerpt(&mut self, excerpt: &Excerpt, label: &str) {
        let gutter = self.write(&format!("{}   ", excerpt.line), self.room.min.x, FAINT);
        let before: Vec<char> = excerpt.before.trim_start().chars().collect();
        let mut shown = &before[before.len().saturating_sub(CONTEXT)..];
        let width =
            |text: &[char]| self.canvas.width_of(&printable(text.iter().copied()), self.size);
        while !shown.is_empty() && width(shown) > self.room.width() / 2.0 {
            shown = &shown[1..];
        }
        let start = self.write(&printable(shown.iter().copied()), gutter, INK);
        let end = self.write(&printable(excerpt.marked.chars().take(2 * CONTEXT)), start, ALARM);
        self.write(&printable(excerpt.after.chars().take(CONTEXT)), end, INK);
        self.end_line();
        let carets = ((end - start) / self.canvas.width_of("^", self.size)).round().max(1.0);
        self.write(&format!("{} {label}", "^".repeat(carets as usize)), start, ALARM);
        self.end_line();
    }
}

fn printable(text: impl Iterator<Item = char>) -> String {
    text.map(|c| if c.is_control() { ' ' } else { c }).collect()
}
