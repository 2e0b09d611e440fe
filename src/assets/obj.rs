//! Reads OBJ files as Blender and its kin export them.
//!
//! tobj does the parsing. It cannot take a file in which only some vertices have colours or only
//! some faces have normals, and it names no line in its errors, so [`Tidy`] checks each line and
//! fills the gaps first.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::{Vec3, vec3};
use rustc_hash::FxHashMap;

use super::{Mesh, Vertex};

/// For all the objects of a file together.
pub const MAX_TRIANGLES: usize = 200_000;
const MAX_POLYGON_CORNERS: usize = 4096;
const MAX_COORDINATE: f32 = 1e6;
const UNPAINTED: Vec3 = Vec3::splat(0.85);
/// An object this near the middle of a tile was modelled for that tile, even if it is lopsided.
const TILE_SLACK: f32 = 0.2;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ObjError {
    pub line: Option<usize>,
    pub message: String,
}

/// The objects of a file by name, each moved to the origin. `read_mtl` gives the text of a
/// material file, if there is one.
pub fn parse(
    text: &str,
    read_mtl: impl Fn(&str) -> Result<Option<String>, String>,
) -> Result<BTreeMap<String, Mesh>, ObjError> {
    let whole = |message: String| ObjError { line: None, message };
    let mut tidy = Tidy { text: "vn 0 0 0\n".to_owned(), ..Tidy::default() };
    for (line, content) in (1..).zip(text.lines()) {
        tidy.add(content).map_err(|message| ObjError { line: Some(line), message })?;
    }
    let mut library = String::new();
    for name in &tidy.material_files {
        let colors = read_mtl(name).and_then(|text| diffuse_colors(&text.unwrap_or_default()));
        library += &colors.map_err(|message| whole(format!("{name}: {message}")))?;
    }

    let options = tobj::LoadOptions { single_index: true, ..tobj::LoadOptions::default() };
    let source = format!("mtllib all\n{}", tidy.text);
    let loaded = tobj::load_obj_buf(&mut source.as_bytes(), &options, |_| {
        tobj::load_mtl_buf(&mut library.as_bytes())
    });
    let (models, materials) = loaded.map_err(|error| whole(error.to_string()))?;
    let materials = materials.map_err(|error| whole(error.to_string()))?;

    let mut objects = BTreeMap::<String, Mesh>::new();
    for model in models {
        let diffuse = model.mesh.material_id.and_then(|id| materials.get(id)?.diffuse);
        let color = diffuse.map_or(UNPAINTED, |linear| Vec3::from(linear).map(to_srgb));
        append(objects.entry(model.name).or_default(), &model.mesh, color);
    }
    objects.retain(|_, mesh| !mesh.indices.is_empty());
    objects.iter_mut().for_each(|(name, mesh)| move_to_origin(name, mesh));
    if objects.is_empty() { Err(whole("the file holds no faces".to_owned())) } else { Ok(objects) }
}

/// The file rewritten so that every vertex has a colour (-1 for none) and every corner has a
/// normal (the first, which is zero, for none).
#[derive(Default)]
struct Tidy {
    text: String,
    material_files: Vec<String>,
    positions: i64,
    normals: i64,
    triangles: usize,
    has_objects: bool,
}

impl Tidy {
    fn add(&mut self, line: &str) -> Result<(), String> {
        let line = line.trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let values = rest.split('#').next().unwrap_or_default();
        match keyword {
            "v" => {
                self.positions += 1;
                let words = numbers(values, 3)?;
                let color = words.get(3..6).unwrap_or(&["-1"; 3]);
                self.push_line("v", words[..3].iter().chain(color));
            }
            "vn" => {
                self.normals += 1;
                self.push_line("vn", &numbers(values, 3)?[..3]);
            }
            "f" => self.add_face(values)?,
            // Groups name the pieces only in files that have no objects.
            "o" | "g" if keyword == "o" || !self.has_objects => {
                self.has_objects |= keyword == "o";
                self.push_line("o", &[rest.trim()]);
            }
            "usemtl" if !rest.is_empty() => self.push_line("usemtl", &[rest.trim()]),
            "mtllib" if self.material_files.len() < 16 => {
                self.material_files.push(rest.trim().into())
            }
            _ => {}
        }
        Ok(())
    }

    fn push_line<'a>(&mut self, keyword: &str, words: impl IntoIterator<Item = &'a &'a str>) {
        self.text.push_str(keyword);
        words.into_iter().for_each(|word| self.text.extend([" ", word]));
        self.text.push('\n');
    }

    fn add_face(&mut self, corners: &str) -> Result<(), String> {
        let count = corners.split_whitespace().count();
        if !(3..=MAX_POLYGON_CORNERS).contains(&count) {
            return Err(format!("a face has 3 to {MAX_POLYGON_CORNERS} corners, not {count}"));
        }
        self.triangles += count - 2;
        if self.triangles > MAX_TRIANGLES {
            return Err(format!("a file holds at most {MAX_TRIANGLES} triangles"));
        }
        self.text.push('f');
        for corner in corners.split_whitespace() {
            let mut parts = corner.split('/');
            let position = index(parts.next().unwrap_or_default(), self.positions, "vertex")?;
            let normal = parts.nth(1).filter(|part| !part.is_empty());
            let normal = normal.map_or(Ok(0), |part| index(part, self.normals, "normal"))?;
            write!(self.text, " {position}//{}", normal + 1).expect("a string takes any text");
        }
        self.text.push('\n');
        Ok(())
    }
}

/// An index from 1, which the file may count back from the end.
fn index(word: &str, defined: i64, kind: &str) -> Result<i64, String> {
    let number = word.parse::<i32>().map(i64::from).ok();
    let absolute = number.map(|number| if number < 0 { defined + 1 + number } else { number });
    absolute
        .filter(|number| (1..=defined).contains(number))
        .ok_or_else(|| format!("there is no {kind} {word:.20}"))
}

fn numbers(values: &str, least: usize) -> Result<Vec<&str>, String> {
    let words: Vec<&str> = values.split_whitespace().take(6).collect();
    let is_usable = |word: &str| word.parse::<f32>().is_ok_and(|n| n.abs() <= MAX_COORDINATE);
    match words.iter().find(|word| !is_usable(word)) {
        Some(word) => Err(format!("{word:.20} is not a usable number")),
        None if words.len() < least => Err(format!("expected {least} numbers")),
        None => Ok(words),
    }
}

/// Only the names and diffuse colours of a material file. A single number is a grey.
fn diffuse_colors(text: &str) -> Result<String, String> {
    let mut kept = String::new();
    for (line, content) in (1..).zip(text.lines()) {
        match content.trim().split_once(char::is_whitespace) {
            Some(("newmtl", name)) => kept += &format!("newmtl {name}\n"),
            Some(("Kd", values)) => {
                let values = values.split('#').next().unwrap_or_default();
                let rgb = match numbers(values, 1).as_deref() {
                    Ok(&[grey]) => [grey; 3],
                    Ok(&[r, g, b, ..]) => [r, g, b],
                    _ => return Err(format!("line {line}: Kd takes one or three numbers")),
                };
                kept += &format!("Kd {}\n", rgb.join(" "));
            }
            _ => {}
        }
    }
    Ok(kept)
}

fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// Adds `part`'s polygons to `mesh` as triangles, with Z up again.
fn append(mesh: &mut Mesh, part: &tobj::Mesh, material: Vec3) {
    let triple = |values: &[f32], at: u32| Vec3::from_slice(&values[at as usize * 3..]);
    let z_up = |v: Vec3| vec3(v.x, -v.z, v.y);
    let mut placed = FxHashMap::<u32, u32>::default();
    let (mut cutter, mut triangles) = (earcut::Earcut::new(), Vec::<u32>::new());
    let mut arities = part.face_arities.iter().map(|&arity| arity as usize);
    let mut rest = &part.indices[..];
    while let Some(face) = rest.split_off(..arities.next().unwrap_or(3)) {
        let points: Vec<Vec3> = face.iter().map(|&at| z_up(triple(&part.positions, at))).collect();
        let fan = points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0]));
        let Some(facing) = fan.sum::<Vec3>().try_normalize() else { continue };
        let mut place = |(&at, &position): (&u32, &Vec3)| {
            let painted = Some(triple(&part.vertex_color, at)).filter(|color| color.x >= 0.0);
            let color = painted.unwrap_or(material).clamp(Vec3::ZERO, Vec3::ONE);
            let mut push = |normal| {
                mesh.vertices.push(Vertex { position, normal, color });
                mesh.vertices.len() as u32 - 1
            };
            match z_up(triple(&part.normals, at)).try_normalize() {
                Some(normal) => *placed.entry(at).or_insert_with(|| push(normal)),
                None => push(facing),
            }
        };
        let corners: Vec<u32> = face.iter().zip(&points).map(&mut place).collect();
        // Ear cutting, since a fan is wrong for a concave polygon such as a star.
        let across = facing.any_orthonormal_vector();
        let flat = points.iter().map(|point| [point.dot(across), point.dot(facing.cross(across))]);
        cutter.earcut(flat, &[], &mut triangles);
        mesh.indices.extend(triangles.iter().map(|&corner| corners[corner as usize]));
    }
}

/// Exporters bake in where each object sat in its scene; this takes that out again.
fn move_to_origin(name: &str, mesh: &mut Mesh) {
    let (min, max) = mesh.bounds();
    let middle = ((min + max) / 2.0).truncate();
    let is_on_tile = (middle - middle.round()).abs().max_element() <= TILE_SLACK;
    let is_part = name.contains('-');
    let anchor = if is_on_tile || is_part { middle.round() } else { middle };
    let floor = if is_part { 0.0 } else { (min.z + 0.5).floor() };
    mesh.vertices.iter_mut().for_each(|vertex| vertex.position -= anchor.extend(floor));
}
