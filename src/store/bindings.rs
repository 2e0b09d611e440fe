//! Which key does what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::Dir;

const NAMED_KEYS: &str = "Up Down Left Right Space Enter Tab Backspace Delete Insert Home End PageUp \
    PageDown Esc F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Up,
    Down,
    Left,
    Right,
    Undo,
    Redo,
    Reset,
    Hint,
    GiveUp,
    EndPractice,
    Menu,
    Mute,
    Profiler,
    Fullscreen,
    Screenshot,
    DebugView,
    Freeze,
    Step,
    Slow,
}

const COUNT: usize = 19;

/// Each control with its name in settings.toml and its default keys.
const CONTROLS: [(Control, &str, &[&str]); COUNT] = [
    (Control::Up, "up", &["Up", "W"]),
    (Control::Down, "down", &["Down", "S"]),
    (Control::Left, "left", &["Left", "A"]),
    (Control::Right, "right", &["Right", "D"]),
    // On AZERTY and Colemak, Z and R lie where W and S move, so these two have a second key.
    (Control::Undo, "undo", &["Z", "Backspace"]),
    (Control::Redo, "redo", &["Y"]),
    (Control::Reset, "reset", &["R", "Home"]),
    (Control::Hint, "hint", &["H"]),
    (Control::GiveUp, "give_up", &["N"]),
    (Control::EndPractice, "end_practice", &["Space"]),
    (Control::Menu, "menu", &["Esc"]),
    (Control::Mute, "mute", &["M"]),
    (Control::Profiler, "profiler", &["F3"]),
    (Control::Fullscreen, "fullscreen", &["F11"]),
    (Control::Screenshot, "screenshot", &["F2"]),
    (Control::DebugView, "debug_view", &["F4"]),
    (Control::Freeze, "freeze", &["F5"]),
    (Control::Step, "step", &["F6"]),
    (Control::Slow, "slow", &["F7"]),
];

impl Control {
    pub fn all() -> [Control; COUNT] {
        CONTROLS.map(|(control, ..)| control)
    }

    pub fn name(self) -> &'static str {
        CONTROLS[self as usize].1
    }

    pub fn title(self) -> String {
        self.name().replace('_', " ")
    }

    pub fn direction(self) -> Option<Dir> {
        match self {
            Control::Up => Some(Dir::Up),
            Control::Down => Some(Dir::Down),
            Control::Left => Some(Dir::Left),
            Control::Right => Some(Dir::Right),
            _ => None,
        }
    }

    /// Movement goes by where a key is, and everything else by what it says.
    pub fn goes_by_position(self) -> bool {
        self.direction().is_some()
    }
}

/// One character in upper case, or one of the named keys.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct KeyName(String);

impl KeyName {
    pub fn parse(name: &str) -> Option<KeyName> {
        let name = if name.eq_ignore_ascii_case("Escape") {
            "Esc"
        } else {
            name.trim_start_matches("Arrow")
        };
        let mut characters = name.chars();
        match (characters.next()?, characters.next()) {
            (only, None) if !only.is_whitespace() && !only.is_control() => {
                let upper = only.to_uppercase();
                Some(KeyName(if upper.len() == 1 { upper.collect() } else { only.into() }))
            }
            _ => NAMED_KEYS
                .split(' ')
                .find(|key| key.eq_ignore_ascii_case(name))
                .map(|key| KeyName(key.into())),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for KeyName {
    type Error = String;

    fn try_from(name: String) -> Result<KeyName, String> {
        KeyName::parse(&name).ok_or_else(|| {
            format!("{name:?} is not a key; use one character or one of {NAMED_KEYS}")
        })
    }
}

/// A key or a list of keys, as settings.toml may give them.
#[derive(Deserialize)]
#[serde(try_from = "OneOrMore")]
struct KeyList(Vec<KeyName>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a key's name in quotes, or a list of them")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl TryFrom<OneOrMore> for KeyList {
    type Error = String;

    fn try_from(names: OneOrMore) -> Result<KeyList, String> {
        let names = match names {
            OneOrMore::One(name) => vec![name],
            OneOrMore::More(names) => names,
        };
        names.into_iter().map(KeyName::try_from).collect::<Result<_, _>>().map(KeyList)
    }
}

/// No key has two controls.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<Control, KeyList>")]
pub struct Bindings([Vec<KeyName>; COUNT]);

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings(CONTROLS.map(|(_, _, keys)| keys.iter().map(|&key| KeyName(key.into())).collect()))
    }
}

impl Bindings {
    pub fn keys(&self, control: Control) -> &[KeyName] {
        &self.0[control as usize]
    }

    pub fn control(&self, key: &KeyName) -> Option<Control> {
        Control::all().into_iter().find(|&control| self.keys(control).contains(key))
    }

    /// Makes `key` the first key of `control`. A control that had it gets the old one in exchange.
    pub fn rebind(&mut self, control: Control, key: KeyName) {
        let old = self.keys(control).first().cloned();
        for keys in &mut self.0 {
            if let Some(index) = keys.iter().position(|bound| *bound == key) {
                keys.splice(index..=index, old.clone());
            }
        }
        let keys = &mut self.0[control as usize];
        keys.splice(..keys.len().min(1), [key]);
    }
}

impl TryFrom<BTreeMap<Control, KeyList>> for Bindings {
    type Error = String;

    /// Controls that are not listed keep those of their default keys that are still free.
    fn try_from(listed: BTreeMap<Control, KeyList>) -> Result<Bindings, String> {
        let mut bindings = Bindings(Default::default());
        for (&control, KeyList(keys)) in &listed {
            for key in keys {
                if let Some(other) = bindings.control(key) {
                    return Err(format!(
                        "{} is the key for both {} and {}",
                        key.0,
                        other.name(),
                        control.name()
                    ));
                }
                bindings.0[control as usize].push(key.clone());
            }
        }
        for (control, mut keys) in Control::all().into_iter().zip(Bindings::default().0) {
            if !listed.contains_key(&control) {
                keys.retain(|key| bindings.control(key).is_none());
                bindings.0[control as usize] = keys;
            }
        }
        Ok(bindings)
    }
}
