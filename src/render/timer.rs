//! Times passes with timestamp queries, without ever waiting for them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use wgpu::BufferUsages;

use super::{Gpu, Pass};

/// More than any driver keeps in flight.
const MOST_FRAMES: usize = 8;

/// When each pass of one frame ran, counted from the start of the first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GpuTimes {
    pub frame: u64,
    pub passes: Vec<(Pass, Range<Duration>)>,
}

/// The queries of one frame.
pub struct Stamps {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    frame: u64,
    passes: Vec<Pass>,
    /// Whether the times could be mapped, once that is known.
    mapping: Arc<OnceLock<bool>>,
}

impl Stamps {
    fn new(gpu: &Gpu) -> Stamps {
        let count = 2 * Pass::ALL.len() as u32;
        let size = u64::from(count * wgpu::QUERY_SIZE);
        let (label, ty) = (Some("pass times"), wgpu::QueryType::Timestamp);
        let resolving = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        Stamps {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor { label, ty, count }),
            resolved: gpu.buffer("resolved pass times", size, resolving),
            readable: gpu.buffer(
                "readable pass times",
                size,
                BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            ),
            frame: 0,
            passes: Vec::new(),
            mapping: Arc::default(),
        }
    }

    pub fn writes(&mut self, pass: Pass) -> wgpu::RenderPassTimestampWrites<'_> {
        let index = self.passes.len() as u32;
        self.passes.push(pass);
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(2 * index),
            end_of_pass_write_index: Some(2 * index + 1),
        }
    }

    fn read(&self, gpu: &Gpu) -> Option<GpuTimes> {
        let stamps: Vec<[u64; 2]> =
            bytemuck::pod_collect_to_vec(&self.readable.get_mapped_range(..).ok()?);
        self.readable.unmap();
        let period = f64::from(gpu.queue.get_timestamp_period());
        let since_first = |stamp: u64| {
            Duration::from_nanos((stamp.saturating_sub(stamps[0][0]) as f64 * period) as u64)
        };
        let mut passes = Vec::new();
        let mut last_end = Duration::ZERO;
        for (&pass, &[begin, end]) in self.passes.iter().zip(&stamps) {
            // A GPU may start one pass before the last has ended. That time is counted once.
            let begin = since_first(begin).max(last_end);
            last_end = since_first(end).max(begin);
            passes.push((pass, begin..last_end));
        }
        Some(GpuTimes { frame: self.frame, passes })
    }
}

#[derive(Default)]
pub struct Timer {
    free: Vec<Stamps>,
    in_flight: std::collections::VecDeque<Stamps>,
}

impl Timer {
    /// `None` where the adapter has no timestamps.
    pub fn begin_frame(&mut self, gpu: &Gpu, frame: u64) -> Option<Stamps> {
        if !gpu.has_timestamps() || self.in_flight.len() == MOST_FRAMES {
            return None;
        }
        let stamps = self.free.pop().unwrap_or_else(|| Stamps::new(gpu));
        Some(Stamps { frame, passes: Vec::new(), mapping: Arc::default(), ..stamps })
    }

    pub fn end_frame(&mut self, stamps: Stamps, encoder: &mut wgpu::CommandEncoder) {
        if stamps.passes.is_empty() {
            return self.free.push(stamps);
        }
        let Stamps { queries, resolved, readable, .. } = &stamps;
        encoder.resolve_query_set(queries, 0..2 * stamps.passes.len() as u32, resolved, 0);
        encoder.copy_buffer_to_buffer(resolved, 0, readable, 0, resolved.size());
        let mapping = stamps.mapping.clone();
        encoder.map_buffer_on_submit(readable, wgpu::MapMode::Read, .., move |result| {
            mapping.get_or_init(|| result.is_ok());
        });
        self.in_flight.push_back(stamps);
    }

    /// The times of the frames that the GPU has finished, oldest first.
    pub fn take(&mut self, gpu: &Gpu) -> Vec<GpuTimes> {
        if self.in_flight.is_empty() || gpu.is_lost() {
            return Vec::new();
        }
        // This finishes mappings as `poll` does, and does not panic on a lost device.
        gpu.queue.submit([]);
        let mut times = Vec::new();
        while let Some(stamps) =
            self.in_flight.pop_front_if(|stamps| stamps.mapping.get().is_some())
        {
            if stamps.mapping.get() == Some(&true) {
                times.extend(stamps.read(gpu));
                self.free.push(stamps);
            }
        }
        times
    }
}
