//! The editor's board, with its cursor, and the pictures of its brushes.

use glam::{Vec3, vec2};

use super::diorama::{Diorama, FLOOR, Placement, Preferences, placed};
use super::robot::{Mood, Pose};
pub use super::stickochet::pieces::tray;
use super::stickochet::pieces::{self, MESHES, PieceMotion};
use crate::rules::Pos;
use crate::rules::stickochet::{Assessment, Brush, Level};
use crate::scene::{Color, Rect, Scene};

/// There is no `assessment` while the solver is at work.
pub fn draw_level(
    scene: &mut Scene,
    preferences: &Preferences,
    place: Placement,
    level: &Level,
    assessment: Option<&Assessment>,
) {
    let diorama = &mut Diorama::new(scene, preferences, MESHES, place);
    pieces::draw_tray(diorama);
    let has_no_par = assessment.is_some_and(|assessment| assessment.solution.is_none());
    let mood = if has_no_par { Mood::Worried } else { Mood::Calm };
    pieces::draw_at_rest(diorama, level, (level.robot, mood), |_| false);
    for &tile in assessment.iter().flat_map(|assessment| &assessment.unreachable) {
        pieces::draw_cross(diorama, tile);
    }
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
    diorama.put(FLOOR, placed(Vec3::ZERO, 0.0, Vec3::ONE), diorama.tints.floor[1]);
    match brush {
        Brush::Cell(cell) => pieces::draw_piece(diorama, Pos(0, 0), cell, melts, PieceMotion::REST),
        Brush::Robot => Pose::standing(Vec3::ZERO).draw(diorama, 1.0),
    }
}
