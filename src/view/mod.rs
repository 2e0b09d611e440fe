//! State, events and time become a Scene and sound cues: boards, motion, HUD and menus.
//!
//! Everything here is a function of what happened and when. Nothing waits for an animation.

mod action;
mod canvas;
mod celebration;
mod cue;
mod diorama;
mod drunk_sim;
pub mod editor;
pub mod game;
pub mod hud;
mod layout;
mod memory;
pub mod menu;
mod motion;
pub mod notices;
mod robot;
mod score;
mod stickochet;
mod theme;
pub mod title;
mod widgets;

pub use action::{Action, Edit, Field, Page, Playback, Tool};
pub use canvas::{Align, Canvas, Hotspot, LINE_HEIGHT, Prefs};
pub use cue::{Cue, Sound};
pub use diorama::{Placement, nearest_direction};
pub use game::{GameView, Shot};
pub use memory::Memory;
pub use theme::Theme;
pub use widgets::Chip;
