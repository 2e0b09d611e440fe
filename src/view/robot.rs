//! The robot: body, antenna and face.

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, vec2, vec3};

use super::diorama::{Diorama, heading};
use super::motion::{progress, smooth};
use crate::rules::Dir;

/// Measures of the mesh at its size in Stickochet.
const ANTENNA_ROOT: f32 = 0.63;
const VISOR_UP: Vec3 = vec3(0.0, 0.454, 0.891);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Calm,
    Pleased,
    Dizzy,
    Worried,
}

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub at: Vec3,
    /// The height of what it stands on.
    pub floor: f32,
    pub scale: Vec3,
    pub rotation: Quat,
    /// Where it looks, from -1 to 1 each way.
    pub gaze: Vec2,
    /// How far the antenna's tip is bent, each way.
    pub sway: Vec2,
    pub mood: Mood,
    pub brightness: f32,
}

impl Pose {
    pub fn standing(at: Vec3) -> Pose {
        Pose {
            at,
            floor: at.z,
            scale: Vec3::ONE,
            rotation: Quat::IDENTITY,
            gaze: Vec2::ZERO,
            sway: Vec2::ZERO,
            mood: Mood::Calm,
            brightness: 1.0,
        }
    }

    /// Looks towards `dir` at once, and back at the player a moment later.
    pub fn glance(&mut self, dir: Dir, age: f32) {
        self.gaze = heading(dir).truncate() * (1.0 - smooth(progress(age, 0.45, 0.2)));
    }

    /// Longer along `dir` by `amount`, and thinner across it.
    pub fn stretch(&mut self, dir: Dir, amount: f32) {
        let along = heading(dir).abs();
        self.scale *= 1.0 + amount * (along - 0.5 * (1.0 - along));
    }

    /// Tips the top towards `way`, by its length in radians.
    pub fn lean(&mut self, way: Vec3) {
        self.rotation = Quat::from_scaled_axis(Vec3::Z.cross(way)) * self.rotation;
    }

    /// `build` is the size of this game's robot against Stickochet's.
    pub fn draw(&self, set: &mut Diorama, build: f32) {
        let set = &mut set.actors();
        let body = Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.at);
        let tint = Vec3::splat(self.brightness);
        let paint = if set.high_contrast { tint * vec3(0.45, 0.7, 1.0) } else { tint };
        set.put("Player", body, paint, 0.4 * self.brightness);

        let root = Affine3A::from_translation(Vec3::Z * ANTENNA_ROOT * build);
        let bend = Affine3A::from_mat3(Mat3::from_cols(Vec3::X, Vec3::Y, self.sway.extend(1.0)));
        set.put("Player-Antenna", body * root * bend * root.inverse(), tint, 0.8 * self.brightness);

        let eyes =
            ["Player-Eyes", "Player-Pleased", "Player-Dizzy", "Player-Worried"][self.mood as usize];
        let look = (Vec3::X * self.gaze.x * 0.05 + VISOR_UP * self.gaze.y * 0.04) * build;
        set.put(eyes, body * Affine3A::from_translation(look), tint * 1.3, 0.0);

        let half_size = vec2(0.35, 0.29) * self.scale.truncate() * build;
        let (base, height) = (self.at - Vec3::Y * 0.03, 0.42 * build * self.scale.z);
        set.shade(
            base,
            half_size,
            half_size.min_element() * 0.6,
            height,
            self.floor,
            0.9 * self.brightness,
        );
    }
}
