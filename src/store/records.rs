//! Records by game, difficulty and variant, and the results of daily challenges.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Writer;
use super::saves::run_name;
use super::versioned::{self, LoadError, Versioned};
use crate::rules::{Grade, Mode, Options};
use crate::session::upgrades::{self, Upgrade};
use crate::session::{Mark, RoundResult, Run};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub mode: Mode,
    pub options: Options,
    /// Runs that have used the key diagram have a tally of their own.
    pub key_diagram: bool,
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
pub enum RecordEntry {
    WarmedUp,
    Round { mode: Mode, options: Options, key_diagram: bool, grade: Grade, score: u64, streak: u64 },
    Daily { mode: Mode, date: Date, results: Vec<RoundResult> },
}

impl Versioned for Records {
    const UPGRADES: &[Upgrade] = &[add_marks];
}

fn add_marks(records: &mut Value) -> Option<()> {
    for tally in records.get_mut("tallies")?.as_object_mut()?.values_mut() {
        upgrades::add_field(tally, "key_diagram", false.into())?;
    }
    for day in records.get_mut("dailies")?.as_object_mut()?.values_mut() {
        for results in day.as_object_mut()?.values_mut() {
            upgrades::add_marks_to_results(results)?;
        }
    }
    Some(())
}

fn tally_name(mode: Mode, options: Options, key_diagram: bool) -> String {
    run_name(mode, options) + if key_diagram { "-key-diagram" } else { "" }
}

impl Records {
    /// Without the key diagram.
    pub fn best_score(&self, mode: Mode, options: Options) -> u64 {
        self.best_in(&tally_name(mode, options, false))
    }

    /// In the tally that `run` adds to.
    pub fn score_to_beat(&self, mode: Mode, run: &Run) -> u64 {
        self.best_in(&tally_name(mode, run.options, run.marks.has(Mark::KeyDiagram)))
    }

    fn best_in(&self, tally: &str) -> u64 {
        self.tallies.get(tally).map_or(0, |tally| tally.best_score)
    }

    pub fn daily(&self, mode: Mode, date: Date) -> Option<&[RoundResult]> {
        Some(self.dailies.get(&date)?.get(&mode)?)
    }

    fn add(&mut self, entry: RecordEntry) {
        match entry {
            RecordEntry::WarmedUp => self.warmed_up = true,
            RecordEntry::Round { mode, options, key_diagram, grade, score, streak } => {
                let first = Tally {
                    mode,
                    options,
                    key_diagram,
                    best_score: 0,
                    best_streak: 0,
                    perfects: 0,
                    rounds: 0,
                };
                let tally =
                    self.tallies.entry(tally_name(mode, options, key_diagram)).or_insert(first);
                tally.best_score = tally.best_score.max(score);
                tally.best_streak = tally.best_streak.max(streak);
                tally.perfects = tally.perfects.saturating_add((grade == Grade::Perfect).into());
                tally.rounds = tally.rounds.saturating_add(1);
            }
            // The first attempt is the one that stands.
            RecordEntry::Daily { mode, date, results } => {
                self.dailies.entry(date).or_default().entry(mode).or_insert(results);
            }
        }
    }
}

#[derive(Default)]
pub struct RecordBook {
    records: Records,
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

    pub fn records(&self) -> &Records {
        &self.records
    }

    pub fn add(&mut self, writer: &mut Writer, entry: RecordEntry) {
        let known = self.records.clone();
        self.records.add(entry.clone());
        if let Some(path) = self.path.clone() {
            writer.update(path.clone(), move || {
                versioned::update(&path, &known, |records| records.add(entry.clone()))
            });
        }
    }

    /// Takes in the daily results that other copies of the game have recorded since.
    pub fn read_dailies(&mut self) {
        let Some(path) = &self.path else { return };
        let Ok(Some(on_disk)) = versioned::load::<Records>(path) else { return };
        for (date, day) in on_disk.dailies {
            self.records.dailies.entry(date).or_default().extend(day);
        }
    }
}
