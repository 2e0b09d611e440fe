//! Everything of the player's that is kept on disk.

use std::path::{Path, PathBuf};

use super::{First, Launch};
use crate::rules::{Mode, Options, Wishes};
use crate::store::Writer;
use crate::store::looked_up::LookedUp;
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
    pub looked_up: LookedUp,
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
            looked_up: LookedUp::default(),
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
            player.settings_file = Some(file);
            player.settings = settings;
            player.book = book;
            if may_write {
                player.data_folder = Some(folders.data.clone());
                player.looked_up = LookedUp::new(&folders.data);
            }
            if may_write && !launch.is_scripted() {
                let saves = Saves::new(&folders.data);
                let (latest, errors) = saves.survey();
                problems.extend(errors.iter().map(ToString::to_string));
                for (mode, run) in latest {
                    player.resumable.push(Resumable {
                        mode,
                        options: run.options,
                        round: run.round,
                    });
                }
                player.saves = Some(saves);
            }
        }

        let settings = &mut player.settings;
        settings.practice_seconds.0 =
            launch.practice_seconds.unwrap_or(settings.practice_seconds.0);
        settings.vsync = launch.vsync.unwrap_or(settings.vsync);
        settings.fullscreen |= launch.fullscreen;
        (player, problems)
    }

    /// Those of the command line if they are meant for `mode`, or else those of its last run.
    pub fn first_options(&self, mode: Mode, wishes: Wishes, first: &First) -> Options {
        let is_meant = match first {
            First::Game(named) => *named == mode,
            First::Title => true,
            First::Daily(_) | First::Levels(_) | First::Editor(_) | First::Replay(_) => false,
        };
        if is_meant && wishes.apply_to(mode) {
            return wishes.options(mode);
        }
        let last = self.resumable.iter().find(|run| run.mode == mode);
        last.map_or(mode.default_options(), |run| run.options)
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

    /// Lets other windows have the runs that are written and not `in_play`. Gives a message when
    /// writing begins to fail.
    pub fn hear_writer(&mut self, in_play: Option<&Path>) -> Option<String> {
        let failure = self.writer.take_failure();
        if let Some(saves) = &mut self.saves {
            saves.release(in_play, &self.writer);
        }
        let failure = failure?;
        self.has_heard_of_failure = true;
        Some(format!("Cannot write {failure}. You can play on; the game keeps trying."))
    }

    /// Waits for the disk, and says how it ended if any write ever failed.
    pub fn close(&mut self) -> Option<String> {
        self.writer.finish();
        self.saves = None;
        let failures: Vec<String> = self.writer.failures().collect();
        if !failures.is_empty() {
            Some(format!(
                "The latest changes are lost in what cannot be written: {}.",
                failures.join("; ")
            ))
        } else if self.has_heard_of_failure {
            Some("Everything was written in the end.".to_owned())
        } else {
            None
        }
    }
}
