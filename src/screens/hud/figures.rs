//! The three figures beside the board: the game's own, and what the kind of run puts in their place.

use super::GameWords;
use crate::rules::Difficulty;
use crate::screens::{Context, Widget};
use crate::session::{Medal, Phase, RunKind, TICKS_PER_SECOND, rush, share};
use crate::store::pack::Pack;
use crate::view::{GameMoment, GameView};

/// A Rush's clock turns red with this many seconds left.
const LAST_SECONDS: u64 = 15;

pub fn figures<G: GameWords>(
    moment: &GameMoment<G>,
    pack: Option<&Pack>,
    context: &Context,
) -> [Widget; 3] {
    let (session, run) = (moment.session, moment.session.run());
    let [mut first, mut second, mut third] = G::figures(moment);
    if let Phase::Practice { ticks: Some(all) } = session.board_phase() {
        let left = match session.phase() {
            Phase::Regenerate(_) if moment.times.swap_at.is_some() => 0,
            Phase::Regenerate(_) => all.into(),
            Phase::Practice { .. } | Phase::Play => session.ticks_left().unwrap_or(all.into()),
        };
        first = Widget::figure("practice", "PRACTICE", left.div_ceil(TICKS_PER_SECOND.into()), "s");
    }
    if run.kind.is_rush() {
        let second_ticks = u64::from(TICKS_PER_SECOND);
        let left = rush::TICKS.saturating_sub(session.tick()).div_ceil(second_ticks);
        second = Widget::figure("time-left", "TIME LEFT", share::clock(left * second_ticks), "")
            .selected(left <= LAST_SECONDS);
        let strikes = rush::strikes(&run.results);
        third = Widget::figure("strikes", "STRIKES", strikes, format!("of {}", rush::STRIKES))
            .selected(strikes + 1 >= rush::STRIKES);
    } else if let Some(ticks) = session.clock().filter(|_| !G::TIMED) {
        third = Widget::figure("time", "TIME", share::clock(ticks), "");
    } else if let Some((pack, place)) = pack.zip(session.place_in_list()) {
        let medal = pack.medal(place, context.files.records());
        third = Widget::figure(
            "medal",
            "MEDAL",
            medal.map_or("none", Medal::name),
            if medal.is_none() { "yet" } else { "" },
        );
    }
    [first, second, third]
}

pub fn round_figure<G: GameView>(moment: &GameMoment<G>) -> Widget {
    let (run, difficulty) = (moment.session.run(), moment.session.round().deal.difficulty);
    let note = difficulty.map_or("", Difficulty::name);
    let Some(rounds) = run.planned_rounds() else {
        return Widget::figure("round", "ROUND", run.round, note);
    };
    let label = match run.kind {
        RunKind::Endless | RunKind::Rush => "ROUND",
        RunKind::List { .. } | RunKind::Test | RunKind::Retry => "LEVEL",
        RunKind::Daily(_) => "DAILY",
    };
    Widget::figure("round", label, format!("{}/{rounds}", run.round), note)
}
