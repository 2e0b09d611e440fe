//! The score's stars, to the left of the board.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::diorama::{Diorama, GROUND, Placement, placed};
use super::event_times::Flight;
use super::motion::{arc, progress, smooth};
use super::stickochet::pieces::{MESHES, STAR, STAR_OFFSET, star_tint};
use super::{GameMoment, GameView, Preferences};
use crate::scene::{Rect, Scene};

/// Full sets of this many stars become one large star with a number, so any score stays legible.
const BUNDLE: u64 = 20;
const MOST_COLUMNS: u64 = 5;
/// In a narrower shelf, the bundle's number goes under its star.
const LEAST_COLUMNS_BESIDE: u64 = 4;
const FLIGHT_SECONDS: f32 = 0.5;
/// A flight's arch, which clears a robot that jumps for joy.
const FLIGHT_HEIGHT: f32 = 1.3;

/// The rows of stars.
pub struct Shelf {
    room: Rect,
    pitch: f32,
    columns: u64,
}

/// The stars of `score` that are bundled. At least one is always loose.
fn bundled(score: u64) -> u64 {
    score.saturating_sub(1) / BUNDLE * BUNDLE
}

/// The score without the stars that are still in the air.
fn landed<G: GameView>(moment: &GameMoment<G>) -> u64 {
    let flying =
        moment.times.flights.iter().filter(|flight| moment.age(flight.at) < FLIGHT_SECONDS);
    flying.map(|flight| flight.score.saturating_sub(1)).fold(moment.session.score(), u64::min)
}

/// In rows.
fn bundle_height(columns: u64) -> f32 {
    if columns < LEAST_COLUMNS_BESIDE { 2.3 } else { 1.3 }
}

impl Shelf {
    /// With as many columns as lets the stars be largest.
    pub fn new(room: Rect, largest_pitch: f32) -> Shelf {
        let pitch_for = |columns: u64| {
            let rows = BUNDLE.div_ceil(columns) as f32 + bundle_height(columns) + 0.1;
            (room.size() / vec2(columns as f32, rows)).min_element().min(largest_pitch)
        };
        let columns = (2..=MOST_COLUMNS).max_by(|&a, &b| pitch_for(a).total_cmp(&pitch_for(b)));
        let columns = columns.unwrap_or(MOST_COLUMNS);
        Shelf { room, pitch: pitch_for(columns), columns }
    }

    /// How many stars the large one stands for, and where to say so.
    pub fn bundle_label<G: GameView>(&self, moment: &GameMoment<G>) -> Option<(u64, Rect)> {
        let mut rest = self.room;
        let mut line = rest.cut_top(self.pitch * 1.3);
        if self.columns < LEAST_COLUMNS_BESIDE {
            line = rest.cut_top(self.pitch);
        } else {
            line.cut_left(self.pitch * 1.35);
            line = line.inset(vec2(0.0, self.pitch * 0.15));
        }
        let count = bundled(landed(moment));
        (count > 0).then_some((count, line))
    }

    pub fn draw<G: GameView>(&self, scene: &mut Scene, moment: &GameMoment<G>, board: Placement) {
        for flight in &moment.times.flights {
            self.draw_flight(scene, moment, flight, board);
        }
        let (landed, preferences) = (landed(moment), &moment.preferences);
        if bundled(landed) > 0 {
            draw_star(scene, preferences, self.slot(0, 0) + self.pitch * 0.15, self.pitch * 1.7);
        }
        for number in bundled(landed) + 1..=landed {
            draw_star(scene, preferences, self.place(number), self.star_scale());
        }
    }

    fn draw_flight<G: GameView>(
        &self,
        scene: &mut Scene,
        moment: &GameMoment<G>,
        flight: &Flight,
        board: Placement,
    ) {
        let age = moment.age(flight.at);
        if !(0.0..FLIGHT_SECONDS).contains(&age) {
            return;
        }
        let t = progress(age, 0.0, FLIGHT_SECONDS);
        let from = board.camera.project(board.point(flight.tile) + STAR_OFFSET);
        let to = origin_on_shelf(&moment.preferences, self.place(flight.score), self.star_scale());
        let scale = board.camera.scale + (self.star_scale() - board.camera.scale) * smooth(t);
        let height = (G::DECK + G::CLEARANCE) * (1.0 - t) + GROUND * t + FLIGHT_HEIGHT * arc(t);
        let mut diorama =
            Diorama::loose(scene, &moment.preferences, MESHES, from.lerp(to, smooth(t)), scale);
        diorama.place.camera.ground = board.camera.ground * (1.0 - t) + GROUND * t;
        let transform = placed(Vec3::Z * height, smooth(t) * TAU * 0.6, Vec3::ONE);
        diorama.put(STAR, transform, star_tint(&diorama));
    }

    fn star_scale(&self) -> f32 {
        self.pitch * 1.25
    }

    fn slot(&self, column: u64, row: u64) -> Vec2 {
        self.room.min + vec2(column as f32 + 0.45, row as f32 + 0.55) * self.pitch
    }

    /// Where the star that makes `score` lies.
    fn place(&self, score: u64) -> Vec2 {
        let index = score.saturating_sub(1) - bundled(score);
        let rows_above = if bundled(score) > 0 { bundle_height(self.columns) } else { 0.0 };
        self.slot(index % self.columns, index / self.columns) + Vec2::Y * self.pitch * rows_above
    }
}

/// The camera's origin for a star that lies on the backdrop at the pixel `at`.
fn origin_on_shelf(preferences: &Preferences, at: Vec2, scale: f32) -> Vec2 {
    at + Vec2::Y * preferences.style.shear.z * GROUND * scale
}

fn draw_star(scene: &mut Scene, preferences: &Preferences, at: Vec2, scale: f32) {
    let mut diorama =
        Diorama::loose(scene, preferences, MESHES, origin_on_shelf(preferences, at, scale), scale);
    diorama.put(STAR, placed(Vec3::Z * GROUND, 0.0, Vec3::ONE), star_tint(&diorama));
}
