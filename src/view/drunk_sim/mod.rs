//! How Drunk Sim looks and what it says.

mod acting;
mod ribbon;

use glam::Vec3;

use super::cue::Sound;
use super::diorama::{Diorama, Part, Tray, placed};
use super::widgets::{Message, Stat, Tone};
use super::{GameView, Shot, hud};
use crate::rules::drunk_sim::{Board, DrunkSim};
use crate::rules::{Grade, Pos};
use crate::scene::{GameId, Kind};
use crate::session::{Phase, seconds};

const FLOOR: Part = Part::new("Floor", Kind::Floor, 0.0);
const HOP_SECONDS: f32 = 0.14;

impl GameView for DrunkSim {
    const MESHES: &'static str = "drunk_sim";
    const ID: GameId = GameId::DrunkSim;
    const IS_NIGHT: bool = true;
    const DECK: f32 = 0.5;
    const CLEARANCE: f32 = 0.95;
    const MOVE_SOUND: Sound = Sound::Hop;
    const CELEBRATES_PERFECT: bool = false;
    const EASY_SHOWS_KEYS: bool = true;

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

    fn draw_tray(set: &mut Diorama, board: &Board) {
        let tint = set.tints.drunk_rim * if set.high_contrast { 2.2 } else { 1.0 };
        set.rim(tint * 1.1);
        for tile in Pos::all(board.size(), board.size()) {
            set.put(FLOOR, placed(set.place.point(tile), 0.0, Vec3::ONE), tint);
        }
    }

    fn draw_pieces(set: &mut Diorama, shot: &Shot<Self>) {
        let wave = ribbon::Wave::new(set.place, shot);
        ribbon::draw(set, shot, wave);
        acting::draw(set, shot, wave);
    }

    fn stats(shot: &Shot<Self>) -> [Stat; 3] {
        // The clock is read at each step, so that nothing is drawn while the player thinks.
        let time = match shot.session.table().moves() {
            0 => Stat::new("TIME", "…", "running"),
            _ => Stat::new("TIME", format!("{:.1}", seconds(shot.memory.round_ticks)), "s"),
        };
        [time, hud::round(shot), Stat::new("STREAK", shot.session.run().streak, "")]
    }

    fn message(shot: &Shot<Self>) -> Option<Message> {
        let (session, round) = (shot.session, shot.session.round());
        if round.grade >= Some(Grade::Cleared) {
            return Some((Tone::Praise, format!("Made it in {:.1} s!", seconds(round.ticks))));
        }
        let is_waiting = session.board_phase() == Phase::Play
            && session.table().moves() == 0
            && round.grade.is_none();
        let line = match round.deal.level.dark {
            true => "Learn the way: the lights go out at your first step.",
            false if session.run().round == 1 => {
                "Walk the path to the star with the same scrambled keys. Black is a fall."
            }
            false => return None,
        };
        is_waiting.then(|| (Tone::Helpful, line.to_owned()))
    }
}
