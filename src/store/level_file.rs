//! Files of levels, as people type them and as `wobbot generate` prints them.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;

use super::files::{self, MIB};
use crate::rules::Keys;
use crate::rules::drunk_sim::DrunkSim;
use crate::rules::stickochet::{Course, DrawingError, Level, Review, Solver, Stickochet, is_tile};
use crate::session::{Deal, Playlist, code};

pub const MAX_BYTES: u64 = 16 * MIB;
/// Starts the comment that gives the next level's variant.
const RULES: &str = "rules:";
/// What people type by mistake for a tile, or an editor makes of one.
const LOOKALIKES: &str = "xXoO0_-,+=·•…'`^%$";
/// Levels are checked for a par before play until this many states have been searched.
const CHECKING_EFFORT: usize = 3_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}{}: {message}", place.map_or(String::new(), |(line, column)| format!(":{line}:{column}")))]
pub struct LevelError {
    /// The file, or another name for where the text came from.
    pub origin: String,
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    pub message: String,
}

/// A Stickochet level, and the lines that hold it, counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub deal: Deal<Stickochet>,
    pub lines: Range<usize>,
    pub rules_line: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelFile {
    pub origin: String,
    pub entries: Vec<Entry>,
    /// Drunk Sim's levels, which have share codes but no drawing.
    pub paths: Vec<Deal<DrunkSim>>,
}

impl LevelFile {
    pub fn read(path: &Path) -> Result<LevelFile, LevelError> {
        let origin = path.display().to_string();
        match files::read_text(path, MAX_BYTES) {
            Ok(text) => LevelFile::parse(&text, &origin),
            Err(error) => Err(LevelError { origin, place: None, message: error.to_string() }),
        }
    }

    /// What was typed or pasted: a share code, or anything that a file may hold.
    pub fn parse_typed(text: &str, origin: &str) -> Result<LevelFile, LevelError> {
        let mut file = LevelFile { origin: origin.to_owned(), ..LevelFile::default() };
        // A code often comes in the middle of a line of chat.
        let words = text
            .split(|c: char| !c.is_alphanumeric() && c != '-')
            .filter(|_| !text.trim().contains('\n'));
        let quoted = words.into_iter().find(|word| code_in(word).is_some());
        match code::decode(text).or_else(|error| quoted.map_or(Err(error), code::decode)) {
            Ok(playlist) => file.add(playlist, 0),
            Err(error) if !text.contains(|c| "@&#~*.;{".contains(c)) => {
                return Err(file.error(None, error));
            }
            Err(_) => return LevelFile::parse(text, origin),
        }
        Ok(file)
    }

    pub fn parse(text: &str, origin: &str) -> Result<LevelFile, LevelError> {
        let mut parser = Parser::default();
        parser.file.origin = origin.to_owned();
        for (index, line) in text.lines().enumerate() {
            parser.add_line(index, line)?;
        }
        parser.end_block()?;
        Ok(parser.file)
    }

    /// Makes goop melt in every level.
    pub fn melt(&mut self) -> Result<(), LevelError> {
        for index in 0..self.entries.len() {
            let Entry { deal, lines, .. } = &self.entries[index];
            let melted = deal
                .level
                .clone()
                .with_melting(true)
                .map_err(|limit| self.error_on(lines.start, limit))?;
            self.entries[index].deal.level = melted;
        }
        Ok(())
    }

    pub fn no_par(&self, entry: &Entry) -> LevelError {
        let obstacle = Review::of(&entry.deal.level).obstacle(&entry.deal.level);
        self.error_on(entry.lines.start, format!("this level has no par: {obstacle}"))
    }

    pub fn no_levels(&self) -> LevelError {
        self.error(None, "there is no level in it; a level is rows of tiles, such as @..* and ...G")
    }

    /// The levels to play. Of a huge file only the first are checked for a par, so that it opens at once.
    pub fn into_playlist(self) -> Result<Playlist, LevelError> {
        let mut solver = Solver::default();
        for entry in &self.entries {
            if solver.effort() < CHECKING_EFFORT
                && solver.par(&Course::new(&entry.deal.level)).is_none()
            {
                return Err(self.no_par(entry));
            }
        }
        match (self.entries.is_empty(), self.paths.is_empty()) {
            (true, true) => Err(self.no_levels()),
            (false, false) => Err(self.error(None, "it mixes levels of both games")),
            (true, false) => Ok(Playlist::DrunkSim(self.paths)),
            (false, true) => {
                Ok(Playlist::Stickochet(self.entries.into_iter().map(|entry| entry.deal).collect()))
            }
        }
    }

    fn add(&mut self, playlist: Playlist, line: usize) {
        let entry = |deal| Entry { deal, lines: line..line + 1, rules_line: None };
        match playlist {
            Playlist::Stickochet(deals) => self.entries.extend(deals.into_iter().map(entry)),
            Playlist::DrunkSim(deals) => self.paths.extend(deals),
        }
    }

    pub fn error(&self, place: Option<(usize, usize)>, message: impl ToString) -> LevelError {
        let place = place.map(|(line, column)| (line + 1, column + 1));
        LevelError { origin: self.origin.clone(), place, message: message.to_string() }
    }

    fn error_on(&self, line: usize, message: impl ToString) -> LevelError {
        self.error(Some((line, 0)), message)
    }
}

/// A level as a file holds it: a comment with its variant, if it has one, and its rows.
pub fn drawing(deal: &Deal<Stickochet>) -> String {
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
    keys: Keys,
}

#[derive(Default)]
struct Parser<'a> {
    file: LevelFile,
    /// The lines since the last blank one, without their comments.
    block: Vec<(usize, &'a str)>,
    /// Those that no level has taken yet.
    rules: VecDeque<Rules>,
}

impl<'a> Parser<'a> {
    fn add_line(&mut self, index: usize, line: &'a str) -> Result<(), LevelError> {
        let (content, comment) = line.split_once(';').unwrap_or((line, ""));
        if line.trim().is_empty() || line.trim().starts_with("```") {
            return self.end_block();
        }
        if let Some(words) = comment.trim().strip_prefix(RULES) {
            self.read_rules(index, words);
        }
        if content.trim().is_empty() {
            Ok(())
        } else if let Some(code) = code_in(content.trim()) {
            self.end_block()?;
            let playlist = code::decode(&code).map_err(|error| self.file.error_on(index, error))?;
            self.file.add(playlist, index);
            Ok(())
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
            Ok(())
        }
    }

    /// A comment that only happens to start with the same word stays a comment.
    fn read_rules(&mut self, line: usize, words: &str) {
        let mut rules = Rules { line, melting: false, keys: Keys::PLAIN };
        for word in words.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            match word.strip_prefix("keys=").map(|keys| Keys::try_from(keys.to_owned())) {
                Some(Ok(keys)) => rules.keys = keys,
                None if word == "melting-goop" => rules.melting = true,
                _ => return,
            }
        }
        self.rules.push_back(rules);
    }

    /// Reads the block as titles, each followed by a grid.
    fn end_block(&mut self) -> Result<(), LevelError> {
        let block = std::mem::take(&mut self.block);
        let mut rest = &block[..];
        while !rest.is_empty() {
            let is_sound = |text: &str| text.chars().all(|c| is_tile(c) || c.is_whitespace());
            let width =
                rest.iter().find(|(_, text)| is_sound(text)).map(|(_, text)| marks(text).count());
            let is_row = |(_, text): &(usize, &str)| looks_like_row(text, width);
            let Some(first) = rest.iter().position(is_row) else { break };
            rest = &rest[first..];
            // Other text ends a grid only if it could not be a row of it, and another grid follows.
            let is_title = |pair: &[(usize, &str)]| {
                !is_row(&pair[0]) && Some(marks(pair[0].1).count()) != width && is_sound(pair[1].1)
            };
            let (rows, after) =
                rest.split_at(rest.windows(2).position(is_title).unwrap_or(rest.len()));
            let level = Level::from_rows(rows.iter().map(|(_, text)| *text));
            self.add_level(level, rows[0].0..rows[rows.len() - 1].0 + 1, |error| {
                (rows[error.row].0, error.column)
            })?;
            rest = after;
        }
        Ok(())
    }

    fn add_level(
        &mut self,
        level: Result<Level, DrawingError>,
        lines: Range<usize>,
        place: impl Fn(&DrawingError) -> (usize, usize),
    ) -> Result<(), LevelError> {
        let level = level.map_err(|error| self.file.error(Some(place(&error)), &error.flaw))?;
        let rules =
            std::iter::from_fn(|| self.rules.pop_front_if(|rules| rules.line < lines.end)).last();
        let melting = rules.is_some_and(|rules| rules.melting);
        let level =
            level.with_melting(melting).map_err(|limit| self.file.error_on(lines.start, limit))?;
        let deal = Deal::custom(level, rules.map_or(Keys::PLAIN, |rules| rules.keys));
        self.file.entries.push(Entry { deal, lines, rules_line: rules.map(|rules| rules.line) });
        Ok(())
    }
}

/// The share code on a line of its own, or in a line of `--json` output.
fn code_in(content: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Printed {
        code: String,
    }
    if content.starts_with("{\"") {
        return Some(
            serde_json::from_str(content).map_or(content.to_owned(), |line: Printed| line.code),
        );
    }
    // The format's first letter is always a digit, which spares most titles the check.
    let is_one = content.starts_with(|c: char| c.is_ascii_digit())
        && (code::looks_like_code(content) || code::decode(content).is_ok());
    is_one.then(|| content.to_owned())
}

fn marks(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

/// Whether `text` was meant as a row of a grid `width` tiles wide, rightly typed or not.
/// In doubt it is a row: that gives an error, where the opposite would silently change the level.
fn looks_like_row(text: &str, width: Option<usize>) -> bool {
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
