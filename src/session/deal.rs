//! One round's level with its keys, and lists of them.

use std::num::NonZeroU32;
use std::sync::Arc;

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<Arc<Heading>>,
    /// Its line in a level file, until it is known to have a par.
    #[serde(skip)]
    pub unchecked_line: Option<NonZeroU32>,
}

/// What a level file says above a level. Each is one line, and empty where nothing is said.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    /// The chapter that begins with this level.
    pub chapter: String,
    pub title: String,
    pub note: String,
}

impl Heading {
    /// Longer text is cut.
    pub const MOST_CHARACTERS: usize = 120;

    /// `text` as one line of a heading.
    pub fn line(text: &str) -> String {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        let spaced =
            words.filter(|word| !word.is_empty()).flat_map(|word| word.chars().chain([' ']));
        spaced.take(Heading::MOST_CHARACTERS).collect::<String>().trim_end().to_owned()
    }

    /// Most levels have none, and a file can hold millions.
    pub fn unless_empty(self) -> Option<Arc<Heading>> {
        (self != Heading::default()).then(|| Arc::new(self))
    }
}

impl<G: Game> Deal<G> {
    pub fn custom(level: G::Level, keys: Keys) -> Deal<G> {
        Deal { level, keys, difficulty: None, heading: None, unchecked_line: None }
    }

    /// Each round draws on a random stream of its own.
    pub fn generate(request: &LevelRequest, seed: u64, round: u64) -> Deal<G> {
        let (level, keys) = G::generate(request, &mut Dice::new(seed, round));
        Deal {
            level,
            keys,
            difficulty: Some(request.difficulty),
            heading: None,
            unchecked_line: None,
        }
    }

    pub fn title(&self) -> Option<&str> {
        Some(self.heading.as_ref()?.title.as_str()).filter(|title| !title.is_empty())
    }

    pub fn note(&self) -> Option<&str> {
        Some(self.heading.as_ref()?.note.as_str()).filter(|note| !note.is_empty())
    }

    pub fn chapter(&self) -> Option<&str> {
        Some(self.heading.as_ref()?.chapter.as_str()).filter(|chapter| !chapter.is_empty())
    }

    pub fn with_heading(mut self, change: impl FnOnce(&mut Heading)) -> Deal<G> {
        let mut heading = self.heading.as_deref().cloned().unwrap_or_default();
        change(&mut heading);
        self.heading = heading.unless_empty();
        self
    }

    pub fn titled(self, title: &str) -> Deal<G> {
        self.with_heading(|heading| heading.title = Heading::line(title))
    }

    /// What a medal is kept under: the level alone, wherever it stands and whatever it is called.
    pub fn medal_key(&self) -> String {
        Deal::<G>::custom(self.level.clone(), Keys::PLAIN).code()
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
