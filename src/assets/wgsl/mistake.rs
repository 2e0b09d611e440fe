//! A mistake in a shader, told as rustc would tell it.

use std::fmt;
use std::ops::Range;

use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::SimpleFiles;
use codespan_reporting::term::{self, Chars, Config};

use super::File;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub message: String,
    /// The first is where the mistake is; the others help to explain it.
    pub places: Vec<Place>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub path: String,
    pub label: String,
    /// The whole file, and the bytes meant.
    text: String,
    range: Range<usize>,
}

/// The first line of a place, in three parts.
pub struct Excerpt<'a> {
    /// Both from 1.
    pub line: usize,
    pub column: usize,
    pub before: &'a str,
    pub marked: &'a str,
    pub after: &'a str,
}

impl Place {
    pub fn new(file: &File, range: Range<usize>, label: impl Into<String>) -> Place {
        Place { path: file.path.clone(), label: label.into(), text: file.text.clone(), range }
    }

    pub fn excerpt(&self) -> Excerpt<'_> {
        let (earlier, later) = self.text.split_at(self.range.start);
        let before = earlier.rsplit('\n').next().unwrap_or_default();
        let rest = later.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at(self.range.len().min(rest.len()));
        let line = earlier.matches('\n').count() + 1;
        Excerpt { line, column: before.chars().count() + 1, before, marked, after }
    }
}

impl Mistake {
    pub fn new(message: impl Into<String>, place: Option<Place>) -> Mistake {
        Mistake { message: message.into(), places: place.into_iter().collect(), notes: Vec::new() }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Mistake {
        self.notes.push(note.into());
        self
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut files = SimpleFiles::new();
        let mut labels = Vec::new();
        let mut ids = std::collections::BTreeMap::new();
        for place in &self.places {
            let id = *ids.entry(&place.path).or_insert_with(|| files.add(&place.path, &place.text));
            let make = if labels.is_empty() { Label::primary } else { Label::secondary };
            labels.push(make(id, place.range.clone()).with_message(&place.label));
        }
        let notes = self.notes.iter().map(|note| format!("note: {note}")).collect();
        let diagnostic =
            Diagnostic::error().with_message(&self.message).with_labels(labels).with_notes(notes);
        let config = Config { chars: Chars::ascii(), ..Config::default() };
        let text = term::emit_into_string(&config, &files, &diagnostic).map_err(|_| fmt::Error)?;
        f.write_str(text.trim_end())
    }
}

impl std::error::Error for Mistake {}
