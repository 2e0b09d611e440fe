//! How a round went.

use serde::{Deserialize, Serialize};

use super::{Mark, Marks};
use crate::rules::Grade;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundResult {
    pub grade: Grade,
    pub moves: u32,
    pub par: Option<u32>,
    pub hinted: bool,
    pub marks: Marks,
    pub ticks: u64,
    /// `None` in results from before format 3.
    pub attempt: Option<Attempt>,
}

/// What a review needs of a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The level's share code.
    pub code: String,
    /// The directions of the moves that were not undone, as far as they are kept.
    pub route: String,
    /// With resets.
    pub undos: u32,
}

/// For a level of a pack. Each takes every star.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    /// The most moves over par that earn silver.
    pub const SILVER_MARGIN: u64 = 2;

    pub fn name(self) -> &'static str {
        match self {
            Medal::Bronze => "bronze",
            Medal::Silver => "silver",
            Medal::Gold => "gold",
        }
    }
}

impl RoundResult {
    pub fn over_par(&self) -> u64 {
        self.moves.saturating_sub(self.par.unwrap_or(self.moves)).into()
    }

    pub fn had_help(&self) -> bool {
        self.hinted || self.marks.has(Mark::LookedUp)
    }

    pub fn medal(&self) -> Option<Medal> {
        match self.grade {
            Grade::Perfect => Some(Medal::Gold),
            Grade::Cleared if !self.had_help() && self.over_par() <= Medal::SILVER_MARGIN => {
                Some(Medal::Silver)
            }
            Grade::Cleared => Some(Medal::Bronze),
            Grade::Partial | Grade::GaveUp | Grade::OutOfMoves | Grade::OutOfTime | Grade::Fell => {
                None
            }
        }
    }
}
