//! News and errors, over everything else.

use glam::{Vec2, vec2};

use super::Canvas;
use super::canvas::{Align, LINE_HEIGHT};
use crate::scene::Rect;

/// Longer text is cut here; standard error has all of it.
const MOST_CHARACTERS: usize = 600;

/// Draws a card at the top of `room`, and takes that much from it.
pub fn draw(canvas: &mut Canvas, text: &str, is_problem: bool, room: &mut Rect) {
    let (theme, unit) = (canvas.theme, canvas.unit);
    let text: String =
        text.chars().take(MOST_CHARACTERS).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let padding = vec2(18.0, 12.0) * unit;
    let space =
        vec2(room.width().min(1000.0 * unit), canvas.window().height() * 0.4) - padding * 3.0;
    let (lines, size) = canvas.wrap_to_fit(&text, space.max(Vec2::ONE), 19.0 * unit);
    let widest = lines.iter().map(|line| canvas.width_of(line, size)).fold(0.0, f32::max);
    let block = vec2(widest + 1.0, lines.len() as f32 * size * LINE_HEIGHT);
    room.cut_top(padding.y * 0.8);
    let block = Rect::around(room.cut_top(block.y + padding.y * 2.2).center(), block);
    let ground = if is_problem { theme.alarm } else { theme.card };
    canvas.outlined(block.inset(-padding), 16.0 * unit, ground, theme.label, (1.5 * unit).max(1.0));
    canvas.lines(&lines, block, size, theme.text, Align::Left);
}
