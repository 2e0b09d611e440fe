//! Everything of the player's that is kept on disk, behind one door.

use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::looked_up::LookedUp;
use super::record_book::RecordBook;
use super::records::{RecordEntry, Records};
use super::saves::{InUse, LoadError, Saves};
use super::settings::Settings;
use super::settings_file::SettingsFile;
use super::{Folders, Writer};
use crate::rules::{Game, Mode, Options};
use crate::session::{Record, Run, SaveSlot, Snapshot};

/// What a launch may change. Each allows what those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    ReadOnly,
    /// Settings, the editor's files and the looked-up levels.
    Settings,
    Records,
    Saves,
}

/// A saved run that Continue can resume.
#[derive(Clone, Copy)]
pub struct Resumable {
    pub mode: Mode,
    pub options: Options,
    pub round: u64,
}

/// What a run's save holds, and where to write it. There is no place if the file must be left alone.
pub struct OpenedSave<G: Game> {
    pub saved: Option<Snapshot<G>>,
    pub path: Option<PathBuf>,
    pub problem: Option<LoadError>,
}

#[derive(Default)]
pub struct PlayerFiles {
    settings: Settings,
    settings_file: Option<SettingsFile>,
    book: RecordBook,
    looked_up: LookedUp,
    saves: Option<Saves>,
    /// The most recent first.
    resumable: Vec<Resumable>,
    /// By game: the date of the saved daily attempt, and how many of its rounds are over.
    begun_dailies: [Option<(Date, usize)>; Mode::ALL.len()],
    /// The save of the run being played, which stays ours even once it is written.
    save_in_play: Option<PathBuf>,
    data_folder: Option<PathBuf>,
    writer: Writer,
    has_told_of_failure: bool,
}

impl PlayerFiles {
    /// Also gives what the player must be told about the files.
    pub fn open(folders: &Folders, access: Access) -> (PlayerFiles, Vec<String>) {
        let mut files = PlayerFiles::default();
        let mut problems = Vec::new();
        match SettingsFile::open(&folders.config) {
            Ok((file, settings)) => {
                files.settings = settings;
                files.settings_file = (access >= Access::Settings).then_some(file);
            }
            Err(mistake) => problems.push(mistake),
        }
        let (book, damage) = RecordBook::open(&folders.data, access >= Access::Records);
        files.book = book;
        problems.extend(damage.map(|error| error.to_string()));
        if access >= Access::Settings {
            files.data_folder = Some(folders.data.clone());
            files.looked_up = LookedUp::new(&folders.data);
        }
        if access >= Access::Saves {
            let saves = Saves::new(&folders.data);
            let (runs, errors) = saves.survey();
            problems.extend(errors.iter().map(ToString::to_string));
            for (mode, run) in runs.iter().rev() {
                files.note_saved(*mode, run);
            }
            files.saves = Some(saves);
        }
        (files, problems)
    }

    pub fn data_folder(&self) -> Option<&Path> {
        self.data_folder.as_deref()
    }

    pub fn writer(&self) -> &Writer {
        &self.writer
    }

    pub fn writer_mut(&mut self) -> &mut Writer {
        &mut self.writer
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For this launch only.
    pub fn override_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
    }

    pub fn change_settings<T>(&mut self, change: impl FnOnce(&mut Settings) -> T) -> T {
        let old = self.settings.clone();
        let outcome = change(&mut self.settings);
        if let Some(file) = self.settings_file.as_ref().filter(|_| old != self.settings) {
            file.save(&mut self.writer, &old, &self.settings);
        }
        outcome
    }

    pub fn records(&self) -> &Records {
        self.book.records()
    }

    pub fn record(&mut self, entry: RecordEntry) {
        self.book.add(&mut self.writer, entry);
    }

    /// Takes in the daily results that other copies of the game have recorded.
    pub fn read_dailies(&mut self) {
        self.book.read_dailies();
    }

    /// `level` is a [`Deal::identity`](crate::session::Deal::identity).
    pub fn note_looked_up(&mut self, level: String) {
        self.looked_up.add(&mut self.writer, level);
    }

    pub fn was_looked_up(&self, level: &String) -> bool {
        self.looked_up.contains(level)
    }

    pub fn keeps_saves(&self) -> bool {
        self.saves.is_some()
    }

    pub fn resumable(&self) -> &[Resumable] {
        &self.resumable
    }

    /// Claims and reads the save that `run` would go in.
    pub fn open_save<G: Game>(&mut self, run: &Run) -> Result<OpenedSave<G>, InUse> {
        let path = self.saves.as_ref().and_then(|saves| saves.path(G::MODE, run));
        let Some((saves, path)) = self.saves.as_mut().zip(path) else {
            return Ok(OpenedSave { saved: None, path: None, problem: None });
        };
        saves.claim(&path)?;
        Ok(match saves.load::<G>(&path).map_err(LoadError::set_aside) {
            Ok(saved) => {
                // Yesterday's daily challenge has the same file as today's.
                let saved = saved.filter(|saved| saved.run.kind == run.kind);
                OpenedSave { saved, path: Some(path), problem: None }
            }
            Err(error) => {
                let path = error.is_out_of_the_way().then_some(path);
                OpenedSave { saved: None, path, problem: Some(error) }
            }
        })
    }

    /// Saves the run being played, at a path from [`PlayerFiles::open_save`].
    pub fn save<G: Game>(&mut self, path: &Path, snapshot: &Snapshot<G>) {
        let Some(saves) = &mut self.saves else { return };
        saves.save(&mut self.writer, path, Saves::to_text(snapshot));
        self.save_in_play = Some(path.to_owned());
        self.note_saved(G::MODE, &snapshot.run);
    }

    fn note_saved(&mut self, mode: Mode, run: &Run) {
        let Run { options, round, kind, .. } = *run;
        if kind.save_slot() == Some(SaveSlot::Endless) {
            self.resumable.retain(|other| other.mode != mode);
            self.resumable.insert(0, Resumable { mode, options, round });
        }
        if let Some(Record::DailyResult(date)) = kind.record() {
            self.begun_dailies[mode as usize] = Some((date, run.results.len()));
        }
    }

    /// How many rounds are over, of a daily attempt that is saved.
    pub fn daily_rounds(&self, mode: Mode, date: Date) -> Option<usize> {
        let (begun, rounds) = self.begun_dailies[mode as usize]?;
        (begun == date).then_some(rounds)
    }

    /// Other windows may have the run that was being played, once it is written.
    pub fn leave_run(&mut self) {
        self.save_in_play = None;
    }

    /// Hears from the writer. Gives a message when writing begins to fail.
    pub fn poll(&mut self) -> Option<String> {
        let failure = self.writer.take_failure();
        if let Some(saves) = &mut self.saves {
            saves.release(self.save_in_play.as_deref(), &self.writer);
        }
        let failure = failure?;
        self.has_told_of_failure = true;
        Some(format!("Cannot write {failure}. You can play on; the game keeps trying."))
    }

    /// Waits for the disk, and says how it ended if any write ever failed.
    pub fn close(&mut self) -> Option<String> {
        self.writer.finish();
        self.saves = None;
        let failures: Vec<String> = self.writer.failures().collect();
        if !failures.is_empty() {
            let failures = failures.join("; ");
            Some(format!("The latest changes are lost in what cannot be written: {failures}."))
        } else if self.has_told_of_failure {
            Some("Everything was written in the end.".to_owned())
        } else {
            None
        }
    }
}
