//! Which piece a name means, and so which faces of an OBJ file make which piece.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::notes::{Notes, list};
use super::obj::{Names, Section};

/// `Player` for `Player-Eyes`.
pub fn whole_of(piece: &str) -> Option<&str> {
    piece.split_once('-').map(|(whole, _)| whole)
}

/// How near a name is to its piece's, nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Exact,
    /// `wall` or `goal_pad`.
    Respelled,
    /// Older exporters add the mesh's name to the object's: `Wall_Cube.001`.
    Suffixed,
    /// `wall_tall` or `wall (1)`.
    RespelledAndSuffixed,
}

/// A name that means a piece. Of two for one piece, the lesser is the better.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match {
    pub likeness: Likeness,
    pub is_file_name: bool,
    pub name: String,
    pub piece: String,
}

/// The names of the pieces that a file may replace, by their plain spelling.
pub struct PieceNames<'a>(BTreeMap<String, &'a str>);

impl<'a> PieceNames<'a> {
    pub fn new(pieces: impl Iterator<Item = &'a str>) -> PieceNames<'a> {
        PieceNames(pieces.map(|piece| (plain_spelling(piece), piece)).collect())
    }

    /// The sections that each name in a file gives to a piece. Those left over go in `notes`.
    pub fn sort<'s>(
        &self,
        path: &Path,
        sections: &'s [Section],
        notes: &mut Notes,
    ) -> BTreeMap<Match, Vec<&'s Section>> {
        let mut matches: Vec<Vec<Match>> =
            sections.iter().map(|section| self.matches(&section.names, path, notes)).collect();
        if let Some(file) = self.match_of_file(path, &matches) {
            for found in &mut matches {
                found.retain(|found| whole_of(&found.piece) == Some(&file.piece));
                if found.is_empty() {
                    found.push(file.clone());
                }
            }
        }

        let mut sorted = BTreeMap::<Match, Vec<&Section>>::new();
        let mut ignored = BTreeSet::new();
        for (section, found) in sections.iter().zip(matches) {
            if found.is_empty() {
                ignored.insert(describe(&section.names));
            }
            for found in found {
                sorted.entry(found).or_default().push(section);
            }
        }
        if !ignored.is_empty() {
            notes.add(path, format!("ignored, as no piece has the name: {}", list(ignored)));
        }
        sorted
    }

    /// An object that is a piece keeps all its groups. In any other, the groups may be pieces.
    fn matches(&self, names: &Names, path: &Path, notes: &mut Notes) -> Vec<Match> {
        let mut groups: Vec<Match> =
            names.groups.split_whitespace().filter_map(|group| self.find(group)).collect();
        if let Some(object) = self.find(&names.object) {
            for group in groups.iter().filter(|group| group.piece != object.piece) {
                let (group, object) = (&group.name, &object.name);
                let note =
                    format!("the group {group} stays in {object}, for want of its own o line");
                notes.add(path, note);
            }
            return vec![object];
        }
        groups.sort();
        let mut pieces = BTreeSet::new();
        groups.retain(|group| pieces.insert(group.piece.clone()));
        groups
    }

    /// A file that is named like a piece is that piece, unless the names inside say otherwise.
    /// The `frame` of a wall.obj, which merely resembles a piece's name, does not.
    fn match_of_file(&self, path: &Path, inside: &[Vec<Match>]) -> Option<Match> {
        let file = self.find(&path.file_stem()?.to_string_lossy())?;
        let overrules = |found: &Match| {
            let is_spelled_right = matches!(found.likeness, Likeness::Exact | Likeness::Suffixed);
            let is_own_part = whole_of(&found.piece) == Some(&file.piece);
            found.piece == file.piece || (is_spelled_right && !is_own_part)
        };
        let is_overruled = inside.iter().flatten().any(overrules);
        (!is_overruled).then_some(Match { is_file_name: true, ..file })
    }

    fn find(&self, name: &str) -> Option<Match> {
        let respelled = |name: &str| self.0.get(&plain_spelling(name)).copied();
        let exact = |name: &str| respelled(name).filter(|&piece| piece == name);
        let before = |marks: &[char]| name.split(marks).next().unwrap_or_default();
        let readings = [
            (Likeness::Exact, exact(name)),
            (Likeness::Suffixed, exact(before(&['_', '.']))),
            (Likeness::Respelled, respelled(name)),
            (Likeness::RespelledAndSuffixed, respelled(before(&['.']))),
            (Likeness::RespelledAndSuffixed, respelled(before(&['_', '.', ' ']))),
        ];
        readings.into_iter().find_map(|(likeness, piece)| {
            let piece = piece?.to_owned();
            Some(Match { likeness, is_file_name: false, name: name.to_owned(), piece })
        })
    }
}

fn plain_spelling(name: &str) -> String {
    name.replace(['-', '_', ' '], "").to_ascii_lowercase()
}

fn describe(names: &Names) -> String {
    match (&*names.object, &*names.groups) {
        ("", "") => "(no name)".to_owned(),
        (name, "") | ("", name) => name.to_owned(),
        (object, groups) => format!("{object}/{groups}"),
    }
}
