//! Rush: three minutes and three strikes, with a point for each round that is cleared.

use super::{RoundResult, TICKS_PER_SECOND, ramp};
use crate::rules::{Difficulty, Grade, Mode};

/// Replays depend on these three, and on [`practice_ticks`].
pub const TICKS: u64 = 180 * TICKS_PER_SECOND as u64;
pub const STRIKES: usize = 3;
/// How far over par a round may go, where a wrong move is not a fall.
pub const SPARE_MOVES: u32 = 2;

/// Stickochet begins at the top of easy: random keys would clear too many shorter levels.
const FIRST_HEAT: u8 = 4;
/// The rounds that Drunk Sim spends at normal, and then takes to reach its longest paths.
const DRUNK_ROUNDS: u64 = 8;

pub fn strikes(results: &[RoundResult]) -> usize {
    results.iter().filter(|result| result.grade < Grade::Cleared).count()
}

/// The difficulty at this score, and how far through it.
pub(super) fn difficulty_at(mode: Mode, score: u64) -> (Difficulty, u8) {
    let progress = |rounds: u64| (rounds * 100 / DRUNK_ROUNDS).min(99) as u8;
    match mode {
        Mode::Stickochet => ramp::difficulty_at(FIRST_HEAT + score.min(100) as u8),
        Mode::DrunkSim if score < DRUNK_ROUNDS => (Difficulty::Normal, progress(score)),
        Mode::DrunkSim => (Difficulty::Hard, progress(score - DRUNK_ROUNDS)),
    }
}

/// From 5 s down to 1.5 s, by a quarter of a second for each point.
pub(super) fn practice_ticks(score: u64) -> u32 {
    let quarters = 20 - score.min(14) as u32;
    quarters * TICKS_PER_SECOND / 4
}
