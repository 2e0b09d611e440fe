//! Makes pipelines from a look's shaders. One that does not fit gives a mistake, never a panic.

use std::error::Error;
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use wgpu::{BlendState, ColorWrites, CompareFunction, TextureFormat};

use super::bindings::{self, Slot};
use super::fields::{self, Stream};
use super::globals::FieldSet;
use super::targets::DEPTH_FORMAT;
use super::{Gpu, damage};
use crate::assets::Shaders;
use crate::assets::wgsl::{Mistake, Program};

/// How one pipeline differs from the others.
#[derive(Clone, Hash)]
pub struct Recipe<'a> {
    pub label: &'static str,
    pub program: Program,
    /// The vertex function is always `vertex`.
    pub fragment: &'static str,
    pub streams: &'a [Stream],
    pub textures: &'a [Slot],
    pub primitive: wgpu::PrimitiveState,
    /// Set for what draws into the multisampled scene.
    pub depth: Option<CompareFunction>,
    pub format: TextureFormat,
    pub blend: Option<BlendState>,
    pub writes: ColorWrites,
}

impl Recipe<'_> {
    pub fn new(label: &'static str, program: Program, format: TextureFormat) -> Self {
        Recipe {
            label,
            program,
            fragment: "fragment",
            streams: &[],
            textures: &[],
            primitive: wgpu::PrimitiveState::default(),
            depth: None,
            format,
            blend: None,
            writes: ColorWrites::ALL,
        }
    }
}

#[derive(Clone)]
pub struct Pipeline {
    pub raw: wgpu::RenderPipeline,
    /// The globals that it reads.
    pub reads: FieldSet,
}

/// Pipelines by the hash of their recipe and text, so that a saved file rebuilds only its own.
pub type PipelineCache = FxHashMap<u64, Pipeline>;

pub struct Builder<'a> {
    pub gpu: &'a Gpu,
    pub shaders: &'a Shaders,
    /// Of the scene and the frame. Never sRGB: the shaders write sRGB values themselves.
    pub format: TextureFormat,
    pub earlier: &'a PipelineCache,
    pub built: Mutex<PipelineCache>,
}

impl Builder<'_> {
    /// For what draws into the frame. Its alpha is cleared to 1, and no edit may change that.
    pub fn frame_writes(&self) -> ColorWrites {
        if self.shaders.stays_in_bounds() { ColorWrites::ALL } else { ColorWrites::COLOR }
    }

    pub fn build(&self, recipe: &Recipe) -> Result<Pipeline, Mistake> {
        let key = damage::hash((recipe, &self.shaders.get(recipe.program).text));
        let pipeline = match self.earlier.get(&key) {
            Some(pipeline) => pipeline.clone(),
            None => Pipeline {
                raw: self.create_checked(recipe)?,
                reads: FieldSet::named(&self.shaders.globals_read(recipe.program)),
            },
        };
        self.built.lock().expect("inserting does not panic").insert(key, pipeline.clone());
        Ok(pipeline)
    }

    fn create_checked(&self, recipe: &Recipe) -> Result<wgpu::RenderPipeline, Mistake> {
        let module = &self.shaders.get(recipe.program).module;
        let mistake =
            |name: &str, message| self.shaders.library.mistake_at(recipe.program, name, message);
        for (_, variable) in module.global_variables.iter() {
            bindings::check(module, variable, recipe.textures).map_err(|message| {
                mistake(variable.name.as_deref().unwrap_or_default(), message)
            })?;
        }
        let entry = |name: &str, stage: naga::ShaderStage| {
            let mut entries = module.entry_points.iter();
            let found = entries.find(|entry| entry.name == name && entry.stage == stage);
            let attribute = format!("{stage:?}").to_lowercase();
            found.ok_or_else(|| mistake(name, format!("`{name}` must be marked `@{attribute}`")))
        };
        entry(recipe.fragment, naga::ShaderStage::Fragment)?;
        let vertex = &entry("vertex", naga::ShaderStage::Vertex)?.function;
        let attributes = fields::attributes(module, vertex, recipe.streams)
            .map_err(|message| mistake("vertex", message))?;

        let created = self.gpu.checked(|| self.create(recipe, &attributes));
        created.map_err(|error| mistake(recipe.fragment, refusal(&error)))
    }

    fn create(
        &self,
        recipe: &Recipe,
        attributes: &[Vec<wgpu::VertexAttribute>],
    ) -> wgpu::RenderPipeline {
        let (device, label) = (&self.gpu.device, Some(recipe.label));
        let source =
            wgpu::ShaderSource::Wgsl(self.shaders.get(recipe.program).text.as_str().into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let globals = bindings::globals_layout(self.gpu);
        let textures = bindings::textures_layout(self.gpu, recipe.textures);
        let groups = [Some(&globals), Some(&textures)];
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: if recipe.textures.is_empty() { &groups[..1] } else { &groups },
            ..Default::default()
        });
        let mut buffers = Vec::new();
        for (stream, attributes) in recipe.streams.iter().zip(attributes) {
            let Stream { stride: array_stride, step_mode, .. } = *stream;
            buffers.push(Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes }));
        }
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive: recipe.primitive,
            depth_stencil: recipe.depth.map(|compare| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if recipe.depth.is_some() { self.shaders.constants.samples } else { 1 },
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(recipe.fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: recipe.format,
                    blend: recipe.blend,
                    write_mask: recipe.writes,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The first link of the chain only names the call that failed.
fn refusal(error: &wgpu::Error) -> String {
    let causes = std::iter::successors(error.source(), |&cause| cause.source()).skip(1);
    let causes: Vec<String> = causes.map(|cause| cause.to_string()).collect();
    format!("the graphics device refuses this pipeline: {}", causes.join(": "))
}
