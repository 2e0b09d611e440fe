//! Everything of the player's that is kept on disk.

use std::path::PathBuf;

use super::Launch;
use crate::rules::{Mode, Options, Wishes};
use crate::store::Writer;
use crate::store::records::{Feat, RecordBook};
use crate::store::saves::Saves;
use crate::store::settings::{Settings, SettingsFile};

/// A saved run that Continue can resume.
#[derive(Clone, Copy)]
pub struct Resumable {
    pub mode: Mode,
    pub options: Options,
    pub round: u64,
}

pub struct Player {
    /// With the command line's overrides.
    pub settings: Settings,
    pub settings_file: Option<SettingsFile>,
    pub book: RecordBook,
    /// `None` when this launch leaves saved runs alone.
    pub saves: Option<Saves>,
    /// The most recent first.
    pub resumable: Vec<Resumable>,
    pub data_folder: Option<PathBuf>,
    pub writer: Writer,
    has_heard_of_failure: bool,
}

impl Player {
    /// Also gives what the player must be told about the files.
    pub fn open(launch: &Launch) -> (Player, Vec<String>) {
        let mut player = Player {
            settings: Settings::default(),
            settings_file: None,
            book: RecordBook::default(),
            saves: None,
            resumable: Vec::new(),
            data_folder: None,
            writer: Writer::default(),
            has_heard_of_failure: false,
        };
        let mut problems = Vec::new();
        if let Some(folders) = &launch.folders {
            let may_write = !launch.is_screenshot;
            let (file, settings, mistake) = SettingsFile::open(&folders.config, may_write);
            let (book, damage) = RecordBook::open(&folders.data, may_write && !launch.autoplay);
            problems.extend(mistake.into_iter().chain(damage.map(|error| error.to_string())));
            (player.settings_file, player.settings, player.book) = (Some(file), settings, book);
            player.data_folder = may_write.then(|| folders.data.clone());
            player.saves = (may_write && !launch.autoplay).then(|| Saves::new(&folders.data));
        }
        let latest = player.saves.iter().filter(|_| launch.seed.is_none()).flat_map(Saves::latest);
        player.resumable = latest
            .map(|(mode, run)| Resumable { mode, options: run.options, round: run.round })
            .collect();

        let settings = &mut player.settings;
        settings.practice_seconds.0 =
            launch.practice_seconds.unwrap_or(settings.practice_seconds.0);
        settings.vsync = launch.vsync.unwrap_or(settings.vsync);
        settings.fullscreen |= launch.fullscreen;
        (player, problems)
    }

    /// Those of the command line, or else those of the game's last run.
    pub fn first_options(&self, mode: Mode, launch: &Launch) -> Options {
        let last = self
            .resumable
            .iter()
            .find(|run| run.mode == mode && launch.wishes == Wishes::default());
        last.map_or(launch.wishes.options(mode), |run| run.options)
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        if let Some(file) = &self.settings_file {
            file.save(&mut self.writer, &old, &self.settings);
        }
    }

    pub fn record(&mut self, feat: Feat) {
        self.book.add(&mut self.writer, feat);
    }

    /// A message for the first write that fails, and none for later ones.
    pub fn take_failure(&mut self) -> Option<String> {
        let failure = self.writer.take_failure();
        if failure.is_none() && !self.has_heard_of_failure && !self.writer.is_busy() {
            self.saves.iter_mut().for_each(Saves::forget_written);
        }
        let failure = failure.filter(|_| !self.has_heard_of_failure)?;
        self.has_heard_of_failure = true;
        Some(format!("Cannot write {failure}. You can play on, but it may not be kept."))
    }
}
