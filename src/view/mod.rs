//! State, events and time become boards, motion and sound cues.
//!
//! Everything here is a function of what happened and when. Nothing waits for an animation.

mod celebration;
mod cue;
mod diorama;
mod drunk_sim;
pub mod editor;
mod event_times;
pub mod finale;
pub mod game;
mod motion;
mod robot;
pub mod score;
mod stickochet;
pub mod still;

pub use cue::{Cue, Sound};
pub use diorama::{Placement, Preferences, heading};
pub use event_times::EventTimes;
pub use game::{GameMoment, GameView};
pub use stickochet::is_in_goop;
