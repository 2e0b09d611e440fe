//! Levels drawn as text.

use std::fmt;
use std::str::FromStr;

use super::level::{Cell, Level, MAX_SIDE, OverLimit};
use crate::rules::Pos;

/// A flaw, and where it is: the row of the drawing and the character in that row, both from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {}, column {}: {flaw}", row + 1, column + 1)]
pub struct DrawingError {
    pub row: usize,
    pub column: usize,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error(
        "{0:?} is not a tile; use . floor, # wall, ~ goop, * star, G goal, @ robot or & robot on goop"
    )]
    NotATile(char),
    #[error("this row has {found} tiles, but the first row has {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("a second robot; a level has exactly one")]
    TwoRobots,
    #[error("a second goal; a level has exactly one")]
    TwoGoals,
    #[error("the level has no robot; mark it with @")]
    NoRobot,
    #[error("the level has no goal; mark it with G")]
    NoGoal,
    #[error("a level is at most {MAX_SIDE}×{MAX_SIDE} tiles")]
    TooLarge,
    #[error(transparent)]
    OverLimit(OverLimit),
}

/// The cell that a character draws, and whether the robot stands on it.
fn tile(character: char) -> Option<(Cell, bool)> {
    Some(match character {
        '.' => (Cell::Floor, false),
        '#' => (Cell::Wall, false),
        '~' => (Cell::Goop, false),
        '*' => (Cell::Star, false),
        'G' | 'g' => (Cell::Goal, false),
        '@' => (Cell::Floor, true),
        '&' => (Cell::Goop, true),
        _ => return None,
    })
}

pub fn is_tile(character: char) -> bool {
    tile(character).is_some()
}

impl Level {
    /// Reads rows from the top down. White space between tiles is ignored.
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a str>) -> Result<Level, DrawingError> {
        let max_side = usize::from(MAX_SIDE);
        let (mut cells, mut width, mut height) = (Vec::with_capacity(16), 0, 0);
        let (mut robot, mut has_goal) = (None, false);
        for (row, text) in rows.into_iter().enumerate() {
            let mut found = 0;
            for (column, character) in text.chars().enumerate().filter(|c| !c.1.is_whitespace()) {
                let at = |flaw| DrawingError { row, column, flaw };
                let (cell, has_robot) =
                    tile(character).ok_or_else(|| at(Flaw::NotATile(character)))?;
                if row >= max_side || found >= max_side {
                    return Err(at(Flaw::TooLarge));
                }
                if has_robot && robot.replace(Pos(found as i8, row as i8)).is_some() {
                    return Err(at(Flaw::TwoRobots));
                }
                if cell == Cell::Goal && std::mem::replace(&mut has_goal, true) {
                    return Err(at(Flaw::TwoGoals));
                }
                cells.push(cell);
                found += 1;
            }
            if row > 0 && found != width {
                let column = text.trim_end().chars().count().saturating_sub(1);
                let flaw = Flaw::Ragged { found, expected: width };
                return Err(DrawingError { row, column, flaw });
            }
            width = found;
            height = row + 1;
        }
        let whole = |flaw| DrawingError { row: 0, column: 0, flaw };
        let robot = robot.ok_or_else(|| whole(Flaw::NoRobot))?;
        if !has_goal {
            return Err(whole(Flaw::NoGoal));
        }
        let level =
            Level { width: width as u8, height: height as u8, cells, robot, melting: false };
        level.within_limits().map_err(|limit| whole(Flaw::OverLimit(limit)))
    }

    /// The drawing, with `separator` between its rows.
    pub fn drawn(&self, separator: char) -> String {
        let mut text = String::with_capacity(self.cells.len() + usize::from(self.height));
        for tile in self.tiles() {
            if tile.0 == 0 && tile.1 > 0 {
                text.push(separator);
            }
            text.push(match (self.cell(tile), tile == self.robot) {
                (Cell::Goop, true) => '&',
                (_, true) => '@',
                (cell, false) => ['.', '#', '~', '*', 'G'][cell as usize],
            });
        }
        text
    }
}

impl FromStr for Level {
    type Err = DrawingError;

    fn from_str(line: &str) -> Result<Level, DrawingError> {
        Level::from_rows(line.trim_end().trim_end_matches('/').split('/'))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.drawn('/'))
    }
}
