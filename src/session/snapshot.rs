//! A session as data: what saves and replays begin from.

use serde::{Deserialize, Serialize};

use super::{Deal, Marks, Round, Run};
use crate::rules::Game;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Snapshot<G: Game> {
    pub run: Run,
    /// `None` between rounds.
    pub(super) round: Option<RoundSnapshot<G>>,
    /// The last round without its finishing move, while that can be taken back.
    #[serde(default)]
    pub(super) before_finish: Option<Box<Snapshot<G>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct RoundSnapshot<G: Game> {
    pub deal: Deal<G>,
    /// Each move's direction as a letter, and `0` for each reset.
    pub history: String,
    /// How many of them are undone.
    pub undone: usize,
    pub hinted: bool,
    pub marks: Marks,
    pub ticks: u64,
    #[serde(default)]
    pub undos: u32,
}

impl<G: Game> RoundSnapshot<G> {
    pub fn without_last_move(mut self) -> RoundSnapshot<G> {
        self.history.pop();
        self
    }
}

impl<G: Game> Snapshot<G> {
    /// Whether a session can start from it.
    pub fn is_sound(&self) -> bool {
        self.run.is_sound(G::MODE)
            && self.round.clone().is_none_or(|round| Round::restore(round).is_some())
    }
}

impl<G: Game> From<Run> for Snapshot<G> {
    fn from(run: Run) -> Snapshot<G> {
        Snapshot { run, round: None, before_finish: None }
    }
}
