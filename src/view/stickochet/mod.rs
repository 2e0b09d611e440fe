//! How Stickochet looks and what it says.

mod acting;
pub mod pieces;

use super::cue::Sound;
use super::diorama::{Diorama, Tray};
use super::widgets::{Message, Stat, Tone};
use super::{GameView, Shot, hud};
use crate::rules::stickochet::{Board, Cell, State, Stickochet};
use crate::rules::{Advice, Grade};
use crate::scene::GameId;
use crate::session::Phase;

impl GameView for Stickochet {
    const MESHES: &'static str = pieces::MESHES;
    const ID: GameId = GameId::Stickochet;
    const IS_NIGHT: bool = false;
    const DECK: f32 = 0.0;
    const CLEARANCE: f32 = 0.92;
    const MOVE_SOUND: Sound = Sound::Slide;
    const CELEBRATES_PERFECT: bool = true;
    const EASY_SHOWS_KEYS: bool = false;

    fn tray(board: &Board) -> Tray {
        pieces::tray(&board.level)
    }

    fn move_seconds(board: &Board, from: State, to: State) -> f32 {
        0.09 * f32::from(board.course.robot(from).distance(board.course.robot(to))).sqrt()
    }

    fn landing_sound(board: &Board, state: State) -> Option<Sound> {
        Some(if acting::is_in_goop(board, state) { Sound::Goop } else { Sound::Bump })
    }

    fn draw_tray(set: &mut Diorama, board: &Board) {
        pieces::draw_tray(set, &board.level);
    }

    fn draw_pieces(set: &mut Diorama, shot: &Shot<Self>) {
        acting::draw(set, shot);
    }

    fn stats(shot: &Shot<Self>) -> [Stat; 3] {
        let (session, table) = (shot.session, shot.session.table());
        let par = match table.board.par {
            _ if session.is_practice_shown() => String::new(),
            Some(par) => format!("par {par}"),
            None => "no par".to_owned(),
        };
        let is_lesson = session.board_phase() == Phase::WARM_UP;
        let round = if is_lesson { Stat::new("ROUND", 0, "warm-up") } else { hud::round(shot) };
        [
            Stat::new("MOVES", table.moves(), par),
            round,
            Stat::new("STREAK", session.run().streak, "perfect"),
        ]
    }

    fn message(shot: &Shot<Self>) -> Option<Message> {
        let say = |tone, text: &str| Some((tone, text.to_owned()));
        let is_hinted = shot.memory.hint_at.is_some();
        match (shot.advice, hud::verdict(shot)) {
            (Some(Advice::Go(dir)), _) if is_hinted => {
                let keys = shot.session.table().keys;
                let key = keys
                    .is_scrambled()
                    .then(|| format!(", with the {} key", hud::arrow(keys.key(dir))));
                say(
                    Tone::Helpful,
                    &format!("Hint: slide {}{}.", dir.name(), key.unwrap_or_default()),
                )
            }
            (Some(Advice::Stuck), _) => {
                say(Tone::Alarm, "The heart is out of reach. Undo, reset or give up.")
            }
            (Some(Advice::StarLost(_)), _) if is_hinted => {
                say(Tone::Helpful, "Hint: undo. A star is out of reach.")
            }
            (Some(Advice::StarLost(_)), _) => {
                say(Tone::Quiet, "You can still finish, but not with every star.")
            }
            _ if shot.session.board_phase() == Phase::WARM_UP => say(Tone::Helpful, lesson(shot)),
            (_, Some(Grade::Perfect)) => say(Tone::Praise, "★ Perfect! ★"),
            (_, Some(Grade::Cleared)) => say(Tone::Helpful, "Cleared, with every star!"),
            (_, Some(Grade::Partial)) => {
                say(Tone::Quiet, "The heart ended that round with stars left behind.")
            }
            _ if shot.board().level.melts() && shot.session.table().moves() == 0 => {
                say(Tone::Quiet, "This goop melts when you leave it.")
            }
            _ => None,
        }
    }
}

/// The warm-up's line for how far the player has come.
fn lesson(shot: &Shot<Stickochet>) -> &'static str {
    let (board, state) = (shot.board(), shot.state());
    if board.level.find(Cell::Star).all(|star| board.course.is_gone(state, star)) {
        "Got it! Stopping on the heart ends a round, so always go there last."
    } else if state == board.course.start() {
        "Press → or swipe. The robot slides until something stops it."
    } else if acting::is_in_goop(board, state) {
        "Stuck fast! Now the star: it counts only if you stop on it."
    } else {
        "A puddle of goop stops a slide halfway. Slide into it."
    }
}
