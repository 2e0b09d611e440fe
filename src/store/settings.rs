//! The settings. Each is declared once, here; its place in the file and in the menu follows.

use serde::Deserialize;
use toml_edit::{Array, Value};

use super::setting_values::{LookChoice, Number, SettingValue};
use crate::input::{Bindings, Control, KeyName};

const VERSION: u32 = 1;

pub struct Setting {
    /// As in settings.toml.
    pub name: &'static str,
    pub title: &'static str,
    /// Follows a number in the menu.
    pub unit: &'static str,
    pub value: fn(&Settings) -> &dyn SettingValue,
    pub value_mut: fn(&mut Settings) -> &mut dyn SettingValue,
}

macro_rules! settings {
    ($($name:ident: $type:ty = $default:expr, $title:literal, $unit:literal;)*) => {
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Settings {
            version: Number<1, VERSION, 1>,
            $(pub $name: $type,)*
            pub keys: Bindings,
        }

        impl Default for Settings {
            fn default() -> Settings {
                Settings { version: Number(VERSION.into()), $($name: $default,)* keys: Bindings::default() }
            }
        }

        /// In the order of the menu.
        pub const SETTINGS: &[Setting] = &[$(Setting {
            name: stringify!($name),
            title: $title,
            unit: $unit,
            value: |settings| &settings.$name,
            value_mut: |settings| &mut settings.$name,
        }),*];
    };
}

settings! {
    look: LookChoice = LookChoice::default(), "Look", "";
    volume: Number<0, 100, 10> = Number(70.0), "Volume", "%";
    fullscreen: bool = false, "Full screen", "";
    vsync: bool = true, "Vsync", "";
    practice_seconds: Number<1, 60, 1> = Number(5.0), "Practice time", " s";
    key_diagram: bool = false, "Key diagram in play", "";
    reduced_motion: bool = false, "Reduced motion", "";
    high_contrast: bool = false, "High contrast", "";
    text_size: Number<80, 150, 10> = Number(100.0), "Text size", "%";
}

/// A value with its place in the file.
#[derive(Clone)]
pub(super) struct Entry {
    pub table: Option<&'static str>,
    pub name: &'static str,
    pub value: Value,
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

    /// A new file, with the defaults.
    pub fn template() -> String {
        let mut text =
            "# Wobbot's settings. The game keeps your comments when it changes a value.\n"
                .to_owned();
        text += &format!("version = {VERSION}\n\n");
        let defaults = Settings::default();
        for setting in SETTINGS {
            let value = (setting.value)(&defaults);
            let line = format!("{} = {}", setting.name, value.in_file());
            text +=
                &format!("{line:24} # {}: {}{}\n", setting.title, value.choices(), setting.unit);
        }
        text += "\n[keys]\n# Letters for the four moves name a position on a US keyboard.\n";
        for entry in defaults.entries().iter().filter(|entry| entry.table.is_some()) {
            text += &format!("# {} = {}\n", entry.name, entry.value);
        }
        text
    }

    pub(super) fn entries(&self) -> Vec<Entry> {
        let plain = |setting: &Setting| Entry {
            table: None,
            name: setting.name,
            value: (setting.value)(self).in_file(),
        };
        let keys = |control: Control| {
            let names: Array = self.keys.keys(control).iter().map(KeyName::as_str).collect();
            Entry { table: Some("keys"), name: control.name(), value: names.into() }
        };
        SETTINGS.iter().map(plain).chain(Control::all().map(keys)).collect()
    }
}
