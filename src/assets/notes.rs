//! What was ignored, fitted or missing while meshes were loaded.

use std::collections::BTreeSet;
use std::path::Path;

const MAX_LISTED: usize = 30;

/// Each sentence once, in the order of their files.
#[derive(Default)]
pub struct Notes(BTreeSet<String>);

impl Notes {
    pub fn add(&mut self, file: &Path, note: impl AsRef<str>) {
        // Names come from the files, and go to a terminal.
        let sentence = format!("{}: {}", file.display(), note.as_ref());
        self.0.insert(sentence.replace(char::is_control, "?"));
    }

    pub fn into_sentences(self) -> Vec<String> {
        self.0.into_iter().collect()
    }
}

pub fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let listed: Vec<String> =
        names.by_ref().take(MAX_LISTED).map(|name| format!("{:.80}", name.as_ref())).collect();
    match names.count() {
        0 if listed.is_empty() => "none".to_owned(),
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}
