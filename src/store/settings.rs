//! settings.toml, which the game and the player both edit.

use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml_edit::{Array, DocumentMut, Item, Value};

use super::Writer;
use super::bindings::{Bindings, Control, KeyName};
use super::text::Format;
use crate::files::{self, MIB};

const VERSION: u32 = 1;
pub const MAX_BYTES: u64 = MIB;

/// A new file. Its values are [`Settings::default`], as a test checks.
pub const TEMPLATE: &str = r#"# Wobbot's settings. The game keeps your comments when it changes a value.
version = 1

look = "pastel"         # or jelly, night, tipsy or toon
volume = 70             # 0 to 100
fullscreen = false
vsync = true
practice_seconds = 5    # 1 to 60
key_diagram = false     # keep the diagram of scrambled keys during play
reduced_motion = false
high_contrast = false
text_size = 100         # 80 to 150 percent

[keys]
# For example: hint = "?" or up = ["Up", "I"]
# Controls: up, down, left, right, undo, redo, reset, hint, give_up, end_practice, menu, mute,
# profiler, fullscreen, screenshot, debug_view, freeze, step, slow.
# Letters for the four moves name a position on a US keyboard.
"#;

/// A number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Within<const MIN: u32, const MAX: u32>(pub f64);

impl<const MIN: u32, const MAX: u32> Within<MIN, MAX> {
    pub fn step(&mut self, by: f64) {
        self.0 = (self.0 + by).round().clamp(MIN.into(), MAX.into());
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<f64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_within = (f64::from(MIN)..=f64::from(MAX)).contains(&number);
        is_within
            .then_some(Within(number))
            .ok_or_else(|| format!("expected a number from {MIN} to {MAX}"))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: Within<1, VERSION>,
    pub look: String,
    pub volume: Within<0, 100>,
    pub fullscreen: bool,
    pub vsync: bool,
    pub practice_seconds: Within<1, 60>,
    pub key_diagram: bool,
    pub reduced_motion: bool,
    pub high_contrast: bool,
    pub text_size: Within<80, 150>,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            version: Within(VERSION.into()),
            look: "pastel".to_owned(),
            volume: Within(70.0),
            fullscreen: false,
            vsync: true,
            practice_seconds: Within(5.0),
            key_diagram: false,
            reduced_motion: false,
            high_contrast: false,
            text_size: Within(100.0),
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    /// An error starts with the line of the mistake.
    pub fn parse(text: &str) -> Result<Settings, String> {
        toml_edit::de::from_str(text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
            // The parser's own words for these two would mislead.
            let message = match error.message().trim() {
                unquoted if unquoted.contains("must be quoted") => {
                    "expected a number, true, false, or a name in quotes".to_owned()
                }
                other => other.replace("f64", "a number"),
            };
            format!("line {line}: {message}")
        })
    }

    /// Each value with its place in the file.
    fn entries(&self) -> Vec<(Option<&'static str>, &'static str, Value)> {
        let number = |number: f64| {
            if number.fract() == 0.0 { Value::from(number as i64) } else { number.into() }
        };
        let plain = [
            ("look", self.look.as_str().into()),
            ("volume", number(self.volume.0)),
            ("fullscreen", self.fullscreen.into()),
            ("vsync", self.vsync.into()),
            ("practice_seconds", number(self.practice_seconds.0)),
            ("key_diagram", self.key_diagram.into()),
            ("reduced_motion", self.reduced_motion.into()),
            ("high_contrast", self.high_contrast.into()),
            ("text_size", number(self.text_size.0)),
        ];
        let keys = Control::all().map(|control| {
            let names: Array = self.keys.keys(control).iter().map(KeyName::as_str).collect();
            (Some("keys"), control.name(), names.into())
        });
        plain.into_iter().map(|(name, value)| (None, name, value)).chain(keys).collect()
    }
}

pub struct SettingsFile {
    pub path: PathBuf,
    may_write: bool,
}

impl SettingsFile {
    /// A file with a mistake gives the defaults and a message, and is not written during this run.
    pub fn open(config: &Path, may_write: bool) -> (SettingsFile, Settings, Option<String>) {
        let path = config.join("settings.toml");
        let (settings, mistake) = match read(&path) {
            Ok((_, settings)) => (settings, None),
            Err(error) => {
                let advice = "The defaults apply for now, and the file is left as it is.";
                (Settings::default(), Some(format!("{}, {error}. {advice}", path.display())))
            }
        };
        (SettingsFile { path, may_write: may_write && mistake.is_none() }, settings, mistake)
    }

    /// Writes the values that differ between `old` and `new`, and touches nothing else.
    pub fn save(&self, writer: &mut Writer, old: &Settings, new: &Settings) {
        if !self.may_write {
            return;
        }
        let pairs = old.entries().into_iter().zip(new.entries());
        let changes: Vec<_> = pairs
            .filter(|(old, new)| old.2.to_string() != new.2.to_string())
            .map(|pair| pair.1)
            .collect();
        let path = self.path.clone();
        writer.update(path.clone(), move || {
            let (format, text) = Format::of(&read(&path)?.0);
            let mut document: DocumentMut = text.parse().map_err(io::Error::other)?;
            for (table, name, mut value) in changes.clone() {
                let parent = match table {
                    Some(table) => document.entry(table).or_insert(toml_edit::table()),
                    None => document.as_item_mut(),
                };
                if let Some(old) = parent.get(name).and_then(Item::as_value) {
                    *value.decor_mut() = old.decor().clone();
                }
                parent[name] = Item::Value(value);
            }
            files::replace(&path, &format.encode(&format.with_newlines(&document.to_string())))
        });
    }
}

fn read(path: &Path) -> io::Result<(Vec<u8>, Settings)> {
    let bytes =
        files::if_present(files::read_bytes(path, MAX_BYTES))?.unwrap_or_else(|| TEMPLATE.into());
    let settings = Settings::parse(&files::decode(&bytes)).map_err(io::Error::other)?;
    Ok((bytes, settings))
}
