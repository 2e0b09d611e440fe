//! Keys and the pointer become intents, which name no device.

mod bindings;
mod intent;
mod key;
mod keymap;
mod pointer;

use std::path::PathBuf;

use glam::Vec2;

pub use bindings::{Bindings, Control};
pub use intent::{Intent, LevelSource, Stroke, Tool};
pub use key::{KeyName, KeyPress};
pub use keymap::{KeyContext, Keymap};
pub use pointer::{Button, Dragging, Pointer, clear_direction};

/// What a window reports, with nothing of the window system in it.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(KeyPress),
    PointerMoved(Vec2),
    PointerLeft,
    Pressed(Button),
    Released,
    /// In notches, towards the user.
    Wheel(f32),
    Focus(bool),
    Pasted(String),
    Dropped(PathBuf),
    CloseRequested,
}
