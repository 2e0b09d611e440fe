//! Records a frame's passes, and counts and times them as it goes.

use std::ops::Range;

use wgpu::{LoadOp, Operations, StoreOp, TextureView};

use super::pipeline::Pipeline;
use super::timer::Stamps;
use super::{Area, Gpu, Pass, Work};

pub struct Recorder<'a> {
    pub encoder: wgpu::CommandEncoder,
    pub work: Work,
    globals: &'a wgpu::BindGroup,
    stamps: Option<&'a mut Stamps>,
}

/// What a pass draws into.
pub struct Attachments<'a> {
    pub color: &'a TextureView,
    /// With none, what the target holds is kept.
    pub clear: Option<wgpu::Color>,
    /// It is cleared if the colour is.
    pub depth: Option<(&'a TextureView, StoreOp)>,
    pub resolve: Option<&'a TextureView>,
}

impl Attachments<'_> {
    pub fn new(color: &TextureView, clear: Option<wgpu::Color>) -> Attachments<'_> {
        Attachments { color, clear, depth: None, resolve: None }
    }
}

/// A pass being recorded.
pub struct Drawing<'a> {
    pub raw: wgpu::RenderPass<'a>,
    work: &'a mut Work,
}

impl<'a> Recorder<'a> {
    /// `work` is what the frame has taken so far.
    pub fn new(
        gpu: &Gpu,
        label: &str,
        globals: &'a wgpu::BindGroup,
        work: Work,
        stamps: Option<&'a mut Stamps>,
    ) -> Recorder<'a> {
        Recorder { encoder: gpu.encoder(label), work, globals, stamps }
    }

    pub fn begin(&mut self, pass: Pass, to: Attachments) -> Drawing<'_> {
        let color = wgpu::RenderPassColorAttachment {
            view: to.color,
            depth_slice: None,
            resolve_target: to.resolve,
            ops: Operations {
                load: to.clear.map_or(LoadOp::Load, LoadOp::Clear),
                store: StoreOp::Store,
            },
        };
        let depth = to.depth.map(|(view, store)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Operations {
                load: to.clear.map_or(LoadOp::Load, |_| LoadOp::Clear(1.0)),
                store,
            }),
            stencil_ops: None,
        });
        let mut raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(pass.name()),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth,
            timestamp_writes: self.stamps.as_mut().map(|stamps| stamps.writes(pass)),
            ..Default::default()
        });
        raw.set_bind_group(0, self.globals, &[]);
        self.work.passes += 1;
        Drawing { raw, work: &mut self.work }
    }
}

impl Drawing<'_> {
    pub fn use_pipeline(&mut self, pipeline: &Pipeline, textures: Option<&wgpu::BindGroup>) {
        self.raw.set_pipeline(&pipeline.raw);
        if textures.is_some() {
            self.raw.set_bind_group(1, textures, &[]);
        }
    }

    pub fn scissor(&mut self, area: Area) {
        self.raw.set_scissor_rect(area.min.x, area.min.y, area.size().x, area.size().y);
    }

    pub fn viewport(&mut self, area: Area) {
        let (corner, size) = (area.min.as_vec2(), area.size().as_vec2());
        self.raw.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
    }

    /// Runs a pipeline whose one triangle covers the target, in each of `areas`.
    pub fn fill(&mut self, areas: impl Iterator<Item = Area>) {
        for area in areas {
            self.scissor(area);
            self.raw.draw(0..3, 0..1);
            self.count(1);
        }
    }

    pub fn draw_quads(&mut self, instances: Range<u32>) {
        self.count(2 * instances.len());
        self.raw.draw(0..4, instances);
    }

    pub fn draw_meshes(&mut self, indices: Range<u32>, instances: Range<u32>) {
        self.count(indices.len() / 3 * instances.len());
        self.raw.draw_indexed(indices, 0, instances);
    }

    fn count(&mut self, triangles: usize) {
        self.work.draw_calls += 1;
        self.work.triangles += triangles as u64;
    }
}
