//! Records a plan's render passes.

use std::ops::Range;

use wgpu::{CommandEncoder, LoadOp, Operations, RenderPass, StoreOp};

use super::atlas::Atlas;
use super::instances::HEIGHTS;
use super::mesh_store::MeshStore;
use super::pipelines::{Pipelines, Purpose};
use super::plan::{PatchStep, Plan, Section};
use super::targets::{Patch, Targets};
use super::timer::{Pass, Timer};
use super::{Area, Gpu, Work};
use crate::scene::GROUND;

pub struct Painter<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub meshes: &'a MeshStore,
    pub atlas: &'a Atlas,
    pub plan: &'a Plan,
    /// The plan's instances.
    pub buffer: &'a wgpu::Buffer,
    pub timer: Option<&'a mut Timer>,
    pub work: Work,
}

impl Painter<'_> {
    pub fn repaint(&mut self, encoder: &mut CommandEncoder, targets: &mut Targets) {
        let whole = Area::whole(targets.size());
        let (globals, frame) = (targets.globals.clone(), targets.frame_view.clone());
        // Steps that need no patch share the pass of the step before.
        let mut open = None;
        for step in &self.plan.steps {
            let patch = step.patch.as_ref().map(|planned| {
                open = None;
                let patch = targets.patch(self.gpu, &self.pipelines.layouts, planned.area.size());
                self.draw_patch(encoder, &globals, whole, patch, planned);
                (patch, planned)
            });
            let pass = open.get_or_insert_with(|| {
                self.begin(encoder, Pass::Compose, &globals, attachment(&frame, LoadOp::Load), None)
            });
            scissor(pass, step.area);
            self.draw_quads(pass, Purpose::Overlay, &self.atlas.binding, &step.backdrop);
            if let Some((patch, planned)) = patch {
                self.draw_quads(pass, Purpose::Copy, &patch.binding, &planned.copy);
                self.draw_quads(pass, Purpose::Shadow, &patch.binding, &planned.shadows);
            }
            self.draw_quads(pass, Purpose::Overlay, &self.atlas.binding, &step.overlay);
            self.work.repainted += step.area.count() as f32 / whole.count() as f32;
        }
    }

    /// A plain copy is about twice as quick as drawing, on the surfaces that allow one.
    pub fn show(
        &mut self,
        encoder: &mut CommandEncoder,
        targets: &Targets,
        output: &wgpu::Texture,
    ) {
        let frame = targets.frame();
        let is_alike =
            output.format().remove_srgb_suffix() == frame.format() && output.size() == frame.size();
        if is_alike && output.usage().contains(wgpu::TextureUsages::COPY_DST) {
            return encoder.copy_texture_to_texture(
                frame.as_image_copy(),
                output.as_image_copy(),
                frame.size(),
            );
        }
        let view = output.create_view(&Default::default());
        let color = attachment(&view, LoadOp::Clear(wgpu::Color::BLACK));
        let mut pass = self.begin(encoder, Pass::Show, &targets.globals, color, None);
        self.draw_quads(&mut pass, Purpose::Show, &targets.frame_binding, &(0..1));
    }

    fn draw_patch(
        &mut self,
        encoder: &mut CommandEncoder,
        globals: &wgpu::BindGroup,
        whole: Area,
        patch: &Patch,
        planned: &PatchStep,
    ) {
        let [r, g, b] = self.plan.backdrop.rgb().to_array().map(f64::from);
        let a = f64::from((GROUND - HEIGHTS[0]) / (HEIGHTS[1] - HEIGHTS[0]));
        let color = wgpu::RenderPassColorAttachment {
            view: &patch.samples,
            depth_slice: None,
            resolve_target: Some(&patch.resolved),
            ops: Operations {
                load: LoadOp::Clear(wgpu::Color { r, g, b, a }),
                store: StoreOp::Discard,
            },
        };
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: &patch.depth,
            depth_ops: Some(Operations { load: LoadOp::Clear(1.0), store: StoreOp::Discard }),
            stencil_ops: None,
        };
        let mut pass = self.begin(encoder, Pass::Meshes, globals, color, Some(depth));
        if planned.batches.is_empty() {
            return;
        }
        // The viewport is the whole window, moved so that the patch sees its own part of it.
        let (origin, size) = (planned.area.min.as_vec2(), whole.max.as_vec2());
        pass.set_viewport(-origin.x, -origin.y, size.x, size.y, 0.0, 1.0);
        scissor(&mut pass, Area::whole(planned.area.size()));
        pass.set_pipeline(self.pipelines.get(Purpose::Mesh));
        pass.set_index_buffer(self.meshes.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, self.meshes.vertices.slice(..));
        pass.set_vertex_buffer(1, self.buffer.slice(self.plan.offset(Section::Models)..));
        for (indices, instances) in &planned.batches {
            pass.draw_indexed(indices.clone(), 0, instances.clone());
            self.count(indices.len() / 3 * instances.len());
        }
    }

    fn draw_quads(
        &mut self,
        pass: &mut RenderPass,
        purpose: Purpose,
        texture: &wgpu::BindGroup,
        instances: &Range<u32>,
    ) {
        if instances.is_empty() {
            return;
        }
        let section = match purpose {
            Purpose::Shadow => Section::Shadows,
            Purpose::Overlay => Section::Quads,
            _ => Section::Copies,
        };
        pass.set_pipeline(self.pipelines.get(purpose));
        pass.set_bind_group(1, texture, &[]);
        pass.set_vertex_buffer(0, self.buffer.slice(self.plan.offset(section)..));
        pass.draw(0..4, instances.clone());
        self.count(2 * instances.len());
    }

    fn begin(
        &mut self,
        encoder: &mut CommandEncoder,
        kind: Pass,
        globals: &wgpu::BindGroup,
        color: wgpu::RenderPassColorAttachment,
        depth: Option<wgpu::RenderPassDepthStencilAttachment>,
    ) -> RenderPass<'static> {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(kind.name()),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth,
            timestamp_writes: self.timer.as_mut().and_then(|timer| timer.writes(kind)),
            ..Default::default()
        });
        pass.set_bind_group(0, globals, &[]);
        pass.forget_lifetime()
    }

    fn count(&mut self, triangles: usize) {
        self.work.draw_calls += 1;
        self.work.triangles += triangles as u32;
    }
}

fn attachment(
    view: &wgpu::TextureView,
    load: LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = Operations { load, store: StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

fn scissor(pass: &mut RenderPass, area: Area) {
    pass.set_scissor_rect(area.min.x, area.min.y, area.size().x, area.size().y);
}
