//! The meshes that one OBJ file offers as pieces: named, painted and put on their tiles.

use std::collections::BTreeMap;
use std::path::Path;

use super::materials::Materials;
use super::notes::{Notes, list};
use super::piece_names::{Match, PieceNames, whole_of};
use super::placement::{Fit, move_to_origin, width_and_height};
use super::{Mesh, Meshes, obj, triangles};
use crate::files::{self, MIB};

const MAX_OBJ_BYTES: u64 = 32 * MIB;

/// A mesh that could be one game's piece, already in its place on the tile.
pub struct Candidate<'a> {
    pub path: &'a Path,
    pub game: &'static str,
    pub found: Match,
    pub mesh: Mesh,
    pub fit_note: Option<String>,
    /// As in the copies that version 0.1's `--hot-reload` wrote, which give way to the player's own files.
    pub is_built_in: bool,
}

pub fn read_candidates<'a>(
    path: &'a Path,
    built_in: &Meshes,
    notes: &mut Notes,
) -> anyhow::Result<Vec<Candidate<'a>>> {
    // A file named like a built-in one serves only that game.
    let own_game = built_in
        .iter()
        .map(|(game, ..)| game)
        .find(|&game| path.file_stem().is_some_and(|stem| stem == game));
    let pieces = || built_in.iter().filter(|&(game, ..)| own_game.is_none_or(|own| own == game));
    let objects = read_objects(path, &PieceNames::new(pieces().map(|(_, name, _)| name)), notes)?;

    let mut candidates = Vec::new();
    let mut fits = BTreeMap::<(&str, &str), Option<Fit>>::new();
    for (game, piece, original) in pieces() {
        // A whole comes before its parts, which are fitted along with it.
        let fit_of_whole = whole_of(piece).and_then(|whole| *fits.get(&(game, whole))?);
        for (found, mesh) in objects.iter().filter(|(found, _)| found.piece == piece) {
            let mut mesh = mesh.clone();
            if let Some(fit) = fit_of_whole {
                fit.apply(&mut mesh);
            }
            let fit = Fit::needed(piece, &mesh, original);
            let fit_note = fit.map(|_| describe_fit(&found.name, &mesh));
            match fit {
                Some(fit) => fit.apply(&mut mesh),
                None => move_to_origin(piece, &mut mesh),
            }
            fits.entry((game, piece)).or_insert(fit);
            let is_built_in = mesh == *original;
            let found = found.clone();
            candidates.push(Candidate { path, game, found, mesh, fit_note, is_built_in });
        }
    }
    Ok(candidates)
}

fn describe_fit(name: &str, mesh: &Mesh) -> String {
    let (width, height) = width_and_height(mesh);
    format!("{name} is {width:.3} tiles wide and {height:.3} high, so it was fitted to its tile")
}

/// What in a file is named like a piece, best names first, and where the file has it.
fn read_objects(
    path: &Path,
    pieces: &PieceNames,
    notes: &mut Notes,
) -> anyhow::Result<Vec<(Match, Mesh)>> {
    let text = files::read_text(path, MAX_OBJ_BYTES)?;
    // A scan's cloud of points, say. No mistake in it can matter.
    if !files::lines(&text).any(|line| line.split_whitespace().next() == Some("f")) {
        notes.add(path, "ignored, as it holds no faces");
        return Ok(Vec::new());
    }
    let file = obj::parse(&text)?;
    let sorted = pieces.sort(path, &file.sections, notes);
    if sorted.is_empty() {
        return Ok(Vec::new());
    }
    if !file.undrawn.is_empty() {
        notes.add(path, format!("only faces are drawn, not its {} lines", list(&file.undrawn)));
    }
    let mut materials = Materials::read(path, &file.material_files, notes)?;
    let mut objects = Vec::new();
    for (found, sections) in sorted {
        let mut mesh = Mesh::default();
        for section in sections {
            triangles::append(&mut mesh, section, &materials.paint(section, notes));
        }
        if mesh.indices.is_empty() {
            notes.add(path, format!("{} is ignored, as its faces have no area", found.name));
        } else {
            objects.push((found, mesh));
        }
    }
    materials.finish(notes);
    Ok(objects)
}
