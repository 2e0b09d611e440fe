//! Saves edited levels into a level file, and leaves every other byte of it as it was.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

use super::level_change::{Change, locate};
use super::level_file::{LevelFile, MAX_BYTES};
use super::level_list::{LevelList, pack};
use super::level_text::{self, Entry, Found, RULES, drawing, ends_block};
use super::text::Format;
use crate::files;
use crate::rules::stickochet::Stickochet;
use crate::session::Deal;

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
    /// By their old places. `None` removes one.
    replaced: BTreeMap<usize, Option<&'a Deal<Stickochet>>>,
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
    let bytes = spliced(bytes, &outline, &origin)?;
    if bytes.len() as u64 > MAX_BYTES {
        let limit = MAX_BYTES / files::MIB;
        return Err(io::Error::other(format!("the file would pass the limit of {limit} MiB")));
    }

    // A title can come to look like a row when the grid under it changes its width.
    let after = LevelFile::parse(&files::decode(&bytes), &origin).ok();
    let Some(after) = after.filter(|after| Outline::default().digest(&after.levels) == expected)
    else {
        return Err(io::Error::other(
            "a line beside the level would be read as part of it; start that line with ;",
        ));
    };
    if after.check_playable().is_err() {
        return Err(io::Error::other(if after.paths.is_empty() {
            "the file needs at least one level with a par"
        } else {
            "the file would mix levels of both games"
        }));
    }
    files::replace(path, &bytes)?;
    Ok(Saved { levels: after.levels, places: outline.places, has_conflict: outline.has_conflict })
}

impl<'a> Outline<'a> {
    fn new(changes: &'a [Change], before: &LevelList) -> Outline<'a> {
        let old_places = locate(changes, before);
        let removals = changes.iter().zip(&old_places).filter(|(change, _)| change.deal.is_none());
        let mut removed: Vec<usize> = removals.filter_map(|(_, &place)| place).collect();
        removed.sort_unstable();

        let mut outline = Outline::default();
        for (Change { original, deal }, old_place) in changes.iter().zip(old_places) {
            let is_changed = original.as_ref().map(|original| &original.deal) != deal.as_ref();
            let mut place = None;
            if let Some(old_place) = old_place {
                if is_changed {
                    outline.replaced.insert(old_place, deal.as_ref());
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
            match self.replaced.get(&place) {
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
    let mut place = 0;
    let mut first_free_line = 0;
    level_text::scan(&files::decode(&bytes), origin, &mut |found| match found {
        Found::DrunkSim { line, .. } => first_free_line = line + 1,
        Found::Stickochet(entry) => {
            match outline.replaced.get(&place) {
                Some(Some(deal)) => lines.replace(&entry, deal),
                Some(None) => lines.remove(&entry, first_free_line),
                None => {}
            }
            place += 1;
            first_free_line = entry.lines.end;
        }
    })
    .map_err(io::Error::other)?;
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

/// A file's lines, and what takes the place of some of them.
struct Lines<'a> {
    text: &'a str,
    /// Where each line starts, and then where the last ends.
    bounds: Vec<u32>,
    rewritten: BTreeMap<usize, String>,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Lines<'a> {
        let mut bounds = Vec::with_capacity(files::lines(text).count() + 1);
        bounds.push(0);
        let mut end = 0;
        for line in files::lines(text) {
            end += line.len() as u32;
            bounds.push(end);
        }
        Lines { text, bounds, rewritten: BTreeMap::new() }
    }

    fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    fn whole(&self, line: usize) -> &'a str {
        &self.text[self.bounds[line] as usize..self.bounds[line + 1] as usize]
    }

    /// What stands before a line's comment, and the comment.
    fn parts(&self, line: usize) -> (&'a str, &'a str) {
        let text = files::without_ending(self.whole(line));
        text.split_at(text.find(';').unwrap_or(text.len()))
    }

    /// Takes out a level's rows, its variant, and the par and code that `wobbot generate` printed
    /// above them. Comments beside the rows stay, where the first row was.
    fn clear(&mut self, entry: &Entry) -> &mut String {
        for &line in &entry.rules_lines {
            let title = self.parts(line).0.trim_end();
            let kept = if title.is_empty() { String::new() } else { format!("{title}\n") };
            self.rewritten.insert(line, kept);
        }
        let top = entry.rules_lines.iter().fold(entry.lines.start, |top, &line| top.min(line));
        if let Some(above) = top.checked_sub(1)
            && let ("", comment) = self.parts(above)
            && comment.starts_with("; level ")
            && comment.trim_end().ends_with(&entry.deal.code())
        {
            self.rewritten.insert(above, String::new());
        }
        let mut comments = String::new();
        for line in entry.lines.clone() {
            let comment = self.parts(line).1;
            if !comment.is_empty() && entry.rules_lines.binary_search(&line).is_err() {
                comments.extend([comment, "\n"]);
            }
            self.rewritten.insert(line, String::new());
        }
        self.rewritten.entry(entry.lines.start).insert_entry(comments).into_mut()
    }

    fn replace(&mut self, entry: &Entry, deal: &Deal<Stickochet>) {
        let mut rows = drawing(deal);
        // A level written on one line may have another directly above or below it.
        if entry.lines.len() == 1 {
            let end = if deal.level.height == 1 { "/" } else { "" };
            rows = rows.replace(&deal.level.drawn('\n'), &format!("{}{end}", deal.level));
        }
        self.clear(entry).push_str(&rows);
    }

    /// The level's title goes with it. Lines before `first_free_line` belong to other levels.
    fn remove(&mut self, entry: &Entry, first_free_line: usize) {
        self.clear(entry);
        let mut top = entry.lines.start;
        while top > first_free_line && !ends_block(self.whole(top - 1)) {
            top -= 1;
            if !self.parts(top).0.trim().is_empty() {
                self.rewritten.insert(top, String::new());
            }
        }
        // Where it stood alone, one blank line is enough in its place.
        let end = entry.lines.end;
        let is_blank = |line: usize| line < self.count() && self.whole(line).trim().is_empty();
        let is_gone = |line: usize| self.rewritten.get(&line).is_some_and(String::is_empty);
        if (top == 0 || is_blank(top - 1)) && (top..end).all(is_gone) && is_blank(end) {
            self.rewritten.insert(end, String::new());
        }
    }

    fn into_text(self, format: &Format) -> String {
        let mut text = String::with_capacity(self.text.len());
        for line in 0..self.count() {
            match self.rewritten.get(&line) {
                Some(new) => text += &format.with_newlines(new),
                None => text += self.whole(line),
            }
        }
        text
    }
}
