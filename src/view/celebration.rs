//! Confetti for a goal, and a ring of stars for a perfect round.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::diorama::{Diorama, Placement, placed};
use super::motion::{arc, ease_out, progress};
use super::stickochet::pieces::MESHES;
use super::{Canvas, GameView, Shot};
use crate::rules::Grade;
use crate::scene::Color;

const CONFETTI: [u32; 4] = [0xFF8FA3, 0x86DDB0, 0x7FC4F5, 0xFFD45E];

pub fn draw<G: GameView>(canvas: &mut Canvas, shot: &Shot<G>, place: Placement) {
    let Some((grade, at, tile)) = shot.memory.ending else { return };
    let mut set = Diorama::new(canvas, MESHES, place);
    let mut burst = |object, count: usize, reach: f32, size: f32, seconds: f32, tints: &[u32]| {
        let t = progress(shot.age(at), 0.0, seconds);
        for index in 0..count * usize::from(t > 0.0 && t < 1.0) {
            let angle = (index as f32 + 0.3) / count as f32 * TAU;
            let out = Vec2::from_angle(angle)
                * reach
                * [1.0, 0.75][index % 2]
                * (0.25 + ease_out(t) * 0.75);
            let at = place.point(tile) + out.extend(G::DECK + 0.5 + 0.5 * arc(t));
            let scale = Vec3::splat(size * (t * 8.0).min(1.0) * (1.0 - t.powi(3)));
            set.actors().put(
                object,
                placed(at, angle + 3.0 * t, scale),
                Color::hex(tints[index % tints.len()]).rgb(),
                0.5,
            );
        }
    };
    if grade >= Grade::Cleared {
        burst("Dot", 10, 0.95, 0.14, 0.5, &CONFETTI);
    }
    if grade == Grade::Perfect && G::CELEBRATES_PERFECT {
        burst("Checkpoint", 8, 1.5, 0.45, 0.7, &[0xFFFFFF]);
    }
}
