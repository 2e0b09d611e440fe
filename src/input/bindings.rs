//! The controls whose keys the player can choose.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Intent, KeyName, KeyPress, Keymap, Tool};
use crate::rules::Dir;

/// Each control with its name in settings.toml, its default keys and what it asks for.
const CONTROLS: &[(&str, &[&str], Intent)] = &[
    ("up", &["Up", "W"], Intent::Move(Dir::Up)),
    ("down", &["Down", "S"], Intent::Move(Dir::Down)),
    ("left", &["Left", "A"], Intent::Move(Dir::Left)),
    ("right", &["Right", "D"], Intent::Move(Dir::Right)),
    // On AZERTY and Colemak, Z and R lie where W and S move, so these two have a second key.
    ("undo", &["Z", "Backspace"], Intent::Undo),
    ("redo", &["Y"], Intent::Redo),
    ("reset", &["R", "Home"], Intent::Reset),
    ("hint", &["H"], Intent::Hint),
    ("give_up", &["N"], Intent::GiveUp),
    ("review", &["V"], Intent::Review),
    ("end_practice", &["Space"], Intent::EndPractice),
    ("menu", &[ESCAPE], Intent::Menu),
    ("mute", &["M"], Intent::Mute),
    ("profiler", &["F3"], Intent::Tool(Tool::Profiler)),
    ("fullscreen", &["F11"], Intent::Fullscreen),
    ("screenshot", &["F2"], Intent::Tool(Tool::Screenshot)),
    ("debug_view", &["F4"], Intent::Tool(Tool::DebugView)),
    ("freeze", &["F5"], Intent::Tool(Tool::Freeze)),
    ("step", &["F6"], Intent::Tool(Tool::Step)),
    ("slow", &["F7"], Intent::Tool(Tool::Slow)),
];
/// It always opens the menu, so it is never another control's key.
pub(super) const ESCAPE: &str = "Esc";
/// For a control that would be left with no key, if its first default is taken. A move takes no letter,
/// whose place may hold another control's on the player's keyboard.
const SPARE_LETTERS: &str = "J K L U I P B X C F E O Q";
const SPARE_KEYS: &str = "F1 F8 F9 F10 F12 End Insert Delete PageUp PageDown Tab Enter Home Backspace \
    Up Down Left Right Space F2 F3 F4 F5 F6 F7 F11";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Control(usize);

impl Control {
    pub fn all() -> impl Iterator<Item = Control> {
        (0..CONTROLS.len()).map(Control)
    }

    /// As in settings.toml.
    pub fn name(self) -> &'static str {
        CONTROLS[self.0].0
    }

    pub fn intent(self) -> &'static Intent {
        &CONTROLS[self.0].2
    }

    /// Movement goes by where a key is, and everything else by what it says.
    pub fn goes_by_position(self) -> bool {
        matches!(self.intent(), Intent::Move(_))
    }

    fn default_keys(self) -> impl Iterator<Item = KeyName> {
        CONTROLS[self.0].1.iter().filter_map(|name| KeyName::parse(name))
    }

    /// The name under which this control would know a key.
    fn name_of(self, key: &KeyPress) -> Option<&KeyName> {
        if self.goes_by_position() { key.position.as_ref() } else { key.label.as_ref() }
    }

    fn may_have(self, key: &KeyName) -> bool {
        key.as_str() != ESCAPE || *self.intent() == Intent::Menu
    }
}

impl TryFrom<String> for Control {
    type Error = String;

    fn try_from(name: String) -> Result<Control, String> {
        Control::all().find(|control| control.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Control::all().map(Control::name).collect();
            format!("{name:?} is not a control; use one of {}", names.join(", "))
        })
    }
}

/// No key has two controls, and every control has a key.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<Control, KeyList>")]
pub struct Bindings(Vec<Vec<KeyName>>);

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings(Control::all().map(|control| control.default_keys().collect()).collect())
    }
}

impl Bindings {
    pub fn keys(&self, control: Control) -> &[KeyName] {
        &self.0[control.0]
    }

    pub(super) fn control(&self, key: &KeyName) -> Option<Control> {
        Control::all().find(|&control| self.keys(control).contains(key))
    }

    /// Makes `key` the first key of `control`, if it can be. Gives the controls that lose it, each of
    /// which gets the old key in exchange, or a spare one.
    pub fn rebind(
        &mut self,
        control: Control,
        key: &KeyPress,
        keymap: &Keymap,
    ) -> Option<Vec<Control>> {
        let name = control.name_of(key).filter(|name| control.may_have(name))?.clone();
        let own = &mut self.0[control.0];
        let replaced = own.iter().position(|own| *own == name).unwrap_or(0);
        let mut old = Some(own.remove(replaced)).filter(|old| *old != name);
        let mut losers = Vec::new();
        for other in Control::all().filter(|&other| other != control) {
            let is_lost = |own: &KeyName| *own == name || Some(own) == other.name_of(key);
            let Some(index) = self.keys(other).iter().position(is_lost) else { continue };
            self.0[other.0].retain(|own| !is_lost(own));
            if let Some(old) = old.take_if(|old| {
                other.may_have(old) && other.goes_by_position() == control.goes_by_position()
            }) {
                self.0[other.0].insert(index, old);
            }
            losers.push(other);
        }
        self.0[control.0].insert(0, name);
        self.hand_out_spare_keys(keymap);
        Some(losers)
    }

    fn hand_out_spare_keys(&mut self, keymap: &Keymap) {
        for control in Control::all() {
            if !self.keys(control).is_empty() {
                continue;
            }
            let letters = if control.goes_by_position() { "" } else { SPARE_LETTERS };
            let spares = letters.split(' ').chain(SPARE_KEYS.split(' ')).filter_map(KeyName::parse);
            let is_free =
                |key: &KeyName| self.control(key).is_none() && !keymap.lies_on_a_move(key, self);
            let spare = control.default_keys().take(1).chain(spares).find(is_free);
            let spare = spare.or_else(|| self.take_surplus_key());
            self.0[control.0].extend(spare);
        }
    }

    /// When every spare is in use, some control has many keys.
    fn take_surplus_key(&mut self) -> Option<KeyName> {
        let most = self.0.iter_mut().max_by_key(|keys| keys.len())?;
        let last = most.iter().rposition(|key| key.as_str() != ESCAPE)?;
        Some(most.remove(last))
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

impl TryFrom<BTreeMap<Control, KeyList>> for Bindings {
    type Error = String;

    /// Controls that are not listed keep those of their default keys that are still free.
    fn try_from(listed: BTreeMap<Control, KeyList>) -> Result<Bindings, String> {
        let mut bindings = Bindings(vec![Vec::new(); CONTROLS.len()]);
        for (&control, KeyList(keys)) in &listed {
            for key in keys.iter().filter(|key| control.may_have(key)) {
                if let Some(other) = bindings.control(key) {
                    let (key, first, second) = (key.as_str(), other.name(), control.name());
                    return Err(format!("{key} is the key for both {first} and {second}"));
                }
                bindings.0[control.0].push(key.clone());
            }
        }
        for control in Control::all().filter(|control| !listed.contains_key(control)) {
            let free = control.default_keys().filter(|key| bindings.control(key).is_none());
            bindings.0[control.0] = free.collect();
        }
        bindings.hand_out_spare_keys(&Keymap::default());
        Ok(bindings)
    }
}
