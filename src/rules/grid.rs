//! Directions and positions on a board.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dir {
    Up,
    Down,
    Left,
    Right,
}

impl Dir {
    pub const ALL: [Dir; 4] = [Dir::Up, Dir::Down, Dir::Left, Dir::Right];

    /// The change in column and row.
    pub const fn delta(self) -> (i8, i8) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    pub const fn opposite(self) -> Dir {
        [Dir::Down, Dir::Up, Dir::Right, Dir::Left][self as usize]
    }

    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Dir> {
        Dir::ALL.into_iter().find(|dir| dir.letter() == letter)
    }
}

/// Moves written as `UDLR` letters.
pub fn letters(dirs: &[Dir]) -> String {
    dirs.iter().map(|dir| dir.letter()).collect()
}

/// A column and a row, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pos(pub i8, pub i8);

impl Pos {
    pub fn step(self, dir: Dir) -> Pos {
        let (dx, dy) = dir.delta();
        Pos(self.0 + dx, self.1 + dy)
    }

    pub fn is_within(self, width: u8, height: u8) -> bool {
        (0..width as i8).contains(&self.0) && (0..height as i8).contains(&self.1)
    }

    /// The nearest tile of a board.
    pub fn clamped(self, width: u8, height: u8) -> Pos {
        Pos(self.0.clamp(0, width as i8 - 1), self.1.clamp(0, height as i8 - 1))
    }

    /// The distance along rows and columns.
    pub fn distance(self, other: Pos) -> u8 {
        self.0.abs_diff(other.0) + self.1.abs_diff(other.1)
    }

    /// The tile's number in reading order.
    pub fn index(self, width: u8) -> usize {
        self.1 as usize * usize::from(width) + self.0 as usize
    }

    pub fn from_index(index: usize, width: u8) -> Pos {
        let width = usize::from(width);
        Pos((index % width) as i8, (index / width) as i8)
    }

    /// Every tile of a board, in reading order.
    pub fn all(width: u8, height: u8) -> impl Iterator<Item = Pos> {
        (0..height as i8).flat_map(move |row| (0..width as i8).map(move |column| Pos(column, row)))
    }
}
