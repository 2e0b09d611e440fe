//! The robot: body, antenna and face.

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, vec2, vec3};

use super::diorama::{Diorama, Part, heading};
use super::motion::{progress, smooth};
use crate::rules::Dir;
use crate::scene::{Kind, Paint};

const BODY: Part = Part::new("Player", Kind::Robot, 0.4);
const ANTENNA: Part = Part::new("Player-Antenna", Kind::Robot, 0.8);

/// Measures of the mesh at its size in Stickochet.
const ANTENNA_ROOT: f32 = 0.63;
const HALF_TREADS: Vec2 = vec2(0.39, 0.29);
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
    pub fn draw(&self, diorama: &mut Diorama, build: f32) {
        // A robot that leans stands on the edge of a tread.
        let up = self.rotation.inverse() * Vec3::Z;
        let lift = (up * self.scale).truncate().abs().dot(HALF_TREADS) * build;
        let at = self.at + Vec3::Z * lift;
        let body = Affine3A::from_scale_rotation_translation(self.scale, self.rotation, at);
        diorama.note_robot(at + Vec3::Z * ANTENNA_ROOT * build / 2.0);
        let tint = diorama.tints.robot
            * if diorama.high_contrast { vec3(0.45, 0.7, 1.0) } else { Vec3::ONE };
        let mut put = |part: Part, transform, tint| {
            let paint = Paint { fade: Vec3::Z * self.brightness, ..part.tinted(tint) };
            diorama.put_painted(part, transform, paint);
        };
        put(BODY, body, tint);

        let root = Affine3A::from_translation(Vec3::Z * ANTENNA_ROOT * build);
        let bend = Affine3A::from_mat3(Mat3::from_cols(Vec3::X, Vec3::Y, self.sway.extend(1.0)));
        put(ANTENNA, body * root * bend * root.inverse(), Vec3::ONE);

        let face = match self.mood {
            Mood::Calm => "Player-Eyes",
            Mood::Pleased => "Player-Pleased",
            Mood::Dizzy => "Player-Dizzy",
            Mood::Worried => "Player-Worried",
        };
        let look = (Vec3::X * self.gaze.x * 0.05 + VISOR_UP * self.gaze.y * 0.04) * build;
        let eyes = body * Affine3A::from_translation(look);
        put(Part::new(face, Kind::Robot, 0.0), eyes, Vec3::splat(1.3));
    }
}
