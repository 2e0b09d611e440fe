//! The meshes in use: the built-in ones, less any that the player's files replace.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::obj;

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
            let objects = obj::parse(text, |_| Ok(None)).expect("the built-in meshes are valid");
            (name.trim_end_matches(".obj"), objects)
        };
        Meshes(BUILT_IN_MESHES.iter().map(read).collect())
    }

    /// Puts `objects` in the place of meshes with their names, and tells how many there were.
    /// A file named like a built-in one replaces only that file's meshes.
    pub fn replace(&mut self, stem: &str, objects: &BTreeMap<String, Mesh>) -> usize {
        let is_for_one_file = self.0.contains_key(stem);
        let mut replaced = 0;
        for (_, meshes) in self.0.iter_mut().filter(|(file, _)| !is_for_one_file || **file == stem)
        {
            // A whole sorts before its parts, so parts that come with it are put back.
            let known: Vec<String> = meshes.keys().cloned().collect();
            for name in known {
                // Older exporters add the mesh's name to the object's: Wall_Cube.001.
                let is_named = |object: &&String| object.split(['_', '.']).next() == Some(&name);
                let similar = || objects.keys().find(is_named).map(|object| &objects[object]);
                if let Some(mesh) = objects.get(&name).or_else(similar) {
                    // Our robot's eyes would float in front of anyone else's.
                    meshes.retain(|part, _| part.split_once('-').is_none_or(|of| of.0 != name));
                    meshes.insert(name, mesh.clone());
                    replaced += 1;
                }
            }
        }
        replaced
    }

    /// The file, the object and its mesh.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str, &Mesh)> {
        self.0.iter().flat_map(|(&file, meshes)| {
            meshes.iter().map(move |(object, mesh)| (file, object.as_str(), mesh))
        })
    }
}
