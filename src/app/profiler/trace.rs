//! A Chrome trace, streamed to its file frame by frame.

use std::io::{self, BufWriter, Write};
use std::time::Instant;

use serde_json::{Value, json};

use crate::render::{GpuTimes, Pass, Work};
use crate::store::output::OutputFile;

/// A frame has a few spans; a hidden window, which has no frames, would gather them for ever.
const MOST_SPANS: usize = 64;

pub struct Trace {
    /// The first error ends the writing, and is told at the end.
    file: io::Result<BufWriter<OutputFile>>,
    has_header: bool,
    began: Instant,
    spans: Vec<(&'static str, Instant, Instant)>,
}

impl Trace {
    /// The file is a JSON array, which Perfetto reads even if a crash leaves it open.
    pub fn new(file: OutputFile) -> Trace {
        let file = Ok(BufWriter::new(file));
        Trace { file, has_header: false, began: Instant::now(), spans: Vec::new() }
    }

    pub fn span(&mut self, name: &'static str, from: Instant, to: Instant) {
        if self.spans.len() == MOST_SPANS {
            self.spans.clear();
        }
        self.spans.push((name, from, to));
    }

    pub fn skip_frame(&mut self) {
        self.spans.clear();
    }

    pub fn end_frame(&mut self, now: Instant, work: Work) {
        let spans = std::mem::take(&mut self.spans);
        // Time may have been advanced more than once since the last frame; the last counts.
        let spans = &spans[spans.iter().rposition(|span| span.0 == spans[0].0).unwrap_or(0)..];
        let frame = spans.first().map(|first| ("frame", first.1, now));
        for &(name, from, to) in frame.iter().chain(spans) {
            let (from, to) = (self.microseconds(from), self.microseconds(to));
            self.write(
                json!({"name": name, "ph": "X", "pid": 1, "tid": 1, "ts": from, "dur": to - from}),
            );
        }
        let Work { draw_calls, triangles, repainted } = work;
        self.count(
            "work",
            json!({"draw calls": draw_calls, "triangles": triangles, "repainted": repainted}),
        );
    }

    pub fn gpu_times(&mut self, times: GpuTimes) {
        let time =
            |pass: Pass| (pass.name().to_owned(), json!(times[pass as usize].as_secs_f64() * 1e3));
        self.count("GPU ms", Pass::ALL.map(time).into_iter().collect());
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.begin();
        let mut file = self.file?;
        writeln!(file, "]")?;
        file.flush()
    }

    fn count(&mut self, name: &str, values: Value) {
        let now = self.microseconds(Instant::now());
        self.write(json!({"name": name, "ph": "C", "pid": 1, "ts": now, "args": values}));
    }

    fn microseconds(&self, time: Instant) -> u64 {
        (time - self.began).as_micros() as u64
    }

    /// Waits for the first event, so that a start that fails leaves an older trace alone.
    fn begin(&mut self) {
        if !self.has_header {
            self.has_header = true;
            let name =
                json!({"name": "process_name", "ph": "M", "pid": 1, "args": {"name": "wobbot"}});
            self.put("[", name);
        }
    }

    fn write(&mut self, event: Value) {
        self.begin();
        self.put(",\n", event);
    }

    fn put(&mut self, lead: &str, event: Value) {
        if let Ok(Err(error)) = self.file.as_mut().map(|file| write!(file, "{lead}{event}")) {
            self.file = Err(error);
        }
    }
}
