//! Every mesh, in one vertex buffer and one index buffer.

use std::ops::Range;

use glam::{BVec3, Vec3};
use rustc_hash::FxHashMap;

use super::Gpu;
use super::paving::Paving;
use crate::assets::{Mesh, Meshes, Vertex};
use crate::scene::MeshName;

const MOST_EXTREMES: usize = 1000;

pub struct StoredMesh {
    pub indices: Range<u32>,
    /// Its vertices, or the corners of a box around a mesh that has very many. A box around a
    /// tilted piece covers twice its pixels.
    pub extremes: Vec<Vec3>,
    pub top: f32,
    pub paving: Option<Paving>,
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
        StoredMesh { indices, extremes, top: max.z, paving: Paving::of(mesh) }
    }
}

pub struct MeshStore {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    by_name: FxHashMap<&'static str, FxHashMap<String, StoredMesh>>,
}

impl MeshStore {
    pub fn new(gpu: &Gpu, meshes: &Meshes) -> MeshStore {
        // Meshes are drawn in this order. With the tall ones first, the depth test spares what they hide.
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
        let (vertices, indices) = (bytemuck::cast_slice(&vertices), bytemuck::cast_slice(&indices));
        MeshStore {
            vertices: gpu.filled_buffer("mesh vertices", vertices, wgpu::BufferUsages::VERTEX),
            indices: gpu.filled_buffer("mesh indices", indices, wgpu::BufferUsages::INDEX),
            by_name,
        }
    }

    pub fn get(&self, name: MeshName) -> Option<&StoredMesh> {
        self.by_name.get(name.file)?.get(name.object)
    }
}
