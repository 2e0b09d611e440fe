//! Floors that cover each sample under them exactly once. Drawn first, with no depth test, such a
//! floor wipes out the last frame, and nothing need be painted under it.

use glam::{UVec2, Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;

use super::Area;
use crate::assets::Mesh;
use crate::scene::{Camera, Rect};

/// A mesh that is one unbroken sheet over its tile, with no overhang and a level edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paving {
    edge_height: f32,
    /// Rise over run.
    steepest_slope: f32,
}

impl Paving {
    pub fn of(mesh: &Mesh) -> Option<Paving> {
        let mut steepest_slope = 0.0_f32;
        let mut outline = FxHashMap::default();
        for indices in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = indices.map(|index| mesh.vertices[index as usize].position);
            let normal = (b - a).cross(c - a);
            if normal.z <= 0.0 {
                return None;
            }
            steepest_slope = steepest_slope.max(normal.truncate().length() / normal.z);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let is_shared = outline.remove(&key(to, from)).is_some();
                if !is_shared && outline.insert(key(from, to), (from, to)).is_some() {
                    return None;
                }
            }
        }

        let edge_height = outline.values().next()?.0.z;
        let meets_neighbour = |&(from, to): &(Vec3, Vec3)| {
            [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].into_iter().any(|out| {
                let is_on_side = |end: Vec3| end.dot(out) == 0.5 && end.z == edge_height;
                is_on_side(from)
                    && is_on_side(to)
                    && outline.contains_key(&key(to - out, from - out))
            })
        };
        let length: f32 = outline.values().map(|(from, to)| from.distance(*to)).sum();
        let is_one_sheet = outline.values().all(meets_neighbour) && (length - 4.0).abs() < 1e-3;
        is_one_sheet.then_some(Paving { edge_height, steepest_slope })
    }

    /// Pixels that a floor of these tiles is sure to cover, if it reaches `half_size` tiles from
    /// the camera's origin. `None` if it is seen from so low that one part hides another.
    pub fn covered(self, camera: Camera, half_size: Vec2, window: UVec2) -> Option<Area> {
        let sight = camera.unproject(camera.origin, 1.0).truncate();
        if sight.length() * self.steepest_slope >= 1.0 {
            return None;
        }
        // The largest upright rectangle in the sheared floor.
        let to_far_edge = camera.offset(Vec3::Y * half_size.y).abs();
        let half_rect = vec2(half_size.x * camera.scale - to_far_edge.x, to_far_edge.y);
        let rect = Rect::around(camera.project(Vec3::Z * self.edge_height), 2.0 * half_rect);
        Some(Area::within(rect, window))
    }
}

/// An edge as bits, in which -0 is made 0.
fn key(from: Vec3, to: Vec3) -> [[u32; 3]; 2] {
    [from, to].map(|end| (end + 0.0).to_array().map(f32::to_bits))
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::assets::Meshes;

    fn floors() -> Vec<Mesh> {
        let meshes = Meshes::built_in();
        let floors = meshes.iter().filter(|&(_, object, _)| object == "Floor");
        floors.map(|(_, _, mesh)| mesh.clone()).collect()
    }

    fn moved(mesh: &Mesh, to: impl Fn(Vec3) -> Vec3) -> Mesh {
        let mut mesh = mesh.clone();
        for vertex in &mut mesh.vertices {
            vertex.position = to(vertex.position);
        }
        mesh
    }

    #[test]
    fn both_built_in_floors_pave() {
        assert_eq!(floors().iter().filter_map(Paving::of).count(), 2);
    }

    #[test]
    fn a_floor_with_a_hole_an_overlap_or_a_gap_to_its_neighbour_does_not() {
        for floor in floors() {
            for first in (0..floor.indices.len()).step_by(3) {
                let (mut holed, mut doubled) = (floor.clone(), floor.clone());
                doubled.indices.extend(holed.indices.drain(first..first + 3));
                assert_eq!((Paving::of(&holed), Paving::of(&doubled)), (None, None));
            }
            assert_eq!(Paving::of(&moved(&floor, |at| at * 0.99)), None);
            assert_eq!(Paving::of(&moved(&floor, |at| at * 1.01)), None);
            assert_eq!(Paving::of(&moved(&floor, |at| at + Vec3::Z * at.x * 0.1)), None);
            assert_eq!(Paving::of(&moved(&floor, |at| at * vec3(-1.0, 1.0, 1.0))), None);
        }
        assert_eq!(Paving::of(&Mesh::default()), None);
    }

    #[test]
    fn what_is_covered_lies_on_the_floor_unless_slopes_hide_each_other() {
        let paving = Paving { edge_height: -0.04, steepest_slope: 1.0 };
        let (half_size, window) = (vec2(3.0, 2.0), UVec2::splat(1000));
        let camera = |shear| Camera { origin: Vec2::splat(500.0), scale: 90.0, shear, ground: 0.0 };
        for shear in [vec3(-0.09, 0.88, 0.45), vec3(0.5, 0.7, 0.3), vec3(0.0, -0.8, 0.4)] {
            let covered = paving.covered(camera(shear), half_size, window).unwrap();
            assert!(covered.pixels() > 80_000);
            let Rect { min, max } = covered.rect();
            for corner in [min, max, min.with_x(max.x), max.with_x(min.x)] {
                let point = camera(shear).unproject(corner, paving.edge_height);
                assert!(point.truncate().abs().cmple(half_size).all(), "{shear}: {point}");
            }
        }
        assert_eq!(paving.covered(camera(vec3(0.0, 0.3, 0.9)), half_size, window), None);
    }
}
