//! The kinds of run, and all that differs between them. No match here has a wildcard, so a new
//! kind is one new variant, and the compiler asks for the rest.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::daily;
use crate::rules::Difficulty;

/// After its last round a run goes on with generated levels, for autoplay's sake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunKind {
    Endless,
    /// Levels from a file or a code.
    List {
        length: u64,
    },
    Daily(Date),
    /// The level in the editor.
    Test,
    Rush,
    /// A level that is under review.
    Retry,
}

/// Which file a run is saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveSlot {
    /// One for each game and choice of options.
    Endless,
    Daily,
}

/// What a run adds to the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    EachRound,
    DailyResult(Date),
    Rush,
}

/// What follows the last round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Result,
    DailyResult(Date),
    Editor,
    RushResult,
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    NewRun,
    SameLevels,
    NewRush,
}

impl RunKind {
    /// The number of its rounds.
    pub fn length(self) -> Option<u64> {
        match self {
            RunKind::Endless | RunKind::Rush => None,
            RunKind::List { length } => Some(length),
            RunKind::Daily(_) => Some(daily::ROUNDS.len() as u64),
            RunKind::Test | RunKind::Retry => Some(1),
        }
    }

    /// What round `index`, from 0, is generated at, where the options do not decide that.
    pub(super) fn difficulty(self, index: u64) -> Option<Difficulty> {
        match self {
            RunKind::Daily(_) => daily::ROUNDS.get(index as usize).copied(),
            RunKind::Endless
            | RunKind::List { .. }
            | RunKind::Test
            | RunKind::Rush
            | RunKind::Retry => None,
        }
    }

    /// Whether every player must get the same levels, however they play.
    pub(super) fn is_the_same_for_all(self) -> bool {
        match self {
            RunKind::Daily(_) => true,
            RunKind::Endless
            | RunKind::List { .. }
            | RunKind::Test
            | RunKind::Rush
            | RunKind::Retry => false,
        }
    }

    /// The kind with one level fewer, if it may skip a level that has no par.
    pub(super) fn after_skipping(self) -> Option<RunKind> {
        match self {
            RunKind::List { length } => Some(RunKind::List { length: length - 1 }),
            RunKind::Endless
            | RunKind::Daily(_)
            | RunKind::Test
            | RunKind::Rush
            | RunKind::Retry => None,
        }
    }

    pub fn save_slot(self) -> Option<SaveSlot> {
        match self {
            RunKind::Endless => Some(SaveSlot::Endless),
            RunKind::Daily(_) => Some(SaveSlot::Daily),
            RunKind::List { .. } | RunKind::Test | RunKind::Rush | RunKind::Retry => None,
        }
    }

    pub fn record(self) -> Option<Record> {
        match self {
            RunKind::Endless => Some(Record::EachRound),
            RunKind::Daily(date) => Some(Record::DailyResult(date)),
            RunKind::Rush => Some(Record::Rush),
            RunKind::List { .. } | RunKind::Retry | RunKind::Test => None,
        }
    }

    pub fn ending(self) -> Option<Ending> {
        match self {
            RunKind::Endless => None,
            RunKind::List { .. } => Some(Ending::Result),
            RunKind::Daily(date) => Some(Ending::DailyResult(date)),
            RunKind::Test => Some(Ending::Editor),
            RunKind::Rush => Some(Ending::RushResult),
            RunKind::Retry => Some(Ending::Review),
        }
    }

    pub fn restart(self) -> Option<Restart> {
        match self {
            RunKind::Endless => Some(Restart::NewRun),
            RunKind::List { .. } => Some(Restart::SameLevels),
            RunKind::Rush => Some(Restart::NewRush),
            RunKind::Daily(_) | RunKind::Retry | RunKind::Test => None,
        }
    }

    /// Whether the rules of [`rush`](super::rush) hold.
    pub fn is_rush(self) -> bool {
        match self {
            RunKind::Rush => true,
            RunKind::Endless
            | RunKind::List { .. }
            | RunKind::Daily(_)
            | RunKind::Retry
            | RunKind::Test => false,
        }
    }

    /// Whether time is part of the result, in either game.
    pub fn is_timed(self) -> bool {
        match self {
            RunKind::Daily(_) | RunKind::Rush => true,
            RunKind::Endless | RunKind::List { .. } | RunKind::Retry | RunKind::Test => false,
        }
    }

    /// Whether it is played while another run waits, and so stays out of its events and replay.
    pub fn is_an_aside(self) -> bool {
        match self {
            RunKind::Retry => true,
            RunKind::Endless
            | RunKind::List { .. }
            | RunKind::Daily(_)
            | RunKind::Rush
            | RunKind::Test => false,
        }
    }

    /// Whether a new player gets the game's lesson first.
    pub fn teaches_newcomers(self) -> bool {
        match self {
            RunKind::Endless => true,
            RunKind::List { .. }
            | RunKind::Daily(_)
            | RunKind::Test
            | RunKind::Rush
            | RunKind::Retry => false,
        }
    }
}
