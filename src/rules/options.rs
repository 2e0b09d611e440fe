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
pub struct OptionOverrides {
    pub difficulty: Option<Difficulty>,
    pub size: Option<u8>,
    pub melting_goop: bool,
    pub scrambled: bool,
}

impl OptionOverrides {
    /// Whether any of them is one that `mode` has.
    pub fn apply_to(self, mode: Mode) -> bool {
        self.difficulty.is_some()
            || self.size.is_some_and(|size| mode.sizes().contains(&size))
            || ((self.melting_goop || self.scrambled) && mode.has_variants())
    }

    /// Those that `mode` does not have are left out.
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
