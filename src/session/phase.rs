//! The phases of a session, and how it opens.

use serde::{Deserialize, Serialize};

use super::Snapshot;
use crate::rules::Game;

/// The pause between two boards, in ticks. Replays depend on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interlude {
    /// When the new board replaces the old.
    pub swap: u32,
    pub length: u32,
}

impl Interlude {
    pub(super) const AFTER_GOAL: Interlude = Interlude { swap: 46, length: 72 };
    pub(super) const AFTER_FALL: Interlude = Interlude { swap: 94, length: 120 };
    pub(super) const BRIEF: Interlude = Interlude { swap: 22, length: 48 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Practice for `ticks`, or the warm-up, which has no limit.
    Practice {
        ticks: Option<u32>,
    },
    Play,
    Regenerate(Interlude),
}

impl Phase {
    pub const WARM_UP: Phase = Phase::Practice { ticks: None };

    pub fn name(self) -> &'static str {
        match self {
            Phase::Practice { .. } => "practice",
            Phase::Play => "play",
            Phase::Regenerate(_) => "regenerate",
        }
    }
}

/// The phase that a session opens in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opening {
    /// The game's lesson; `Usual` if it has none.
    WarmUp,
    /// Practice if the keys are scrambled, or else play.
    Usual,
    Play,
}

/// Everything that a session starts from, except listed levels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Start<G: Game> {
    pub snapshot: Snapshot<G>,
    pub opening: Opening,
    pub practice_ticks: u32,
    /// Whether the first timed practice starts its clock only at the first key.
    #[serde(default)]
    pub practice_waits: bool,
}
