//! The profiler's panel: a graph of frame times over a table.

use glam::Vec2;

use super::Canvas;
use super::canvas::Align;
use crate::scene::{Color, Rect};

pub const GRAPH_FRAMES: usize = 120;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub heading: String,
    /// Milliseconds, oldest first.
    pub frames: Vec<f32>,
    pub rows: Vec<(String, String)>,
}

impl Report {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (ink, faint) = (Color::WHITE, Color::hex(0xC9C1F2));
        let lines = self.rows.len() as f32 + 6.6;
        let window = canvas.window();
        let line = (19.0 * canvas.unit).min(window.height() * 0.95 / lines);
        let width = (line * 15.0).min(window.width() - line * 0.6);
        let panel =
            Rect::new(line * 0.3, window.height() - line * (lines + 0.3), width, line * lines);
        canvas.panel(panel, line * 0.5, Color::hex(0x14121F));

        let mut rest = panel.inset(Vec2::splat(line * 0.5));
        canvas.text(&self.heading, rest.cut_top(line), line * 0.72, ink, Align::Left);
        // The scale is a power of two, so that it holds still.
        let top = self.frames.iter().fold(1.0f32, |most, &ms| most.max(ms)).log2().ceil().exp2();
        canvas.text(
            &format!("frame time, 0 to {top} ms"),
            rest.cut_top(line),
            line * 0.66,
            faint,
            Align::Left,
        );
        let graph = rest.cut_top(line * 3.4);
        canvas.panel(graph, 0.0, Color::hex(0x292640));
        for (index, ms) in self.frames.iter().enumerate() {
            let bar =
                graph.column(index, GRAPH_FRAMES).cut_bottom((graph.height() * ms / top).max(1.0));
            canvas.panel(bar, 0.0, Color::hex(0xA8E6CF));
        }
        rest.cut_top(line * 0.2);
        for (name, value) in &self.rows {
            let mut row = rest.cut_top(line);
            canvas.text(name, row.cut_left(row.width() * 0.55), line * 0.72, faint, Align::Left);
            canvas.text(value, row, line * 0.72, ink, Align::Right);
        }
    }
}
