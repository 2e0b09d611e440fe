//! What each difficulty asks of a generated level: its par, its forks and its pieces.

use std::ops::RangeInclusive;

use super::level::{Cell, Level};
use crate::rules::Difficulty;

/// By size from 4 to 8, then by difficulty.
const LEAST_FORKS: [[u32; 4]; 5] =
    [[2, 6, 9, 11], [2, 7, 10, 13], [3, 8, 12, 15], [3, 9, 13, 17], [4, 10, 15, 19]];
/// Goop that has melted offers no turning, so deep levels are rarer and slower to find.
const LEAST_FORKS_MELTING: [[u32; 4]; 5] =
    [[2, 6, 7, 9], [2, 7, 9, 12], [3, 8, 11, 14], [3, 8, 12, 16], [4, 9, 13, 18]];

/// The pars of a difficulty on a board of `size`×`size`.
pub fn par_band(size: u8, difficulty: Difficulty) -> RangeInclusive<u32> {
    let extra = u32::from(size.saturating_sub(4));
    let least = [4 + extra / 2, 7 + extra, 11 + extra * 3 / 2, 16 + extra * 2, u32::MAX];
    least[difficulty as usize]..=least[difficulty as usize + 1] - 1
}

/// The forks that every generated level of a difficulty has, on a board of `size`×`size`.
pub fn least_forks(size: u8, melting: bool, difficulty: Difficulty) -> u32 {
    let table = if melting { &LEAST_FORKS_MELTING } else { &LEAST_FORKS };
    table[usize::from(size.clamp(4, 8) - 4)][difficulty as usize]
}

/// How many of each piece a level may have.
pub(super) struct Stock {
    pub walls: RangeInclusive<usize>,
    pub goop: RangeInclusive<usize>,
    pub stars: RangeInclusive<usize>,
}

impl Stock {
    pub fn new(empty: &Level, difficulty: Difficulty) -> Stock {
        let side = usize::from(empty.width);
        let walls = (side * side / 8)..=(side * side / 4 + 1);
        let goop = match (empty.melting, side, difficulty) {
            (false, ..) => (side / 3)..=(side / 2 + 2),
            // The band's highest par is rare here, and is found soonest with less goop.
            (true, 4, Difficulty::Hard) => 2..=3,
            // Each goop that melts doubles the states to search.
            (true, ..) => (side / 3)..=4,
        };
        let stars = match (empty.melting, difficulty) {
            (_, Difficulty::Easy) => 1..=2,
            (_, Difficulty::Normal) => 2..=3,
            (false, Difficulty::Hard) => 3..=5,
            (false, Difficulty::Expert) => 4..=6,
            // Where goop serves once, more stars make up the length.
            (true, Difficulty::Hard | Difficulty::Expert) => 5..=6,
        };
        Stock { walls, goop, stars }
    }

    pub fn allows(&self, level: &Level) -> bool {
        self.walls.contains(&level.count(Cell::Wall))
            && self.goop.contains(&level.count(Cell::Goop))
            && self.stars.contains(&level.count(Cell::Star))
    }
}
