//! The daily challenge: five rounds that depend on nothing but the game and the UTC date.

use jiff::civil::Date;

use super::{Deal, Marks, RoundResult, Run, seconds};
use crate::rules::{Difficulty, Game, Grade, Mode};

pub const ROUNDS: [Difficulty; 5] = [
    Difficulty::Easy,
    Difficulty::Normal,
    Difficulty::Normal,
    Difficulty::Hard,
    Difficulty::Expert,
];

/// The UTC date.
pub fn today() -> Date {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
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
        let deal = Deal::<G>::generate(&run.next_request(), run.seed, run.round + 1);
        let (board, result) = (
            G::board(&deal.level),
            RoundResult {
                grade: Grade::GaveUp,
                moves: 0,
                par: None,
                hinted: false,
                marks: Marks::default(),
                ticks: 0,
            },
        );
        run.round += 1;
        run.end_round::<G>(result, &board, G::start(&board), deal.keys);
        deal
    };
    ROUNDS.map(deal).into()
}

/// The result to paste to a friend. It gives nothing of the levels away.
pub fn share_text(mode: Mode, date: Date, results: &[RoundResult]) -> String {
    let mark = |result: &RoundResult| match result.grade {
        Grade::Perfect => '⭐',
        Grade::Cleared => '✅',
        Grade::Partial => '➖',
        Grade::GaveUp | Grade::Fell => '❌',
    };
    let marks: String = results.iter().map(mark).collect();
    format!("Wobbot {} {date}\n{marks} {}", mode.title(), summary(mode, results))
}

/// For example `4/5 cleared, 3 over par, with the key diagram`.
pub fn summary(mode: Mode, results: &[RoundResult]) -> String {
    let marks: Marks = results.iter().flat_map(|result| result.marks.iter()).collect();
    match marks.phrase() {
        Some(phrase) => format!("{}, {phrase}", figures(mode, results)),
        None => figures(mode, results),
    }
}

fn figures(mode: Mode, results: &[RoundResult]) -> String {
    let cleared = || results.iter().filter(|result| result.grade >= Grade::Cleared);
    let head = format!("{}/{} cleared", cleared().count(), results.len());
    if cleared().next().is_none() {
        return head;
    }
    match mode {
        Mode::Stickochet => {
            let help = if cleared().any(|result| result.hinted) { ", with hints" } else { "" };
            match cleared().map(RoundResult::over_par).sum::<u64>() {
                0 => format!("{head} at par{help}"),
                over => format!("{head}, {over} over par{help}"),
            }
        }
        Mode::DrunkSim => {
            format!("{head} in {:.1} s", cleared().map(|result| seconds(result.ticks)).sum::<f64>())
        }
    }
}
