//! Records by game, difficulty and variant, daily results, Rush scores and medals.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::saves::run_name;
use super::versioned::Versioned;
use crate::rules::{Grade, Mode, Options};
use crate::session::upgrades::{self, Upgrade};
use crate::session::{Mark, Medal, RoundResult, Run, seconds};

const MOST_RECENT_PACKS: usize = 6;
/// A shorter path says little about pace.
const LEAST_PACED_STEPS: u32 = 6;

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
    /// The most steps of a path a second, in a game that is timed.
    pub best_pace: Option<f64>,
}

/// A level file that was played, and the key of the level that was reached in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecentPack {
    pub path: String,
    pub level: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    pub warmed_up: bool,
    pub tallies: BTreeMap<String, Tally>,
    pub dailies: BTreeMap<Date, BTreeMap<Mode, Vec<RoundResult>>>,
    #[serde(default)]
    pub best_rushes: BTreeMap<Mode, u64>,
    /// By [`Deal::medal_key`](crate::session::Deal::medal_key).
    #[serde(default)]
    pub medals: BTreeMap<String, Medal>,
    /// The key of the level that was reached in the Journey.
    pub journey_level: Option<String>,
    /// Whether the Journey was played more lately than any run.
    #[serde(default)]
    pub is_on_journey: bool,
    /// The most recent first.
    #[serde(default)]
    pub recent_packs: Vec<RecentPack>,
}

#[derive(Clone, Debug)]
pub enum RecordEntry {
    WarmedUp,
    Round {
        tally: TallyId,
        grade: Grade,
        score: u64,
        streak: u64,
        pace: Option<f64>,
    },
    /// The round that was last recorded is in play again, and will be recorded anew.
    RoundTakenBack(TallyId),
    Daily {
        mode: Mode,
        date: Date,
        results: Vec<RoundResult>,
    },
    /// The first attempt's last round was taken back, and has ended again.
    AmendedDaily {
        mode: Mode,
        date: Date,
        results: Vec<RoundResult>,
    },
    Rush {
        mode: Mode,
        score: u64,
    },
    Medal {
        level: String,
        medal: Medal,
    },
    ReachedInJourney(String),
    LeftJourney,
    ReachedInPack(RecentPack),
}

/// Which tally a run adds to.
#[derive(Clone, Copy, Debug)]
pub struct TallyId {
    mode: Mode,
    options: Options,
    key_diagram: bool,
}

impl TallyId {
    pub fn of(mode: Mode, run: &Run) -> TallyId {
        TallyId { mode, options: run.options, key_diagram: run.marks.has(Mark::KeyDiagram) }
    }

    fn name(self) -> String {
        run_name(self.mode, self.options) + if self.key_diagram { "-key-diagram" } else { "" }
    }
}

/// In steps a second, for a round that can set a record.
pub fn pace(result: &RoundResult) -> Option<f64> {
    let steps = result.par.filter(|&steps| steps >= LEAST_PACED_STEPS)?;
    let counts = result.grade >= Grade::Cleared && !result.marks.has(Mark::LookedUp);
    (counts && result.ticks > 0).then(|| f64::from(steps) / seconds(result.ticks))
}

impl Versioned for Records {
    const UPGRADES: &[Upgrade] = &[add_marks, upgrades::only_adds];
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

impl Records {
    /// Without the key diagram.
    pub fn best_score(&self, mode: Mode, options: Options) -> u64 {
        self.best_in(TallyId { mode, options, key_diagram: false })
    }

    pub fn best_in(&self, tally: TallyId) -> u64 {
        self.tallies.get(&tally.name()).map_or(0, |tally| tally.best_score)
    }

    pub fn best_rush(&self, mode: Mode) -> u64 {
        self.best_rushes.get(&mode).copied().unwrap_or(0)
    }

    /// In any run without the key diagram.
    pub fn best_pace(&self, mode: Mode) -> Option<f64> {
        let unaided =
            self.tallies.values().filter(|tally| tally.mode == mode && !tally.key_diagram);
        unaided.filter_map(|tally| tally.best_pace).reduce(f64::max)
    }

    /// Whether any round of this game has been recorded.
    pub fn has_played(&self, mode: Mode) -> bool {
        self.tallies.values().any(|tally| tally.mode == mode)
            || self.daily_dates(mode).next().is_some()
            || self.best_rush(mode) > 0
    }

    /// The earliest first.
    pub fn daily_dates(&self, mode: Mode) -> impl Iterator<Item = Date> {
        self.dailies.iter().filter(move |(_, day)| day.contains_key(&mode)).map(|(&date, _)| date)
    }

    /// The days in a row that have a daily result. A day that is not over does not break it.
    pub fn daily_streak(&self, mode: Mode, today: Date) -> usize {
        let is_played = |&date: &Date| self.daily(mode, date).is_some();
        let earlier = std::iter::successors(today.yesterday().ok(), |date| date.yesterday().ok());
        earlier.take_while(is_played).count() + usize::from(is_played(&today))
    }

    pub fn longest_daily_streak(&self, mode: Mode) -> usize {
        let dates: Vec<Date> = self.daily_dates(mode).collect();
        let streaks = dates.chunk_by(|day, next| day.tomorrow().is_ok_and(|after| after == *next));
        streaks.map(<[Date]>::len).max().unwrap_or(0)
    }

    pub fn daily(&self, mode: Mode, date: Date) -> Option<&[RoundResult]> {
        Some(self.dailies.get(&date)?.get(&mode)?)
    }

    pub(super) fn add(&mut self, entry: RecordEntry) {
        match entry {
            RecordEntry::WarmedUp => self.warmed_up = true,
            RecordEntry::Round { tally: id, grade, score, streak, pace } => {
                let TallyId { mode, options, key_diagram } = id;
                let first = Tally {
                    mode,
                    options,
                    key_diagram,
                    best_score: 0,
                    best_streak: 0,
                    perfects: 0,
                    rounds: 0,
                    best_pace: None,
                };
                let tally = self.tallies.entry(id.name()).or_insert(first);
                tally.best_score = tally.best_score.max(score);
                tally.best_streak = tally.best_streak.max(streak);
                tally.perfects = tally.perfects.saturating_add((grade == Grade::Perfect).into());
                tally.rounds = tally.rounds.saturating_add(1);
                if pace > tally.best_pace {
                    tally.best_pace = pace;
                }
            }
            RecordEntry::RoundTakenBack(id) => {
                if let Some(tally) = self.tallies.get_mut(&id.name()) {
                    tally.rounds = tally.rounds.saturating_sub(1);
                }
            }
            // The first attempt is the one that stands.
            RecordEntry::Daily { mode, date, results } => {
                self.dailies.entry(date).or_default().entry(mode).or_insert(results);
            }
            RecordEntry::AmendedDaily { mode, date, results } => {
                self.dailies.entry(date).or_default().insert(mode, results);
            }
            RecordEntry::Rush { mode, score } => {
                self.best_rushes.insert(mode, score.max(self.best_rush(mode)));
            }
            RecordEntry::Medal { level, medal } => {
                let best = self.medals.entry(level).or_insert(medal);
                *best = medal.max(*best);
            }
            RecordEntry::ReachedInJourney(level) => {
                self.journey_level = Some(level);
                self.is_on_journey = true;
            }
            RecordEntry::LeftJourney => self.is_on_journey = false,
            RecordEntry::ReachedInPack(pack) => {
                self.recent_packs.retain(|other| other.path != pack.path);
                self.recent_packs.insert(0, pack);
                self.recent_packs.truncate(MOST_RECENT_PACKS);
            }
        }
    }
}
