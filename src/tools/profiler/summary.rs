//! Frame times over a stretch in which the adapter, the size and the look stayed the same.

use std::fmt;
use std::time::{Duration, Instant};

use glam::UVec2;
use hdrhistogram::Histogram;
use serde::Serialize;

use super::frame::{Frame, Stage, in_digits, milliseconds};
use crate::assets::DebugView;
use crate::render::{FrameKind, Pass, Repaint};

/// A share of the window.
const NEARLY_ALL: f64 = 0.99;

/// What the figures depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub adapter: String,
    pub has_timestamps: bool,
    pub size: UVec2,
    pub look: String,
    pub reloads: u32,
    pub view: DebugView,
    pub repaint: Repaint,
    /// What the look does that rules out repainting in part.
    pub why_whole: Option<&'static str>,
    pub why_post_runs_everywhere: Option<&'static str>,
    pub output: &'static str,
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Setup { adapter, size, look, view, repaint, output, .. } = self;
        write!(f, "{adapter}, {}x{}, look {look}, repaint {}", size.x, size.y, repaint.name())?;
        if self.reloads > 0 {
            write!(f, ", reload {}", self.reloads)?;
        }
        if *view != DebugView::Off {
            write!(f, ", view {}", view.name())?;
        }
        write!(f, ", {output}")
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figures {
    pub frames: u64,
    pub mean_ms: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub worst_ms: f64,
    pub fps: f64,
    /// The mean share of the window's pixels, from 0 to 1.
    pub repainted: f64,
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Figures { mean_ms, median_ms, p99_ms, worst_ms, fps, .. } = self;
        let [mean, median, p99, worst] =
            [mean_ms, median_ms, p99_ms, worst_ms].map(|ms| in_digits(*ms));
        if self.frames == 1 {
            return write!(f, "{worst} ms");
        }
        write!(f, "mean {mean} ms ({fps:.0} a second), median {median} ms, ")?;
        write!(f, "99th percentile {p99} ms, worst {worst} ms")
    }
}

/// Any number of frame times, in little memory.
pub struct Times {
    microseconds: Histogram<u64>,
    /// The histogram would round it.
    worst: Duration,
    sum_repainted: f64,
}

impl Default for Times {
    fn default() -> Times {
        let microseconds = Histogram::new(3).expect("three digits are a valid precision");
        Times { microseconds, worst: Duration::ZERO, sum_repainted: 0.0 }
    }
}

impl Times {
    pub fn add(&mut self, frame: &Frame) {
        let time = frame.total();
        self.microseconds.record(time.as_micros() as u64).expect("the histogram grows as needed");
        self.worst = self.worst.max(time);
        self.sum_repainted += f64::from(frame.work.repainted);
    }

    pub fn figures(&self) -> Option<Figures> {
        let (all, worst_ms) = (&self.microseconds, milliseconds(self.worst));
        let at = |share: f64| worst_ms.min(all.value_at_quantile(share) as f64 / 1e3);
        (!all.is_empty()).then(|| Figures {
            frames: all.len(),
            mean_ms: worst_ms.min(all.mean() / 1e3),
            median_ms: at(0.5),
            p99_ms: at(0.99),
            worst_ms,
            fps: 1e6 / all.mean(),
            repainted: self.sum_repainted / all.len() as f64,
        })
    }
}

pub struct Summary {
    pub setup: Setup,
    pub began: Instant,
    whole: Times,
    partial: Times,
    still: Times,
    worst: Option<Frame>,
}

impl Summary {
    pub fn new(setup: Setup) -> Summary {
        let (whole, partial, still) = Default::default();
        Summary { setup, began: Instant::now(), whole, partial, still, worst: None }
    }

    pub fn add(&mut self, frame: &Frame) {
        let times = match frame.work.kind {
            FrameKind::Partial => &mut self.partial,
            FrameKind::Whole => &mut self.whole,
            FrameKind::Still => &mut self.still,
        };
        times.add(frame);
        if self.worst.as_ref().is_none_or(|worst| worst.total() < frame.total()) {
            self.worst = Some(frame.clone());
        }
    }

    fn why_whole(&self) -> &'static str {
        match self.setup.repaint {
            Repaint::Full => "as asked",
            Repaint::Changed => self.setup.why_whole.unwrap_or("since all of the picture changed"),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.setup)?;
        let Some(worst) = &self.worst else { return write!(f, "\n  No frame was timed.") };
        if let Some(figures) = self.partial.figures() {
            let frames = if figures.frames == 1 { "frame" } else { "frames" };
            write!(
                f,
                "\n  {} {frames} repainted only what changed, {:.0}% of the window:\n    {figures}",
                figures.frames,
                100.0 * figures.repainted
            )?;
            if let Some(why) = self.setup.why_post_runs_everywhere {
                write!(f, "\n    `post` filters the whole window, {why}.")?;
            }
        }
        for (times, why) in
            [(&self.whole, self.why_whole()), (&self.still, "while the board stood still")]
        {
            let Some(figures) = times.figures() else { continue };
            let were = if figures.frames == 1 { "frame was" } else { "frames were" };
            write!(f, "\n  {} {were} whole, {why}:\n    {figures}", figures.frames)?;
            if figures.repainted < NEARLY_ALL {
                write!(
                    f,
                    "\n    They drew every piece, but only {:.0}% of the window. To compare looks, \
                     add --repaint full.",
                    100.0 * figures.repainted
                )?;
            }
        }
        let stage = Stage::ALL.into_iter().max_by_key(|&stage| worst.cpu_time(stage));
        let stage = stage.unwrap_or(Stage::Present);
        write!(
            f,
            "\n  The worst of all was frame {}, {:.1} s into these figures, while {}. It repainted {:.0}% \
             of the window with {} triangles, and spent {:.2} of its {:.2} ms in {}.",
            worst.number,
            worst.span.start.saturating_duration_since(self.began).as_secs_f64(),
            worst.activity,
            100.0 * worst.work.repainted,
            worst.work.triangles,
            milliseconds(worst.cpu_time(stage)),
            milliseconds(worst.total()),
            stage.name(),
        )?;
        let pass = Pass::ALL.into_iter().max_by_key(|&pass| worst.gpu_time(pass));
        match pass.filter(|_| !worst.passes.is_empty()) {
            Some(pass) => {
                let time = in_digits(milliseconds(worst.gpu_time(pass)));
                write!(f, " Its longest pass on the GPU was {}, at {time} ms.", pass.name())
            }
            None if matches!(stage, Stage::Acquire | Stage::Present) => {
                write!(f, " That includes waiting for the GPU, whose passes F3 and --profile time.")
            }
            None => Ok(()),
        }
    }
}
