//! What Drunk Sim says.

use super::figures::round_figure;
use super::{GameWords, StatusLine};
use crate::rules::Grade;
use crate::rules::drunk_sim::DrunkSim;
use crate::screens::Widget;
use crate::session::{Phase, seconds};
use crate::ui::Urgency;
use crate::view::GameMoment;

impl GameWords for DrunkSim {
    const EASY_SHOWS_KEYS: bool = true;

    fn figures(moment: &GameMoment<Self>) -> [Widget; 3] {
        let round = moment.session.round();
        // Whole seconds while it runs, so that thinking costs one frame a second.
        let time = match round.grade {
            None => seconds(round.ticks).floor().to_string(),
            Some(_) => format!("{:.1}", seconds(round.ticks)),
        };
        [
            Widget::figure("time", "TIME", time, "s"),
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
            false if session.run().round == 1 && !session.run().kind.is_an_aside() => {
                "Walk the path to the star with the same scrambled keys. Black is a fall."
            }
            false => return None,
        };
        is_waiting.then(|| (Urgency::Helpful, line.to_owned()))
    }
}
