//! The profiler's panel: a graph of frame times over a table of their means.

use std::collections::VecDeque;

use glam::Vec2;

use super::frame::{Frame, Stage, in_digits, milliseconds};
use super::summary::Setup;
use crate::render::{FrameKind, Pass, Work};
use crate::scene::{Card, Color, Rect};
use crate::tools::banner::take_card;
use crate::ui::{Align, Canvas};

pub const GRAPH_FRAMES: usize = 120;
const FAINT: Color = Color::hex(0xC9C1F2);

fn legend(kind: FrameKind) -> (&'static str, Color) {
    match kind {
        FrameKind::Partial => ("partial (green)", Color::hex(0xA8E6CF)),
        FrameKind::Whole => ("whole (yellow)", Color::hex(0xFFD45E)),
        FrameKind::Still => ("whole, still (blue)", Color::hex(0x8EC9FF)),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    headings: [String; 2],
    /// Milliseconds, oldest first, and the kind of each frame.
    bars: Vec<(f32, FrameKind)>,
    caption: String,
    pub rows: Vec<(String, String)>,
}

impl Report {
    /// Every row is a mean over the same frames: those of the latest one's kind.
    pub fn new(setup: &Setup, recent: &VecDeque<Frame>, gpu_memory: u64) -> Report {
        let kind = recent.back().map_or_default(|frame| frame.work.kind);
        let frames: Vec<&Frame> = recent.iter().filter(|frame| frame.work.kind == kind).collect();
        let mean = |of: &dyn Fn(&Frame) -> f64| {
            frames.iter().copied().map(of).sum::<f64>() / frames.len() as f64
        };
        let mut rows = Vec::new();
        let mut row = |name: &str, value: Option<String>| {
            let value = value.filter(|_| !frames.is_empty());
            rows.push((name.to_owned(), value.unwrap_or_else(|| "–".to_owned())));
        };
        let time = |mean: f64| Some(format!("{} ms", in_digits(mean)));
        let total = mean(&|frame| milliseconds(frame.total()));
        row("frame", time(total));
        let mut unexplained = total;
        // Frames that reload are left out.
        for stage in Stage::ALL.into_iter().filter(|&stage| stage != Stage::Reload) {
            let spent = mean(&|frame| milliseconds(frame.cpu_time(stage)));
            row(&format!("CPU {}", stage.name()), time(spent));
            unexplained -= spent;
        }
        row("CPU other", time(unexplained.abs()));
        for pass in Pass::ALL {
            let spent = mean(&|frame| milliseconds(frame.gpu_time(pass)));
            row(&format!("GPU {}", pass.name()), time(spent).filter(|_| spent > 0.0));
        }
        let count = |of: &dyn Fn(&Work) -> f64| {
            let count = mean(&|frame| of(&frame.work));
            Some(if count < 100.0 { format!("{count:.1}") } else { format!("{count:.0}") })
        };
        row("passes", count(&|work| work.passes.into()));
        row("copies", count(&|work| work.copies.into()));
        row("draw calls", count(&|work| work.draw_calls.into()));
        row("triangles", count(&|work| work.triangles as f64));
        row("% of pixels repainted", count(&|work| 100.0 * f64::from(work.repainted)));
        rows.push(("GPU memory".to_owned(), format!("{:.1} MB", gpu_memory as f64 / 1e6)));

        let bar = |frame: &Frame| (milliseconds(frame.total()) as f32, frame.work.kind);
        let (size, look, output) = (setup.size, &setup.look, setup.output);
        Report {
            headings: [setup.adapter.clone(), format!("{}×{}, {look}, {output}", size.x, size.y)],
            caption: match frames.len() {
                0 => "No frame yet: move, or use --vsync off".to_owned(),
                count => format!("Means of the {count} {} frames", legend(kind).0),
            },
            bars: recent.iter().map(bar).collect(),
            rows,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) -> Card {
        let lines = self.rows.len() as f32 + 8.6;
        let window = canvas.viewport.window;
        let line = (18.0 * canvas.viewport.unit).min(window.height() / lines);
        let width = (line * 15.0).min(window.width());
        let panel = Rect::new(0.0, window.height() - line * lines, width, line * lines);

        let mut rest = panel.inset(Vec2::splat(line * 0.5));
        for heading in &self.headings {
            canvas.text(heading, rest.cut_top(line), line * 0.72, Color::WHITE, Align::Left);
        }
        // The scale is a power of two, so that it holds still.
        let top = self.bars.iter().fold(1.0f32, |most, bar| most.max(bar.0)).log2().ceil().exp2();
        canvas.text(
            &format!("Graph of 0 to {top} ms"),
            rest.cut_top(line),
            line * 0.66,
            FAINT,
            Align::Left,
        );
        let graph = rest.cut_top(line * 3.4);
        canvas.panel(graph, 0.0, Color::hex(0x292640));
        for (index, &(time, kind)) in self.bars.iter().enumerate() {
            let height = (graph.height() * time / top).max(1.0);
            let bar =
                graph.column(index, GRAPH_FRAMES).cut_bottom(height).inset(Vec2::new(-0.01, 0.0));
            canvas.panel(bar, 0.0, legend(kind).1);
        }
        rest.cut_top(line * 0.2);
        canvas.text(&self.caption, rest.cut_top(line), line * 0.66, FAINT, Align::Left);
        for (name, value) in &self.rows {
            let mut row = rest.cut_top(line);
            canvas.text(name, row.cut_left(row.width() * 0.6), line * 0.72, FAINT, Align::Left);
            canvas.text(value, row, line * 0.72, Color::WHITE, Align::Right);
        }
        take_card(canvas, panel)
    }
}
