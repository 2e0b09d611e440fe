//! What the player wants done, whichever device or button said so.

use std::path::PathBuf;

use glam::Vec2;

use super::KeyPress;
use crate::rules::Dir;

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    // On any screen.
    /// Opens the menu, or leaves the one that is open.
    Menu,
    Mute,
    Fullscreen,
    Tool(Tool),
    Copy,
    Paste,
    Import(LevelSource),
    Quit,

    // Each screen gives these its own meaning.
    Move(Dir),
    Confirm,
    /// Moves the focus on, or back.
    StepFocus(i32),
    /// From 0.
    Choose(usize),
    /// By lines, down the screen.
    Scroll(i32),
    /// By pages or levels.
    Turn(i32),
    Undo,
    Redo,
    Reset,

    // At places in the window, in pixels.
    Aim(Vec2),
    /// A press and its release.
    Pick {
        from: Vec2,
        to: Vec2,
    },
    Stroke(Stroke),

    // For a screen reader.
    Widget(String, WidgetUse),
    /// Moves over the board, and leaves the robot where it is.
    Explore(Dir),
    Describe,

    // In a game.
    Hint,
    GiveUp,
    EndPractice,
    StartOver,
    WarmUp,
    Review,
    /// Opens the level select.
    Levels,

    // In the editor.
    Resize(Dir),
    Erase,
    ToggleMelting,
    Harder,
    NewLevel,
    RemoveLevel,
    /// To a later or an earlier place.
    MoveLevel(i32),
    Rename,
    PlayPack,
    CopyAll,
    /// Starts a test of the level, or returns from one.
    Test,
    Save,

    // In a replay.
    Slower,
    Faster,

    /// Only for a screen that takes text.
    Type(String),
    /// Only for a screen that has asked for a key itself.
    Bind(KeyPress),
}

#[derive(Clone, Debug, PartialEq)]
pub enum LevelSource {
    Text(String),
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WidgetUse {
    Focus,
    Activate,
    StepBack,
    StepOn,
}

/// One stretch of a drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub from: Vec2,
    pub to: Vec2,
    pub erases: bool,
    pub is_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Profiler,
    DebugView,
    Freeze,
    Step,
    Slow,
    Screenshot,
}
