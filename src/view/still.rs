//! Boards on which nothing moves: in a review, and in the level select.

use super::GameView;
use super::diorama::{Diorama, Placement, Preferences};
use super::robot::Mood;
use super::stickochet::pieces::{self, MESHES};
use crate::rules::stickochet::Level;
use crate::scene::Scene;

pub fn draw_board<G: GameView>(
    scene: &mut Scene,
    preferences: &Preferences,
    place: Placement,
    (board, state): (&G::Board, G::State),
) {
    let diorama = &mut Diorama::new(scene, preferences, G::MESHES, place);
    G::draw_tray(diorama);
    G::draw_still(diorama, board, state);
}

/// As it begins. It needs no board, and so no solving.
pub fn draw_level(scene: &mut Scene, preferences: &Preferences, place: Placement, level: &Level) {
    let diorama = &mut Diorama::new(scene, preferences, MESHES, place);
    pieces::draw_tray(diorama);
    pieces::draw_at_rest(diorama, level, (level.robot, Mood::Calm), |_| false);
}
