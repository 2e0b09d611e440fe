//! An OBJ file's polygons become coloured triangles.

use glam::{Vec3, vec3};
use rustc_hash::FxHashMap;

use super::materials::Paint;
use super::obj::Section;
use super::{Mesh, Vertex};

/// Adds `section`'s polygons to `mesh` as triangles, with Z up again.
pub fn append(mesh: &mut Mesh, section: &Section, paint: &Paint) {
    let polygons = &section.polygons;
    let triple = |values: &[f32], at: u32| Vec3::from_slice(&values[at as usize * 3..]);
    let z_up = |v: Vec3| vec3(v.x, -v.z, v.y);
    let mut placed = FxHashMap::<u32, u32>::default();
    let (mut cutter, mut triangles) = (earcut::Earcut::new(), Vec::<u32>::new());
    let (mut points, mut corners) = (Vec::<Vec3>::new(), Vec::<u32>::new());
    let mut arities = polygons.face_arities.iter().map(|&arity| arity as usize);
    let (mut rest, mut rest_of_uvs) = (&polygons.indices[..], &section.uvs[..]);
    while let Some(face) = rest.split_off(..arities.next().unwrap_or(3)) {
        let uvs = rest_of_uvs.split_off(..face.len()).expect("each corner has an entry");
        points.clear();
        points.extend(face.iter().map(|&at| z_up(triple(&polygons.positions, at))));
        let fan = points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0]));
        let Some(facing) = fan.sum::<Vec3>().try_normalize() else { continue };

        let texture_colors = paint.texture_colors(uvs);
        corners.clear();
        for (corner, (&at, &position)) in face.iter().zip(&points).enumerate() {
            let painted = Some(triple(&polygons.vertex_color, at)).filter(|color| color.x >= 0.0);
            let color = match &texture_colors {
                // Kits with a texture often paint every vertex white as well.
                Some(colors) => painted.filter(|&own| own != Vec3::ONE).unwrap_or(colors[corner]),
                None => painted.unwrap_or(paint.color),
            };
            let color = color.clamp(Vec3::ZERO, Vec3::ONE);
            let mut push = |normal| {
                mesh.vertices.push(Vertex { position, normal, color });
                mesh.vertices.len() as u32 - 1
            };
            corners.push(match z_up(triple(&polygons.normals, at)).try_normalize() {
                // The next face may lie elsewhere on the texture.
                Some(normal) if texture_colors.is_some() => push(normal),
                Some(normal) => *placed.entry(at).or_insert_with(|| push(normal)),
                None => push(facing),
            });
        }
        // Ear cutting, since a fan is wrong for a concave polygon such as a star.
        let across = facing.any_orthonormal_vector();
        let flat = points.iter().map(|point| [point.dot(across), point.dot(facing.cross(across))]);
        cutter.earcut(flat, &[], &mut triangles);
        mesh.indices.extend(triangles.iter().map(|&corner| corners[corner as usize]));
    }
}
