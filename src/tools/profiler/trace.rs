//! A Chrome trace, streamed to its file frame by frame.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::time::Instant;

use serde_json::{Value, json};

use super::frame::{Frame, Stage};
use super::summary::Setup;
use crate::store::output::OutputFile;

const CPU: u32 = 1;
const GPU: u32 = 2;

pub struct Trace {
    /// The first error ends the writing, and is told at the end.
    file: io::Result<BufWriter<OutputFile>>,
    has_header: bool,
    began: Instant,
    /// Where the GPU's track has got to.
    gpu_end: Instant,
}

impl Trace {
    /// The file is a JSON array, which Perfetto reads even if a crash leaves it open.
    pub fn new(file: OutputFile) -> Trace {
        let now = Instant::now();
        Trace { file: Ok(BufWriter::new(file)), has_header: false, began: now, gpu_end: now }
    }

    pub(super) fn setup(&mut self, setup: &Setup) {
        self.write(json!({"name": "process_labels", "ph": "M", "pid": 1, "args": {"labels": setup.to_string()}}));
        let args = json!({
            "adapter": setup.adapter, "width": setup.size.x, "height": setup.size.y,
            "look": setup.look, "repaint": setup.repaint.name(), "output": setup.output,
            "reloads": setup.reloads, "view": setup.view.name(),
        });
        self.instant("setup", args);
    }

    pub(super) fn mark(&mut self, name: &str) {
        self.instant(name, json!({}));
    }

    pub(super) fn frame(&mut self, frame: &Frame) {
        let args = json!({"frame": frame.number, "activity": frame.activity, "in the summary": frame.is_typical});
        self.slice(CPU, "frame", &frame.span, args);
        for (stage, span) in &frame.stages {
            self.slice(CPU, stage.name(), span, json!({}));
        }

        // The GPU has a clock of its own, so its passes are laid from when they were submitted. It
        // may begin before that call returns, as the end of a frame that waited for it can show.
        let submit = frame.stages.iter().find(|(stage, _)| *stage == Stage::Submit);
        let submit = submit.map_or(&frame.span, |(_, span)| span);
        let length = frame.passes.last().map_or_default(|(_, span)| span.end);
        let latest = frame.span.end.checked_sub(length).unwrap_or(submit.start);
        let start = latest.clamp(submit.start, submit.end).max(self.gpu_end);
        for (pass, span) in &frame.passes {
            self.gpu_end = start + span.end;
            let span = start + span.start..self.gpu_end;
            self.slice(GPU, pass.name(), &span, json!({"frame": frame.number}));
        }

        let work = frame.work;
        let counts = json!({
            "passes": work.passes, "copies": work.copies, "draw calls": work.draw_calls,
            "triangles": work.triangles, "repainted": work.repainted,
        });
        let at = self.microseconds(frame.span.start);
        self.write(json!({"name": "work", "ph": "C", "pid": 1, "ts": at, "args": counts}));
    }

    pub fn finish(self) -> io::Result<()> {
        let mut file = self.file?;
        if self.has_header {
            writeln!(file, "]")?;
        }
        file.flush()
    }

    fn slice(&mut self, track: u32, name: &str, span: &Range<Instant>, args: Value) {
        let (from, to) = (self.microseconds(span.start), self.microseconds(span.end));
        self.write(json!({"name": name, "ph": "X", "pid": 1, "tid": track, "ts": from, "dur": to - from, "args": args}));
    }

    fn instant(&mut self, name: &str, args: Value) {
        let now = self.microseconds(Instant::now());
        self.write(json!({"name": name, "ph": "i", "s": "p", "pid": 1, "tid": CPU, "ts": now, "args": args}));
    }

    fn microseconds(&self, time: Instant) -> u64 {
        (time - self.began).as_micros() as u64
    }

    fn write(&mut self, event: Value) {
        let mut text = String::new();
        if !self.has_header {
            self.has_header = true;
            text = header();
        }
        text += &format!(",\n{event}");
        if let Ok(Err(error)) = self.file.as_mut().map(|file| file.write_all(text.as_bytes())) {
            self.file = Err(error);
        }
    }
}

/// The first event is also how a later run knows that it may replace the file.
fn header() -> String {
    let name = |kind: &str, track: u32, name: &str| json!({"name": kind, "ph": "M", "pid": 1, "tid": track, "args": {"name": name}});
    let process = name("process_name", CPU, "wobbot");
    format!(
        "[{process},\n{},\n{}",
        name("thread_name", CPU, "CPU"),
        name("thread_name", GPU, "GPU")
    )
}
