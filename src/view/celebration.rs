//! Confetti for a goal, and a ring of stars for a perfect round.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::diorama::{Diorama, Part, Placement, placed};
use super::motion::{arc, ease_out, progress};
use super::stickochet::pieces::{MESHES, STAR, star_tint};
use super::{GameMoment, GameView};
use crate::rules::Grade;
use crate::scene::{Color, Kind, Scene};

const DOT: Part = Part::new("Dot", Kind::Mark, 0.5);
const CONFETTI: [u32; 4] = [0xFF8FA3, 0x86DDB0, 0x7FC4F5, 0xFFD45E];
/// A burst starts this far from the middle of its tile, clear of the robot.
const FIRST_RADIUS: f32 = 0.62;

struct Burst<'a> {
    part: Part,
    count: usize,
    last_radius: f32,
    size: f32,
    seconds: f32,
    tints: &'a [Vec3],
}

pub fn draw<G: GameView>(scene: &mut Scene, moment: &GameMoment<G>, place: Placement) {
    let Some((grade, at, tile)) = moment.times.ending else { return };
    let mut diorama = Diorama::new(scene, &moment.preferences, MESHES, place);
    let (center, age) = (place.point(tile) + Vec3::Z * G::DECK, moment.age(at));
    if grade >= Grade::Cleared {
        draw_confetti(&mut diorama, center, age);
    }
    if grade == Grade::Perfect && G::CELEBRATES_PERFECT {
        let tints = &[star_tint(&diorama)];
        let stars =
            Burst { part: STAR, count: 8, last_radius: 1.5, size: 0.45, seconds: 0.7, tints };
        stars.draw(&mut diorama, center + Vec3::Z * 0.55, age);
    }
}

pub fn draw_confetti(diorama: &mut Diorama, center: Vec3, age: f32) {
    let tints = &CONFETTI.map(|rgb| Color::hex(rgb).rgb());
    let dots = Burst { part: DOT, count: 10, last_radius: 1.05, size: 0.14, seconds: 0.5, tints };
    dots.draw(diorama, center + Vec3::Z * 0.45, age);
}

impl Burst<'_> {
    fn draw(&self, diorama: &mut Diorama, center: Vec3, age: f32) {
        let t = progress(age, 0.0, self.seconds);
        let scale = Vec3::splat(self.size * (t * 6.0).min(1.0) * (1.0 - t.powi(3)));
        for index in 0..self.count {
            let angle = (index as f32 + 0.3) / self.count as f32 * TAU;
            let gone = (self.last_radius - FIRST_RADIUS) * [1.0, 0.6][index % 2] * ease_out(t);
            let out = Vec2::from_angle(angle) * (FIRST_RADIUS + gone);
            let transform = placed(center + out.extend(0.5 * arc(t)), angle + 3.0 * t, scale);
            diorama.put(self.part, transform, self.tints[index % self.tints.len()]);
        }
    }
}
