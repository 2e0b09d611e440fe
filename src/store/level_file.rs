//! The levels of a file or a message, and which of them can be played.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::level_list::LevelList;
use super::level_message;
pub use super::level_text::LevelError;
use super::level_text::{self, Found};
use crate::files::{self, MIB};
use crate::rules::drunk_sim::DrunkSim;
use crate::rules::stickochet::{Assessment, Course, Solver};
use crate::session::{Deal, Playlist};

pub const MAX_BYTES: u64 = 16 * MIB;
/// Levels are checked for a par before play until this many states have been searched.
const CHECKING_EFFORT: usize = 3_000_000;
/// Or until this many have been checked, since each costs more than its search.
const MOST_CHECKED: usize = 100_000;
/// A message names at most this many lines.
const MOST_NAMED: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelFile {
    origin: String,
    /// Stickochet's levels.
    pub levels: LevelList,
    /// The line that each of them starts on, from 0.
    lines: Vec<u32>,
    /// Drunk Sim's levels, which have share codes but no drawing.
    pub paths: Vec<Deal<DrunkSim>>,
}

pub struct Playable {
    pub playlist: Playlist,
    /// Names the levels that were left out for having no par.
    pub warning: Option<String>,
}

impl LevelFile {
    pub fn read(path: &Path) -> Result<LevelFile, LevelError> {
        let origin = path.display().to_string();
        match files::read_text(path, MAX_BYTES) {
            Ok(text) => LevelFile::parse(&text, &origin),
            Err(error) => Err(LevelError::new(&origin, None, error)),
        }
    }

    pub fn parse(text: &str, origin: &str) -> Result<LevelFile, LevelError> {
        let mut file = LevelFile::named(origin);
        level_text::scan(text, origin, &mut |found| file.add(found))?;
        Ok(file)
    }

    /// What was typed or pasted: a message with share codes in it, or anything that a file may hold.
    pub fn parse_typed(text: &str, origin: &str) -> Result<LevelFile, LevelError> {
        let mut file = LevelFile::named(origin);
        let Some(lines) = level_message::as_level_lines(text) else {
            let parsed = LevelFile::parse(text, origin);
            let has_levels = parsed.as_ref().is_ok_and(|parsed| !parsed.is_empty());
            return match level_message::mistyped_code(text) {
                Some(mistake) if !has_levels => Err(LevelError::new(origin, None, mistake)),
                _ => parsed,
            };
        };
        // A reply quotes a code, and a drawing comes with its own.
        let mut seen = FxHashSet::default();
        level_text::scan_lines(lines, origin, &mut |found| {
            let code = match &found {
                Found::Stickochet(entry) => entry.deal.code(),
                Found::DrunkSim { deal, .. } => deal.code(),
            };
            if seen.insert(code) {
                file.add(found);
            }
        })?;
        Ok(file)
    }

    fn named(origin: &str) -> LevelFile {
        LevelFile { origin: origin.to_owned(), ..LevelFile::default() }
    }

    fn add(&mut self, found: Found) {
        match found {
            Found::Stickochet(entry) => {
                self.levels.push(&entry.deal);
                self.lines.push(entry.lines.start as u32);
            }
            Found::DrunkSim { deal, .. } => self.paths.push(deal),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty() && self.paths.is_empty()
    }

    /// Makes goop melt in every level.
    pub fn melt(&mut self) -> Result<(), LevelError> {
        let mut melted = LevelList::default();
        for (index, mut deal) in self.levels.iter().enumerate() {
            deal.level =
                deal.level.with_melting(true).map_err(|limit| self.error_at(index, limit))?;
            melted.push(&deal);
        }
        self.levels = melted;
        Ok(())
    }

    pub fn no_par(&self, index: usize) -> LevelError {
        let level = self.levels.get(index).level;
        let obstacle = Assessment::of(&level).obstacle(&level);
        self.error_at(index, format!("this level has no par: {obstacle}"))
    }

    pub fn no_levels(&self) -> LevelError {
        self.error(
            None,
            "there is no level or share code in it; a level is rows of tiles, such as @..* and ...G",
        )
    }

    /// The game refuses a file that mixes the games, or has nothing to play.
    pub fn check_playable(&self) -> Result<(), LevelError> {
        let mut solver = Solver::default();
        match (self.levels.is_empty(), self.paths.is_empty()) {
            (true, true) => Err(self.no_levels()),
            (false, false) => Err(self.error(None, "it mixes levels of both games")),
            (true, false) => Ok(()),
            (false, true) => {
                let mut levels = self.levels.iter();
                let has_par = levels.any(|deal| solver.par(&Course::new(&deal.level)).is_some());
                if has_par { Ok(()) } else { Err(self.no_par(0)) }
            }
        }
    }

    /// Leaves out the levels with no par. So that a huge file opens sooner, those in its middle
    /// are only marked, and are checked as they come up. The first and last are always sound.
    pub fn into_playable(self) -> Result<Playable, LevelError> {
        self.check_playable()?;
        if self.levels.is_empty() {
            return Ok(Playable { playlist: Playlist::DrunkSim(self.paths), warning: None });
        }
        let mut solver = Solver::default();
        let has_par = |index: usize, solver: &mut Solver| {
            solver.par(&Course::new(&self.levels.get(index).level)).is_some()
        };
        let count = self.levels.len();
        let last = (0..count).rfind(|&index| has_par(index, &mut solver)).unwrap_or_default();
        let mut deals = Vec::new();
        let mut skipped = Vec::new();
        for index in 0..last {
            let is_effort_spent = solver.effort() >= CHECKING_EFFORT || index >= MOST_CHECKED;
            if is_effort_spent && !deals.is_empty() {
                let unchecked_line = NonZeroU32::new(self.lines[index] + 1);
                deals.push(Deal { unchecked_line, ..self.levels.get(index) });
            } else if has_par(index, &mut solver) {
                deals.push(self.levels.get(index));
            } else {
                skipped.push(index);
            }
        }
        deals.push(self.levels.get(last));
        skipped.extend(last + 1..count);
        Ok(Playable { playlist: Playlist::Stickochet(deals), warning: self.name_skipped(&skipped) })
    }

    fn name_skipped(&self, skipped: &[usize]) -> Option<String> {
        let (&first, others) = skipped.split_first()?;
        let mut warning = format!("{}. It is skipped.", self.no_par(first));
        if !others.is_empty() {
            let lines: Vec<u32> = others.iter().map(|&index| self.lines[index] + 1).collect();
            warning += &format!(" {}", skipped_warning(&lines));
        }
        Some(warning)
    }

    fn error(&self, place: Option<(usize, usize)>, message: impl ToString) -> LevelError {
        LevelError::new(&self.origin, place, message)
    }

    fn error_at(&self, index: usize, message: impl ToString) -> LevelError {
        self.error(Some((self.lines[index] as usize, 0)), message)
    }
}

/// The file that the editor opens when it is given none.
pub fn own_collection(data_folder: &Path) -> PathBuf {
    data_folder.join("levels.txt")
}

/// Names the levels that start on `lines`, counted from 1.
pub fn skipped_warning(lines: &[u32]) -> String {
    let named: Vec<String> = lines.iter().take(MOST_NAMED).map(u32::to_string).collect();
    let named = named.join(", ");
    match lines.len() {
        1 => format!("The level on line {named} has no par and is skipped."),
        ..=MOST_NAMED => format!("The levels on lines {named} have no par and are skipped."),
        count => format!(
            "The levels on lines {named} and {} more have no par and are skipped; wobbot solve names them all.",
            count - MOST_NAMED
        ),
    }
}
