//! Saved runs: one for each game and choice of options, and one for each daily challenge.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Writer;
use super::file_lock::FileLock;
pub use super::file_lock::InUse;
pub use super::versioned::LoadError;
use super::versioned::{self, Versioned};
use crate::files;
use crate::rules::{Difficulty, Game, Mode, Options};
use crate::session::upgrades::{self, Upgrade};
use crate::session::{Run, SaveSlot, Snapshot};
use crate::with_game;

/// For example `stickochet-hard-5x5-melting`. Saves and records go by this name.
pub fn run_name(mode: Mode, options: Options) -> String {
    let Options { difficulty, size, melting_goop, scrambled } = options;
    let difficulty = difficulty.map_or("ramp", Difficulty::name);
    let melting = if melting_goop { "-melting" } else { "" };
    let scrambled = if scrambled { "-scrambled" } else { "" };
    format!("{}-{difficulty}-{size}x{size}{melting}{scrambled}", mode.name())
}

fn all_options(mode: Mode) -> Vec<Options> {
    let switches: &[bool] = if mode.has_variants() { &[false, true] } else { &[false] };
    let mut all = Vec::new();
    for difficulty in Difficulty::ALL.map(Some).into_iter().chain([None]) {
        for size in mode.sizes() {
            for &melting_goop in switches {
                for &scrambled in switches {
                    all.push(Options { difficulty, size, melting_goop, scrambled });
                }
            }
        }
    }
    all
}

impl<G: Game> Versioned for Snapshot<G> {
    const UPGRADES: &[Upgrade] = &[upgrades::add_marks_to_snapshot, upgrades::stretch_heat];
}

/// A run that belongs to this copy of the game.
struct Claim {
    lock: Arc<FileLock>,
    /// What was saved last, which may not be on the disk yet.
    text: Option<String>,
}

pub struct Saves {
    data: PathBuf,
    claims: HashMap<PathBuf, Claim>,
}

impl Saves {
    pub fn new(data: &Path) -> Saves {
        Saves { data: data.to_owned(), claims: HashMap::new() }
    }

    /// `None` for a kind of run that is not saved.
    pub fn path(&self, mode: Mode, run: &Run) -> Option<PathBuf> {
        Some(match run.kind.save_slot()? {
            SaveSlot::Endless => self.endless_path(mode, run.options),
            SaveSlot::Daily => self.daily_path(mode),
        })
    }

    fn daily_path(&self, mode: Mode) -> PathBuf {
        self.data.join("runs").join(format!("daily-{}.json", mode.name()))
    }

    fn endless_path(&self, mode: Mode, options: Options) -> PathBuf {
        self.data.join("runs").join(run_name(mode, options) + ".json")
    }

    fn lock(&self, path: &Path) -> Result<FileLock, InUse> {
        let name = path.file_name().unwrap_or_default();
        FileLock::take(self.data.join("locks").join(name).with_extension("lock"))
    }

    /// Keeps every other copy of the game from the run at `path`, until it is released.
    pub fn claim(&mut self, path: &Path) -> Result<(), InUse> {
        if !self.claims.contains_key(path) {
            let lock = Arc::new(self.lock(path)?);
            self.claims.insert(path.to_owned(), Claim { lock, text: None });
        }
        Ok(())
    }

    /// Gives up the runs that are not `in_play`. One that is still to be written stays ours, or that
    /// write would land on another copy's progress.
    pub fn release(&mut self, in_play: Option<&Path>, writer: &Writer) {
        self.claims.retain(|path, _| Some(path.as_path()) == in_play || writer.is_unwritten(path));
    }

    /// Gives only a run that can be played, and that belongs at `path`.
    pub fn load<G: Game>(&self, path: &Path) -> Result<Option<Snapshot<G>>, LoadError> {
        let saved: Option<Snapshot<G>> = match self.claims.get(path) {
            Some(Claim { text: Some(text), .. }) => Some(Saves::from_text(text, path)?),
            _ => versioned::load(path)?,
        };
        match saved {
            Some(saved)
                if self.path(G::MODE, &saved.run).as_deref() != Some(path) || !saved.is_sound() =>
            {
                Err(LoadError::Damaged(path.to_owned()))
            }
            sound => Ok(sound),
        }
    }

    /// Saves a run that has been claimed.
    pub fn save(&mut self, writer: &mut Writer, path: &Path, text: String) {
        let Some(claim) = self.claims.get_mut(path) else { return };
        claim.text = Some(text.clone());
        let (lock, path) = (claim.lock.clone(), path.to_owned());
        writer.replace_with(path.clone(), move || {
            lock.hold().map_err(io::Error::other)?;
            files::replace(&path, text.as_bytes())
        });
    }

    pub fn to_text<G: Game>(snapshot: &Snapshot<G>) -> String {
        versioned::to_text(snapshot)
    }

    pub fn from_text<G: Game>(text: &str, path: &Path) -> Result<Snapshot<G>, LoadError> {
        versioned::from_text(text, path)
    }

    /// Reads every save, and sets the damaged ones aside. Gives the runs, the one played last
    /// first, and what is wrong with the files that cannot be used.
    pub fn survey(&self) -> (Vec<(Mode, Run)>, Vec<LoadError>) {
        let mut files = Vec::new();
        for mode in Mode::ALL {
            let endless = all_options(mode).into_iter().map(|each| self.endless_path(mode, each));
            for path in endless.chain([self.daily_path(mode)]) {
                if let Ok(modified) = path.metadata().and_then(|file| file.modified()) {
                    files.push((modified, mode, path));
                }
            }
        }
        files.sort();
        let mut runs: Vec<(Mode, Run)> = Vec::new();
        let mut errors = Vec::new();
        for (_, mode, path) in files.into_iter().rev() {
            match with_game!(mode, G => self.inspect::<G>(&path)) {
                Ok(run) => runs.extend(run.map(|run| (mode, run))),
                Err(error) => errors.push(error),
            }
        }
        (runs, errors)
    }

    fn inspect<G: Game>(&self, path: &Path) -> Result<Option<Run>, LoadError> {
        let load = || Ok(self.load::<G>(path)?.map(|saved| saved.run));
        load().or_else(|error| {
            // Only the run's owner may move its file, and another may have replaced it meanwhile.
            let Ok(_lock) = self.lock(path) else { return Err(error) };
            load().map_err(LoadError::set_aside)
        })
    }
}
