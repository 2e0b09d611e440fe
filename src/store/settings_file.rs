//! settings.toml, which the game and the player both edit.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item};

use super::Writer;
use super::settings::{Entry, Settings};
use super::text::Format;
use crate::files::{self, MIB};

const MAX_BYTES: u64 = MIB;

pub struct SettingsFile {
    path: PathBuf,
}

impl SettingsFile {
    /// A file with a mistake gives a message, and so is not written during this run.
    pub fn open(config: &Path) -> Result<(SettingsFile, Settings), String> {
        let path = config.join("settings.toml");
        match read(&path) {
            Ok((_, settings)) => Ok((SettingsFile { path }, settings)),
            Err(error) => {
                let advice = "The defaults apply for now, and the file is left as it is.";
                Err(format!("{}, {error}. {advice}", path.display()))
            }
        }
    }

    /// Writes the values that differ between `old` and `new`, and touches nothing else.
    pub fn save(&self, writer: &mut Writer, old: &Settings, new: &Settings) {
        let mut changes = Vec::new();
        for (old, new) in old.entries().into_iter().zip(new.entries()) {
            if old.value.to_string() != new.value.to_string() {
                changes.push(new);
            }
        }
        let path = self.path.clone();
        writer.update(path.clone(), move || {
            let (format, text) = Format::of(&read(&path)?.0);
            let mut document: DocumentMut = text.parse().map_err(io::Error::other)?;
            for Entry { table, name, mut value } in changes.clone() {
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
    let bytes = files::if_present(files::read_bytes(path, MAX_BYTES))?;
    let bytes = bytes.unwrap_or_else(|| Settings::template().into());
    let settings = Settings::parse(&files::decode(&bytes)).map_err(io::Error::other)?;
    Ok((bytes, settings))
}
