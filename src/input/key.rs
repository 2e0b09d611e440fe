//! Keys, by the names that settings.toml gives them.

use serde::Deserialize;

use crate::rules::Dir;

const NAMED_KEYS: &str = "Up Down Left Right Space Enter Tab Backspace Delete Insert Home End PageUp \
    PageDown Esc F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

/// One character in upper case, or one of the named keys.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct KeyName(String);

impl KeyName {
    pub fn parse(name: &str) -> Option<KeyName> {
        let name = if name.eq_ignore_ascii_case("Escape") { "Esc" } else { name };
        let name = name.trim_start_matches("Arrow");
        let mut characters = name.chars();
        match (characters.next()?, characters.next()) {
            (only, None) if !only.is_whitespace() && !only.is_control() => {
                let upper = only.to_uppercase();
                Some(KeyName(if upper.len() == 1 { upper.collect() } else { only.into() }))
            }
            _ => {
                let named = NAMED_KEYS.split(' ').find(|key| key.eq_ignore_ascii_case(name))?;
                Some(KeyName(named.into()))
            }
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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyPress {
    /// The key in this place on a US keyboard.
    pub position: Option<KeyName>,
    /// What the key says in the player's layout.
    pub label: Option<KeyName>,
    /// What it types.
    pub text: Option<String>,
    /// The arrow on a key of the keypad, whatever Num Lock says.
    pub keypad_arrow: Option<Dir>,
    /// Ctrl, or Command.
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
    pub is_repeat: bool,
}

impl KeyPress {
    /// A key of a US keyboard, after any of `Ctrl-`, `Alt-` and `Shift-` in that order.
    pub fn named(name: &str) -> KeyPress {
        let (ctrl, name) = take_prefix(name, "Ctrl-");
        let (alt, name) = take_prefix(name, "Alt-");
        let (shift, name) = take_prefix(name, "Shift-");
        let key = KeyName::parse(name);
        KeyPress { position: key.clone(), label: key, ctrl, shift, alt, ..KeyPress::default() }
    }

    /// Its label; or its position, if the label is in an alphabet that no shortcut is written in.
    pub fn name(&self) -> &str {
        let label = self.label.as_ref().filter(|label| label.as_str().is_ascii());
        label.or(self.position.as_ref()).map_or("", KeyName::as_str)
    }

    pub(super) fn arrow(&self) -> Option<Dir> {
        let named = Dir::ALL.into_iter().find(|dir| self.name().eq_ignore_ascii_case(dir.name()));
        self.keypad_arrow.or(named)
    }

    /// From 0 for the 1 key. By position, since some layouts need Shift for digits.
    pub(super) fn digit(&self) -> Option<usize> {
        let name = self.position.as_ref().or(self.label.as_ref())?;
        name.as_str().parse::<usize>().ok()?.checked_sub(1)
    }
}

/// Whether `name` has the prefix, and the rest of it.
fn take_prefix<'a>(name: &'a str, prefix: &str) -> (bool, &'a str) {
    name.strip_prefix(prefix).map_or((false, name), |rest| (true, rest))
}
