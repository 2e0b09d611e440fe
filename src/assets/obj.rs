//! Reads OBJ files as Blender and its kin export them.
//!
//! tobj does the parsing. It cannot take a file in which only some vertices have colours or only
//! some faces have normals, and it names no line in its errors, so [`Tidy`] checks each line and
//! fills the gaps first.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::rc::Rc;

use glam::{Vec2, vec2};

use super::materials::Paint;
use super::statements::{self, ParseError, number, without_comment};
use super::{Mesh, triangles};

/// For all the objects of a file together.
pub const MAX_TRIANGLES: usize = 200_000;
const MAX_POLYGON_CORNERS: usize = 4096;
/// Longer names are cut short, since each is looked up again for every section that has it.
const MAX_NAME_BYTES: usize = 1024;

pub struct ObjFile {
    pub sections: Vec<Section>,
    /// What follows each `mtllib`.
    pub material_files: Vec<String>,
    /// The keywords of lines, points and curves, which are not drawn.
    pub undrawn: BTreeSet<String>,
}

/// What follows the latest `o`, `g` and `usemtl`. Each may be empty.
#[derive(Clone, Default)]
pub struct Names {
    pub object: Rc<str>,
    pub groups: Rc<str>,
    pub material: Rc<str>,
}

/// Consecutive faces with the same names.
#[derive(Default)]
pub struct Section {
    pub names: Names,
    pub polygons: tobj::Mesh,
    /// The texture coordinates of each corner in `polygons.indices`.
    pub uvs: Vec<Option<Vec2>>,
}

impl ObjFile {
    /// The objects by name, where the file has them, and without materials.
    pub fn objects(&self) -> BTreeMap<String, Mesh> {
        let mut objects = BTreeMap::<String, Mesh>::new();
        for section in &self.sections {
            let mesh = objects.entry(section.names.object.to_string()).or_default();
            triangles::append(mesh, section, &Paint::NONE);
        }
        objects
    }
}

pub fn parse(text: &str) -> Result<ObjFile, ParseError> {
    let mut tidy = Tidy { text: "vn 0 0 0\n".to_owned(), ..Tidy::default() };
    statements::read_each(text, |keyword, rest| tidy.add(keyword, rest))?;

    let options = tobj::LoadOptions { single_index: true, ..tobj::LoadOptions::default() };
    let (models, _) =
        tobj::load_obj_buf(&mut tidy.text.as_bytes(), &options, |_| Ok(Default::default()))
            .map_err(|error| ParseError { line: None, message: error.to_string() })?;
    let Tidy { mut sections, material_files, undrawn, .. } = tidy;
    for (section, model) in sections.iter_mut().zip(models) {
        section.polygons = model.mesh;
    }
    Ok(ObjFile { sections, material_files, undrawn })
}

/// The file rewritten so that each section is an object, every vertex has a colour (-1 for none)
/// and every corner has a normal (the first, which is zero, for none).
#[derive(Default)]
struct Tidy {
    text: String,
    sections: Vec<Section>,
    names: Names,
    is_section_open: bool,
    material_files: Vec<String>,
    undrawn: BTreeSet<String>,
    positions: usize,
    normals: usize,
    uvs: Vec<Option<Vec2>>,
    triangles: usize,
}

impl Tidy {
    fn add(&mut self, keyword: &str, rest: &str) -> Result<(), String> {
        let values = without_comment(rest);
        match keyword {
            "v" => {
                self.positions += 1;
                let words = numbers(values)?;
                let color = if words[5].is_empty() { &["-1"; 3] } else { &words[3..] };
                self.push_line("v", words[..3].iter().chain(color));
            }
            "vn" => {
                self.normals += 1;
                self.push_line("vn", &numbers(values)?[..3]);
            }
            "vt" => self.uvs.push(uv(values)),
            "f" => self.add_face(values)?,
            "o" => {
                self.names.object = name(rest);
                self.names.groups = Rc::default();
                self.is_section_open = false;
            }
            "g" => {
                self.names.groups = name(values.trim_end());
                self.is_section_open = false;
            }
            "usemtl" if !rest.is_empty() => {
                self.names.material = name(rest);
                self.is_section_open = false;
            }
            "mtllib" => self.material_files.push(rest.to_owned()),
            "l" | "p" | "curv" | "surf" => {
                self.undrawn.insert(keyword.to_owned());
            }
            _ => {}
        }
        Ok(())
    }

    fn push_line<'a>(&mut self, keyword: &str, words: impl IntoIterator<Item = &'a &'a str>) {
        self.text.push_str(keyword);
        for word in words {
            self.text.push(' ');
            self.text.push_str(word);
        }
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
        if !self.is_section_open {
            self.is_section_open = true;
            self.sections.push(Section { names: self.names.clone(), ..Section::default() });
            self.text.push_str("o section\n");
        }
        let section = self.sections.last_mut().expect("a section is open");
        self.text.push('f');
        for corner in corners.split_whitespace() {
            let mut parts = corner.split('/');
            let [position, uv, normal] = [(); 3].map(|()| parts.next().unwrap_or_default());
            let missing = |kind: &str, word: &str| format!("there is no {kind} {word:.20}");
            let position =
                index(position, self.positions).ok_or_else(|| missing("vertex", position))?;
            let normal = match normal {
                "" => 0,
                word => index(word, self.normals).ok_or_else(|| missing("normal", word))?,
            };
            // Bad texture coordinates matter only under a texture, and are reported there.
            section.uvs.push(index(uv, self.uvs.len()).and_then(|at| self.uvs[at - 1]));
            write!(self.text, " {position}//{}", normal + 1).expect("a string takes any text");
        }
        self.text.push('\n');
        Ok(())
    }
}

fn name(text: &str) -> Rc<str> {
    text[..text.floor_char_boundary(MAX_NAME_BYTES)].into()
}

/// An index from 1, which the file may count back from the end.
fn index(word: &str, defined: usize) -> Option<usize> {
    let number = word.parse::<isize>().ok()?;
    let absolute = if number < 0 { (defined + 1).checked_add_signed(number)? } else { number as _ };
    (1..=defined).contains(&absolute).then_some(absolute)
}

/// The first three to six words, checked to be numbers. Those that are missing are empty.
fn numbers(values: &str) -> Result<[&str; 6], String> {
    let mut words = [""; 6];
    for (slot, word) in words.iter_mut().zip(values.split_whitespace()) {
        number(word)?;
        *slot = word;
    }
    if words[2].is_empty() { Err("expected 3 numbers".to_owned()) } else { Ok(words) }
}

fn uv(values: &str) -> Option<Vec2> {
    let mut words = values.split_whitespace();
    Some(vec2(number(words.next()?).ok()?, number(words.next().unwrap_or("0")).ok()?))
}
