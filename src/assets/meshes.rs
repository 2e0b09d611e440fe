//! The meshes in use: the built-in ones, less any that the player's files replace.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::obj;
use super::piece_names::whole_of;
use super::placement::move_to_origin;

// `BUILT_IN_MESHES`: the name and text of each OBJ file in assets/.
include!(concat!(env!("OUT_DIR"), "/meshes.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// sRGB.
    pub color: Vec3,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The least and the greatest corner.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let positions = self.vertices.iter().map(|vertex| vertex.position);
        positions.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)))
    }
}

/// Meshes by the stem of their built-in file, then by object name.
#[derive(Clone, Debug, PartialEq)]
pub struct Meshes(BTreeMap<&'static str, BTreeMap<String, Mesh>>);

impl Meshes {
    pub fn built_in() -> Meshes {
        let read = |&(name, text): &(&'static str, &str)| {
            let mut objects = obj::parse(text).expect("the built-in meshes are valid").objects();
            for (piece, mesh) in &mut objects {
                move_to_origin(piece, mesh);
            }
            (name.trim_end_matches(".obj"), objects)
        };
        Meshes(BUILT_IN_MESHES.iter().map(read).collect())
    }

    /// Replacing a whole removes its parts: our robot's eyes would float in front of anyone else's.
    pub(super) fn replace(&mut self, file: &'static str, piece: &str, mesh: Mesh) {
        let meshes = self.0.entry(file).or_default();
        meshes.retain(|part, _| whole_of(part) != Some(piece));
        meshes.insert(piece.to_owned(), mesh);
    }

    /// The file, the object and its mesh.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str, &Mesh)> {
        self.0.iter().flat_map(|(&file, meshes)| {
            meshes.iter().map(move |(object, mesh)| (file, object.as_str(), mesh))
        })
    }
}
