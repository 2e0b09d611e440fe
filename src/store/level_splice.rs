//! Saves edited levels into a level file, and leaves every other byte of it as it was.

use std::io;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::files;
use super::level_file::{Entry, LevelFile, MAX_BYTES, drawing};
use crate::rules::stickochet::Stickochet;
use crate::session::Deal;

pub struct Change {
    /// The level's place in the file and what stood there, unless it is new.
    pub replaces: Option<(usize, Deal<Stickochet>)>,
    /// `None` removes the level.
    pub deal: Option<Deal<Stickochet>>,
}

/// Makes the changes to the file as it is now, and gives each level's place in it. A level that
/// someone else has changed or removed meanwhile is added at the end, so that neither is lost.
pub fn save(path: &Path, changes: &[Change]) -> io::Result<Vec<Option<usize>>> {
    let bytes = files::if_present(files::read_bytes(path, MAX_BYTES))?.unwrap_or_default();
    let text = files::decode(&bytes);
    let entries =
        LevelFile::parse(&text, &path.display().to_string()).map_err(io::Error::other)?.entries;
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((encoding_rs::UTF_8, 0));
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let written = |lines: &str| encode(&lines.replace('\n', newline), encoding);

    let decoded: Vec<&str> = text.lines().collect();
    let mut lines = split_lines(&bytes[mark..], &encode("\n", encoding));
    let mut levels: Vec<Option<&Deal<Stickochet>>> =
        entries.iter().map(|entry| Some(&entry.deal)).collect();
    let (mut slots, mut added) = (Vec::new(), String::new());
    for Change { replaces, deal } in changes {
        let found = replaces.as_ref().and_then(|(place, old)| {
            let is_old = |&slot: &usize| entries[slot].deal == *old && !slots.contains(&slot);
            (0..entries.len()).filter(is_old).min_by_key(|slot| slot.abs_diff(*place))
        });
        slots.push(found.unwrap_or(levels.len()));
        let Some(slot) = found else {
            added.extend(deal.as_ref().map(|deal| format!("\n{}", drawing(deal))));
            levels.push(deal.as_ref());
            continue;
        };
        let entry = &entries[slot];
        own_lines(entry, &decoded).for_each(|line| lines[line].clear());
        lines[entry.lines.start] = written(&replacement(entry, deal.as_ref(), &decoded));
        levels[slot] = deal.as_ref();
    }

    let mut result = [&bytes[..mark], &lines.concat()].concat();
    let is_open = result.len() > mark && !result.ends_with(&encode("\n", encoding));
    let added = if is_open && !added.is_empty() { format!("\n{added}") } else { added };
    result.extend(written(if text.is_empty() { added.trim_start() } else { &added }));

    // A title can come to look like a row when the grid under it changes its width.
    let reread = LevelFile::parse(&files::decode(&result), "the file as it would be")
        .map_err(io::Error::other)?;
    if !reread.entries.iter().map(|entry| &entry.deal).eq(levels.iter().flatten().copied()) {
        return Err(io::Error::other(
            "a line beside the level would be read as part of it; start that line with ;",
        ));
    }
    files::replace(path, &result)?;
    Ok(slots
        .into_iter()
        .map(|slot| levels[slot].map(|_| levels[..slot].iter().flatten().count()))
        .collect())
}

/// A level's rows, its variant, and the par and code that `wobbot generate` printed above them.
fn own_lines(entry: &Entry, lines: &[&str]) -> impl Iterator<Item = usize> {
    let above = entry.rules_line.unwrap_or(usize::MAX).min(entry.lines.start).checked_sub(1);
    let is_printed = |&line: &usize| {
        lines[line].starts_with("; level ") && lines[line].ends_with(&entry.deal.code())
    };
    entry.lines.clone().chain(entry.rules_line).chain(above.filter(is_printed))
}

/// What stands in a level's place. Comments beside the old rows move above the new ones.
fn replacement(old: &Entry, new: Option<&Deal<Stickochet>>, lines: &[&str]) -> String {
    let comment =
        |line: usize| lines[line].find(';').map(|start| format!("{}\n", &lines[line][start..]));
    let comments: String = old
        .lines
        .clone()
        .filter(|&line| Some(line) != old.rules_line)
        .filter_map(comment)
        .collect();
    let Some(deal) = new else { return comments };
    if old.lines.len() > 1 {
        return comments + &drawing(deal);
    }
    // A level written on one line may have another directly above or below it.
    let end = if deal.level.height == 1 { "/" } else { "" };
    comments + &drawing(deal).replace(&deal.level.drawn('\n'), &format!("{}{end}", deal.level))
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

/// Lines with their endings, still encoded.
fn split_lines(bytes: &[u8], newline: &[u8]) -> Vec<Vec<u8>> {
    let units: Vec<&[u8]> = bytes.chunks(newline.len()).collect();
    units.split_inclusive(|&unit| unit == newline).map(<[&[u8]]>::concat).collect()
}
