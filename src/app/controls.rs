//! What each key means on each screen.

use super::runs::Origin;
use super::{App, Input, KeyPress, Screen};
use crate::rules::stickochet::{Brush, Cell};
use crate::rules::{Dir, Mode};
use crate::session::Command;
use crate::store::bindings::{Control, KeyName};
use crate::store::level_file::LevelFile;
use crate::view::{Action, Edit, Page, Playback, Tool};

/// The click that brings the focus back can arrive this many seconds after it, and is no move.
const REFOCUSING: f64 = 0.2;

impl App {
    pub fn input(&mut self, input: Input) {
        if let Screen::Title(demos) = &mut self.screen {
            demos.rouse();
        }
        match input {
            Input::Key(key) => {
                self.has_window_focus = true;
                self.press(&key);
            }
            Input::PointerMoved(to) => self.move_pointer(to),
            Input::Pressed(button) => self.press_pointer(button),
            Input::Released => self.release_pointer(),
            Input::Focus(has_focus) => {
                if !std::mem::replace(&mut self.has_window_focus, has_focus) {
                    self.pointer.refocusing = REFOCUSING;
                }
            }
            Input::Pasted(text) => self.take_levels(LevelFile::parse_typed(&text, "The clipboard")),
            Input::Dropped(path) => self.take_levels(LevelFile::read(&path)),
            Input::CloseRequested => self.perform(Action::Quit),
        }
        self.hear_editor();
        self.hear_news();
    }

    fn press(&mut self, key: &KeyPress) {
        if let Some(Page::Rebind(index)) = self.page() {
            return self.rebind(Control::all()[index], key);
        }
        let control = self.control(key);
        let dir = control
            .and_then(Control::direction)
            .or_else(|| arrow(key).filter(|_| control.is_none() || self.is_in_menus()));
        let action = match control {
            _ if key.shortcut => self.shortcut(key),
            _ if self.is_in_menus() && (dir.is_some() || is_menu_key(key)) => {
                self.in_menus(key, dir)
            }
            Some(Control::Mute) => Some(Action::Mute),
            Some(control) if tool(control).is_some() => tool(control).map(Action::Tool),
            Some(Control::Fullscreen) => Some(Action::Fullscreen),
            _ if control == Some(Control::Menu) || key.name() == "Esc" => self.escape(),
            _ if !self.pages.is_empty() => None,
            _ => match &self.screen {
                Screen::Title(_) => digit(key)
                    .and_then(|index| Mode::ALL.get(index))
                    .map(|&mode| Action::Play(mode)),
                Screen::Game(sitting)
                    if sitting.origin == Origin::Test && control.is_none() && key.name() == "T" =>
                {
                    Some(Action::Edit(Edit::Test))
                }
                Screen::Game(_) => {
                    control.and_then(command).or(dir.map(Command::Move)).map(Action::Game)
                }
                Screen::Blank => None,
                Screen::Editor => in_editor(key, control, dir).map(Action::Edit),
                Screen::Replay(_) => in_replay(key, dir).map(Action::Playback),
            },
        };
        // Holding a key steps through values and tiles, and does nothing else twice.
        let may_repeat = |action: &Action| match action {
            Action::Change(..) => dir.is_some(),
            _ => matches!(
                action,
                Action::Edit(Edit::Cursor(_) | Edit::Undo | Edit::Redo | Edit::Turn(_))
                    | Action::Tool(Tool::Step)
            ),
        };
        if let Some(action) = action.filter(|action| !key.is_repeat || may_repeat(action)) {
            self.perform(action);
        }
    }

    fn control(&mut self, key: &KeyPress) -> Option<Control> {
        let keys = &self.player.settings.keys;
        let moving = key
            .position
            .as_ref()
            .and_then(|position| keys.control(position))
            .filter(|c| c.goes_by_position());
        let by_label =
            |name: &KeyName| keys.control(name).filter(|control| !control.goes_by_position());
        let labelled = key
            .label
            .as_ref()
            .and_then(by_label)
            .or_else(|| by_label(&KeyName::parse(key.name())?));
        if moving.is_some() && labelled.is_some() {
            self.shadowed_keys
                .extend(key.label.clone().filter(|label| !self.shadowed_keys.contains(label)));
        }
        moving.or(labelled)
    }

    /// The key to show for `control`.
    pub fn key_for(&self, control: Control) -> &str {
        let keys = self.settings().keys.keys(control);
        keys.iter().find(|key| !self.shadowed_keys.contains(key)).map_or("–", KeyName::as_str)
    }

    fn rebind(&mut self, control: Control, key: &KeyPress) {
        let name = if control.goes_by_position() { &key.position } else { &key.label };
        let Some(name) = name.clone().filter(|_| !key.is_repeat) else { return };
        if name.as_str() != "Esc" || control == Control::Menu {
            let other = self.settings().keys.control(&name).filter(|&other| other != control);
            self.change_settings(|settings| settings.keys.rebind(control, name));
            self.perform(Action::Back);
            if let Some(other) = other {
                self.tell(format!(
                    "That key was in use, so the two were swapped: see “{}”.",
                    other.title()
                ));
            }
        } else {
            self.perform(Action::Back);
        }
    }

    pub(super) fn is_in_menus(&self) -> bool {
        !self.pages.is_empty() || matches!(self.screen, Screen::Title(_))
    }

    fn escape(&self) -> Option<Action> {
        match &self.screen {
            _ if !self.pages.is_empty() => Some(Action::Back),
            Screen::Title(_) => None,
            Screen::Game(sitting) if sitting.origin == Origin::Test => {
                Some(Action::Edit(Edit::Test))
            }
            _ => Some(Action::Open(Page::Pause)),
        }
    }

    fn in_menus(&mut self, key: &KeyPress, dir: Option<Dir>) -> Option<Action> {
        // Keys can come faster than frames, so the buttons may not be those last drawn.
        self.scene();
        match (dir, self.focus) {
            _ if matches!(key.name(), "Enter" | "Space") => return self.focus,
            (Some(Dir::Left), Some(Action::Change(field, _))) => {
                return Some(Action::Change(field, -1));
            }
            (Some(Dir::Right), Some(Action::Change(field, _))) => {
                return Some(Action::Change(field, 1));
            }
            (Some(dir), _) => self.move_focus(dir),
            _ => self.cycle_focus(if key.shift { -1 } else { 1 }),
        }
        None
    }

    fn shortcut(&self, key: &KeyPress) -> Option<Action> {
        let is_editing = matches!(self.screen, Screen::Editor) && self.pages.is_empty();
        let either = |edit, command| {
            Some(if is_editing { Action::Edit(edit) } else { Action::Game(command) })
        };
        match (key.name(), self.page()) {
            ("C", Some(Page::Daily(mode))) => Some(Action::CopyResult(mode)),
            ("C", _) => Some(Action::CopyCode),
            ("V", _) => Some(Action::Paste),
            ("Q", _) => Some(Action::Quit),
            ("S", _) => Some(Action::Edit(Edit::Save)),
            ("Z", None) if !key.shift => either(Edit::Undo, Command::Undo),
            ("Z" | "Y", None) => either(Edit::Redo, Command::Redo),
            _ => None,
        }
    }
}

fn is_menu_key(key: &KeyPress) -> bool {
    matches!(key.name(), "Enter" | "Space" | "Tab")
}

fn arrow(key: &KeyPress) -> Option<Dir> {
    Dir::ALL.into_iter().find(|dir| key.name().eq_ignore_ascii_case(dir.name()))
}

/// From 0 for the 1 key. By position, since some layouts need Shift for digits.
fn digit(key: &KeyPress) -> Option<usize> {
    key.position.as_ref().or(key.label.as_ref())?.as_str().parse::<usize>().ok()?.checked_sub(1)
}

pub(super) fn command(control: Control) -> Option<Command> {
    Some(match control {
        Control::Undo => Command::Undo,
        Control::Redo => Command::Redo,
        Control::Reset => Command::Reset,
        Control::Hint => Command::Hint,
        Control::GiveUp => Command::GiveUp,
        Control::EndPractice => Command::EndPractice,
        _ => Command::Move(control.direction()?),
    })
}

fn tool(control: Control) -> Option<Tool> {
    Some(match control {
        Control::Profiler => Tool::Profiler,
        Control::DebugView => Tool::DebugView,
        Control::Freeze => Tool::Freeze,
        Control::Step => Tool::Step,
        Control::Slow => Tool::Slow,
        Control::Screenshot => Tool::Screenshot,
        _ => return None,
    })
}

fn in_editor(key: &KeyPress, control: Option<Control>, dir: Option<Dir>) -> Option<Edit> {
    if let Some(dir) = dir {
        return Some(if key.shift { Edit::Resize(dir) } else { Edit::Cursor(dir) });
    }
    Some(match (key.name(), control) {
        ("Space" | "Enter", _) => Edit::Paint(None),
        ("Delete", _) if key.shift => Edit::Remove,
        ("Delete", _) => Edit::Paint(Some(Brush::Cell(Cell::Floor))),
        (_, Some(Control::Undo)) => Edit::Undo,
        (_, Some(Control::Redo)) => Edit::Redo,
        ("T", _) => Edit::Test,
        ("H", _) => Edit::Harder,
        ("G", _) => Edit::ToggleMelting,
        ("N", _) => Edit::NewLevel,
        ("PageUp", _) => Edit::Turn(-1),
        ("PageDown", _) => Edit::Turn(1),
        _ => Edit::Choose(*Brush::ALL.get(digit(key)?)?),
    })
}

fn in_replay(key: &KeyPress, dir: Option<Dir>) -> Option<Playback> {
    match (key.name(), dir) {
        ("Space" | "Enter", _) => Some(Playback::Pause),
        ("-", _) | (_, Some(Dir::Left | Dir::Down)) => Some(Playback::Slower),
        ("+" | "=", _) | (_, Some(Dir::Right | Dir::Up)) => Some(Playback::Faster),
        ("R" | "Home", _) => Some(Playback::Restart),
        _ => None,
    }
}
