//! Checks the shaders, so that a mistake fails the build, and embeds them and the meshes.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "src/render/wgsl.rs"]
mod wgsl;

fn main() -> Result<(), Box<dyn Error>> {
    embed("assets", "obj", "BUILT_IN_MESHES", "meshes.rs")?;
    embed("shaders", "wgsl", "BUILT_IN_SHADERS", "shaders.rs")?;
    let read =
        |file: &str| fs::read_to_string(Path::new("shaders").join(file)).map_err(|e| e.to_string());
    for program in wgsl::PROGRAMS {
        if let Err(error) = program.assemble(&read) {
            println!("cargo::error=shaders/{error}");
            break;
        }
    }
    Ok(())
}

/// Writes a constant that lists the name and text of each `extension` file in `folder`.
fn embed(
    folder: &str,
    extension: &str,
    constant: &str,
    output: &str,
) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut entries = Vec::new();
    for entry in fs::read_dir(env::current_dir()?.join(folder))? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        let is_hidden = name.to_string_lossy().starts_with('.');
        if path.extension().is_some_and(|found| found == extension) && !is_hidden {
            entries.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    entries.sort();
    let source = format!("pub const {constant}: &[(&str, &str)] = &[{}];", entries.join(", "));
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(output), source)?)
}
