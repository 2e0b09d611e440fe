//! Records a plan's render passes.

use std::ops::Range;

use wgpu::{CommandEncoder, LoadOp, Operations, RenderPass, StoreOp};

use super::atlas::Atlas;
use super::instances::HEIGHTS;
use super::mesh_store::MeshStore;
use super::pipelines::{Pipelines, Purpose};
use super::plan::{PatchStep, Plan, Section};
use super::targets::{Patch, Patches, Picture, Targets};
use super::timer::{Pass, Timer};
use super::{Area, Gpu, Work};
use crate::scene::GROUND;

pub struct Painter<'a> {
    pub gpu: &'a Gpu,
    pub encoder: CommandEncoder,
    pub pipelines: &'a Pipelines,
    pub meshes: &'a MeshStore,
    pub atlas: &'a Atlas,
    pub targets: &'a Targets,
    pub patches: &'a mut Patches,
    pub plan: &'a Plan,
    /// The plan's instances.
    pub buffer: &'a wgpu::Buffer,
    pub timer: Option<&'a mut Timer>,
    pub work: Work,
}

impl Painter<'_> {
    pub fn repaint_board(&mut self) {
        let Targets { board, frame, .. } = self.targets;
        let [r, g, b] = self.plan.backdrop.rgb().to_array().map(f64::from);
        let a = f64::from((GROUND - HEIGHTS[0]) / (HEIGHTS[1] - HEIGHTS[0]));
        for step in &self.plan.board_steps {
            let patch = step.patch.as_ref().map(|planned| {
                (self.draw_patch(Pass::BoardMeshes, wgpu::Color { r, g, b, a }, planned), planned)
            });
            let mut pass = self.begin_area(Pass::BoardMeshes, board, step.area);
            self.draw_quads(&mut pass, Purpose::Overlay, &self.atlas.binding, &step.backdrop);
            let Some((patch, planned)) = patch else { continue };
            self.draw_quads(&mut pass, Purpose::Board, &patch.binding, &planned.placed);
            drop(pass);
            if !step.shadows.is_empty() {
                // A pass cannot read what it draws on. The frame is due to be repainted here anyway.
                self.copy(board, frame, planned.area);
                let mut pass = self.begin_area(Pass::BoardShadows, board, planned.area);
                self.draw_quads(&mut pass, Purpose::Shadow, &frame.binding, &step.shadows);
            }
        }
    }

    pub fn repaint_frame(&mut self) {
        let Targets { board, frame, size, .. } = self.targets;
        for step in &self.plan.frame_steps {
            self.work.repainted += step.area.count() as f32 / size.element_product() as f32;
            self.copy(board, frame, step.area);
            let patch = step.patch.as_ref().map(|planned| {
                (self.draw_patch(Pass::ActorMeshes, wgpu::Color::TRANSPARENT, planned), planned)
            });
            if patch.is_none() && step.shadows.is_empty() && step.overlay.is_empty() {
                continue;
            }
            let pass = &mut self.begin_area(Pass::Compose, frame, step.area);
            self.draw_quads(pass, Purpose::Shadow, &board.binding, &step.shadows);
            if let Some((patch, planned)) = patch {
                self.draw_quads(pass, Purpose::Actors, &patch.binding, &planned.placed);
            }
            self.draw_quads(pass, Purpose::Overlay, &self.atlas.binding, &step.overlay);
        }
    }

    /// A plain copy is much quicker than drawing, on the surfaces that allow one.
    pub fn show(&mut self, output: &wgpu::Texture) {
        let frame = self.targets.frame.view.texture();
        let is_alike =
            output.format().remove_srgb_suffix() == frame.format() && output.size() == frame.size();
        if is_alike && output.usage().contains(wgpu::TextureUsages::COPY_DST) {
            return self.encoder.copy_texture_to_texture(
                frame.as_image_copy(),
                output.as_image_copy(),
                frame.size(),
            );
        }
        let view = output.create_view(&Default::default());
        let mut pass =
            self.begin(Pass::Show, attachment(&view, LoadOp::Clear(wgpu::Color::BLACK)), None);
        self.draw_quads(&mut pass, Purpose::Show, &self.targets.frame.binding, &(0..1));
    }

    fn copy(&mut self, from: &Picture, to: &Picture, area: Area) {
        let [from, to] = [from, to].map(|picture| wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: area.min.x, y: area.min.y, z: 0 },
            ..picture.view.texture().as_image_copy()
        });
        let size = wgpu::Extent3d {
            width: area.size().x,
            height: area.size().y,
            depth_or_array_layers: 1,
        };
        self.encoder.copy_texture_to_texture(from, to, size);
    }

    fn draw_patch(&mut self, kind: Pass, clear: wgpu::Color, planned: &PatchStep) -> Patch {
        let patch = self.patches.get(self.gpu, &self.pipelines.layouts, planned.area.size());
        let mut color = attachment(&patch.samples, LoadOp::Clear(clear));
        color.resolve_target = patch.resolved.as_ref();
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: &patch.depth,
            depth_ops: Some(Operations { load: LoadOp::Clear(1.0), store: StoreOp::Discard }),
            stencil_ops: None,
        };
        let mut pass = self.begin(kind, color, Some(depth));
        // The viewport is the whole window, moved so that the patch sees its own part of it.
        let (origin, size) = (planned.area.min.as_vec2(), self.targets.size.as_vec2());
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
        patch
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
            _ => Section::Patches,
        };
        pass.set_pipeline(self.pipelines.get(purpose));
        pass.set_bind_group(1, texture, &[]);
        if purpose != Purpose::Show {
            pass.set_vertex_buffer(0, self.buffer.slice(self.plan.offset(section)..));
        }
        pass.draw(0..4, instances.clone());
        self.count(2 * instances.len());
    }

    fn begin_area(&mut self, kind: Pass, picture: &Picture, area: Area) -> RenderPass<'static> {
        let mut pass = self.begin(kind, attachment(&picture.view, LoadOp::Load), None);
        scissor(&mut pass, area);
        pass
    }

    fn begin(
        &mut self,
        kind: Pass,
        color: wgpu::RenderPassColorAttachment,
        depth: Option<wgpu::RenderPassDepthStencilAttachment>,
    ) -> RenderPass<'static> {
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(kind.name()),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth,
            timestamp_writes: self.timer.as_mut().and_then(|timer| timer.writes(kind)),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.targets.globals, &[]);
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
