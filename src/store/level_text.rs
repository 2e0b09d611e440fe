//! The text of level files, as people type it and as `wobbot generate` prints it.

use std::collections::VecDeque;
use std::ops::Range;

use serde::Deserialize;

use crate::files;
use crate::rules::Keys;
use crate::rules::drunk_sim::DrunkSim;
use crate::rules::stickochet::{DrawingError, Level, Stickochet, is_tile};
use crate::session::{Deal, Heading, Playlist, code};

/// Starts the comment that gives the next level's variant.
pub(super) const RULES: &str = "rules:";
/// These start the comments that give the next level's heading.
const CHAPTER: &str = "chapter:";
const TITLE: &str = "title:";
const NOTE: &str = "note:";
/// What people type by mistake for a tile, or an editor makes of one.
const LOOKALIKES: &str = "xXoO0_-,+=·•…'`^%$";
/// A file with no blank lines is read this many lines at a time, to save memory.
const LONG_BLOCK: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}{}: {message}", place.map_or(String::new(), |(line, column)| format!(":{line}:{column}")))]
pub struct LevelError {
    /// The file, or another name for where the text came from.
    pub origin: String,
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    pub message: String,
}

impl LevelError {
    /// `place` is a line and a column, from 0.
    pub fn new(origin: &str, place: Option<(usize, usize)>, message: impl ToString) -> LevelError {
        let place = place.map(|(line, column)| (line + 1, column + 1));
        LevelError { origin: origin.to_owned(), place, message: message.to_string() }
    }
}

/// A Stickochet level, and the lines that hold it, counted from 0.
pub(super) struct Entry {
    pub deal: Deal<Stickochet>,
    pub lines: Range<usize>,
    /// The last of these gave its variant.
    pub rules_lines: Vec<usize>,
    /// Those that are in effect.
    pub title_line: Option<usize>,
    pub note_line: Option<usize>,
}

pub(super) enum Found {
    Stickochet(Entry),
    DrunkSim { deal: Deal<DrunkSim>, line: usize },
}

/// Hands over each level as it is read, so that a huge file need not be held as levels.
pub(super) fn scan(
    text: &str,
    origin: &str,
    take: &mut dyn FnMut(Found),
) -> Result<(), LevelError> {
    scan_lines(files::lines(text).map(files::without_ending).enumerate(), origin, take)
}

pub(super) fn scan_lines<'a>(
    lines: impl IntoIterator<Item = (usize, &'a str)>,
    origin: &'a str,
    take: &'a mut dyn FnMut(Found),
) -> Result<(), LevelError> {
    let mut parser = Parser {
        origin,
        take,
        block: Vec::new(),
        rules: VecDeque::new(),
        headings: VecDeque::new(),
        title: None,
    };
    for (index, line) in lines {
        parser.add_line(index, line)?;
    }
    parser.end_block()
}

/// A blank line, or the fence that chat puts around a drawing.
pub(super) fn ends_block(line: &str) -> bool {
    line.trim().is_empty() || line.trim().starts_with("```")
}

pub(super) fn is_json(content: &str) -> bool {
    content.starts_with("{\"")
}

pub(super) fn begins_chapter(line: &str) -> bool {
    line.trim().strip_prefix(';').is_some_and(|comment| comment.trim().starts_with(CHAPTER))
}

/// As a comment, a title can be any text and still not be taken for a row or a code.
/// An empty one keeps other words above the level from becoming its title.
pub(super) fn title_line(deal: &Deal<Stickochet>) -> String {
    format!("; {TITLE} {}", deal.title().unwrap_or_default()).trim_end().to_owned() + "\n"
}

fn heading_line(word: &str, text: Option<&str>) -> String {
    text.map_or_default(|text| format!("; {word} {text}\n"))
}

/// A level as a file holds it, under its heading.
pub fn drawing(deal: &Deal<Stickochet>) -> String {
    let chapter = heading_line(CHAPTER, deal.chapter());
    [
        chapter,
        heading_line(TITLE, deal.title()),
        heading_line(NOTE, deal.note()),
        bare_drawing(deal),
    ]
    .concat()
}

/// A comment with its variant, if it has one, and its rows.
pub(super) fn bare_drawing(deal: &Deal<Stickochet>) -> String {
    let melting = deal.level.melts().then(|| "melting-goop".to_owned());
    let keys = deal.keys.is_scrambled().then(|| format!("keys={}", deal.keys));
    let words: Vec<String> = melting.into_iter().chain(keys).collect();
    let rules = (!words.is_empty()).then(|| format!("; {RULES} {}\n", words.join(" ")));
    format!("{}{}\n", rules.unwrap_or_default(), deal.level.drawn('\n'))
}

#[derive(Clone, Copy)]
struct Rules {
    line: usize,
    melting: bool,
    keys: Option<Keys>,
}

struct Parser<'a> {
    origin: &'a str,
    take: &'a mut dyn FnMut(Found),
    /// The lines since the last blank one, without their comments.
    block: Vec<(usize, &'a str)>,
    /// Those that no level has taken yet.
    rules: VecDeque<Rules>,
    /// Likewise, the comments of a heading: their lines, first words and text.
    headings: VecDeque<(usize, &'static str, &'a str)>,
    /// The plain line of words above the level that is about to be added.
    title: Option<(usize, &'a str)>,
}

impl<'a> Parser<'a> {
    fn add_line(&mut self, index: usize, line: &'a str) -> Result<(), LevelError> {
        let (content, comment) = line.split_once(';').unwrap_or((line, ""));
        if ends_block(line) {
            self.end_block()?;
            self.title = None;
            // Only a chapter reaches across a gap. Other comments that stand apart are about no level.
            self.headings.retain(|&(_, word, _)| word == CHAPTER);
            return Ok(());
        }
        if let Some(words) = comment.trim().strip_prefix(RULES) {
            self.read_rules(index, words);
        }
        if content.trim().is_empty() {
            for word in [CHAPTER, TITLE, NOTE] {
                self.headings
                    .extend(comment.trim().strip_prefix(word).map(|text| (index, word, text)));
            }
            Ok(())
        } else if let Some(printed) = code_in(line, content.trim()) {
            self.end_block()?;
            self.add_code(printed, index)
        } else if content.contains('/') && looks_like_row(&content.replace('/', ""), None) {
            self.end_block()?;
            let offset = |row| {
                content.split('/').take(row).map(|text| text.chars().count() + 1).sum::<usize>()
            };
            self.add_level(content.parse(), index..index + 1, |error| {
                (index, offset(error.row) + error.column)
            })
        } else {
            self.block.push((index, content));
            if self.block.len() >= LONG_BLOCK && self.block.len().is_power_of_two() {
                self.read_block(false)?;
            }
            Ok(())
        }
    }

    /// A comment that only happens to start with the same word stays a comment.
    fn read_rules(&mut self, line: usize, words: &str) {
        let mut rules = Rules { line, melting: false, keys: None };
        for word in words.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            match word.strip_prefix("keys=").map(|keys| Keys::try_from(keys.to_owned())) {
                Some(Ok(keys)) => rules.keys = Some(keys),
                None if word == "melting-goop" => rules.melting = true,
                _ => return,
            }
        }
        self.rules.push_back(rules);
    }

    fn end_block(&mut self) -> Result<(), LevelError> {
        self.read_block(true)
    }

    /// Reads the block as titles, each followed by a grid. Unless it `is_whole`, its last grid may
    /// go on, and is left in it.
    fn read_block(&mut self, is_whole: bool) -> Result<(), LevelError> {
        let block = std::mem::take(&mut self.block);
        let mut rest = &block[..];
        while !rest.is_empty() {
            let is_sound = |text: &str| text.chars().all(|c| is_tile(c) || c.is_whitespace());
            let width =
                rest.iter().find(|(_, text)| is_sound(text)).map(|(_, text)| marks(text).count());
            let is_row = |(_, text): &(usize, &str)| looks_like_row(text, width);
            let first = rest.iter().position(is_row);
            let mut above = rest[..first.unwrap_or(rest.len())].iter().copied();
            self.title = above.rfind(|(_, text)| text.contains(char::is_alphanumeric));
            let Some(first) = first else { break };
            let from_grid = &rest[first..];
            // Other text ends a grid only if it could not be a row of it, and another grid follows.
            let is_title = |pair: &[(usize, &str)]| {
                !is_row(&pair[0]) && Some(marks(pair[0].1).count()) != width && is_sound(pair[1].1)
            };
            let next_title = from_grid.windows(2).position(is_title);
            if next_title.is_none() && !is_whole {
                break;
            }
            let (rows, after) = from_grid.split_at(next_title.unwrap_or(from_grid.len()));
            let level = Level::from_rows(rows.iter().map(|(_, text)| *text));
            self.add_level(level, rows[0].0..rows[rows.len() - 1].0 + 1, |error| {
                (rows[error.row].0, error.column)
            })?;
            rest = after;
        }
        if !is_whole {
            self.block = rest.to_vec();
        }
        Ok(())
    }

    fn add_level(
        &mut self,
        level: Result<Level, DrawingError>,
        lines: Range<usize>,
        place: impl Fn(&DrawingError) -> (usize, usize),
    ) -> Result<(), LevelError> {
        let level = level
            .map_err(|error| LevelError::new(self.origin, Some(place(&error)), &error.flaw))?;
        self.add_deal(Deal::custom(level, Keys::PLAIN), lines)
    }

    fn add_code(&mut self, printed: Printed, line: usize) -> Result<(), LevelError> {
        match code::decode(&printed.code).map_err(|error| self.error_on(line, error))? {
            Playlist::Stickochet(deals) => {
                for deal in deals {
                    self.add_deal(
                        deal.titled(printed.title.as_deref().unwrap_or_default()),
                        line..line + 1,
                    )?;
                }
            }
            Playlist::DrunkSim(deals) => {
                for mut deal in deals {
                    let keys = self.take_rules(line + 1).last().and_then(|rules| rules.keys);
                    deal.keys = keys.unwrap_or(deal.keys);
                    (self.take)(Found::DrunkSim { deal, line });
                }
            }
        }
        Ok(())
    }

    /// What its rules leave unsaid stays as the level has it.
    fn add_deal(
        &mut self,
        mut deal: Deal<Stickochet>,
        lines: Range<usize>,
    ) -> Result<(), LevelError> {
        let all_rules = self.take_rules(lines.end);
        if let Some(rules) = all_rules.last() {
            let melting = rules.melting || deal.level.melts();
            deal.level = deal
                .level
                .with_melting(melting)
                .map_err(|limit| self.error_on(lines.start, limit))?;
            deal.keys = rules.keys.unwrap_or(deal.keys);
        }
        let rules_lines = all_rules.iter().map(|rules| rules.line).collect();
        let mut entry = Entry { deal, lines, rules_lines, title_line: None, note_line: None };
        self.give_heading(&mut entry);
        (self.take)(Found::Stickochet(entry));
        Ok(())
    }

    /// A title in a comment wins over a plain one.
    fn give_heading(&mut self, entry: &mut Entry) {
        let mut heading = entry.deal.heading.as_deref().cloned().unwrap_or_default();
        if let Some((line, title)) = self.title.take() {
            heading.title = Heading::line(title);
            entry.title_line = Some(line);
        }
        while let Some((line, word, text)) =
            self.headings.pop_front_if(|(line, ..)| *line < entry.lines.end)
        {
            match word {
                CHAPTER => heading.chapter = Heading::line(text),
                TITLE => {
                    heading.title = Heading::line(text);
                    entry.title_line = Some(line);
                }
                _ => {
                    heading.note = Heading::line(text);
                    entry.note_line = Some(line);
                }
            }
        }
        entry.deal.heading = heading.unless_empty();
    }

    fn take_rules(&mut self, before_line: usize) -> Vec<Rules> {
        std::iter::from_fn(|| self.rules.pop_front_if(|rules| rules.line < before_line)).collect()
    }

    fn error_on(&self, line: usize, message: impl ToString) -> LevelError {
        LevelError::new(self.origin, Some((line, 0)), message)
    }
}

#[derive(Deserialize)]
struct Printed {
    code: String,
    title: Option<String>,
}

/// The share code on a line of its own, or in a line of `--json` output, whose title may hold a `;`.
fn code_in(line: &str, content: &str) -> Option<Printed> {
    let bare = || Printed { code: content.to_owned(), title: None };
    if is_json(content) {
        let mut values = serde_json::Deserializer::from_str(line).into_iter();
        return Some(values.next().and_then(Result::ok).unwrap_or_else(bare));
    }
    let is_one = code::looks_like_code(content)
        || (code::could_start_code(content) && code::decode(content).is_ok());
    is_one.then(bare)
}

fn marks(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

/// Whether `text` was meant as a row of a grid `width` tiles wide, rightly typed or not.
/// In doubt it is a row: that gives an error, where the opposite would silently change the level.
fn looks_like_row(text: &str, width: Option<usize>) -> bool {
    // Nearly every line of a huge file ends here.
    if text.chars().all(is_tile) && !text.is_empty() {
        return true;
    }
    let length = marks(text).count();
    let symbols = marks(text).filter(|&c| is_tile(c) && !c.is_alphabetic()).count();
    let could_be_tile = |c: char| is_tile(c) || LOOKALIKES.contains(c);
    let has_word = text
        .split(|c: char| !c.is_alphabetic() || could_be_tile(c))
        .any(|word| word.chars().count() >= 2);
    let is_near_width = width.is_some_and(|width| width.abs_diff(length) <= 1);
    let is_underline = marks(text).all(|c| c == '=' || c == '-') && width != Some(length);
    let is_one_letter = width == Some(length)
        && marks(text).all(|c| Some(c) == marks(text).next() && !c.is_numeric());
    if is_numbered(text) {
        false
    } else if marks(text).all(could_be_tile) || is_one_letter {
        !is_underline
    } else if has_word {
        (is_near_width && symbols * 2 >= length) || (width == Some(length) && symbols > 0)
    } else {
        symbols * 2 > length || (is_near_width && symbols > 0)
    }
}

/// Such as `No. 1` or `Level #12`.
fn is_numbered(text: &str) -> bool {
    let Some((name, number)) = text.trim().rsplit_once(' ') else { return false };
    let starts_with_word = name.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
    starts_with_word && number.trim_matches(['#', '.', ':']).parse::<u32>().is_ok()
}
