//! The one phase machine, generic over the game: commands, ticks, score, undo and replays.

pub mod code;
mod command;
pub mod daily;
mod deal;
mod history;
mod kind;
mod machine;
mod marks;
pub mod replay;
mod round;
mod run;
mod status;
mod timeline;
pub mod upgrades;

pub use command::{Command, Event};
pub use deal::{Deal, Playlist};
pub use kind::{Ending, Record, Restart, RunKind, SaveSlot};
pub use machine::{Interlude, Observer, Opening, Phase, Session, Start};
pub use marks::{Mark, Marks};
pub use round::{BoardInPlay, Round};
pub use run::{RoundResult, Run, Snapshot};
pub use status::Status;
pub use timeline::Timeline;

pub const TICKS_PER_SECOND: u32 = 120;

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

pub fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}
