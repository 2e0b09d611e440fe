//! Group 0 holds the globals and a sampler, and group 1 the textures of one pipeline.

use naga::{AddressSpace, GlobalVariable, Module};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, TextureView};

use super::Gpu;
use super::fields::{check_uniform, type_name};
use super::globals::Globals;

/// The globals come first in the frame's buffer, in this many bytes.
pub const GLOBALS_BYTES: u64 = (size_of::<Globals>() as u64).next_multiple_of(16);

/// A texture in group 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Picture,
    Samples,
}

pub fn globals_layout(gpu: &Gpu) -> BindGroupLayout {
    let uniform = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: wgpu::BufferSize::new(GLOBALS_BYTES),
    };
    layout(gpu, "globals", [uniform, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)])
}

pub fn textures_layout(gpu: &Gpu, slots: &[Slot]) -> BindGroupLayout {
    let texture = |&slot: &Slot| BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: slot == Slot::Picture },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: slot == Slot::Samples,
    };
    layout(gpu, "textures", slots.iter().map(texture))
}

/// wgpu gives back the same layout for the same entries, so none needs keeping.
fn layout(gpu: &Gpu, label: &str, types: impl IntoIterator<Item = BindingType>) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = &(0..).zip(types).map(entry).collect::<Vec<_>>();
    gpu.device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries })
}

pub fn bind_globals(gpu: &Gpu, buffer: &wgpu::Buffer) -> BindGroup {
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("smooth"),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    let globals =
        wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(GLOBALS_BYTES) };
    let resources = [BindingResource::Buffer(globals), BindingResource::Sampler(&sampler)];
    bind(gpu, "globals", &globals_layout(gpu), resources)
}

pub fn bind_textures(gpu: &Gpu, label: &str, views: &[&TextureView]) -> BindGroup {
    let slot = |view: &&TextureView| match view.texture().sample_count() {
        1 => Slot::Picture,
        _ => Slot::Samples,
    };
    let layout = textures_layout(gpu, &views.iter().map(slot).collect::<Vec<_>>());
    bind(gpu, label, &layout, views.iter().map(|view| BindingResource::TextureView(view)))
}

fn bind<'a>(
    gpu: &Gpu,
    label: &str,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries = &(0..).zip(resources).map(entry).collect::<Vec<_>>();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries })
}

/// Checks that the game binds what a shader's variable asks for.
pub fn check(module: &Module, variable: &GlobalVariable, slots: &[Slot]) -> Result<(), String> {
    let Some(naga::ResourceBinding { group, binding }) = variable.binding else { return Ok(()) };
    let bound = match (group, binding, slots.get(binding as usize)) {
        (0, 0, _) if variable.space == AddressSpace::Uniform => {
            return check_uniform(module, variable.ty, Globals::FIELDS);
        }
        (0, 1, _) => Some("sampler"),
        (1, _, Some(Slot::Picture)) => Some("texture_2d<f32>"),
        (1, _, Some(Slot::Samples)) => Some("texture_multisampled_2d<f32>"),
        _ => None,
    };
    let wanted = type_name(module, variable.ty);
    if bound == Some(&wanted) {
        return Ok(());
    }
    Err(format!("the game binds no `{wanted}` at @group({group}) @binding({binding})"))
}
