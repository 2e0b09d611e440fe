//! Puts a mesh on its tile, at a size that can be played with.

use glam::Vec3;

use super::Mesh;
use super::piece_names::whole_of;

/// An object this near the middle of a tile was modelled for that tile, even if it is lopsided.
const TILE_SLACK: f32 = 0.2;
/// A piece beyond these sizes, in tiles, was modelled in other units.
const MAX_WIDTH: f32 = 1.5;
const MAX_HEIGHT: f32 = 3.0;
const MIN_SIZE: f32 = 0.1;
const MAX_FITTED_HEIGHT: f32 = 1.5;

/// Exporters bake in where each object sat in its scene; this takes that out again.
pub fn move_to_origin(piece: &str, mesh: &mut Mesh) {
    let (min, max) = mesh.bounds();
    let middle = ((min + max) / 2.0).truncate();
    let is_on_tile = (middle - middle.round()).abs().max_element() <= TILE_SLACK;
    let is_part = whole_of(piece).is_some();
    let anchor = if is_on_tile || is_part { middle.round() } else { middle };
    let floor = if is_part { 0.0 } else { (min.z + 0.5).floor() };
    for vertex in &mut mesh.vertices {
        vertex.position -= anchor.extend(floor);
    }
}

/// Scales a mesh about one of its points, and moves that point to where the built-in piece has it.
#[derive(Clone, Copy)]
pub struct Fit {
    scale: f32,
    from: Vec3,
    to: Vec3,
}

impl Fit {
    /// `None` for a mesh whose size will do.
    pub fn needed(piece: &str, mesh: &Mesh, built_in: &Mesh) -> Option<Fit> {
        let (width, height) = width_and_height(mesh);
        let is_huge = width > MAX_WIDTH || height > MAX_HEIGHT;
        let is_tiny = width.max(height) < MIN_SIZE && whole_of(piece).is_none();
        if !is_huge && !is_tiny {
            return None;
        }
        // The others stand on the floor, so it is its top that must be in place.
        let anchor = |mesh: &Mesh| {
            let (min, max) = mesh.bounds();
            ((min + max) / 2.0).with_z(if piece == "Floor" { max.z } else { min.z })
        };
        let scale = (width_and_height(built_in).0 / width).min(MAX_FITTED_HEIGHT / height);
        Some(Fit { scale, from: anchor(mesh), to: anchor(built_in) })
    }

    pub fn apply(self, mesh: &mut Mesh) {
        for vertex in &mut mesh.vertices {
            vertex.position = (vertex.position - self.from) * self.scale + self.to;
        }
    }
}

pub fn width_and_height(mesh: &Mesh) -> (f32, f32) {
    let (min, max) = mesh.bounds();
    let size = (max - min).abs();
    (size.x.max(size.y), size.z)
}
