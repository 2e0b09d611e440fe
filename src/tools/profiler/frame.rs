//! What is known of one frame.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::render::{Pass, Work};

/// The parts of a frame on the CPU, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Update,
    Reload,
    View,
    Plan,
    Submit,
    Acquire,
    /// A driver that makes the CPU wait for the GPU does so here or in `Acquire`.
    Present,
}

impl Stage {
    pub const ALL: [Stage; 7] = {
        use Stage::*;
        [Update, Reload, View, Plan, Submit, Acquire, Present]
    };

    pub fn name(self) -> &'static str {
        match self {
            Stage::Update => "update",
            Stage::Reload => "reload",
            Stage::View => "view",
            Stage::Plan => "plan",
            Stage::Acquire => "acquire",
            Stage::Submit => "submit",
            Stage::Present => "present",
        }
    }
}

/// A frame that painted something and was shown.
#[derive(Clone, Debug)]
pub struct Frame {
    pub number: u64,
    pub span: Range<Instant>,
    pub stages: Vec<(Stage, Range<Instant>)>,
    pub work: Work,
    /// Counted from the start of the first. Empty unless the GPU timed them.
    pub passes: Vec<(Pass, Range<Duration>)>,
    /// Such as `changing boards`.
    pub activity: &'static str,
    /// Whether it belongs in the figures: the first of a setup, and one that paints a card, do not.
    pub is_typical: bool,
}

impl Frame {
    pub fn total(&self) -> Duration {
        self.span.end - self.span.start
    }

    pub fn cpu_time(&self, stage: Stage) -> Duration {
        let spans = self.stages.iter().filter(|(found, _)| *found == stage);
        spans.map(|(_, span)| span.end - span.start).sum()
    }

    pub fn gpu_time(&self, pass: Pass) -> Duration {
        let spans = self.passes.iter().filter(|(found, _)| *found == pass);
        spans.map(|(_, span)| span.end - span.start).sum()
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// Milliseconds with enough digits for a real GPU's passes, which take a few hundredths.
pub fn in_digits(milliseconds: f64) -> String {
    let decimals = if milliseconds < 1.0 { 3 } else { 2 };
    format!("{milliseconds:.decimals$}")
}
