//! Saves edited levels into a level file, and leaves every other byte of it as it was.

use std::io;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::files;
use super::level_file::{LevelFile, MAX_BYTES, drawing};
use crate::rules::stickochet::Stickochet;
use crate::session::Deal;

pub struct Change {
    /// The level's place in the file and what stood there, unless it is new.
    pub replaces: Option<(usize, Deal<Stickochet>)>,
    pub deal: Deal<Stickochet>,
}

/// Makes the changes to the file as it is now, and gives each level's place in it. A level that
/// someone else has changed or removed meanwhile is added at the end, so that neither is lost.
pub fn save(path: &Path, changes: &[Change]) -> io::Result<Vec<usize>> {
    let bytes = files::if_present(files::read_bytes(path, MAX_BYTES))?.unwrap_or_default();
    let text = files::decode(&bytes);
    let file = LevelFile::parse(&text, &path.display().to_string()).map_err(io::Error::other)?;
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((encoding_rs::UTF_8, 0));
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let written = |lines: &str| encode(&lines.replace('\n', newline), encoding);

    let decoded: Vec<&str> = text.lines().collect();
    let mut lines = split_lines(&bytes[mark..], &encode("\n", encoding));
    let (mut places, mut added, mut count) = (Vec::new(), String::new(), file.entries.len());
    for Change { replaces, deal } in changes {
        let found = replaces.as_ref().and_then(|(place, old)| {
            let is_old =
                |&index: &usize| file.entries[index].deal == *old && !places.contains(&index);
            (0..file.entries.len()).filter(is_old).min_by_key(|index| index.abs_diff(*place))
        });
        let Some(index) = found else {
            added += &format!("\n{}", drawing(deal));
            places.push(count);
            count += 1;
            continue;
        };
        let entry = &file.entries[index];
        // Comments beside the old rows move above the new ones.
        let mut replacement = String::new();
        for line in entry.lines.clone().filter(|&line| Some(line) != entry.rules_line) {
            replacement.extend(
                decoded[line].find(';').map(|start| format!("{}\n", &decoded[line][start..])),
            );
        }
        replacement += &drawing(deal);
        // A level written on one line may have another directly above or below it.
        if entry.lines.len() == 1 {
            let end = if deal.level.height == 1 { "/" } else { "" };
            replacement =
                replacement.replace(&deal.level.drawn('\n'), &format!("{}{end}", deal.level));
        }
        entry.lines.clone().chain(entry.rules_line).for_each(|line| lines[line].clear());
        lines[entry.lines.start] = written(&replacement);
        places.push(index);
    }

    let mut result = [&bytes[..mark], &lines.concat()].concat();
    let is_open = result.len() > mark && !result.ends_with(&encode("\n", encoding));
    let added = if is_open && !added.is_empty() { format!("\n{added}") } else { added };
    result.extend(written(if text.is_empty() { added.trim_start() } else { &added }));
    // A title can come to look like a row when the grid under it changes its width.
    let reread = LevelFile::parse(&files::decode(&result), "the file as it would be")
        .map_err(io::Error::other)?;
    if reread.entries.len() != count
        || changes
            .iter()
            .zip(&places)
            .any(|(change, &place)| reread.entries[place].deal != change.deal)
    {
        return Err(io::Error::other(
            "a line next to the level would be read as part of it; put ; in front of that line",
        ));
    }
    files::replace(path, &result)?;
    Ok(places)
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
