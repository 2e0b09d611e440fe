//! One round's level with its keys, and lists of them.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::code;
use crate::rules::drunk_sim::DrunkSim;
use crate::rules::stickochet::Stickochet;
use crate::rules::{Dice, Difficulty, Game, Keys, LevelRequest, Mode};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Deal<G: Game> {
    #[serde(flatten)]
    pub level: G::Level,
    pub keys: Keys,
    /// What the generator was asked for; levels made by hand have none.
    pub difficulty: Option<Difficulty>,
    /// Its line in a level file, until it is known to have a par.
    #[serde(skip)]
    pub unchecked_line: Option<NonZeroU32>,
}

impl<G: Game> Deal<G> {
    pub fn custom(level: G::Level, keys: Keys) -> Deal<G> {
        Deal { level, keys, difficulty: None, unchecked_line: None }
    }

    /// Each round draws on a random stream of its own.
    pub fn generate(request: &LevelRequest, seed: u64, round: u64) -> Deal<G> {
        let (level, keys) = G::generate(request, &mut Dice::new(seed, round));
        Deal { level, keys, difficulty: Some(request.difficulty), unchecked_line: None }
    }

    pub fn code(&self) -> String {
        code::encode(self)
    }

    /// Equal for two deals of which one gives the other away.
    pub fn identity(&self) -> String {
        let (level, keys) = G::identity(&self.level, self.keys);
        Deal::<G>::custom(level, keys).code()
    }
}

/// Levels of one game, to be played in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Playlist {
    Stickochet(Vec<Deal<Stickochet>>),
    DrunkSim(Vec<Deal<DrunkSim>>),
}

impl Playlist {
    /// Gives a scramble to each level that has none.
    pub fn scramble(&mut self, seed: u64) {
        let Playlist::Stickochet(deals) = self else { return };
        let (mut dice, mut previous) = (Dice::new(seed, 0), Keys::PLAIN);
        for deal in deals.iter_mut().filter(|deal| !deal.keys.is_scrambled()) {
            deal.keys = Keys::scramble(&mut dice, previous, |_| true);
            previous = deal.keys;
        }
    }

    pub fn mode(&self) -> Mode {
        match self {
            Playlist::Stickochet(_) => Mode::Stickochet,
            Playlist::DrunkSim(_) => Mode::DrunkSim,
        }
    }
}
