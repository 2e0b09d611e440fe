//! The score's stars, to the left of the board.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::diorama::{Diorama, GROUND, Placement, placed};
use super::event_times::Flight;
use super::motion::{arc, progress, smooth};
use super::stickochet::pieces::{MESHES, STAR, STAR_OFFSET, star_tint};
use super::{GameMoment, GameView, Preferences};
use crate::scene::{Rect, Scene};

/// Stars beyond this many are only counted, so that any score stays legible.
const MOST_STARS: u64 = 20;
const MOST_COLUMNS: u64 = 5;
const FLIGHT_SECONDS: f32 = 0.5;
/// A flight's arch, which clears a robot that jumps for joy.
const FLIGHT_HEIGHT: f32 = 1.3;

/// The rows of stars.
pub struct Shelf {
    room: Rect,
    pitch: f32,
    columns: u64,
}

/// The score without the stars that are still in the air.
fn landed<G: GameView>(moment: &GameMoment<G>) -> u64 {
    let flying =
        moment.times.flights.iter().filter(|flight| moment.age(flight.at) < FLIGHT_SECONDS);
    flying.map(|flight| flight.score.saturating_sub(1)).fold(moment.session.score(), u64::min)
}

impl Shelf {
    /// With as many columns as lets the stars be largest.
    pub fn new(room: Rect, largest_pitch: f32) -> Shelf {
        let pitch_for = |columns: u64| {
            let rows = MOST_STARS.div_ceil(columns) as f32 + 1.2;
            (room.size() / vec2(columns as f32, rows)).min_element().min(largest_pitch)
        };
        let columns = (2..=MOST_COLUMNS).max_by(|&a, &b| pitch_for(a).total_cmp(&pitch_for(b)));
        let columns = columns.unwrap_or(MOST_COLUMNS);
        Shelf { room, pitch: pitch_for(columns), columns }
    }

    /// How many stars the shelf has no room for, and where to say so.
    pub fn overflow<G: GameView>(&self, moment: &GameMoment<G>) -> Option<(u64, Rect)> {
        let mut rest = self.room;
        rest.cut_top(self.pitch * (MOST_STARS.div_ceil(self.columns) as f32 + 0.1));
        let count = landed(moment).saturating_sub(MOST_STARS);
        (count > 0).then_some((count, rest.cut_top(self.pitch)))
    }

    pub fn draw<G: GameView>(&self, scene: &mut Scene, moment: &GameMoment<G>, board: Placement) {
        for flight in &moment.times.flights {
            self.draw_flight(scene, moment, flight, board);
        }
        for number in 1..=landed(moment).min(MOST_STARS) {
            draw_star(scene, &moment.preferences, self.place(number), self.star_scale());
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

    /// Where the star that makes `score` lies, or joins the count.
    fn place(&self, score: u64) -> Vec2 {
        if score > MOST_STARS {
            return self.slot(0, MOST_STARS.div_ceil(self.columns));
        }
        let index = score.saturating_sub(1);
        self.slot(index % self.columns, index / self.columns)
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
