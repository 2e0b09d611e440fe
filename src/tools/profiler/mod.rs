//! Times the frames that paint something: for the F3 panel, the summary, and the trace.

mod frame;
mod panel;
mod summary;
mod trace;

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

pub use frame::{Frame, Stage, in_digits, milliseconds};
pub use panel::Report;
pub use summary::{Figures, Setup, Times};
pub use trace::Trace;

use crate::render::{GpuTimes, Work};
use crate::scene::{Card, Rect};
use crate::ui::Canvas;
use panel::GRAPH_FRAMES;
use summary::Summary;

/// The panel's figures are renewed at most this often.
const REFRESH: Duration = Duration::from_millis(250);
/// A setup that lasts less, as in the middle of a resize, gets no summary of its own.
const SHORTEST_SETUP: Duration = Duration::from_secs(1);
/// A frame that has waited for its GPU times behind this many others will never get them.
const MOST_WAITING: usize = 16;
/// A hidden window has updates and no frames, and would gather their spans for ever.
const MOST_SPANS: usize = 64;

struct Panel {
    report: Option<Report>,
    /// Laid out once for each report and window, so that other frames do not pay for it.
    card: Option<(Rect, Card)>,
    renewed: Instant,
    is_behind: bool,
}

#[derive(Default)]
pub struct Profiler {
    /// Frames follow each other with no rest, and each setup's summary is told.
    pub is_continuous: bool,
    /// Times the GPU even with no panel or trace.
    pub times_gpu: bool,
    pub trace: Option<Trace>,
    summary: Option<Summary>,
    is_setup_outdated: bool,
    panel: Option<Panel>,

    number: u64,
    spans: Vec<(Stage, Range<Instant>)>,
    /// When the frame before this one ended, if it was of the same setup.
    last_end: Option<Instant>,
    waiting_for_gpu: VecDeque<Frame>,
    recent: VecDeque<Frame>,
}

impl Profiler {
    pub fn setup(&self) -> Option<&Setup> {
        self.summary.as_ref().map(|summary| &summary.setup).filter(|_| !self.is_setup_outdated)
    }

    /// Ends the figures so far, so that none mixes two looks or two sizes.
    pub fn begin_setup(&mut self, setup: Setup) {
        self.stop_waiting(0);
        if let Some(trace) = &mut self.trace {
            trace.setup(&setup);
        }
        match self.summary.take().filter(|_| self.is_continuous) {
            Some(ended) if ended.began.elapsed() >= SHORTEST_SETUP => log::info!("{ended}"),
            None if self.is_continuous => log::info!("{setup}"),
            _ => {}
        }
        self.summary = Some(Summary::new(setup));
        self.is_setup_outdated = false;
        self.last_end = None;
        self.recent.clear();
        self.outdate_panel();
    }

    pub fn outdate_setup(&mut self) {
        self.is_setup_outdated = true;
    }

    pub fn mark(&mut self, name: &str) {
        if let Some(trace) = &mut self.trace {
            trace.mark(name);
        }
    }

    /// Counts the time since `began` towards `stage`, and gives the time now.
    pub fn add(&mut self, stage: Stage, began: Instant) -> Instant {
        let now = Instant::now();
        if self.spans.len() == MOST_SPANS {
            self.spans.clear();
        }
        self.spans.push((stage, began..now));
        now
    }

    /// This frame's number, if its passes are to be timed. That slows some drivers.
    pub fn number_to_time(&self) -> Option<u64> {
        let is_wanted = self.times_gpu || self.trace.is_some() || self.panel.is_some();
        (is_wanted && self.setup().is_some_and(|setup| setup.has_timestamps)).then_some(self.number)
    }

    /// `work` is `None` for a frame that painted nothing, which counts nowhere.
    pub fn end_frame(&mut self, work: Option<Work>, painted_a_card: bool, activity: &'static str) {
        let (now, mut stages) = (Instant::now(), std::mem::take(&mut self.spans));
        let last_end = self.last_end.replace(now);
        let is_timed = self.number_to_time().is_some();
        self.number += 1;
        let Some(work) = work else { return };

        let start = match last_end {
            Some(end) if self.is_continuous => end,
            _ => {
                // Earlier updates were followed by a rest, which is no part of this frame.
                let last_update = stages.iter().rposition(|(stage, _)| *stage == Stage::Update);
                stages.drain(..last_update.unwrap_or(0));
                stages.first().map_or(now, |(_, span)| span.start)
            }
        };
        self.waiting_for_gpu.push_back(Frame {
            number: self.number - 1,
            span: start..now,
            stages,
            work,
            passes: Vec::new(),
            activity,
            is_typical: last_end.is_some() && !painted_a_card,
        });
        self.stop_waiting(if is_timed { MOST_WAITING } else { 0 });
    }

    pub fn add_gpu_times(&mut self, all: Vec<GpuTimes>) {
        for times in all {
            while let Some(mut frame) =
                self.waiting_for_gpu.pop_front_if(|frame| frame.number <= times.frame)
            {
                if frame.number == times.frame {
                    frame.passes = times.passes.clone();
                }
                self.count(frame);
            }
        }
    }

    fn stop_waiting(&mut self, keep: usize) {
        while self.waiting_for_gpu.len() > keep
            && let Some(frame) = self.waiting_for_gpu.pop_front()
        {
            self.count(frame);
        }
    }

    fn count(&mut self, frame: Frame) {
        if let Some(trace) = &mut self.trace {
            trace.frame(&frame);
        }
        let Some(summary) = self.summary.as_mut().filter(|_| frame.is_typical) else { return };
        summary.add(&frame);
        // Rows of GPU times must cover the same frames as the others.
        if !frame.passes.is_empty() || self.number_to_time().is_none() {
            if self.recent.len() == GRAPH_FRAMES {
                self.recent.pop_front();
            }
            self.recent.push_back(frame);
            self.outdate_panel();
        }
    }

    /// The frames counted lately, oldest first.
    pub fn take_recent(&mut self) -> VecDeque<Frame> {
        std::mem::take(&mut self.recent)
    }

    pub fn toggle_panel(&mut self) {
        let opened = Panel { report: None, card: None, renewed: Instant::now(), is_behind: true };
        self.panel = if self.panel.is_some() { None } else { Some(opened) };
        self.recent.clear();
    }

    fn outdate_panel(&mut self) {
        if let Some(panel) = &mut self.panel {
            panel.is_behind = true;
        }
    }

    /// How long until the panel has something new to show.
    pub fn next_refresh(&self) -> Option<Duration> {
        let panel = self.panel.as_ref()?;
        if panel.is_behind {
            Some(REFRESH.saturating_sub(panel.renewed.elapsed()))
        } else {
            (!self.waiting_for_gpu.is_empty()).then_some(REFRESH)
        }
    }

    pub fn report(&self) -> Option<&Report> {
        self.panel.as_ref()?.report.as_ref()
    }

    pub fn panel(&mut self, canvas: &mut Canvas, gpu_memory: impl FnOnce() -> u64) -> Option<Card> {
        let (panel, summary) = self.panel.as_mut().zip(self.summary.as_ref())?;
        if panel.report.is_none() || (panel.is_behind && panel.renewed.elapsed() >= REFRESH) {
            let report = Some(Report::new(&summary.setup, &self.recent, gpu_memory()));
            *panel = Panel { report, card: None, renewed: Instant::now(), is_behind: false };
        }
        let (report, window) = (panel.report.as_ref()?, canvas.viewport.window);
        panel.card.take_if(|(drawn_for, _)| *drawn_for != window);
        Some(panel.card.get_or_insert_with(|| (window, report.draw(canvas))).1.clone())
    }

    /// Tells the last summary, and gives back the trace to be closed.
    pub fn finish(mut self) -> Option<Trace> {
        self.stop_waiting(0);
        if let Some(summary) = self.summary.filter(|_| self.is_continuous) {
            log::info!("{summary}");
        }
        self.trace
    }
}
