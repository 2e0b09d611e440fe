//! What each key means on each kind of screen, and which key to show for an intent.

use rustc_hash::FxHashMap;

use super::bindings::ESCAPE;
use super::{Bindings, Control, Intent, KeyName, KeyPress, Tool};
use crate::rules::Dir;

/// Which set of keys a screen has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyContext {
    Menu,
    Game,
    Editor,
    Replay,
    Review,
    /// A menu with a field of text.
    Typing,
    /// The next key is wanted for itself.
    Binding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keyboard {
    #[default]
    Pc,
    /// It has Cmd for Ctrl. The system takes its function keys, and a laptop's has no Delete, Home,
    /// Page Up or Page Down.
    Mac,
}

impl Keyboard {
    fn has(self, name: &str) -> bool {
        let lacking = ["F3", "F11", "Delete", "Home", "PageUp", "PageDown"];
        self == Keyboard::Pc || !lacking.contains(&KeyPress::named(name).name())
    }

    fn label(self, name: &str) -> String {
        match self {
            Keyboard::Pc => name.to_owned(),
            Keyboard::Mac => name
                .replace("Ctrl-", "Cmd-")
                .replace("Alt-", "Option-")
                .replace("Backspace", "Delete"),
        }
    }
}

type Keys = &'static [(&'static str, Intent)];

/// No binding takes these. Ctrl with a screen's own key is for when one has taken the key.
const RESERVED: Keys = &[
    (ESCAPE, Intent::Menu),
    ("Ctrl-F", Intent::Fullscreen),
    ("Alt-Enter", Intent::Fullscreen),
    ("Ctrl-I", Intent::Tool(Tool::Profiler)),
    ("Ctrl-Shift-C", Intent::CopyAll),
    ("Ctrl-C", Intent::Copy),
    ("Ctrl-V", Intent::Paste),
    ("Ctrl-Q", Intent::Quit),
    ("Ctrl-S", Intent::Save),
    ("Ctrl-Shift-Z", Intent::Redo),
    ("Ctrl-Z", Intent::Undo),
    ("Ctrl-Y", Intent::Redo),
    ("Ctrl-R", Intent::Reset),
    ("Ctrl-T", Intent::Test),
    ("Ctrl-H", Intent::Harder),
    ("Ctrl-G", Intent::ToggleMelting),
    ("Ctrl-N", Intent::NewLevel),
    ("Ctrl-E", Intent::Rename),
    ("Ctrl-P", Intent::PlayPack),
    ("Ctrl-L", Intent::Levels),
    ("Ctrl-Enter", Intent::Confirm),
    ("Ctrl-Shift-Delete", Intent::RemoveLevel),
    ("Ctrl-Delete", Intent::Erase),
    ("Ctrl-Shift-PageUp", Intent::MoveLevel(-1)),
    ("Ctrl-Shift-PageDown", Intent::MoveLevel(1)),
    ("Ctrl-PageUp", Intent::Turn(-1)),
    ("Ctrl-PageDown", Intent::Turn(1)),
];
const MENU: Keys = &[
    ("Enter", Intent::Confirm),
    ("Space", Intent::Confirm),
    ("Shift-Tab", Intent::StepFocus(-1)),
    ("Tab", Intent::StepFocus(1)),
    ("PageUp", Intent::Turn(-1)),
    ("PageDown", Intent::Turn(1)),
    ("[", Intent::Turn(-1)),
    ("]", Intent::Turn(1)),
];
const GAME: Keys = &[("T", Intent::Test), ("L", Intent::Levels), ("Enter", Intent::Describe)];
const REVIEW: Keys = &[("Enter", Intent::Confirm), ("Space", Intent::Confirm)];
const TYPING: Keys = &[
    ("Enter", Intent::Confirm),
    ("Backspace", Intent::Erase),
    ("Shift-Tab", Intent::StepFocus(-1)),
    ("Tab", Intent::StepFocus(1)),
];
const EDITOR: Keys = &[
    ("Space", Intent::Confirm),
    ("Enter", Intent::Confirm),
    ("Shift-Delete", Intent::RemoveLevel),
    ("Delete", Intent::Erase),
    ("T", Intent::Test),
    ("H", Intent::Harder),
    ("G", Intent::ToggleMelting),
    ("N", Intent::NewLevel),
    ("E", Intent::Rename),
    ("P", Intent::PlayPack),
    ("Shift-PageUp", Intent::MoveLevel(-1)),
    ("Shift-PageDown", Intent::MoveLevel(1)),
    ("PageUp", Intent::Turn(-1)),
    ("PageDown", Intent::Turn(1)),
    ("{", Intent::MoveLevel(-1)),
    ("}", Intent::MoveLevel(1)),
    ("[", Intent::Turn(-1)),
    ("]", Intent::Turn(1)),
];
/// A Mac's delete key sends Backspace, which elsewhere undoes. These come before any binding.
const MAC_EDITOR: Keys = &[("Shift-Backspace", Intent::RemoveLevel), ("Backspace", Intent::Erase)];
const REPLAY: Keys = &[
    ("Space", Intent::Confirm),
    ("Enter", Intent::Confirm),
    ("R", Intent::Reset),
    ("Home", Intent::Reset),
    ("-", Intent::Slower),
    ("+", Intent::Faster),
    ("=", Intent::Faster),
];

impl KeyContext {
    /// Whether the arrows move a focus among the screen's widgets.
    pub fn has_focus(self) -> bool {
        match self {
            KeyContext::Menu | KeyContext::Typing | KeyContext::Binding => true,
            KeyContext::Game | KeyContext::Editor | KeyContext::Replay | KeyContext::Review => {
                false
            }
        }
    }

    fn own_keys(self) -> Keys {
        match self {
            KeyContext::Menu => MENU,
            KeyContext::Game => GAME,
            KeyContext::Editor => EDITOR,
            KeyContext::Replay => REPLAY,
            KeyContext::Review => REVIEW,
            KeyContext::Typing => TYPING,
            KeyContext::Binding => &[],
        }
    }

    pub(super) fn movement(self, dir: Dir, has_shift: bool) -> Intent {
        match (self, dir) {
            (KeyContext::Editor, _) if has_shift => Intent::Resize(dir),
            (KeyContext::Replay, Dir::Left | Dir::Down) => Intent::Slower,
            (KeyContext::Replay, Dir::Right | Dir::Up) => Intent::Faster,
            _ => Intent::Move(dir),
        }
    }

    /// Whether holding a key asks again and again.
    pub(super) fn repeats(self, intent: &Intent) -> bool {
        match intent {
            Intent::Move(_) => self != KeyContext::Game,
            Intent::Undo
            | Intent::Redo
            | Intent::StepFocus(_)
            | Intent::Turn(_)
            | Intent::MoveLevel(_) => true,
            Intent::Type(_) | Intent::Erase => self == KeyContext::Typing,
            other => *other == Intent::Tool(Tool::Step),
        }
    }
}

/// Learns the player's keyboard layout, which no window system tells, from the keys pressed.
#[derive(Default)]
pub struct Keymap {
    keyboard: Keyboard,
    position_by_label: FxHashMap<KeyName, KeyName>,
}

impl Keymap {
    pub fn new(keyboard: Keyboard) -> Keymap {
        Keymap { keyboard, ..Keymap::default() }
    }

    fn first_keys(&self, context: KeyContext) -> Keys {
        if (self.keyboard, context) == (Keyboard::Mac, KeyContext::Editor) {
            MAC_EDITOR
        } else {
            &[]
        }
    }

    pub fn press(
        &mut self,
        key: &KeyPress,
        bindings: &Bindings,
        context: KeyContext,
    ) -> Option<Intent> {
        if let Some((label, position)) = key.label.clone().zip(key.position.clone()) {
            self.position_by_label.insert(label, position);
        }
        self.meaning(key, bindings, context)
            .filter(|intent| !key.is_repeat || context.repeats(intent))
    }

    /// The first key that would give `intent` if it were pressed.
    pub fn key_for(
        &self,
        intent: &Intent,
        bindings: &Bindings,
        context: KeyContext,
    ) -> Option<String> {
        let own = self.first_keys(context).iter().chain(context.own_keys()).map(|(name, _)| *name);
        let controls = Control::all().filter(|control| control.intent() == intent);
        let bound = controls.flat_map(|control| bindings.keys(control)).map(KeyName::as_str);
        let mut names = own.chain(bound).chain(RESERVED.iter().map(|(name, _)| *name));
        let works = |name: &&str| {
            self.keyboard.has(name)
                && self.meaning(&self.labelled(name), bindings, context).as_ref() == Some(intent)
        };
        names.find(works).map(|name| self.keyboard.label(name))
    }

    /// As far as the layout is known.
    pub(super) fn lies_on_a_move(&self, label: &KeyName, bindings: &Bindings) -> bool {
        moving(&self.labelled(label.as_str()), bindings).is_some()
    }

    /// A press of the key that has this label.
    fn labelled(&self, name: &str) -> KeyPress {
        let key = KeyPress::named(name);
        let learned = key.label.as_ref().and_then(|label| self.position_by_label.get(label));
        KeyPress { position: learned.cloned().or(key.position), ..key }
    }

    fn meaning(&self, key: &KeyPress, bindings: &Bindings, context: KeyContext) -> Option<Intent> {
        if context == KeyContext::Binding {
            return Some(Intent::Bind(key.clone()));
        }
        // Windows reports AltGr as Ctrl with Alt.
        let text = key
            .text
            .as_ref()
            .filter(|text| (!key.ctrl || key.alt) && !text.contains(char::is_control));
        if let Some(text) = text.filter(|_| context == KeyContext::Typing) {
            return Some(Intent::Type(text.clone()));
        }
        let reserved = find(RESERVED, key).or_else(|| find(self.first_keys(context), key));
        if reserved.is_some() || key.ctrl || key.alt {
            return reserved;
        }
        let bound = self.control(key, bindings).map(|control| match *control.intent() {
            Intent::Move(dir) => context.movement(dir, key.shift),
            ref other => other.clone(),
        });
        let arrow = key.arrow().map(|dir| context.movement(dir, key.shift));
        let own = find(context.own_keys(), key);
        let digit = key.digit().map(Intent::Choose);
        let is_for_every_screen = matches!(
            bound,
            Some(Intent::Menu | Intent::Mute | Intent::Fullscreen | Intent::Tool(_))
        );
        let is_for_editing = matches!(
            bound,
            Some(Intent::Move(_) | Intent::Resize(_) | Intent::Undo | Intent::Redo)
        );
        match context {
            KeyContext::Game => bound.or(arrow).or(own),
            KeyContext::Editor | KeyContext::Replay if is_for_every_screen => bound,
            KeyContext::Editor if is_for_editing => bound,
            KeyContext::Editor | KeyContext::Replay => own.or(arrow).or(digit).or(bound),
            KeyContext::Typing => own.or(arrow).or(bound.filter(|_| is_for_every_screen)),
            KeyContext::Menu | KeyContext::Review | KeyContext::Binding => {
                own.or(arrow).or(bound).or(digit)
            }
        }
    }

    /// Where a letter lies on a key that moves, the move wins, unless that would leave the letter's
    /// control with no key.
    fn control(&self, key: &KeyPress, bindings: &Bindings) -> Option<Control> {
        let by_label =
            |name: &KeyName| bindings.control(name).filter(|control| !control.goes_by_position());
        let labelled = key
            .label
            .as_ref()
            .and_then(by_label)
            .or_else(|| by_label(&KeyName::parse(key.name())?));
        let has_free_key = |control: Control| {
            bindings.keys(control).iter().any(|label| !self.lies_on_a_move(label, bindings))
        };
        if labelled.is_some_and(|control| !has_free_key(control)) {
            return labelled;
        }
        moving(key, bindings).or(labelled)
    }
}

fn moving(key: &KeyPress, bindings: &Bindings) -> Option<Control> {
    bindings.control(key.position.as_ref()?).filter(|control| control.goes_by_position())
}

/// Shift matters only where the table names it.
fn find(keys: Keys, key: &KeyPress) -> Option<Intent> {
    let is_pressed = |name: &str| {
        let wanted = KeyPress::named(name);
        (wanted.name(), wanted.ctrl, wanted.alt) == (key.name(), key.ctrl, key.alt)
            && (key.shift || !wanted.shift)
    };
    keys.iter().find(|(name, _)| is_pressed(name)).map(|(_, intent)| intent.clone())
}
