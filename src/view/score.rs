//! The score: a number, and stars to the left of the board.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::canvas::{Align, BODY};
use super::diorama::{Diorama, GROUND, Placement, placed};
use super::motion::{arc, progress, smooth};
use super::stickochet::pieces::{MESHES, STAR, STAR_OFFSET, star_tint};
use super::widgets::Stat;
use super::{Canvas, GameView, Shot};
use crate::scene::Rect;

/// Full sets of this many stars become one large star with a number, so any score stays legible.
const BUNDLE: u64 = 20;
const FLIGHT_SECONDS: f32 = 0.5;
/// A flight's arch, which clears a robot that jumps for joy.
const FLIGHT_HEIGHT: f32 = 1.3;

/// The rows of stars.
struct Shelf {
    corner: Vec2,
    pitch: f32,
    columns: u64,
}

impl Shelf {
    /// The stars of `score` that are bundled. At least one is always loose.
    fn bundled(score: u64) -> u64 {
        score.saturating_sub(1) / BUNDLE * BUNDLE
    }

    fn slot(&self, column: u64, row: u64) -> Vec2 {
        self.corner + vec2(column as f32 + 0.45, row as f32 + 0.55) * self.pitch
    }

    /// Where the star that makes `score` lies.
    fn place(&self, score: u64) -> Vec2 {
        let bundled = Shelf::bundled(score);
        let index = score.saturating_sub(1) - bundled;
        let below_bundle = if bundled > 0 { vec2(0.0, self.pitch * 1.3) } else { Vec2::ZERO };
        self.slot(index % self.columns, index / self.columns) + below_bundle
    }
}

pub fn draw<G: GameView>(
    canvas: &mut Canvas,
    shot: &Shot<G>,
    best: Option<u64>,
    mut room: Rect,
    board: Placement,
) {
    let score = shot.session.score();
    canvas.stat(
        &Stat::new("SCORE", score, ""),
        room.cut_top((100.0 * canvas.unit).min(room.height() * 0.26)),
    );

    let best_height = (BODY * 1.9 * canvas.unit).min(room.height() * 0.14);
    let pitch_for = |columns: u64| {
        let rows = BUNDLE.div_ceil(columns) as f32 + 1.4;
        (room.width() / columns as f32)
            .min((room.height() - best_height) / rows)
            .min(48.0 * canvas.unit)
    };
    let columns = if pitch_for(4) > pitch_for(5) * 1.1 { 4 } else { 5 };
    let shelf = Shelf { corner: room.min, pitch: pitch_for(columns), columns };

    let mut landed = score;
    for flight in &shot.memory.flights {
        let age = shot.age(flight.at);
        if age < FLIGHT_SECONDS {
            landed = landed.min(flight.score.saturating_sub(1));
        }
        if (0.0..FLIGHT_SECONDS).contains(&age) {
            let t = progress(age, 0.0, FLIGHT_SECONDS);
            let from = board.camera.project(board.point(flight.tile) + STAR_OFFSET);
            let to = origin_on_shelf(canvas, shelf.place(flight.score), shelf.pitch * 1.25);
            let scale = board.camera.scale + (shelf.pitch * 1.25 - board.camera.scale) * smooth(t);
            let height = (G::DECK + G::CLEARANCE) * (1.0 - t) + GROUND * t;
            let height = height + FLIGHT_HEIGHT * arc(t);
            let mut set = Diorama::loose(canvas, MESHES, from.lerp(to, smooth(t)), scale);
            set.place.camera.ground = board.camera.ground * (1.0 - t) + GROUND * t;
            let transform = placed(Vec3::Z * height, smooth(t) * TAU * 0.6, Vec3::ONE);
            set.put(STAR, transform, star_tint(&set));
        }
    }

    let bundled = Shelf::bundled(landed);
    if bundled > 0 {
        shelved_star(canvas, shelf.slot(0, 0) + shelf.pitch * 0.15, shelf.pitch * 1.7);
        let mut line = Rect::new(room.min.x, room.min.y, room.width(), shelf.pitch * 1.3);
        line.cut_left(shelf.pitch * 1.35);
        canvas.text(
            &format!("× {bundled}"),
            line,
            shelf.pitch * 0.66,
            canvas.theme.text,
            Align::Left,
        );
    }
    for number in bundled + 1..=landed {
        shelved_star(canvas, shelf.place(number), shelf.pitch * 1.25);
    }
    if let Some(best) = best.filter(|&best| best > 0) {
        room.min.y = if score > 0 { shelf.place(score).y + shelf.pitch * 0.55 } else { room.min.y };
        let line = room.cut_top(best_height);
        canvas.text(
            &format!("Best {best}"),
            line,
            BODY * canvas.unit,
            canvas.theme.label,
            Align::Left,
        );
    }
}

/// The camera's origin for a star that lies on the backdrop at the pixel `at`.
fn origin_on_shelf(canvas: &Canvas, at: Vec2, scale: f32) -> Vec2 {
    at + Vec2::Y * canvas.prefs.style.shear.z * GROUND * scale
}

fn shelved_star(canvas: &mut Canvas, at: Vec2, scale: f32) {
    let mut set = Diorama::loose(canvas, MESHES, origin_on_shelf(canvas, at, scale), scale);
    set.put(STAR, placed(Vec3::Z * GROUND, 0.0, Vec3::ONE), star_tint(&set));
}
