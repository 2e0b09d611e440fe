//! Saved runs: one for each game and choice of options, and one for each daily challenge.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Writer;
pub use super::versioned::LoadError;
use super::versioned::{self, Versioned};
use crate::rules::{Game, Mode, Options};
use crate::session::{Plan, Run, Snapshot};

const VERSION: u64 = 1;

/// For example `stickochet-hard-5x5-melting`. Saves and records go by this name.
pub fn run_name(mode: Mode, options: Options) -> String {
    format!("{}-{}", mode.name(), options.words().join("-").replace('×', "x"))
}

impl<G: Game> Versioned for Snapshot<G> {
    const VERSION: u64 = VERSION;
}

/// The part of a save that is the same for every game.
#[derive(Deserialize)]
struct Head {
    run: Run,
}

impl Versioned for Head {
    const VERSION: u64 = VERSION;
}

pub struct Saves {
    folder: PathBuf,
    /// What this copy of the game saved, until it is known to be on the disk.
    written: HashMap<PathBuf, String>,
}

impl Saves {
    pub fn new(data: &Path) -> Saves {
        Saves { folder: data.join("runs"), written: HashMap::new() }
    }

    pub fn path(&self, mode: Mode, run: &Run) -> PathBuf {
        let name = match run.plan {
            Plan::Daily(_) => format!("daily-{}", mode.name()),
            _ => run_name(mode, run.options),
        };
        self.folder.join(name + ".json")
    }

    pub fn load<G: Game>(&self, path: &Path) -> Result<Option<Snapshot<G>>, LoadError> {
        match self.written.get(path) {
            Some(text) => versioned::from_text(text, path).map(Some),
            None => versioned::load(path),
        }
    }

    pub fn save(&mut self, writer: &mut Writer, path: &Path, text: String) {
        self.written.insert(path.to_owned(), text.clone());
        writer.replace(path.to_owned(), text);
    }

    /// From now on the disk has the newest, which may be another copy's.
    pub fn forget_written(&mut self) {
        self.written.clear();
    }

    pub fn to_text<G: Game>(snapshot: &Snapshot<G>) -> String {
        versioned::to_text(snapshot)
    }

    /// Each game's run that was played last, the more recent first.
    pub fn latest(&self) -> Vec<(Mode, Run)> {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path())))
            .collect();
        files.sort();
        let mut latest: Vec<(Mode, Run)> = Vec::new();
        for (_, path) in files.iter().rev() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_wanted = |mode: &Mode| {
                name.starts_with(mode.name()) && latest.iter().all(|run| run.0 != *mode)
            };
            if let Some(mode) = Mode::ALL.into_iter().find(is_wanted)
                && let Ok(Some(Head { run })) = versioned::load(path)
                && self.path(mode, &run) == *path
                && mode.sizes().contains(&run.options.size)
            {
                latest.push((mode, run));
            }
        }
        latest
    }
}
