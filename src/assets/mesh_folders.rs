//! Reads folders of OBJ files, and chooses which of their objects replace the built-in pieces.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::Meshes;
use super::candidates::{Candidate, read_candidates};
use super::notes::{Notes, list};
use super::piece_names::{Likeness, whole_of};
use crate::files;

#[derive(Debug)]
pub struct LoadedMeshes {
    pub meshes: Meshes,
    /// What was ignored, fitted or missing, one sentence each, naming the file.
    pub notes: Vec<String>,
    /// How many pieces were replaced. One that both games have counts twice.
    pub replaced: usize,
}

/// The built-in meshes, with those of each folder's OBJ files put in their place, later folders
/// winning. A folder that is missing counts as empty.
pub fn load_meshes(folders: &[PathBuf]) -> anyhow::Result<LoadedMeshes> {
    let built_in = Meshes::built_in();
    let mut meshes = built_in.clone();
    let mut notes = Notes::default();
    let mut replaced = BTreeSet::new();
    for folder in folders {
        let paths =
            obj_files(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let mut candidates = Vec::new();
        for path in &paths {
            let found = read_candidates(path, &built_in, &mut notes);
            candidates.extend(found.with_context(|| path.display().to_string())?);
        }
        if candidates.is_empty() && !paths.is_empty() {
            let pieces: BTreeSet<&str> = built_in.iter().map(|(_, piece, _)| piece).collect();
            notes.add(folder, format!("the pieces are named {}", list(pieces)));
        }
        // A whole comes before its parts, so parts that come with it are put back.
        for (game, piece, _) in built_in.iter() {
            if let Some(chosen) = choose(&candidates, game, piece, &mut notes) {
                meshes.replace(game, piece, chosen.mesh.clone());
                replaced.insert((game, piece));
            }
        }
    }
    Ok(LoadedMeshes { meshes, notes: notes.into_sentences(), replaced: replaced.len() })
}

/// Whether a change to this file could change the meshes.
pub fn is_mesh_file(path: &Path) -> bool {
    ["obj", "mtl", "png"].iter().any(|extension| has_extension(path, extension))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn obj_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let Some(entries) = files::if_present(fs::read_dir(folder))? else { return Ok(Vec::new()) };
    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry?;
        let path = entry.path();
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        if has_extension(&path, "obj") && !is_hidden && !path.is_dir() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// The candidate for a piece, with a note of those that lose to it.
fn choose<'a>(
    candidates: &'a [Candidate<'a>],
    game: &str,
    piece: &str,
    notes: &mut Notes,
) -> Option<&'a Candidate<'a>> {
    let chosen = best(candidates, game, piece)?;
    // A copy of one of our parts goes with the copy of its whole.
    let whole = whole_of(piece).and_then(|whole| best(candidates, game, whole));
    if chosen.is_built_in && whole.is_some_and(|whole| whole.path != chosen.path) {
        return None;
    }
    for other in rivals(candidates, game, piece) {
        if !std::ptr::eq(other, chosen) && !other.is_built_in {
            let (loser, winner, file) =
                (&other.found.name, &chosen.found.name, chosen.path.display());
            notes.add(other.path, format!("{loser} gives way to {winner} in {file}"));
        }
    }
    if chosen.found.likeness == Likeness::RespelledAndSuffixed {
        notes.add(chosen.path, format!("{} is taken to be {piece}", chosen.found.name));
    }
    if let Some(note) = &chosen.fit_note {
        notes.add(chosen.path, note);
    }
    Some(chosen)
}

/// The nearest name wins, and then the last file.
fn best<'a>(candidates: &'a [Candidate<'a>], game: &str, piece: &str) -> Option<&'a Candidate<'a>> {
    rivals(candidates, game, piece).min_by_key(|rival| {
        (rival.is_built_in, rival.found.likeness, rival.found.is_file_name, Reverse(rival.path))
    })
}

fn rivals<'a>(
    candidates: &'a [Candidate<'a>],
    game: &str,
    piece: &str,
) -> impl Iterator<Item = &'a Candidate<'a>> {
    candidates.iter().filter(move |rival| rival.game == game && rival.found.piece == piece)
}
