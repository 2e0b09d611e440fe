//! A scene's items as instances, each with a mark that says what it looks like and where.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use bytemuck::bytes_of;
use glam::vec2;
use rustc_hash::FxBuildHasher;

use super::damage::{Area, Mark};
use super::instances::{MeshInstance, Quad, ShadowInstance};
use super::mesh_store::MeshStore;
use crate::scene::{Flat, Label, Layer, Measure, Rect, Scene};

pub struct Items {
    pub board: LayerItems,
    pub actors: LayerItems,
    /// One for each item of the scene's overlay.
    pub overlay: Vec<Mark>,
}

pub struct LayerItems {
    /// Sorted by mesh, which is given by its indices.
    pub models: Vec<(Mark, MeshInstance, Range<u32>)>,
    pub shadows: Vec<(Mark, ShadowInstance)>,
}

impl Items {
    pub fn new(scene: &Scene, meshes: &MeshStore, font: &impl Measure) -> Items {
        let flat_mark = |flat: &Flat| match flat {
            Flat::Panel(panel) => mark(bytes_of(&Quad::panel(panel)), Area::covering(panel.rect)),
            Flat::Label(Label { text, origin, size, color }) => {
                // Accents and tails reach beyond a line's own box.
                let em = f32::from(*size);
                let (min, max) = (vec2(-0.25, -1.15), vec2(font.width(text) + 0.25, 0.35));
                let rect = Rect { min: origin + min * em, max: origin + max * em };
                mark((text, bytes_of(origin), size, color), Area::covering(rect))
            }
        };
        Items {
            board: LayerItems::new(&scene.board, false, meshes),
            actors: LayerItems::new(&scene.actors, true, meshes),
            overlay: scene.overlay.iter().map(flat_mark).collect(),
        }
    }

    /// Of everything in front of the board.
    pub fn front_marks(&self) -> impl Iterator<Item = Mark> {
        self.actors.marks().chain(self.overlay.iter().copied())
    }
}

impl LayerItems {
    fn new(layer: &Layer, is_actors: bool, meshes: &MeshStore) -> LayerItems {
        let models = layer.models.iter().filter_map(|model| {
            let (mesh, instance) = (meshes.get(model.mesh)?, MeshInstance::new(model, is_actors));
            let look = (bytes_of(&instance), mesh.indices.start);
            Some((mark(look, Area::covering(mesh.bounds(model))), instance, mesh.indices.clone()))
        });
        let mut models: Vec<_> = models.collect();
        models.sort_by_key(|(_, _, indices)| indices.start);
        let shadows = layer.shadows.iter().map(ShadowInstance::new);
        let shadows = shadows.map(|(instance, area)| (mark(bytes_of(&instance), area), instance));
        LayerItems { models, shadows: shadows.collect() }
    }

    pub fn model_marks(&self) -> impl Iterator<Item = Mark> {
        self.models.iter().map(|model| model.0)
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.model_marks().chain(self.shadows.iter().map(|shadow| shadow.0))
    }
}

fn mark(look: impl Hash, area: Area) -> Mark {
    Mark { hash: FxBuildHasher.hash_one(look), area }
}
