//! Records by game, difficulty and variant, and the results of daily challenges.
//!
//! Each change is made again to the file as it is at that moment, under a lock, so that two copies
//! of the game lose none of each other's records.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::saves::run_name;
use super::versioned::{self, LoadError, Versioned};
use super::{Writer, files};
use crate::rules::{Grade, Mode, Options};
use crate::session::RoundResult;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub mode: Mode,
    pub options: Options,
    pub best_score: u64,
    pub best_streak: u64,
    pub perfects: u64,
    pub rounds: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    pub warmed_up: bool,
    pub tallies: BTreeMap<String, Tally>,
    pub dailies: BTreeMap<Date, BTreeMap<Mode, Vec<RoundResult>>>,
}

#[derive(Clone, Debug)]
pub enum Feat {
    WarmedUp,
    Round { mode: Mode, options: Options, grade: Grade, score: u64, streak: u64 },
    Daily { mode: Mode, date: Date, results: Vec<RoundResult> },
}

impl Versioned for Records {
    const VERSION: u64 = 1;
}

impl Records {
    pub fn best_score(&self, mode: Mode, options: Options) -> u64 {
        self.tallies.get(&run_name(mode, options)).map_or(0, |tally| tally.best_score)
    }

    pub fn daily(&self, mode: Mode, date: Date) -> Option<&[RoundResult]> {
        Some(self.dailies.get(&date)?.get(&mode)?)
    }

    fn add(&mut self, feat: Feat) {
        match feat {
            Feat::WarmedUp => self.warmed_up = true,
            Feat::Round { mode, options, grade, score, streak } => {
                let first =
                    Tally { mode, options, best_score: 0, best_streak: 0, perfects: 0, rounds: 0 };
                let tally = self.tallies.entry(run_name(mode, options)).or_insert(first);
                tally.best_score = tally.best_score.max(score);
                tally.best_streak = tally.best_streak.max(streak);
                tally.perfects = tally.perfects.saturating_add((grade == Grade::Perfect).into());
                tally.rounds = tally.rounds.saturating_add(1);
            }
            // The first attempt is the one that stands.
            Feat::Daily { mode, date, results } => {
                self.dailies.entry(date).or_default().entry(mode).or_insert(results);
            }
        }
    }
}

#[derive(Default)]
pub struct RecordBook {
    pub records: Records,
    /// `None` if the file must not be written.
    path: Option<PathBuf>,
}

impl RecordBook {
    /// With `may_write` off, the disk is only read.
    pub fn open(data: &Path, may_write: bool) -> (RecordBook, Option<LoadError>) {
        let path = data.join("records.json");
        let (records, error) = match versioned::load::<Records>(&path) {
            Ok(records) => (records.unwrap_or_default(), None),
            Err(error) => (Records::default(), may_write.then(|| error.set_aside())),
        };
        let may_write = may_write && error.as_ref().is_none_or(LoadError::is_out_of_the_way);
        (RecordBook { records, path: may_write.then_some(path) }, error)
    }

    pub fn add(&mut self, writer: &mut Writer, feat: Feat) {
        let known = self.records.clone();
        self.records.add(feat.clone());
        if let Some(path) = self.path.clone() {
            writer.update(path.clone(), move || add_to_file(&path, feat, known));
        }
    }
}

/// A file that has gone or been damaged meanwhile starts again from the records `known` here.
fn add_to_file(path: &Path, feat: Feat, known: Records) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let lock = File::create(path.with_extension("lock"))?;
    lock.lock()?;
    let mut records: Records = match versioned::load(path).map_err(LoadError::set_aside) {
        Ok(records) => records.unwrap_or(known),
        Err(error) if error.is_out_of_the_way() => known,
        Err(error) => return Err(io::Error::other(error)),
    };
    records.add(feat);
    files::replace(path, versioned::to_text(&records).as_bytes())
}
