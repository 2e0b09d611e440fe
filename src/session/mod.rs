//! The one phase machine, generic over the game: commands, ticks, score, undo and replays.

pub mod code;
mod command;
pub mod daily;
mod deal;
mod dealer;
mod history;
mod kind;
mod machine;
mod marks;
mod phase;
mod ramp;
pub mod replay;
mod result;
pub mod review;
mod round;
mod run;
pub mod rush;
pub mod share;
mod snapshot;
mod status;
mod timeline;
pub mod upgrades;

pub use command::{Command, Event};
pub use deal::{Deal, Heading, Playlist};
pub use dealer::Dealer;
pub use kind::{Ending, Record, Restart, RunKind, SaveSlot};
pub use machine::{Observer, Session};
pub use marks::{Mark, Marks};
pub use phase::{Interlude, Opening, Phase, Start};
pub use result::{Attempt, Medal, RoundResult};
pub use round::{BoardInPlay, Round};
pub use run::Run;
pub use snapshot::Snapshot;
pub use status::Status;
pub use timeline::Timeline;

pub const TICKS_PER_SECOND: u32 = 120;

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

pub fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}
