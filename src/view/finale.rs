//! The robot's dance at the end of a pack.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::celebration;
use super::diorama::{Diorama, Placement, Preferences, placed};
use super::motion::{arc, ease_out, overshoot, progress};
use super::robot::{Mood, Pose};
use super::stickochet::pieces::{self, MESHES, STAR, star_tint};
use crate::scene::{Rect, Scene};

const JUMPS: u8 = 4;
const JUMP_SECONDS: f32 = 0.9;
pub const SECONDS: f32 = JUMPS as f32 * JUMP_SECONDS;
const STARS: u8 = 8;

pub fn draw(scene: &mut Scene, preferences: &Preferences, room: Rect, age: f32) {
    let place = Placement::new(pieces::tray_of(3, 3), room, &preferences.style);
    let diorama = &mut Diorama::new(scene, preferences, MESHES, place);
    pieces::draw_tray(diorama);

    let age = if preferences.reduced_motion { SECONDS } else { age.min(SECONDS) };
    let turn = ease_out(age / SECONDS) * TAU;
    for index in 0..STARS {
        let share = f32::from(index) / f32::from(STARS);
        let size = 0.85 * overshoot(progress(age, share * JUMP_SECONDS, 0.25));
        let at = (Vec2::from_angle(share * TAU + turn) * 1.08).extend(0.0);
        diorama.put(STAR, placed(at, 0.0, Vec3::splat(size)), star_tint(diorama));
    }

    let since_jump = if age < SECONDS { age % JUMP_SECONDS } else { JUMP_SECONDS };
    let t = progress(since_jump, 0.0, 0.6);
    let mut robot = Pose { mood: Mood::Pleased, ..Pose::standing(Vec3::Z * 0.8 * arc(t)) };
    robot.rotation = Quat::from_rotation_z(ease_out(t).fract() * TAU);
    robot.draw(diorama, 1.0);
    celebration::draw_confetti(diorama, Vec3::ZERO, since_jump);
}
