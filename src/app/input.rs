//! Input, with nothing of the window system in it.

use std::path::PathBuf;

use glam::Vec2;

use crate::store::bindings::KeyName;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(KeyPress),
    PointerMoved(Vec2),
    Pressed(Button),
    Released,
    Focus(bool),
    Pasted(String),
    Dropped(PathBuf),
    CloseRequested,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyPress {
    /// The key in this place on a US keyboard.
    pub position: Option<KeyName>,
    /// What the key says in the player's layout.
    pub label: Option<KeyName>,
    /// Ctrl, or Command.
    pub shortcut: bool,
    pub shift: bool,
    pub is_repeat: bool,
}

impl KeyPress {
    /// A key of a US keyboard.
    pub fn named(name: &str) -> KeyPress {
        KeyPress {
            position: KeyName::parse(name),
            label: KeyName::parse(name),
            ..KeyPress::default()
        }
    }

    /// Its label; or its position, if the label is in an alphabet that no shortcut is written in.
    pub(super) fn name(&self) -> &str {
        let label = self.label.as_ref().filter(|label| label.as_str().is_ascii());
        label.or(self.position.as_ref()).map_or("", KeyName::as_str)
    }
}
