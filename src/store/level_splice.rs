//! Saves edited levels into a level file, and leaves every other byte of it as it was.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

use super::level_change::{Change, destinations, locate};
use super::level_file::{LevelFile, MAX_BYTES};
use super::level_lines::Lines;
use super::level_list::{LevelList, pack};
use super::level_text::{self, Entry, Found, RULES, drawing};
use super::text::Format;
use crate::files;
use crate::rules::stickochet::Stickochet;
use crate::session::Deal;

const STRAY_LINE: &str =
    "a line beside the level would be read as part of it; start that line with ;";

pub struct Saved {
    /// All that the file now holds.
    pub levels: LevelList,
    /// Where each change's level is among them.
    pub places: Vec<Option<usize>>,
    /// Whether someone else had changed a level that was to be replaced or removed.
    pub has_conflict: bool,
}

/// What becomes of a file's levels.
#[derive(Default)]
struct Outline<'a> {
    /// By their old places.
    replaced: BTreeMap<usize, &'a Change>,
    added: Vec<&'a Deal<Stickochet>>,
    places: Vec<Option<usize>>,
    has_conflict: bool,
}

/// Makes the changes to the file as it is now. A level that someone else has changed or removed
/// meanwhile is added at the end, so that neither is lost. A file that the game would refuse is
/// not written.
pub fn save(path: &Path, changes: &[Change]) -> io::Result<Saved> {
    let origin = path.display().to_string();
    let bytes = files::if_present(files::read_bytes(path, MAX_BYTES))?.unwrap_or_default();
    let before =
        LevelFile::parse(&files::decode(&bytes), &origin).map_err(io::Error::other)?.levels;
    let outline = Outline::new(changes, &before);
    // Only a digest is kept, so that a huge file is not held three times over.
    let expected = outline.digest(&before);
    drop(before);
    let mut bytes = spliced(bytes, &outline, &origin)?;

    // A title can come to look like a row when the grid under it changes its width.
    let after = LevelFile::parse(&files::decode(&bytes), &origin).ok();
    let Some(mut after) =
        after.filter(|after| Outline::default().digest(&after.levels) == expected)
    else {
        return Err(io::Error::other(STRAY_LINE));
    };
    let mut places = outline.places;
    let moved = changes.iter().zip(&places).filter(|(change, _)| change.is_moved);
    let moves: BTreeMap<usize, usize> =
        destinations(moved.filter_map(|(_, &place)| place)).into_iter().collect();
    if moves.iter().any(|(from, to)| from != to) {
        bytes = reordered(&bytes, &moves, &origin)?;
        let unmoved = after.levels;
        after = LevelFile::parse(&files::decode(&bytes), &origin).unwrap_or_default();
        let destination = |place: usize| moves.get(&place).copied().unwrap_or(place);
        let has_arrived = |from| unmoved.packed(from) == after.levels.packed(destination(from));
        if after.levels.len() != unmoved.len() || !(0..unmoved.len()).all(has_arrived) {
            return Err(io::Error::other(STRAY_LINE));
        }
        places = places.into_iter().map(|place| place.map(destination)).collect();
    }
    if bytes.len() as u64 > MAX_BYTES {
        let limit = MAX_BYTES / files::MIB;
        return Err(io::Error::other(format!("the file would pass the limit of {limit} MiB")));
    }
    if after.check_playable().is_err() {
        return Err(io::Error::other(if after.paths.is_empty() {
            "the file needs at least one level with a par"
        } else {
            "the file would mix levels of both games"
        }));
    }
    files::replace(path, &bytes)?;
    Ok(Saved { levels: after.levels, places, has_conflict: outline.has_conflict })
}

impl<'a> Outline<'a> {
    fn new(changes: &'a [Change], before: &LevelList) -> Outline<'a> {
        let old_places = locate(changes, before);
        let removals = changes.iter().zip(&old_places).filter(|(change, _)| change.deal.is_none());
        let mut removed: Vec<usize> = removals.filter_map(|(_, &place)| place).collect();
        removed.sort_unstable();

        let mut outline = Outline::default();
        for (change, old_place) in changes.iter().zip(old_places) {
            let Change { original, deal, .. } = change;
            let is_changed = original.as_ref().map(|original| &original.deal) != deal.as_ref();
            let mut place = None;
            if let Some(old_place) = old_place {
                if is_changed {
                    outline.replaced.insert(old_place, change);
                }
                if deal.is_some() {
                    place = Some(old_place - removed.partition_point(|&gone| gone < old_place));
                }
            } else if is_changed {
                outline.has_conflict |= original.is_some();
                if let Some(deal) = deal {
                    place = Some(before.len() - removed.len() + outline.added.len());
                    outline.added.push(deal);
                }
            }
            outline.places.push(place);
        }
        outline
    }

    /// Of the levels that `before` becomes.
    fn digest(&self, before: &LevelList) -> u64 {
        let mut hasher = DefaultHasher::new();
        for place in 0..before.len() {
            match self.replaced.get(&place).map(|change| &change.deal) {
                None => before.packed(place).hash(&mut hasher),
                Some(Some(deal)) => pack(deal).hash(&mut hasher),
                Some(None) => {}
            }
        }
        for deal in &self.added {
            pack(deal).hash(&mut hasher);
        }
        hasher.finish()
    }
}

fn spliced(bytes: Vec<u8>, outline: &Outline, origin: &str) -> io::Result<Vec<u8>> {
    let (format, old_text) = Format::of(&bytes);
    let mut lines = Lines::new(&old_text);
    let first_free_line = each_entry(&bytes, origin, |place, entry, first_free_line| {
        let Some(change) = outline.replaced.get(&place) else { return };
        match &change.deal {
            Some(deal) => lines.replace(entry, deal, change.renames()),
            None => lines.remove(entry, first_free_line),
        }
    })?;
    drop(bytes);

    // A rule that no level has taken would pass to the first one added.
    let has_spare_rule =
        (first_free_line..lines.count()).any(|line| lines.parts(line).1.contains(RULES));
    let mut reset = if has_spare_rule { format!("; {RULES}\n") } else { String::new() };
    let mut text = lines.into_text(&format);
    drop(old_text);
    for deal in &outline.added {
        let separator = match text.chars().next_back() {
            None => "",
            Some('\r' | '\n') => "\n",
            Some(_) => "\n\n",
        };
        text += &format.with_newlines(&format!("{separator}{reset}{}", drawing(deal)));
        reset.clear();
    }
    Ok(format.encode(&text))
}

/// `moves` gives the new place of each level that has one.
fn reordered(bytes: &[u8], moves: &BTreeMap<usize, usize>, origin: &str) -> io::Result<Vec<u8>> {
    let (format, text) = Format::of(bytes);
    let mut lines = Lines::new(&text);
    let mut blocks = BTreeMap::new();
    each_entry(bytes, origin, |place, entry, first_free_line| {
        if moves.contains_key(&place) {
            blocks.insert(place, lines.cut(entry, first_free_line));
        }
    })?;
    for (from, to) in moves {
        lines.paste(&blocks[from], &blocks[to]);
    }
    Ok(format.encode(&lines.into_text(&format)))
}

/// Visits each level with its place, and the first line after the level before it. Gives the first
/// line after the last level.
fn each_entry(
    bytes: &[u8],
    origin: &str,
    mut visit: impl FnMut(usize, &Entry, usize),
) -> io::Result<usize> {
    let mut place = 0;
    let mut first_free_line = 0;
    level_text::scan(&files::decode(bytes), origin, &mut |found| match found {
        Found::DrunkSim { line, .. } => first_free_line = line + 1,
        Found::Stickochet(entry) => {
            visit(place, &entry, first_free_line);
            place += 1;
            first_free_line = entry.lines.end;
        }
    })
    .map_err(io::Error::other)?;
    Ok(first_free_line)
}
