//! How Drunk Sim looks.

mod acting;
mod ribbon;

use super::cue::Sound;
use super::diorama::{Diorama, Tray};
use super::{GameMoment, GameView};
use crate::rules::Pos;
use crate::rules::drunk_sim::{Board, DrunkSim};
use crate::scene::GameId;

const HOP_SECONDS: f32 = 0.14;

impl GameView for DrunkSim {
    const MESHES: &'static str = "drunk_sim";
    const ID: GameId = GameId::DrunkSim;
    const HAS_DARK_BACKDROP: bool = true;
    const DECK: f32 = 0.5;
    const CLEARANCE: f32 = 0.95;
    const MOVE_SOUND: Sound = Sound::Hop;
    const CELEBRATES_PERFECT: bool = false;

    fn tray(board: &Board) -> Tray {
        // Below the ribbon all is black.
        Tray { columns: board.size(), rows: board.size(), rim_width: 0.13, ground: Self::DECK }
    }

    fn move_seconds(_: &Board, _: Pos, _: Pos) -> f32 {
        HOP_SECONDS
    }

    fn landing_sound(_: &Board, _: Pos) -> Option<Sound> {
        None
    }

    fn draw_tray(diorama: &mut Diorama) {
        let tint = diorama.tints.drunk_rim * if diorama.high_contrast { 2.2 } else { 1.0 };
        diorama.rim(tint * 1.1);
        diorama.floor(|_| tint);
    }

    fn draw_pieces(diorama: &mut Diorama, moment: &GameMoment<Self>) {
        let wave = &ribbon::Wave::new(diorama.place, moment);
        ribbon::draw(diorama, moment.board(), wave, |tile| ribbon::light(moment, tile));
        acting::draw(diorama, moment, wave);
    }

    fn draw_still(diorama: &mut Diorama, board: &Board, at: Pos) {
        ribbon::draw(diorama, board, &ribbon::Wave::risen(), |_| 1.0);
        acting::draw_still(diorama, board, at);
    }
}
