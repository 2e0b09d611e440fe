//! Times frames: for the F3 panel, the summary on exit, and the trace.

mod trace;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use serde::Serialize;

pub use trace::Trace;

use crate::render::{GpuTimes, Pass, Work};
use crate::view::profile::{GRAPH_FRAMES, Report};

/// The panel is redrawn at most this often, so that it adds little to what it measures.
pub const REFRESH: Duration = Duration::from_millis(250);

/// The parts of a frame on the CPU, in order.
#[derive(Clone, Copy)]
pub enum Stage {
    Update,
    View,
    Plan,
    Submit,
    Acquire,
    Present,
}

const STAGE_NAMES: [&str; 6] = ["update", "view", "plan", "submit", "acquire", "present"];

#[derive(Clone, Copy, Default)]
struct Frame {
    stages: [Duration; 6],
    total: Duration,
    work: Work,
}

/// Frame times in milliseconds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Summary {
    pub frames: u64,
    pub mean_ms: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub worst_ms: f64,
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Summary { frames, mean_ms, median_ms, p99_ms, worst_ms } = self;
        write!(f, "{frames} frames: mean {mean_ms:.2} ms, median {median_ms:.2} ms, ")?;
        write!(f, "99th percentile {p99_ms:.2} ms, worst {worst_ms:.2} ms")
    }
}

pub struct Profiler {
    pub adapter: String,
    pub present_mode: String,
    pub trace: Option<Trace>,
    /// Frames follow each other with no rest, so a frame lasts from the end of the one before.
    pub is_continuous: bool,
    microseconds: Histogram<u64>,
    current: Frame,
    last_end: Option<Instant>,
    recent: VecDeque<Frame>,
    gpu_times: VecDeque<GpuTimes>,
    refreshed: Option<Instant>,
}

impl Default for Profiler {
    fn default() -> Profiler {
        Profiler {
            adapter: String::new(),
            present_mode: String::new(),
            trace: None,
            is_continuous: false,
            microseconds: Histogram::new_with_max(3_600_000_000, 3).expect("the bounds are valid"),
            current: Frame::default(),
            last_end: None,
            recent: VecDeque::new(),
            gpu_times: VecDeque::new(),
            refreshed: None,
        }
    }
}

impl Profiler {
    /// Counts the time since `began` towards `stage`, and gives the time now.
    pub fn add(&mut self, stage: Stage, began: Instant) -> Instant {
        let now = Instant::now();
        self.current.stages[stage as usize] += now - began;
        if let Some(trace) = &mut self.trace {
            trace.span(STAGE_NAMES[stage as usize], began, now);
        }
        now
    }

    pub fn skip_frame(&mut self) {
        self.current = Frame::default();
        self.trace.iter_mut().for_each(Trace::skip_frame);
    }

    pub fn end_frame(&mut self, work: Work) {
        let (now, mut frame) = (Instant::now(), std::mem::take(&mut self.current));
        let previous = self.last_end.replace(now).filter(|_| self.is_continuous);
        (frame.total, frame.work) =
            (previous.map_or(frame.stages.iter().sum(), |end| now - end), work);
        self.microseconds.saturating_record(frame.total.as_micros() as u64);
        self.trace.iter_mut().for_each(|trace| trace.end_frame(now, work));
        push_recent(&mut self.recent, frame);
    }

    pub fn wants_gpu_times(&self) -> bool {
        self.trace.is_some()
    }

    pub fn add_gpu_times(&mut self, times: Option<GpuTimes>) {
        if let Some(times) = times {
            self.trace.iter_mut().for_each(|trace| trace.gpu_times(times));
            push_recent(&mut self.gpu_times, times);
        }
    }

    /// Forgets the frames so far, such as those that compiled the shaders.
    pub fn reset(&mut self) {
        self.microseconds.reset();
    }

    pub fn summary(&self) -> Summary {
        let times = &self.microseconds;
        let at = |share: f64| times.value_at_quantile(share) as f64 / 1e3;
        Summary {
            frames: times.len(),
            mean_ms: times.mean() / 1e3,
            median_ms: at(0.5),
            p99_ms: at(0.99),
            worst_ms: at(1.0),
        }
    }

    /// Fills the panel with means over the recent frames, if it is due.
    pub fn refresh(&mut self, report: &mut Report) {
        if !report.rows.is_empty() && self.refreshed.is_some_and(|then| then.elapsed() < REFRESH) {
            return;
        }
        self.refreshed = Some(Instant::now());
        let milliseconds = |time: Duration| time.as_secs_f32() * 1e3;
        let mean = |of: &dyn Fn(&Frame) -> f32| {
            self.recent.iter().map(of).sum::<f32>() / self.recent.len().max(1) as f32
        };
        let mut rows = vec![(
            "frame".to_owned(),
            format!("{:.2} ms", mean(&|frame| milliseconds(frame.total))),
        )];
        for (stage, name) in STAGE_NAMES.iter().enumerate() {
            rows.push((
                format!("CPU {name}"),
                format!("{:.2} ms", mean(&|frame| milliseconds(frame.stages[stage]))),
            ));
        }
        for pass in Pass::ALL {
            let sum: Duration = self.gpu_times.iter().map(|times| times[pass as usize]).sum();
            let mean = sum.checked_div(self.gpu_times.len() as u32);
            let value = mean
                .map_or("no timestamps".to_owned(), |time| format!("{:.2} ms", milliseconds(time)));
            rows.push((format!("GPU {}", pass.name()), value));
        }
        rows.extend([
            (
                "draw calls".to_owned(),
                format!("{:.0}", mean(&|frame| frame.work.draw_calls as f32)),
            ),
            ("triangles".to_owned(), format!("{:.0}", mean(&|frame| frame.work.triangles as f32))),
            (
                "pixels repainted".to_owned(),
                format!("{:.1}%", 100.0 * mean(&|frame| frame.work.repainted)),
            ),
            ("present mode".to_owned(), self.present_mode.clone()),
        ]);
        let frames = self.recent.iter().map(|frame| milliseconds(frame.total)).collect();
        *report = Report { heading: self.adapter.clone(), frames, rows };
    }
}

fn push_recent<T>(recent: &mut VecDeque<T>, item: T) {
    if recent.len() == GRAPH_FRAMES {
        recent.pop_front();
    }
    recent.push_back(item);
}
