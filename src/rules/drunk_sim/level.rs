//! A path as data.

use serde::{Deserialize, Serialize};

use crate::rules::{Dir, Mode, Pos, packing};

/// A path of two tiles or more that stays on the board and never crosses itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Level {
    pub(super) size: u8,
    pub(super) tiles: Vec<Pos>,
    /// The path ahead goes out of sight at the first step.
    pub dark: bool,
}

impl Level {
    pub fn new(size: u8, start: Pos, path: &[Dir], dark: bool) -> Option<Level> {
        if !Mode::DrunkSim.sizes().contains(&size) || !start.is_within(size, size) {
            return None;
        }
        let mut tiles = vec![start];
        for &dir in path {
            let next = tiles[tiles.len() - 1].step(dir);
            if !next.is_within(size, size) || tiles.contains(&next) {
                return None;
            }
            tiles.push(next);
        }
        (tiles.len() > 1).then_some(Level { size, tiles, dark })
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn start(&self) -> Pos {
        self.tiles[0]
    }

    /// From the start to the goal.
    pub fn tiles(&self) -> &[Pos] {
        &self.tiles
    }

    /// The steps from the start to the goal.
    pub fn path(&self) -> impl Iterator<Item = Dir> {
        let step = |pair: &[Pos]| Dir::ALL.into_iter().find(|&dir| pair[0].step(dir) == pair[1]);
        self.tiles.windows(2).filter_map(step)
    }

    /// Rows of text: `@` start, `G` goal, `o` path, `.` hole, and lines for the joins.
    pub fn drawn(&self) -> Vec<String> {
        let side = usize::from(self.size) * 2 - 1;
        let mut rows = vec![vec![' '; side]; side];
        let mut mark =
            |a: Pos, b: Pos, mark| rows[(a.1 + b.1) as usize][(a.0 + b.0) as usize] = mark;
        for tile in Pos::all(self.size, self.size) {
            mark(tile, tile, '.');
        }
        for (step, pair) in self.tiles.windows(2).enumerate() {
            mark(pair[0], pair[0], if step == 0 { '@' } else { 'o' });
            mark(pair[0], pair[1], if pair[0].1 == pair[1].1 { '-' } else { '|' });
            mark(pair[1], pair[1], 'G');
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    /// Darkness and size, start, length, then two bits a step.
    pub(super) fn pack(&self) -> Vec<u8> {
        let start = self.start().index(self.size) as u8;
        let head = [u8::from(self.dark) << 4 | self.size, start, self.tiles.len() as u8 - 1];
        head.into_iter().chain(packing::pack(self.path().map(|dir| dir as u8))).collect()
    }

    pub(super) fn unpack(bytes: &[u8]) -> Option<Level> {
        let (&[head, start, length], quads) = bytes.split_first_chunk()?;
        let path = packing::unpack(quads, length.into(), Dir::ALL)?;
        let size = head & 15;
        let start = Pos::from_index(start.into(), size.max(1));
        Level::new(size, start, &path, head >> 4 == 1).filter(|level| level.pack() == bytes)
    }
}

/// A level in saves, replays and JSON output.
#[derive(Serialize, Deserialize)]
struct Stored {
    size: u8,
    start: Pos,
    path: String,
    dark: bool,
}

impl From<Level> for Stored {
    fn from(level: Level) -> Stored {
        let path = level.path().map(Dir::letter).collect();
        Stored { size: level.size, start: level.start(), path, dark: level.dark }
    }
}

impl TryFrom<Stored> for Level {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Level, Self::Error> {
        let path: Option<Vec<Dir>> = stored.path.chars().map(Dir::from_letter).collect();
        path.and_then(|path| Level::new(stored.size, stored.start, &path, stored.dark))
            .ok_or("the path leaves the board or crosses itself")
    }
}
