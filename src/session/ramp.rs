//! How a run with no fixed difficulty follows the player's results.

use crate::rules::{Difficulty, Grade};

/// The least heat of each difficulty. On 4×4, two points of heat are one move of par.
const LEAST_HEAT: [u8; 4] = [0, 6, 14, 24];
const MOST_HEAT: u8 = 26;

pub fn heat_after(heat: u8, grade: Grade) -> u8 {
    let warming = match grade {
        Grade::Perfect => 2,
        Grade::Cleared => 1,
        Grade::Partial => 0,
        Grade::GaveUp | Grade::OutOfMoves | Grade::OutOfTime | Grade::Fell => -3,
    };
    heat.saturating_add_signed(warming).min(MOST_HEAT)
}

/// The difficulty, and how far through it this heat is, from 0 to 99.
pub fn difficulty_at(heat: u8) -> (Difficulty, u8) {
    let index = LEAST_HEAT.iter().rposition(|&least| heat >= least).unwrap_or(0);
    let progress = LEAST_HEAT.get(index + 1).map_or(0, |&next| {
        (u32::from(heat - LEAST_HEAT[index]) * 100).div_ceil((next - LEAST_HEAT[index]).into())
    });
    (Difficulty::ALL[index], progress as u8)
}
