//! Keys, the pointer and gamepads become intents, which name no device.

mod bindings;
mod intent;
mod key;
mod keymap;
mod pad;
mod pointer;
mod steering;

use std::path::PathBuf;

use glam::Vec2;

pub use bindings::{Bindings, Control};
pub use intent::{Intent, LevelSource, Stroke, Tool, WidgetUse};
pub use key::{KeyName, KeyPress};
pub use keymap::{KeyContext, Keyboard, Keymap};
pub use pad::{HeldButton, PadButton};
pub use pointer::{Button, Dragging, Pointer, clear_direction};
pub use steering::Steering;

/// What a window reports, with nothing of the window system in it.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(KeyPress),
    PointerMoved(Vec2),
    PointerLeft,
    Pressed(Button),
    Released,
    /// The press under way comes to nothing.
    PressCancelled,
    PadPressed(PadButton),
    PadReleased(PadButton),
    PadUnplugged,
    /// Whether a screen reader is running.
    Reader(bool),
    /// A screen reader uses the widget with this id.
    Widget(String, WidgetUse),
    /// In notches, towards the user.
    Wheel(f32),
    Focus(bool),
    Pasted(String),
    Dropped(PathBuf),
    CloseRequested,
}
