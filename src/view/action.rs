//! What a button or a key asks for.

use crate::rules::stickochet::Brush;
use crate::rules::{Dir, Mode};
use crate::session::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Game(Command),
    /// Resumes or starts the run with the options chosen for this game.
    Play(Mode),
    /// Resumes the run played last.
    Continue,
    Daily(Mode),
    /// A new run with the same options, or the same list from its first level.
    StartOver,
    WarmUp,
    Open(Page),
    Back,
    Title,
    Quit,
    /// Steps a value forward or back.
    Change(Field, i8),
    ResetKeys,
    CopyCode,
    CopyResult(Mode),
    Paste,
    Mute,
    Tool(Tool),
    Fullscreen,
    OpenEditor,
    Edit(Edit),
    /// Quits with unsaved levels, after saving them or not.
    QuitEditor {
        save: bool,
    },
    Playback(Playback),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Pause,
    Options(Mode),
    HowToPlay(Mode),
    /// A page of records, from 0.
    Records(usize),
    Settings,
    Keys,
    /// Waits for a key for the control with this number.
    Rebind(usize),
    ConfirmNewRun,
    Unsaved,
    /// The end of a list of levels.
    Result,
    /// The result of a daily challenge.
    Daily(Mode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Difficulty(Mode),
    Size(Mode),
    MeltingGoop(Mode),
    Scrambled(Mode),
    Volume,
    Fullscreen,
    Vsync,
    PracticeTime,
    KeyDiagram,
    ReducedMotion,
    HighContrast,
    TextSize,
    Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Cursor(Dir),
    Choose(Brush),
    /// Paints at the cursor, with this brush or the chosen one.
    Paint(Option<Brush>),
    /// Moves the right or the bottom edge in this direction.
    Resize(Dir),
    ToggleMelting,
    Undo,
    Redo,
    Harder,
    /// Starts a test, or returns from one.
    Test,
    Save,
    /// To the next or the previous level of the file.
    Turn(i8),
    NewLevel,
    /// Marks the level for removal from the file, or takes the mark back.
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    Pause,
    Slower,
    Faster,
    Restart,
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
