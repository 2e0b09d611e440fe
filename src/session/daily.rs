//! The daily challenge: five rounds that depend on nothing but the game and the date.

use jiff::civil::Date;

use super::{Deal, Marks, RoundResult, Run};
use crate::rules::{Difficulty, Game, Grade};

pub const ROUNDS: [Difficulty; 5] = [
    Difficulty::Easy,
    Difficulty::Normal,
    Difficulty::Normal,
    Difficulty::Hard,
    Difficulty::Expert,
];

/// On the player's own clock.
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// Rounded up. A day on which the clocks change is not 24 hours long.
pub fn seconds_to_midnight() -> u64 {
    let now = jiff::ZonedDateTime::now();
    let midnight = now.tomorrow().and_then(|tomorrow| tomorrow.start_of_day());
    midnight.map_or(0, |midnight| now.duration_until(&midnight).as_secs_f64().ceil() as u64)
}

pub fn seed(date: Date) -> u64 {
    (i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day())) as u64
}

/// Whether an endless run with this seed could deal some day's levels in this round.
pub(super) fn could_deal(seed: u64, round: u64) -> bool {
    round <= ROUNDS.len() as u64 && Date::strptime("%Y%m%d", seed.to_string()).is_ok()
}

/// The rounds that a session would deal on `date`, however they are played.
pub fn deals<G: Game>(date: Date) -> Vec<Deal<G>> {
    let mut run = Run::daily(G::MODE, date);
    let deal = |_| {
        let deal = Deal::<G>::generate(&run.next_request(G::MODE), run.seed, run.round + 1);
        let (board, result) = (
            G::board(&deal.level),
            RoundResult {
                grade: Grade::GaveUp,
                moves: 0,
                par: None,
                hinted: false,
                marks: Marks::default(),
                ticks: 0,
                attempt: None,
            },
        );
        run.round += 1;
        run.end_round::<G>(result, &board, G::start(&board), deal.keys);
        deal
    };
    ROUNDS.map(deal).into()
}
