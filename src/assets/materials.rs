//! The materials of one OBJ file, read from the MTL files and textures that it names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Context;
use glam::{Vec2, Vec3};

use super::linked_files;
use super::mtl::{self, Material, TextureMap};
use super::notes::{Notes, list};
use super::obj::Section;
use super::texture::Texture;
use crate::files::{self, MIB};

const MAX_MTL_BYTES: u64 = MIB;
const MAX_MTL_FILES: usize = 64;
const UNPAINTED: Vec3 = Vec3::splat(0.85);

/// What colours the vertices that have no colour of their own.
pub struct Paint<'a> {
    /// sRGB.
    pub color: Vec3,
    texture: Option<(&'a Texture, &'a TextureMap)>,
}

impl Paint<'_> {
    pub const NONE: Paint<'static> = Paint { color: UNPAINTED, texture: None };

    /// The texture's colour at each corner of a face, if it has a texture and a place on it.
    pub fn texture_colors(&self, uvs: &[Option<Vec2>]) -> Option<Vec<Vec3>> {
        let (texture, map) = self.texture?;
        let place = |uv: &Option<Vec2>| uv.map(|uv| uv * map.scale + map.offset);
        let corners = uvs.iter().map(place).collect::<Option<Vec<Vec2>>>()?;
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        // Beside a texture, a grey Kd is a placeholder: Maya writes black, and Blender 0.8.
        let is_grey = self.color.min_element() == self.color.max_element();
        let tint = if is_grey { Vec3::ONE } else { self.color };
        Some(corners.iter().map(|&corner| tint * texture.color_at(corner, middle)).collect())
    }
}

pub struct Materials<'a> {
    obj: &'a Path,
    /// Each with the file that it is in.
    by_name: BTreeMap<String, (PathBuf, Material)>,
    /// By MTL file and name there, so that each is looked for once.
    texture_paths: BTreeMap<(PathBuf, String), Option<PathBuf>>,
    textures: BTreeMap<PathBuf, Option<Texture>>,
    missing: BTreeSet<String>,
    unmapped: BTreeSet<String>,
}

impl<'a> Materials<'a> {
    /// `mtllibs` has what follows each `mtllib` of the file `obj`.
    pub fn read(obj: &'a Path, mtllibs: &[String], notes: &mut Notes) -> anyhow::Result<Self> {
        let mut by_name = BTreeMap::new();
        for path in find_mtl_files(obj, mtllibs, notes) {
            let in_file = || path.display().to_string();
            let text = files::read_text(&path, MAX_MTL_BYTES).with_context(in_file)?;
            for (name, material) in mtl::parse(&text).with_context(in_file)? {
                by_name.insert(name, (path.clone(), material));
            }
        }
        Ok(Materials {
            obj,
            by_name,
            texture_paths: BTreeMap::new(),
            textures: BTreeMap::new(),
            missing: BTreeSet::new(),
            unmapped: BTreeSet::new(),
        })
    }

    /// A texture is read when a section first needs it.
    pub fn paint(&mut self, section: &Section, notes: &mut Notes) -> Paint<'_> {
        let name = &*section.names.material;
        let Some((mtl, material)) = self.by_name.get(name) else {
            // Blender writes these two for a face with no material.
            if !["", "None", "(null)"].contains(&name) {
                self.missing.insert(name.to_owned());
            }
            return Paint::NONE;
        };
        let color = material.diffuse.map_or(UNPAINTED, |linear| linear.map(to_srgb));
        let plain = Paint { color, texture: None };
        let Some(map) = &material.map else { return plain };

        let key = (mtl.clone(), map.file.clone());
        let path = self.texture_paths.entry(key).or_insert_with(|| {
            linked_files::find(mtl, &map.file).or_else(|| linked_files::find(self.obj, &map.file))
        });
        let Some(path) = path else {
            notes.add(mtl, format!("the texture {:.200} was not found", map.file));
            return plain;
        };
        if !self.textures.contains_key(path) {
            let in_use = self.textures.values().flatten().map(Texture::byte_count).sum();
            let texture = Texture::read(path, in_use);
            if let Err(error) = &texture {
                notes.add(path, format!("the texture is left out: {error}"));
            }
            self.textures.insert(path.clone(), texture.ok());
        }
        if section.uvs.contains(&None) {
            self.unmapped.insert(name.to_owned());
        }
        Paint { color, texture: self.textures[path].as_ref().map(|texture| (texture, map)) }
    }

    /// Names the materials that could not be used.
    pub fn finish(self, notes: &mut Notes) {
        if !self.missing.is_empty() {
            let (missing, found) = (list(&self.missing), list(self.by_name.keys()));
            notes.add(self.obj, format!("no material is named {missing} (found: {found})"));
        }
        if !self.unmapped.is_empty() {
            let names = list(&self.unmapped);
            let note = format!("the texture of {names} is left off faces with no usable vt");
            notes.add(self.obj, note);
        }
    }
}

fn find_mtl_files(obj: &Path, mtllibs: &[String], notes: &mut Notes) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    let names = mtllibs.iter().flat_map(|line| file_names(line));
    let mut paths = Vec::new();
    for (count, name) in names.filter(|name| seen.insert(name.clone())).enumerate() {
        if count == MAX_MTL_FILES {
            notes.add(obj, format!("only the first {MAX_MTL_FILES} material files are read"));
            break;
        }
        match linked_files::find(obj, &name) {
            Some(path) => paths.push(path),
            None => notes.add(obj, format!("the material file {name:.200} was not found")),
        }
    }
    paths
}

/// Spaces part the names after `mtllib`, but exporters leave them in names too, so each name runs
/// to its `.mtl`.
fn file_names(line: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut name = String::new();
    for word in line.split_inclusive(char::is_whitespace) {
        if name.trim().is_empty() && word.starts_with('#') {
            break;
        }
        name.push_str(word);
        if word.trim_end().trim_end_matches('"').to_ascii_lowercase().ends_with(".mtl") {
            names.push(name.trim().to_owned());
            name.clear();
        }
    }
    if !name.trim().is_empty() {
        names.push(name.trim().to_owned());
    }
    names
}

fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
