//! Finds the files that an OBJ or MTL file names, though they were named on another machine.

use std::fs;
use std::path::{Path, PathBuf};

const MAX_DEPTH: usize = 16;

/// The file that `name` means in the file `from`. A path that leads nowhere loses its leading
/// folders one by one, so `C:\kit\Textures\red.png` finds `textures/red.png` or `red.png`.
pub fn find(from: &Path, name: &str) -> Option<PathBuf> {
    let name = name.trim_matches('"').replace('\\', "/");
    // A downloaded file must not make Windows call a server.
    let is_local = Path::new(&name).is_absolute() && !name.starts_with("//");
    let steps: Vec<&str> = name.split('/').filter(|step| !step.is_empty()).collect();
    let folder = from.parent()?;
    (steps.len().saturating_sub(MAX_DEPTH)..steps.len())
        .filter_map(|first| steps[first..].iter().copied().try_fold(folder.to_owned(), enter))
        .chain(is_local.then(|| PathBuf::from(&name)))
        .find(|path| path.is_file())
}

/// Letter case may differ, as it may on Windows and macOS.
fn enter(folder: PathBuf, step: &str) -> Option<PathBuf> {
    let exact = folder.join(step);
    if exact.exists() {
        return Some(exact);
    }
    let entries = fs::read_dir(folder).ok()?.flatten();
    let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(step));
    alike.map(|entry| entry.path()).min()
}
