//! A list of Stickochet levels with a name, chapters and the player's medals.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::level_file::{LevelFile, own_collection};
use super::records::{RecentPack, RecordEntry, Records};
use crate::rules::stickochet::Stickochet;
use crate::session::{Deal, Medal};

/// A longer file is played as a plain list, with no level select or medals.
pub const MOST_LEVELS: usize = 10_000;

static JOURNEY: LazyLock<Arc<Pack>> = LazyLock::new(|| {
    let file = LevelFile::parse(include_str!("../../assets/journey.txt"), "journey.txt");
    let levels = file.expect("the Journey is a level file").levels;
    Arc::new(Pack::new(levels.iter().collect(), Source::Journey))
});

/// Where a list of levels came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Journey,
    File(PathBuf),
    /// Pasted, piped in, or given on the command line.
    Text,
    /// The editor's levels, saved or not.
    Editor,
}

impl Source {
    /// By a path that holds from any folder.
    pub fn file(path: &Path) -> Source {
        // A pipe cannot be opened again.
        match std::path::absolute(path) {
            Ok(path) if path.is_file() && !path.starts_with("/dev") => Source::File(path),
            _ => Source::Text,
        }
    }
}

pub struct Pack {
    pub source: Source,
    pub deals: Arc<Vec<Deal<Stickochet>>>,
    medal_keys: Vec<String>,
}

pub fn name_of_file(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Pack {
    pub fn journey() -> Arc<Pack> {
        JOURNEY.clone()
    }

    /// There is at least one level.
    pub fn new(deals: Vec<Deal<Stickochet>>, source: Source) -> Pack {
        let medal_keys = deals.iter().map(Deal::medal_key).collect();
        Pack { source, deals: Arc::new(deals), medal_keys }
    }

    pub fn name(&self, data_folder: Option<&Path>) -> String {
        match &self.source {
            Source::Journey => "Journey".to_owned(),
            Source::File(path) if Some(path) == data_folder.map(own_collection).as_ref() => {
                "Your collection".to_owned()
            }
            Source::File(path) => name_of_file(path),
            Source::Text => "Levels".to_owned(),
            Source::Editor => "Your pack".to_owned(),
        }
    }

    pub fn places(&self) -> Range<usize> {
        0..self.deals.len()
    }

    /// Whether the game notes how far the player has come in it.
    pub fn is_remembered(&self) -> bool {
        matches!(self.source, Source::Journey | Source::File(_))
    }

    pub fn medal(&self, place: usize, records: &Records) -> Option<Medal> {
        records.medals.get(&self.medal_keys[place]).copied()
    }

    /// How many levels have a medal of at least this metal.
    pub fn count(&self, least: Medal, records: &Records) -> usize {
        self.places().filter(|&place| self.medal(place, records) >= Some(least)).count()
    }

    pub fn is_complete(&self, records: &Records) -> bool {
        self.places().all(|place| self.medal(place, records).is_some())
    }

    /// The first level with no medal, from the one last reached on and then round from the start.
    /// So one that was skipped waits until the rest are done.
    pub fn next_to_play(&self, records: &Records) -> Option<usize> {
        let key = match &self.source {
            Source::Journey => records.journey_level.as_ref(),
            Source::File(path) => {
                let mut recent = records.recent_packs.iter();
                recent.find(|pack| pack.path == *path).map(|pack| &pack.level)
            }
            Source::Text | Source::Editor => None,
        };
        let reached = self.medal_keys.iter().position(|own| Some(own) == key).unwrap_or(0);
        let mut places = (reached..self.deals.len()).chain(0..reached);
        places.find(|&place| self.medal(place, records).is_none())
    }

    /// What notes that the player has come to the level at `place`.
    pub fn reached(&self, place: usize) -> Option<RecordEntry> {
        let level = self.medal_keys[place].clone();
        match &self.source {
            Source::Journey => Some(RecordEntry::ReachedInJourney(level)),
            Source::File(path) => {
                let path = path.to_str()?.to_owned();
                Some(RecordEntry::ReachedInPack(RecentPack { path, level }))
            }
            Source::Text | Source::Editor => None,
        }
    }

    pub fn won(&self, place: usize, medal: Medal) -> RecordEntry {
        RecordEntry::Medal { level: self.medal_keys[place].clone(), medal }
    }

    /// The name of the chapter that the level at `place` is in.
    pub fn chapter(&self, place: usize) -> Option<&str> {
        self.deals[..=place].iter().rev().find_map(Deal::chapter)
    }

    /// Stretches of at most `most` levels. Each chapter begins a new one.
    pub fn pages(&self, most: usize) -> Vec<Range<usize>> {
        let mut pages: Vec<Range<usize>> = Vec::new();
        for (place, deal) in self.deals.iter().enumerate() {
            match pages.last_mut() {
                Some(page) if page.len() < most && deal.chapter().is_none() => page.end += 1,
                _ => pages.push(place..place + 1),
            }
        }
        pages
    }
}
