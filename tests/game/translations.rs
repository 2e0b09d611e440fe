//! Every built-in shader in the languages of DX12, Metal and GL, which no driver here compiles.

use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{EntryPoint, Module};
use wobbot::assets::wgsl::Program;
use wobbot::assets::{DebugView, Look, Shaders};

type Translation = Result<String, Box<dyn std::error::Error>>;

/// In the shader model of the compiler that comes with Windows.
fn to_hlsl(module: &Module, info: &ModuleInfo) -> Translation {
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let mut text = String::new();
    hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, info, None)?;
    Ok(text)
}

fn to_msl(module: &Module, info: &ModuleInfo) -> Translation {
    let options = msl::Options { lang_version: (2, 1), ..Default::default() };
    Ok(msl::write_string(module, info, &options, &Default::default())?.0)
}

fn to_glsl(module: &Module, info: &ModuleInfo, entry: &EntryPoint) -> Translation {
    let options = glsl::Options { version: glsl::Version::Desktop(330), ..Default::default() };
    let pipeline = glsl::PipelineOptions {
        shader_stage: entry.stage,
        entry_point: entry.name.clone(),
        multiview: None,
    };
    let mut text = String::new();
    glsl::Writer::new(&mut text, module, info, &options, &pipeline, Default::default())?.write()?;
    Ok(text)
}

#[test]
fn every_look_and_view_translates_to_hlsl_msl_and_glsl() {
    for look in Look::built_in() {
        let (library, _) = look.read_shaders().unwrap();
        for view in DebugView::ALL {
            let shaders = Shaders::new(&library, view).unwrap();
            for program in Program::ALL {
                let module = &shaders.get(program).module;
                let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
                let info = validator.validate(module).unwrap();
                let case = format!("{program:?} of {look:?} in the view {view:?}");
                let whole =
                    [to_hlsl(module, &info), to_msl(module, &info)].map(|text| text.expect(&case));
                for entry in &module.entry_points {
                    assert!(whole.iter().all(|text| text.contains(&entry.name)), "{case}");
                    assert!(to_glsl(module, &info, entry).expect(&case).contains("void main()"));
                }
            }
        }
    }
}
