//! What Stickochet says.

use super::figures::round_figure;
use super::{GameWords, StatusLine};
use crate::rules::stickochet::{Cell, Stickochet};
use crate::rules::{Advice, Grade, Pos};
use crate::screens::Widget;
use crate::screens::words::arrow;
use crate::session::{Phase, RoundResult};
use crate::ui::Urgency;
use crate::view::{GameMoment, is_in_goop};

impl GameWords for Stickochet {
    const EASY_SHOWS_KEYS: bool = false;

    fn figures(moment: &GameMoment<Self>) -> [Widget; 3] {
        let session = moment.session;
        let is_lesson = session.board_phase() == Phase::WARM_UP;
        let round = if is_lesson {
            Widget::figure("round", "ROUND", 0, "warm-up")
        } else {
            round_figure(moment)
        };
        [
            moves_figure(moment),
            round,
            Widget::figure("streak", "PERFECTS", session.run().streak, "in a row"),
        ]
    }

    fn message(moment: &GameMoment<Self>) -> Option<StatusLine> {
        let say = |urgency, text: &str| Some((urgency, text.to_owned()));
        let is_hinted = moment.times.hint_at.is_some();
        if let Some(hint) = hint(moment) {
            return Some((Urgency::Helpful, hint));
        }
        let run = moment.session.run();
        let over_par = run.last_result.as_ref().map_or(0, RoundResult::over_par);
        match (moment.advice, moment.verdict()) {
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
            (_, Some(Grade::Cleared)) if over_par > 0 => {
                say(Urgency::Helpful, &format!("Every star, {over_par} over par."))
            }
            (_, Some(Grade::Cleared)) => say(Urgency::Helpful, "Every star, at par, with help."),
            (_, Some(Grade::OutOfMoves)) => say(Urgency::Alarm, "Strike: out of moves."),
            (_, Some(Grade::GaveUp)) if run.kind.is_rush() => {
                say(Urgency::Alarm, "Strike: given up.")
            }
            (_, Some(Grade::Partial)) if run.kind.is_rush() => {
                say(Urgency::Alarm, "Strike: stars left behind.")
            }
            (_, Some(Grade::Partial)) => {
                say(Urgency::Quiet, "The heart ended that round with stars left behind.")
            }
            _ if moment.board().level.melts()
                && moment.session.in_play().moves() == 0
                && moment.session.round().deal.note().is_none()
                && run.last_result.is_none() =>
            {
                say(Urgency::Quiet, "This goop melts when you leave it.")
            }
            _ => None,
        }
    }
}

/// It tells of a lost par only once the count or the board shows that. To tell at the first wrong
/// move would let anyone find a shortest route by trying keys and undoing.
fn moves_figure(moment: &GameMoment<Stickochet>) -> Widget {
    let (session, in_play) = (moment.session, moment.session.in_play());
    let moves = in_play.moves();
    let figure = |label, note: String| Widget::figure("moves", label, moves, note);
    let par = match in_play.board.par {
        _ if session.is_practice_shown() => return figure("MOVES", String::new()),
        None => return figure("MOVES", "no par".to_owned()),
        Some(par) => par,
    };
    let is_lost = match session.round().grade {
        Some(grade) => grade < Grade::Cleared || moves > par,
        None => moves >= par || matches!(moment.advice, Some(Advice::StarLost(_) | Advice::Stuck)),
    };
    if let Some(left) = in_play.moves_left() {
        return Widget::figure("moves", "MOVES LEFT", left, format!("par {par}")).selected(is_lost);
    }
    let label = match (is_lost, session.round().hinted) {
        (true, true) => "PAR LOST, HINT",
        (true, false) => "PAR LOST",
        (false, true) => "HINT USED",
        (false, false) => "MOVES",
    };
    figure(label, format!("par {par}")).selected(is_lost || session.round().hinted)
}

fn hint(moment: &GameMoment<Stickochet>) -> Option<String> {
    let (Pos(column, row), way) = moment.hint()?;
    let Some(dir) = way else {
        let (row, column) = (row + 1, column + 1);
        return Some(format!(
            "Hint: next take the star in row {row}, column {column}. Ask again for the move."
        ));
    };
    let keys = moment.session.in_play().keys;
    let key = keys.is_scrambled().then(|| format!(", with the {} key", arrow(keys.key(dir))));
    Some(format!("Hint: slide {}{}.", dir.name(), key.unwrap_or_default()))
}

/// The warm-up's line for how far the player has come.
fn lesson(moment: &GameMoment<Stickochet>) -> &'static str {
    let (board, state) = (moment.board(), moment.state());
    if board.level.find(Cell::Star).all(|star| board.course.is_gone(state, star)) {
        "Got it! Stopping on the heart ends a round, so always go there last."
    } else if state == board.course.start() {
        "Press →. The robot slides until something stops it."
    } else if is_in_goop(board, state) {
        "Stuck fast! Now the star: it counts only if you stop on it."
    } else {
        "A puddle of goop stops a slide halfway. Slide into it."
    }
}
