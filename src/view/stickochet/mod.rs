//! How Stickochet looks.

mod acting;
pub mod pieces;

pub use acting::is_in_goop;

use super::cue::Sound;
use super::diorama::{Diorama, Tray};
use super::robot::Mood;
use super::{GameMoment, GameView};
use crate::rules::stickochet::{Board, State, Stickochet};
use crate::scene::GameId;

impl GameView for Stickochet {
    const MESHES: &'static str = pieces::MESHES;
    const ID: GameId = GameId::Stickochet;
    const HAS_DARK_BACKDROP: bool = false;
    const DECK: f32 = 0.0;
    const CLEARANCE: f32 = 0.92;
    const MOVE_SOUND: Sound = Sound::Slide;
    const CELEBRATES_PERFECT: bool = true;

    fn tray(board: &Board) -> Tray {
        pieces::tray(&board.level)
    }

    fn move_seconds(board: &Board, from: State, to: State) -> f32 {
        0.09 * f32::from(board.course.robot(from).distance(board.course.robot(to))).sqrt()
    }

    fn landing_sound(board: &Board, state: State) -> Option<Sound> {
        Some(if is_in_goop(board, state) { Sound::Goop } else { Sound::Bump })
    }

    fn draw_tray(diorama: &mut Diorama) {
        pieces::draw_tray(diorama);
    }

    fn draw_pieces(diorama: &mut Diorama, moment: &GameMoment<Self>) {
        acting::draw(diorama, moment);
    }

    fn draw_still(diorama: &mut Diorama, Board { level, course, .. }: &Board, state: State) {
        let mood = if course.is_cleared(state) { Mood::Pleased } else { Mood::Calm };
        pieces::draw_at_rest(diorama, level, (course.robot(state), mood), |tile| {
            course.is_gone(state, tile)
        });
    }
}
