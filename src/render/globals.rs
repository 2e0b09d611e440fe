//! What every shader can read.

use bytemuck::{Pod, Zeroable, bytes_of};
use glam::{Vec2, Vec3};

use super::fields::{Field, fields};
use crate::assets::Constants;
use crate::scene::Scene;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    backdrop: Vec3,
    time: f32,
    shear: Vec3,
    pub tile: f32,
    pub size: Vec2,
    pointer: Vec2,
    robot: Vec2,
    shadow_step: Vec2,
    streak: f32,
    game: u32,
}

/// Some of the fields of [`Globals`], a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct FieldSet(u32);

impl Globals {
    pub const FIELDS: &[Field] = fields!(Globals: backdrop, time, shear, tile, size, pointer, robot, shadow_step, streak, game);

    pub fn new(scene: &Scene, constants: &Constants) -> Globals {
        Globals {
            backdrop: scene.backdrop.rgb(),
            time: scene.time,
            shear: constants.style.shear,
            tile: scene.tile.max(1.0),
            size: scene.size.as_vec2(),
            pointer: scene.pointer,
            robot: scene.robot,
            shadow_step: constants.shadow_step,
            streak: scene.streak as f32,
            game: constants.game(scene.game),
        }
    }

    pub fn changes_since(&self, before: &Globals) -> FieldSet {
        FieldSet::of(|field| {
            let bytes = field.offset..field.offset + field.format.size() as usize;
            bytes_of(self)[bytes.clone()] != bytes_of(before)[bytes]
        })
    }
}

impl FieldSet {
    pub fn named(names: &[&str]) -> FieldSet {
        FieldSet::of(|field| names.contains(&field.name))
    }

    fn of(is_member: impl Fn(&Field) -> bool) -> FieldSet {
        let members = Globals::FIELDS.iter().enumerate().filter(|(_, field)| is_member(field));
        FieldSet(members.map(|(index, _)| 1 << index).sum())
    }

    pub fn union(self, other: FieldSet) -> FieldSet {
        FieldSet(self.0 | other.0)
    }

    pub fn meets(self, other: FieldSet) -> bool {
        self.0 & other.0 != 0
    }
}
