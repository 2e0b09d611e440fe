//! winit's keys, by the names that settings.toml gives them.

use winit::keyboard::{Key, KeyCode, NamedKey};

use crate::input::KeyName;
use crate::rules::Dir;

/// What a key says in the player's layout.
pub fn label(key: &Key) -> Option<KeyName> {
    match key {
        Key::Character(text) => KeyName::parse(text),
        Key::Named(named) => KeyName::parse(NAMED.iter().find(|(_, key, _)| key == named)?.2),
        Key::Unidentified(_) | Key::Dead(_) => None,
    }
}

/// What the key in this place says on a US keyboard.
pub fn position(code: KeyCode) -> Option<KeyName> {
    let named = NAMED.iter().find(|(known, ..)| *known == code).map(|&(.., name)| name);
    let printed = PRINTED.iter().find_map(|(codes, letters)| {
        let index = codes.iter().position(|&known| known == code)?;
        letters.get(index..=index)
    });
    KeyName::parse(named.or(printed)?)
}

pub fn keypad_arrow(code: KeyCode) -> Option<Dir> {
    match code {
        KeyCode::Numpad8 => Some(Dir::Up),
        KeyCode::Numpad2 => Some(Dir::Down),
        KeyCode::Numpad4 => Some(Dir::Left),
        KeyCode::Numpad6 => Some(Dir::Right),
        _ => None,
    }
}

/// Keys that winit calls the same by place and by label.
macro_rules! named {
    ($($key:ident $name:literal),*) => { &[$((KeyCode::$key, NamedKey::$key, $name)),*] };
}

const NAMED: &[(KeyCode, NamedKey, &str)] = named! {
    ArrowUp "Up", ArrowDown "Down", ArrowLeft "Left", ArrowRight "Right", Space "Space",
    Enter "Enter", Tab "Tab", Backspace "Backspace", Delete "Delete", Insert "Insert", Home "Home",
    End "End", PageUp "PageUp", PageDown "PageDown", Escape "Esc", F1 "F1", F2 "F2", F3 "F3", F4 "F4",
    F5 "F5", F6 "F6", F7 "F7", F8 "F8", F9 "F9", F10 "F10", F11 "F11", F12 "F12"
};

/// Each row of the keyboard, and the keypad, with a character for each key.
#[rustfmt::skip]
const PRINTED: [(&[KeyCode], &str); 5] = {
    use KeyCode::*;
    [
        (&[Backquote, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal], "`1234567890-="),
        (&[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight, Backslash], "QWERTYUIOP[]\\"),
        (&[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote], "ASDFGHJKL;'"),
        (&[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash], "ZXCVBNM,./"),
        (&[Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9], "0123456789"),
    ]
};
