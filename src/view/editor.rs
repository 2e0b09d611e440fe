//! The editor's board, with its route and cursor, and the pictures of its brushes.

use glam::{Vec3, vec2};
use rustc_hash::FxHashSet;

use super::diorama::{Diorama, Placement, Preferences, heading, placed};
use super::robot::{Mood, Pose};
pub use super::stickochet::pieces::tray;
use super::stickochet::pieces::{self, MESHES, PieceMotion};
use crate::rules::Pos;
use crate::rules::stickochet::{Brush, Level, Review};
use crate::scene::{Color, Rect, Scene};

/// There is no `review` while the solver is at work.
pub fn draw_level(
    scene: &mut Scene,
    preferences: &Preferences,
    place: Placement,
    level: &Level,
    review: Option<&Review>,
) {
    let diorama = &mut Diorama::new(scene, preferences, MESHES, place);
    pieces::draw_tray(diorama, level);
    for tile in level.tiles() {
        let grip = if tile == level.robot { 1.0 } else { 0.0 };
        let motion = PieceMotion { grip, ..PieceMotion::REST };
        pieces::draw_piece(diorama, tile, level.cell(tile), level.melts(), motion);
    }
    let mut robot = Pose::standing(place.point(level.robot));
    if let Some(review) = review {
        for &tile in &review.unreachable {
            pieces::draw_cross(diorama, tile);
        }
        draw_route(diorama, review);
        robot.mood = if review.solution.is_some() { Mood::Calm } else { Mood::Worried };
    }
    robot.draw(diorama, 1.0);
}

pub fn draw_cursor(
    scene: &mut Scene,
    preferences: &Preferences,
    place: Placement,
    tile: Pos,
    ink: Color,
) {
    pieces::draw_frame(&mut Diorama::new(scene, preferences, MESHES, place), tile, ink.rgb());
}

pub fn draw_brush(
    scene: &mut Scene,
    preferences: &Preferences,
    icon: Rect,
    brush: Brush,
    melts: bool,
) {
    let origin = icon.center() + vec2(0.0, 0.06) * icon.width();
    let diorama = &mut Diorama::loose(scene, preferences, MESHES, origin, icon.width() * 0.8);
    diorama.put(pieces::FLOOR, placed(Vec3::ZERO, 0.0, Vec3::ONE), diorama.tints.floor[1]);
    match brush {
        Brush::Cell(cell) => pieces::draw_piece(diorama, Pos(0, 0), cell, melts, PieceMotion::REST),
        Brush::Robot => Pose::standing(Vec3::ZERO).draw(diorama, 1.0),
    }
}

/// An arrow on each edge between tiles that the solution crosses, keeping to the right.
fn draw_route(diorama: &mut Diorama, review: &Review) {
    let mut drawn = FxHashSet::default();
    for (leg, &dir) in review.route.windows(2).zip(review.solution.iter().flatten()) {
        let tiles = std::iter::successors(Some(leg[0]), |tile| Some(tile.step(dir)));
        for tile in
            tiles.take_while(|&tile| tile != leg[1]).filter(|&tile| drawn.insert((tile, dir)))
        {
            let way = heading(dir);
            let at = diorama.place.point(tile) + way * 0.5 + way.cross(Vec3::Z) * 0.13;
            pieces::draw_arrow(diorama, at, dir, 0.52, diorama.tints.mark);
        }
    }
}
