//! What Drunk Sim says.

use super::{GameWords, StatusLine, round_figure};
use crate::rules::Grade;
use crate::rules::drunk_sim::DrunkSim;
use crate::screens::Widget;
use crate::session::{Phase, seconds};
use crate::ui::Urgency;
use crate::view::GameMoment;

impl GameWords for DrunkSim {
    const EASY_SHOWS_KEYS: bool = true;

    fn figures(moment: &GameMoment<Self>) -> [Widget; 3] {
        // The clock is read at each step, so that nothing is drawn while the player thinks.
        let time = match moment.session.in_play().moves() {
            0 => Widget::figure("time", "TIME", "…", "running"),
            _ => Widget::figure(
                "time",
                "TIME",
                format!("{:.1}", seconds(moment.times.round_ticks)),
                "s",
            ),
        };
        [
            time,
            round_figure(moment),
            Widget::figure("streak", "STREAK", moment.session.run().streak, ""),
        ]
    }

    fn message(moment: &GameMoment<Self>) -> Option<StatusLine> {
        let (session, round) = (moment.session, moment.session.round());
        if round.grade >= Some(Grade::Cleared) {
            return Some((Urgency::Praise, format!("Made it in {:.1} s!", seconds(round.ticks))));
        }
        let is_waiting = session.board_phase() == Phase::Play
            && session.in_play().moves() == 0
            && round.grade.is_none();
        let line = match round.deal.level.dark {
            true => "Learn the way: the lights go out at your first step.",
            false if session.run().round == 1 => {
                "Walk the path to the star with the same scrambled keys. Black is a fall."
            }
            false => return None,
        };
        is_waiting.then(|| (Urgency::Helpful, line.to_owned()))
    }
}
