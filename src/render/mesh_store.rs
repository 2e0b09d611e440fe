//! Every mesh, in one vertex buffer and one index buffer.

use std::ops::Range;

use glam::Vec3;
use rustc_hash::FxHashMap;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::Gpu;
use crate::assets::{Meshes, Vertex};
use crate::scene::MeshName;

#[derive(Clone)]
pub struct StoredMesh {
    pub indices: Range<u32>,
    pub center: Vec3,
    pub half_size: Vec3,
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
        for ((file, object, mesh), (min, max)) in sorted {
            // Older GL cannot add a base vertex when it draws, so it is added here.
            let (base, first) = (vertices.len() as u32, indices.len() as u32);
            vertices.extend(&mesh.vertices);
            indices.extend(mesh.indices.iter().map(|index| base + index));
            let (center, half_size) = ((min + max) / 2.0, (max - min) / 2.0);
            let stored = StoredMesh { indices: first..indices.len() as u32, center, half_size };
            by_name.entry(file).or_default().insert(object.to_owned(), stored);
        }
        let buffer = |contents, usage| {
            gpu.device.create_buffer_init(&BufferInitDescriptor {
                label: Some("meshes"),
                contents,
                usage,
            })
        };
        MeshStore {
            vertices: buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX),
            by_name,
        }
    }

    pub fn get(&self, name: MeshName) -> Option<&StoredMesh> {
        self.by_name.get(name.file)?.get(name.object)
    }
}
