//! What Stickochet says.

use super::{GameWords, StatusLine, round_figure};
use crate::rules::stickochet::{Cell, Stickochet};
use crate::rules::{Advice, Grade};
use crate::screens::Widget;
use crate::screens::words::arrow;
use crate::session::Phase;
use crate::ui::Urgency;
use crate::view::{GameMoment, is_in_goop};

impl GameWords for Stickochet {
    const EASY_SHOWS_KEYS: bool = false;

    fn figures(moment: &GameMoment<Self>) -> [Widget; 3] {
        let (session, in_play) = (moment.session, moment.session.in_play());
        let par = match in_play.board.par {
            _ if session.is_practice_shown() => String::new(),
            Some(par) => format!("par {par}"),
            None => "no par".to_owned(),
        };
        let is_lesson = session.board_phase() == Phase::WARM_UP;
        let round = if is_lesson {
            Widget::figure("round", "ROUND", 0, "warm-up")
        } else {
            round_figure(moment)
        };
        [
            Widget::figure("moves", "MOVES", in_play.moves(), par),
            round,
            Widget::figure("streak", "STREAK", session.run().streak, "perfect"),
        ]
    }

    fn message(moment: &GameMoment<Self>) -> Option<StatusLine> {
        let say = |urgency, text: &str| Some((urgency, text.to_owned()));
        let is_hinted = moment.times.hint_at.is_some();
        match (moment.advice, moment.verdict()) {
            (Some(Advice::Go(dir)), _) if is_hinted => {
                let keys = moment.session.in_play().keys;
                let key =
                    keys.is_scrambled().then(|| format!(", with the {} key", arrow(keys.key(dir))));
                say(
                    Urgency::Helpful,
                    &format!("Hint: slide {}{}.", dir.name(), key.unwrap_or_default()),
                )
            }
            (Some(Advice::Stuck), _) => {
                say(Urgency::Alarm, "The heart is out of reach. Undo, reset or give up.")
            }
            (Some(Advice::StarLost(_)), _) if is_hinted => {
                say(Urgency::Helpful, "Hint: undo. A star is out of reach.")
            }
            (Some(Advice::StarLost(_)), _) => {
                say(Urgency::Quiet, "You can still finish, but not with every star.")
            }
            _ if moment.session.board_phase() == Phase::WARM_UP => {
                say(Urgency::Helpful, lesson(moment))
            }
            (_, Some(Grade::Perfect)) => say(Urgency::Praise, "★ Perfect! ★"),
            (_, Some(Grade::Cleared)) => say(Urgency::Helpful, "Cleared, with every star!"),
            (_, Some(Grade::Partial)) => {
                say(Urgency::Quiet, "The heart ended that round with stars left behind.")
            }
            _ if moment.board().level.melts() && moment.session.in_play().moves() == 0 => {
                say(Urgency::Quiet, "This goop melts when you leave it.")
            }
            _ => None,
        }
    }
}

/// The warm-up's line for how far the player has come.
fn lesson(moment: &GameMoment<Stickochet>) -> &'static str {
    let (board, state) = (moment.board(), moment.state());
    if board.level.find(Cell::Star).all(|star| board.course.is_gone(state, star)) {
        "Got it! Stopping on the heart ends a round, so always go there last."
    } else if state == board.course.start() {
        "Press → or swipe. The robot slides until something stops it."
    } else if is_in_goop(board, state) {
        "Stuck fast! Now the star: it counts only if you stop on it."
    } else {
        "A puddle of goop stops a slide halfway. Slide into it."
    }
}
