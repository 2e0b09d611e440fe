//! Shaders, and the pipelines made from them.

use wgpu::{BlendComponent, BlendFactor, BlendState, TextureFormat};

use super::Gpu;
use super::instances::{MeshInstance, PATCH_LAYOUT, Quad, ShadowInstance, VERTEX_LAYOUT};
use super::wgsl::{self, Input, Program, ShaderError, Source};

// `BUILT_IN_SHADERS`: the name and text of each file in shaders/.
include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

pub const SAMPLES: u32 = 4;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;

/// The source of every program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shaders(Vec<Source>);

impl Shaders {
    /// These were checked when the game was built.
    pub fn built_in() -> Shaders {
        let read = |file: &str| {
            let found = BUILT_IN_SHADERS.iter().find(|(name, _)| *name == file);
            found.map(|(_, text)| text.to_string()).ok_or_else(String::new)
        };
        let join = |program: Program| program.join(&read).expect("build.rs embeds every shader");
        Shaders(wgsl::PROGRAMS.map(join).into())
    }

    pub fn load(read: impl Fn(&str) -> Result<String, String>) -> Result<Shaders, ShaderError> {
        wgsl::PROGRAMS
            .iter()
            .map(|program| program.assemble(&read))
            .collect::<Result<_, _>>()
            .map(Shaders)
    }

    fn source(&self, program: Program) -> &Source {
        self.0.iter().find(|source| source.program == program).expect("every program has a source")
    }
}

/// What pipelines, targets and bindings must agree on.
pub struct Layouts {
    /// Never an sRGB format: the shaders write sRGB values themselves, which is also quicker.
    pub frame_format: TextureFormat,
    /// Whether shaders can read a patch's samples; if not, the driver resolves it.
    pub reads_samples: bool,
    output_format: TextureFormat,
    globals: wgpu::BindGroupLayout,
    texture: wgpu::BindGroupLayout,
    samples: wgpu::BindGroupLayout,
}

impl Layouts {
    fn new(gpu: &Gpu, output_format: TextureFormat) -> Layouts {
        let layout = |ty| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entries = &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }];
            gpu.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        let texture = |multisampled| {
            let sample_type = wgpu::TextureSampleType::Float { filterable: false };
            layout(wgpu::BindingType::Texture {
                sample_type,
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled,
            })
        };
        Layouts {
            frame_format: match output_format.remove_srgb_suffix() {
                TextureFormat::Bgra8Unorm => TextureFormat::Bgra8Unorm,
                _ => TextureFormat::Rgba8Unorm,
            },
            reads_samples: gpu.adapter.get_info().backend != wgpu::Backend::Gl,
            output_format,
            globals: layout(wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: wgpu::BufferSize::new(
                    size_of::<super::instances::Globals>() as u64
                ),
            }),
            texture: texture(false),
            samples: texture(true),
        }
    }

    pub fn bind_globals(&self, gpu: &Gpu, buffer: &wgpu::Buffer) -> wgpu::BindGroup {
        bind(gpu, &self.globals, buffer.as_entire_binding())
    }

    pub fn bind_texture(&self, gpu: &Gpu, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let layout = if view.texture().sample_count() > 1 { &self.samples } else { &self.texture };
        bind(gpu, layout, wgpu::BindingResource::TextureView(view))
    }
}

fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resource: wgpu::BindingResource,
) -> wgpu::BindGroup {
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource }];
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Mesh,
    Shadow,
    Overlay,
    /// Puts a patch in the board.
    Board,
    /// Lays a patch over the frame.
    Actors,
    /// Draws the frame on the output.
    Show,
}

impl Purpose {
    const ALL: [Purpose; 6] = {
        use Purpose::*;
        [Mesh, Shadow, Overlay, Board, Actors, Show]
    };

    fn program(self, layouts: &Layouts) -> Program {
        match self {
            Purpose::Mesh => wgsl::MESH,
            Purpose::Shadow => wgsl::SHADOW,
            Purpose::Overlay => wgsl::OVERLAY,
            Purpose::Board | Purpose::Actors if layouts.reads_samples => wgsl::RESOLVE,
            Purpose::Board | Purpose::Actors => wgsl::PLACE,
            Purpose::Show => wgsl::SHOW,
        }
    }
}

pub struct Pipelines {
    pub layouts: Layouts,
    shaders: Shaders,
    is_edited: bool,
    by_purpose: Vec<wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, output_format: TextureFormat) -> Pipelines {
        let (layouts, shaders) = (Layouts::new(gpu, output_format), Shaders::built_in());
        let by_purpose = Purpose::ALL.map(|purpose| build(gpu, &layouts, purpose, &shaders)).into();
        Pipelines { layouts, shaders, is_edited: false, by_purpose }
    }

    pub fn get(&self, purpose: Purpose) -> &wgpu::RenderPipeline {
        &self.by_purpose[purpose as usize]
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Rebuilds the pipelines whose source changed, and keeps the old ones if any new one fails.
    pub fn replace(&mut self, gpu: &Gpu, shaders: &Shaders) -> Result<(), ShaderError> {
        let rebuild = |purpose: Purpose| {
            let source = shaders.source(purpose.program(&self.layouts));
            if source == self.shaders.source(purpose.program(&self.layouts)) {
                return Ok(self.get(purpose).clone());
            }
            let filters = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation];
            let [outer, inner] = filters.map(|filter| gpu.device.push_error_scope(filter));
            let pipeline = build(gpu, &self.layouts, purpose, shaders);
            match pollster::block_on(inner.pop()).or(pollster::block_on(outer.pop())) {
                Some(error) => Err(pipeline_error(source, &error.to_string())),
                None => Ok(pipeline),
            }
        };
        self.by_purpose = Purpose::ALL.into_iter().map(rebuild).collect::<Result<_, _>>()?;
        self.is_edited = *shaders != Shaders::built_in();
        self.shaders = shaders.clone();
        Ok(())
    }
}

/// wgpu names the stage that does not fit, but no line, so this points at that stage's function.
fn pipeline_error(source: &Source, report: &str) -> ShaderError {
    let stage = if report.contains("FRAGMENT") { "fn fragment" } else { "fn vertex" };
    let causes =
        report.lines().map(str::trim).skip_while(|line| !line.starts_with("In Device")).skip(1);
    let message = causes.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(": ");
    source.error_at(
        source.text.find(stage),
        if message.is_empty() { report.to_owned() } else { message },
    )
}

fn build(
    gpu: &Gpu,
    layouts: &Layouts,
    purpose: Purpose,
    shaders: &Shaders,
) -> wgpu::RenderPipeline {
    let program = purpose.program(layouts);
    let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(program.file),
        source: wgpu::ShaderSource::Wgsl(shaders.source(program).text.as_str().into()),
    });
    let groups: &[_] = match program.input {
        Input::Nothing => &[Some(&layouts.globals)],
        Input::Texture => &[Some(&layouts.globals), Some(&layouts.texture)],
        Input::Samples => &[Some(&layouts.globals), Some(&layouts.samples)],
    };
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: groups,
        ..Default::default()
    });
    let multiply = BlendComponent { src_factor: BlendFactor::Dst, ..BlendComponent::REPLACE };
    let (buffers, blend): (&[_], _) = match purpose {
        Purpose::Mesh => (&[Some(VERTEX_LAYOUT), Some(MeshInstance::LAYOUT)], None),
        Purpose::Shadow => {
            (&[Some(ShadowInstance::LAYOUT)], Some(BlendState { color: multiply, alpha: multiply }))
        }
        Purpose::Overlay => (&[Some(Quad::LAYOUT)], Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
        Purpose::Actors => (&[Some(PATCH_LAYOUT)], Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
        Purpose::Board => (&[Some(PATCH_LAYOUT)], None),
        Purpose::Show => (&[], None),
    };
    let is_mesh = purpose == Purpose::Mesh;
    let format =
        if purpose == Purpose::Show { layouts.output_format } else { layouts.frame_format };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(program.file),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: match is_mesh {
            true => {
                wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() }
            }
            false => wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
        },
        depth_stencil: is_mesh.then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState {
            count: if is_mesh { SAMPLES } else { 1 },
            ..Default::default()
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(if format.has_srgb_suffix() {
                "fragment_linear"
            } else {
                "fragment"
            }),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format,
                blend,
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
