//! What goes into a session, and what comes out.

use serde::{Deserialize, Serialize};

use super::Mark;
use crate::rules::{Dir, Game, Grade, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// An arrow key, before any scramble.
    Move(Dir),
    Undo,
    /// Undoes the move that finished the last round.
    TakeBack,
    Redo,
    Reset,
    Hint,
    /// A hint that only repeats a warning on show, and so costs nothing.
    FreeHint,
    GiveUp,
    EndPractice,
    /// Sets the round aside for the game's lesson.
    WarmUp,
    /// The length of timed practice from now on, in ticks. Zero skips it.
    PracticeTicks(u32),
    /// Notes help that came from outside the rules.
    Mark(Mark),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event<G: Game> {
    PhaseBegan,
    /// A new level was drawn, though practice may come before it is seen.
    Dealt,
    /// Another board took the place of the last.
    BoardShown,
    Stepped {
        key: Dir,
        dir: Dir,
        from: G::State,
        outcome: Outcome,
    },
    /// Undo, redo or reset put the robot back.
    Restored {
        from: G::State,
    },
    /// The last round is in play again, without its finishing move.
    TookBack,
    Hinted,
    Marked,
    /// The command was heard, and there was nothing for it to do.
    Unchanged,
    GaveUp,
    RoundEnded(Grade),
    /// The lesson was finished or skipped.
    WarmedUp,
    TimeUp,
    /// A run that has an end has reached it.
    Finished,
}

impl<G: Game> Event<G> {
    /// The name of an event that has a line in `--events`.
    pub fn name(&self) -> Option<&'static str> {
        Some(match self {
            Event::PhaseBegan => "phase",
            Event::Stepped { outcome: Outcome::Blocked, .. } => "blocked",
            Event::Stepped { outcome: Outcome::Moved, .. } => "moved",
            Event::Stepped { outcome: Outcome::Won, .. } => "won",
            Event::Stepped { outcome: Outcome::Fell, .. } => "fell",
            Event::Restored { .. } | Event::TookBack => "restored",
            Event::TimeUp => "time-up",
            Event::Hinted => "hint",
            Event::Unchanged => "unchanged",
            Event::GaveUp => "gave-up",
            _ => return None,
        })
    }
}
