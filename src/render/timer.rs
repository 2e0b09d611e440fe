//! Times passes with timestamp queries, one frame at a time and without ever waiting.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use wgpu::BufferUsages;

use super::Gpu;

const MOST_PASSES: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    BoardMeshes,
    BoardShadows,
    ActorMeshes,
    /// Actors, their shadows and the overlay, into the kept frame.
    Compose,
    /// Only where the frame is drawn, not copied, to the window.
    Show,
}

impl Pass {
    pub const ALL: [Pass; 5] =
        [Pass::BoardMeshes, Pass::BoardShadows, Pass::ActorMeshes, Pass::Compose, Pass::Show];

    pub fn name(self) -> &'static str {
        ["board meshes", "board shadows", "actor meshes", "compose", "show"][self as usize]
    }
}

/// The time of each kind of [`Pass`] in one frame.
pub type GpuTimes = [Duration; Pass::ALL.len()];

pub struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    passes: Vec<Pass>,
    /// While a frame is in flight: whether its times could be mapped, once that is known.
    mapping: Option<Arc<OnceLock<bool>>>,
}

impl Timer {
    pub fn new(gpu: &Gpu) -> Option<Timer> {
        let count = 2 * MOST_PASSES;
        let size = u64::from(count * wgpu::QUERY_SIZE);
        let descriptor =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Timer {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: gpu.buffer(size, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: gpu.buffer(size, BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            passes: Vec::new(),
            mapping: None,
        })
    }

    pub fn is_free(&self) -> bool {
        self.mapping.is_none()
    }

    pub fn writes(&mut self, pass: Pass) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let index = Some(self.passes.len() as u32).filter(|&index| index < MOST_PASSES)?;
        self.passes.push(pass);
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(2 * index),
            end_of_pass_write_index: Some(2 * index + 1),
        })
    }

    pub fn resolve(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let count = 2 * self.passes.len() as u32;
        if count == 0 {
            return;
        }
        encoder.resolve_query_set(&self.queries, 0..count, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, self.resolved.size());
        let mapping = self.mapping.insert(Arc::default()).clone();
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |result| {
            mapping.get_or_init(|| result.is_ok());
        });
    }

    pub fn take(&mut self, gpu: &Gpu) -> Option<GpuTimes> {
        gpu.device.poll(wgpu::PollType::Poll).ok()?;
        let is_mapped = *self.mapping.as_ref()?.get()?;
        self.mapping = None;
        let passes = std::mem::take(&mut self.passes);
        is_mapped.then_some(())?;
        let stamps: Vec<[u64; 2]> =
            bytemuck::pod_collect_to_vec(&self.readable.get_mapped_range(..).ok()?);
        self.readable.unmap();
        let mut times = GpuTimes::default();
        for (pass, [begin, end]) in passes.into_iter().zip(stamps) {
            let nanoseconds =
                end.saturating_sub(begin) as f64 * f64::from(gpu.queue.get_timestamp_period());
            times[pass as usize] += Duration::from_nanos(nanoseconds as u64);
        }
        Some(times)
    }
}
