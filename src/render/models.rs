//! A scene's models as instances, each with the pixels that it and its shadow cover.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;
use wgpu::VertexStepMode;

use super::Area;
use super::area::Region;
use super::damage::{self, Footprint};
use super::fields::{Stream, fields};
use super::mesh_store::{MeshStore, StoredMesh};
use super::recorder::Drawing;
use crate::assets::{Constants, Shaders, Vertex};
use crate::scene::{Kind, Model, Rect, Scene};

pub const STREAMS: &[Stream] = &[
    Stream::of::<Vertex>(VertexStepMode::Vertex, fields!(Vertex: position, normal, color)),
    Stream::of::<Instance>(
        VertexStepMode::Instance,
        fields!(Instance: x_axis, y_axis, z_axis, translation, camera, tint, tint_slope, fade, gloss, kind, top),
    ),
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    x_axis: Vec3,
    y_axis: Vec3,
    z_axis: Vec3,
    translation: Vec3,
    camera: [f32; 4],
    tint: Vec3,
    tint_slope: Vec3,
    fade: Vec3,
    gloss: f32,
    kind: u32,
    top: Vec2,
}

impl Instance {
    fn new(model: &Model, constants: &Constants) -> Instance {
        let [x_axis, y_axis, z_axis, translation] =
            model.transform.to_cols_array_2d().map(Vec3::from);
        Instance {
            x_axis,
            y_axis,
            z_axis,
            translation,
            camera: model
                .camera
                .origin
                .extend(model.camera.scale)
                .extend(model.camera.ground)
                .into(),
            tint: model.paint.tint,
            tint_slope: model.paint.tint_slope,
            fade: model.paint.fade,
            gloss: model.paint.gloss,
            kind: constants.kind(model.kind),
            top: Vec2::ZERO,
        }
    }
}

/// Where a model is, if its shaders stay in bounds.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub seen: Area,
    /// The board z of its highest point, before `shape`.
    top: f32,
    pub is_tray: bool,
    pub may_cast: bool,
    /// On the ground, before it is blurred.
    pub shadow: Option<Rect>,
    /// From its highest point to that point's shadow, in pixels.
    pub longest_fall: Vec2,
}

impl Bounds {
    fn new(model: &Model, mesh: &StoredMesh, scene: &Scene, shaders: &Shaders) -> Bounds {
        let (camera, constants) = (model.camera, &shaders.constants);
        let fall = |height: f32| constants.shadow_step * height * camera.scale;
        // The second half of each vector is negated, so that one minimum finds all four sides.
        let both = |pixel: Vec2| Vec4::new(pixel.x, pixel.y, -pixel.x, -pixel.y);
        let sides = |least: Vec4| Rect { min: least.xy(), max: -least.zw() };
        let (mut seen, mut shadow, mut top) = (Vec4::MAX, Vec4::MAX, f32::MIN);
        for &point in &mesh.extremes {
            let point = model.transform.transform_point3(point);
            let (pixel, height) = (camera.project(point), point.z - camera.ground);
            seen = seen.min(both(pixel));
            shadow = shadow.min(both(pixel + fall(height)));
            top = top.max(point.z);
        }
        // `shape` may add this much along each axis. What it lifts casts its shadow further, too.
        let reach = shaders.reaches.shape.unwrap_or_default();
        let margin: Vec2 = Vec3::AXES.iter().map(|&axis| camera.offset(axis * reach).abs()).sum();
        let highest = (top + reach - camera.ground).max(0.0);
        Bounds {
            top,
            seen: Area::covering(sides(seen).inset(-margin), scene.size),
            is_tray: matches!(model.kind, Kind::Rim | Kind::Floor),
            may_cast: model.kind.casts_shadows(),
            shadow: (model.kind.casts_shadows() && highest > constants.lowest_caster)
                .then(|| sides(shadow).inset(-margin - fall(reach).abs())),
            longest_fall: fall(highest),
        }
    }
}

pub struct Placed {
    hash: u64,
    indices: Range<u32>,
    pub bounds: Bounds,
    /// For a tile of a floor that paves: what the whole floor covers.
    pub paved: Option<Area>,
}

/// Sorted by mesh.
#[derive(Default)]
pub struct Models {
    pub instances: Vec<Instance>,
    pub placed: Vec<Placed>,
}

impl Models {
    /// Those that were in `before` need not be measured again.
    pub fn new(
        scene: &Scene,
        meshes: &MeshStore,
        shaders: &Shaders,
        can_pave: bool,
        before: &Models,
    ) -> Models {
        let known: FxHashMap<u64, Bounds> =
            before.placed.iter().map(|placed| (placed.hash, placed.bounds)).collect();
        let mut all = Vec::new();
        for model in &scene.models {
            let Some(mesh) = meshes.get(model.mesh) else { continue };
            let instance = Instance::new(model, &shaders.constants);
            let hash = damage::hash((bytes_of(&instance), mesh.indices.start));
            let measure = || Bounds::new(model, mesh, scene, shaders);
            let bounds = known.get(&hash).copied().unwrap_or_else(measure);
            let instance = Instance { top: Vec2::new(bounds.top, mesh.top), ..instance };
            let floor = mesh.paving.filter(|_| can_pave).zip(model.half_floor);
            let paved =
                floor.and_then(|(paving, half)| paving.covered(model.camera, half, scene.size));
            all.push((instance, Placed { hash, indices: mesh.indices.clone(), bounds, paved }));
        }
        all.sort_by_key(|(_, placed)| placed.indices.start);
        let (instances, placed) = all.into_iter().unzip();
        Models { instances, placed }
    }

    pub fn bounds(&self) -> impl Iterator<Item = &Bounds> {
        self.placed.iter().map(|placed| &placed.bounds)
    }

    /// A footprint for each model to which `area` gives one.
    pub fn footprints(&self, area: impl Fn(&Bounds) -> Option<Area>) -> Vec<Footprint> {
        let footprint =
            |placed: &Placed| Some(Footprint { hash: placed.hash, area: area(&placed.bounds)? });
        self.placed.iter().filter_map(footprint).collect()
    }

    /// What floors that pave are sure to cover.
    pub fn paved(&self) -> Region {
        Region::covering(self.placed.iter().filter_map(|placed| placed.paved), 0)
    }

    /// Draws the models that are `wanted`, with one call for each run of the same mesh.
    pub fn draw(&self, pass: &mut Drawing, wanted: impl Fn(&Placed) -> bool) {
        let is_one_run = |a: &Placed, b: &Placed| a.indices == b.indices && wanted(a) == wanted(b);
        let mut first = 0;
        for run in self.placed.chunk_by(is_one_run) {
            let instances = first..first + run.len() as u32;
            first = instances.end;
            if wanted(&run[0]) {
                pass.draw_meshes(run[0].indices.clone(), instances);
            }
        }
    }
}

/// What [`Models::draw`] needs bound.
pub struct ModelBuffers<'a> {
    pub meshes: &'a MeshStore,
    pub instances: wgpu::BufferSlice<'a>,
}

impl ModelBuffers<'_> {
    pub fn bind(&self, pass: &mut Drawing) {
        pass.raw.set_index_buffer(self.meshes.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.raw.set_vertex_buffer(0, self.meshes.vertices.slice(..));
        pass.raw.set_vertex_buffer(1, self.instances);
    }
}
