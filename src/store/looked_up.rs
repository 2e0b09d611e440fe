//! The levels lately shown where nothing counts: in a list, the editor, a replay or an unrecorded
//! daily challenge. Every copy of the game shares the file, so a second window hides nothing.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Writer;
use super::versioned::{self, Versioned};
use crate::session::upgrades::Upgrade;

const MOST_IN_FILE: usize = 1000;
/// Far fewer, so that one copy's levels do not push another's out of the file.
const MOST_IN_MEMORY: usize = 100;

/// Values of [`Deal::identity`](crate::session::Deal::identity), the oldest first.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Levels {
    levels: VecDeque<String>,
}

impl Versioned for Levels {
    const UPGRADES: &[Upgrade] = &[];
}

impl Levels {
    fn add(&mut self, level: &String, most: usize) {
        self.levels.retain(|other| other != level);
        self.levels.push_back(level.clone());
        if self.levels.len() > most {
            self.levels.pop_front();
        }
    }
}

#[derive(Default)]
pub struct LookedUp {
    /// This copy's own, which count even if the file cannot be written.
    own: Levels,
    path: Option<PathBuf>,
}

impl LookedUp {
    pub fn new(data: &Path) -> LookedUp {
        LookedUp { own: Levels::default(), path: Some(data.join("looked-up.json")) }
    }

    pub fn add(&mut self, writer: &mut Writer, level: String) {
        if self.own.levels.back() == Some(&level) {
            return;
        }
        self.own.add(&level, MOST_IN_MEMORY);
        let Some(path) = self.path.clone() else { return };
        let own = self.own.clone();
        writer.replace_with(path.clone(), move || {
            versioned::update(&path, &Levels::default(), |shared| {
                for level in &own.levels {
                    shared.add(level, MOST_IN_FILE);
                }
            })
        });
    }

    /// Reads the file each time, since another copy may just have added to it.
    pub fn contains(&self, level: &String) -> bool {
        let shared = self.path.as_ref().and_then(|path| versioned::load::<Levels>(path).ok()?);
        self.own.levels.contains(level) || shared.is_some_and(|file| file.levels.contains(level))
    }
}
