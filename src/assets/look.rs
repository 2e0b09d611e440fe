//! Looks: the built-in ones, and folders of the same layout.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::wgsl::{File, Library, SMALL_FILES};
use crate::files::{self, MIB};

pub const MAX_SHADER_BYTES: u64 = MIB;
const PLAIN: &str = "pastel";
/// Each folder of looks/, with the name and text of its shaders.
const EMBEDDED: &[(&str, &[(&str, &str)])] = include!(concat!(env!("OUT_DIR"), "/looks.rs"));
/// Two of the files that version 0.1 put in a watched folder, and the step that it needs now.
const OUTDATED: [&str; 2] = ["common.wgsl", "mesh.wgsl"];
const UPGRADE: &str = "Those shaders are from Wobbot 0.1. Move your changes to the light into \
    shaders/light.wgsl, and any to the shear into shaders/style.wgsl. Then delete the old shaders, \
    and the copies in assets/ unless you changed them.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    BuiltIn(&'static str),
    Folder(PathBuf),
}

impl Default for Look {
    fn default() -> Look {
        Look::BuiltIn(PLAIN)
    }
}

impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Look::BuiltIn(name) => f.write_str(name),
            Look::Folder(path) => path.display().fmt(f),
        }
    }
}

impl Look {
    /// The default first.
    pub fn built_in() -> impl Iterator<Item = Look> {
        [PLAIN].into_iter().chain(EMBEDDED.iter().map(|&(name, _)| name)).map(Look::BuiltIn)
    }

    pub fn named(name: &str) -> Result<Look, String> {
        Look::built_in().find(|look| look.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<String> = Look::built_in().map(|look| look.to_string()).collect();
            format!("the built-in looks are {}", names.join(", "))
        })
    }

    /// A folder, or failing that the name of a built-in look.
    pub fn find(text: &str) -> Result<Look, String> {
        if Path::new(text).is_dir() {
            return Ok(Look::Folder(text.into()));
        }
        Look::named(text).map_err(|names| format!("there is no such folder, and {names}"))
    }

    /// Its shaders, and a sentence for each thing in them that is not used.
    pub fn read_shaders(&self) -> anyhow::Result<(Library, Vec<String>)> {
        let (files, mut notes) = self.read_files()?;
        let library = Library::new(files);
        for unused in library.unused() {
            let (path, name) = (&unused.file.path, unused.name().unwrap_or_default());
            notes.push(match Library::home_of(name) {
                Some(home) => {
                    format!("{path}: `{name}` replaces nothing here; it belongs in {home}.")
                }
                None => {
                    format!("{path}: `{name}` is not used, and nothing built in has that name.")
                }
            });
        }
        Ok((library, notes))
    }

    fn read_files(&self) -> anyhow::Result<(Vec<File>, Vec<String>)> {
        match self {
            Look::Folder(folder) => read_folder(folder),
            Look::BuiltIn(look) => {
                let own =
                    EMBEDDED.iter().filter(|(name, _)| name == look).flat_map(|(_, own)| *own);
                let file =
                    |(name, text): &(&str, &str)| File::new(name, format!("<{look}>/{name}"), text);
                Ok((own.map(file).collect(), Vec::new()))
            }
        }
    }

    /// Where its OBJ files may be. The later folder wins.
    pub fn mesh_folders(&self) -> Vec<PathBuf> {
        match self {
            Look::BuiltIn(_) => Vec::new(),
            Look::Folder(folder) => vec![folder.join("assets"), folder.clone()],
        }
    }

    /// Gives `folder` this look's shaders, and the small files that those lack, unless it has
    /// shaders of its own. Tells whether it did.
    pub fn copy_to_new(&self, folder: &Path) -> anyhow::Result<bool> {
        let shaders = folder.join("shaders");
        if visible_files(&shaders)?.iter().any(|path| Library::takes(&lower_case_name(path))) {
            return Ok(false);
        }
        let (own, _) = self.read_files()?;
        let lacking =
            SMALL_FILES.into_iter().filter(|(name, _)| own.iter().all(|own| own.name != *name));
        for (name, text) in own.iter().map(|own| (&*own.name, &*own.text)).chain(lacking) {
            let path = shaders.join(name);
            files::replace(&path, text.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(true)
    }
}

fn read_folder(folder: &Path) -> anyhow::Result<(Vec<File>, Vec<String>)> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let shaders = folder.join("shaders");
    let (mut files, mut unused) = (Vec::<File>::new(), Vec::new());
    for path in visible_files(&shaders)? {
        let name = lower_case_name(&path);
        if Library::takes(&name) && files.iter().all(|file| file.name != name) {
            let text = files::read_text(&path, MAX_SHADER_BYTES)
                .with_context(|| format!("cannot read {}", path.display()))?;
            files.push(File::new(&name, path.display().to_string(), &text));
        } else if name.contains(".wgsl") {
            unused.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        }
    }

    let mut notes = Vec::new();
    if !unused.is_empty() {
        let small = SMALL_FILES.map(|(name, _)| name).join(", ");
        let advice = match OUTDATED.iter().all(|name| unused.iter().any(|found| found == name)) {
            true => UPGRADE.to_owned(),
            false => format!("A look has {small}, and the pipelines' own shaders."),
        };
        notes.push(format!("Not used in {}: {}. {advice}", shaders.display(), unused.join(", ")));
    }
    for path in visible_files(folder)?.iter().filter(|path| is_shader_file(path)) {
        notes.push(format!("{} is not used: shaders go in {}.", path.display(), shaders.display()));
    }
    Ok((files, notes))
}

pub fn is_shader_file(path: &Path) -> bool {
    lower_case_name(path).ends_with(".wgsl")
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Without the backups and locks that editors leave.
fn visible_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = files::if_present(std::fs::read_dir(folder))
        .with_context(|| format!("cannot read {}", folder.display()))?;
    let is_visible = |path: &PathBuf| {
        let name = lower_case_name(path);
        !name.starts_with(['.', '#']) && !name.ends_with('~')
    };
    let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths.filter(is_visible).collect();
    paths.sort();
    Ok(paths)
}
