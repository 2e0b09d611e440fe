//! The choices that a player makes before a run.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Stickochet,
    DrunkSim,
}

impl Mode {
    pub const ALL: [Mode; 2] = [Mode::Stickochet, Mode::DrunkSim];

    /// The name on the command line and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Mode::Stickochet => "stickochet",
            Mode::DrunkSim => "drunk-sim",
        }
    }

    pub const fn title(self) -> &'static str {
        match self {
            Mode::Stickochet => "Stickochet",
            Mode::DrunkSim => "Drunk Sim",
        }
    }

    pub const fn sizes(self) -> RangeInclusive<u8> {
        match self {
            Mode::Stickochet => 4..=8,
            Mode::DrunkSim => 3..=9,
        }
    }

    /// Whether the game has a ramp, melting goop and optional scrambling.
    pub const fn has_variants(self) -> bool {
        matches!(self, Mode::Stickochet)
    }

    pub const fn default_options(self) -> Options {
        let (size, difficulty) = match self {
            Mode::Stickochet => (4, None),
            Mode::DrunkSim => (5, Some(Difficulty::Normal)),
        };
        Options { difficulty, size, melting_goop: false, scrambled: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Difficulty; 4] =
        [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard, Difficulty::Expert];

    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard", "expert"][self as usize]
    }
}

/// A run's difficulty and variant. Each combination has its own save and records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Options {
    /// `None` ramps with the player's results.
    pub difficulty: Option<Difficulty>,
    pub size: u8,
    pub melting_goop: bool,
    pub scrambled: bool,
}

/// The options that were asked for; the rest are a game's defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wishes {
    pub difficulty: Option<Difficulty>,
    pub size: Option<u8>,
    pub melting_goop: bool,
    pub scrambled: bool,
}

impl Wishes {
    /// Whether any of them is one that `mode` can grant.
    pub fn apply_to(self, mode: Mode) -> bool {
        self.difficulty.is_some()
            || self.size.is_some_and(|size| mode.sizes().contains(&size))
            || ((self.melting_goop || self.scrambled) && mode.has_variants())
    }

    /// Wishes that `mode` cannot grant are left out.
    pub fn options(self, mode: Mode) -> Options {
        let default = mode.default_options();
        Options {
            difficulty: self.difficulty.or(default.difficulty),
            size: self.size.filter(|size| mode.sizes().contains(size)).unwrap_or(default.size),
            melting_goop: self.melting_goop && mode.has_variants(),
            scrambled: self.scrambled && mode.has_variants(),
        }
    }
}

impl Options {
    /// For example `["hard", "5×5", "melting"]`.
    pub fn words(self) -> Vec<String> {
        let mut words = vec![
            self.difficulty.map_or("ramp", Difficulty::name).to_owned(),
            format!("{0}×{0}", self.size),
        ];
        words.extend(self.melting_goop.then(|| "melting".to_owned()));
        words.extend(self.scrambled.then(|| "scrambled".to_owned()));
        words
    }
}
