//! Checks the shaders, so that a mistake fails the build, and embeds the looks, the meshes
//! and the Windows icon.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[path = "src/assets/wgsl/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the game uses more of it than this check does")]
mod wgsl;

use wgsl::{File, Library, Program};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=looks");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let root = env::current_dir()?;

    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        let mut resource = winresource::WindowsResource::new();
        resource
            .set_icon("assets/icon.ico")
            .set("FileDescription", "Wobbot")
            .set("ProductName", "Wobbot");
        resource.compile()?;
    }

    let meshes = embedded(&entries(&root.join("assets"), "obj")?);
    fs::write(
        out.join("meshes.rs"),
        format!("pub const BUILT_IN_MESHES: &[(&str, &str)] = {meshes};"),
    )?;

    // Each look would repeat the mistake.
    if !check(&Library::default()) {
        return Ok(());
    }
    let mut looks = String::new();
    for folder in entries(&root.join("looks"), "")? {
        let paths = entries(&folder.join("shaders"), "wgsl")?;
        looks += &format!("({:?}, {}),", name(&folder), embedded(&paths));
        let mut files = Vec::new();
        for path in paths {
            files.push(File::new(
                &name(&path),
                path.display().to_string(),
                &fs::read_to_string(&path)?,
            ));
        }
        check(&Library::new(files));
    }
    Ok(fs::write(out.join("looks.rs"), format!("&[{looks}]"))?)
}

/// Tells whether the shaders are sound.
fn check(library: &Library) -> bool {
    let compiled =
        Program::ALL.into_iter().try_for_each(|program| library.compile(program).map(drop));
    let Err(mistake) = compiled.and_then(|()| library.check_hooks()) else { return true };
    for line in mistake.to_string().lines() {
        println!("cargo::error={line}");
    }
    false
}

/// What `folder` holds with this extension, in order.
fn entries(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().unwrap_or_default() == extension && !name(&path).starts_with('.') {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Rust for a slice of each file's name and text.
fn embedded(paths: &[PathBuf]) -> String {
    let entry = |path: &PathBuf| format!("({:?}, include_str!({path:?})),", name(path));
    format!("&[{}]", paths.iter().map(entry).collect::<String>())
}
