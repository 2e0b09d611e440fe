//! Every mesh, in one vertex buffer and one index buffer.

use std::ops::Range;

use glam::{BVec3, Vec2, Vec3, Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;

use super::Gpu;
use crate::assets::{Mesh, Meshes, Vertex};
use crate::scene::{MeshName, Model, Rect};

const MOST_EXTREMES: usize = 1000;

pub struct StoredMesh {
    pub indices: Range<u32>,
    /// Its vertices, or the corners of a box around a mesh that has very many.
    extremes: Vec<Vec3>,
}

impl StoredMesh {
    fn new(mesh: &Mesh, indices: Range<u32>) -> StoredMesh {
        let (min, max) = mesh.bounds();
        let corner =
            |bits: u8| Vec3::select(BVec3::from([1, 2, 4].map(|bit| bits & bit != 0)), max, min);
        let extremes = match mesh.vertices.len() {
            ..=MOST_EXTREMES => mesh.vertices.iter().map(|vertex| vertex.position).collect(),
            _ => (0..8).map(corner).collect(),
        };
        StoredMesh { indices, extremes }
    }

    /// The pixels that `model` covers. A box around a tilted piece would cover twice as many.
    pub fn bounds(&self, model: &Model) -> Rect {
        // The second half of each vector is negated, so that one minimum finds all four sides.
        let both = |pixel: Vec2| Vec4::new(pixel.x, pixel.y, -pixel.x, -pixel.y);
        let [x, y, z] = Vec3::AXES
            .map(|axis| both(model.camera.offset(model.transform.transform_vector3(axis))));
        let least = self
            .extremes
            .iter()
            .fold(Vec4::MAX, |least, at| least.min(x * at.x + y * at.y + z * at.z));
        let origin = model.camera.project(model.transform.translation.into());
        Rect { min: origin + least.xy(), max: origin - least.zw() }
    }
}

pub struct MeshStore {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    by_name: FxHashMap<&'static str, FxHashMap<String, StoredMesh>>,
}

impl MeshStore {
    pub fn new(gpu: &Gpu, meshes: &Meshes) -> MeshStore {
        // Tall meshes go first, and are drawn first, so that the depth test spares what they hide.
        let mut sorted: Vec<_> = meshes.iter().map(|named| (named, named.2.bounds())).collect();
        sorted.sort_by(|(_, (_, a)), (_, (_, b))| b.z.total_cmp(&a.z));

        let (mut vertices, mut indices) = (Vec::<Vertex>::new(), Vec::<u32>::new());
        let mut by_name = FxHashMap::<_, FxHashMap<_, _>>::default();
        for ((file, object, mesh), _) in sorted {
            // Older GL cannot add a base vertex when it draws, so it is added here.
            let (base, first) = (vertices.len() as u32, indices.len() as u32);
            vertices.extend(&mesh.vertices);
            indices.extend(mesh.indices.iter().map(|index| base + index));
            let stored = StoredMesh::new(mesh, first..indices.len() as u32);
            by_name.entry(file).or_default().insert(object.to_owned(), stored);
        }
        MeshStore {
            vertices: gpu
                .filled_buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX),
            indices: gpu.filled_buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX),
            by_name,
        }
    }

    pub fn get(&self, name: MeshName) -> Option<&StoredMesh> {
        self.by_name.get(name.file)?.get(name.object)
    }
}
