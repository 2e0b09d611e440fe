//! A level as data: its tiles, its limits, and the strokes that change it.

use serde::{Deserialize, Serialize};

use crate::rules::{Pos, packing};

pub const MAX_SIDE: u8 = 12;
pub const MAX_STARS: usize = 8;
pub const MAX_MELTING_GOOP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Floor,
    Wall,
    Goop,
    Star,
    Goal,
}

/// The robot stands on floor or goop.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Level {
    pub width: u8,
    pub height: u8,
    pub(super) cells: Vec<Cell>,
    pub robot: Pos,
    pub(super) melting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OverLimit {
    #[error("a level holds at most {MAX_STARS} stars")]
    Stars,
    #[error("a level holds at most {MAX_MELTING_GOOP} goop where it melts")]
    MeltingGoop,
}

/// What a stroke puts on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Cell(Cell),
    Robot,
}

impl Brush {
    pub const ALL: [Brush; 6] = [
        Brush::Cell(Cell::Floor),
        Brush::Cell(Cell::Wall),
        Brush::Cell(Cell::Goop),
        Brush::Cell(Cell::Star),
        Brush::Cell(Cell::Goal),
        Brush::Robot,
    ];
}

impl Level {
    /// Bare floor, with no goal yet.
    pub fn empty(width: u8, height: u8, robot: Pos, melting: bool) -> Level {
        let cells = vec![Cell::Floor; usize::from(width) * usize::from(height)];
        Level { width, height, cells, robot, melting }
    }

    pub fn melts(&self) -> bool {
        self.melting
    }

    pub fn with_melting(self, melting: bool) -> Result<Level, OverLimit> {
        Level { melting, ..self }.within_limits()
    }

    pub fn contains(&self, tile: Pos) -> bool {
        tile.is_within(self.width, self.height)
    }

    pub fn cell(&self, tile: Pos) -> Cell {
        self.cells[tile.index(self.width)]
    }

    pub(super) fn set(&mut self, tile: Pos, cell: Cell) {
        self.cells[tile.index(self.width)] = cell;
    }

    pub fn tiles(&self) -> impl Iterator<Item = Pos> + use<> {
        Pos::all(self.width, self.height)
    }

    pub fn find(&self, cell: Cell) -> impl Iterator<Item = Pos> {
        self.tiles().filter(move |&tile| self.cell(tile) == cell)
    }

    pub fn count(&self, cell: Cell) -> usize {
        self.cells.iter().filter(|&&other| other == cell).count()
    }

    /// The level with every `cell` turned to floor.
    pub fn without(&self, cell: Cell) -> Level {
        let clear = |&other: &Cell| if other == cell { Cell::Floor } else { other };
        Level { cells: self.cells.iter().map(clear).collect(), ..*self }
    }

    pub(super) fn within_limits(self) -> Result<Level, OverLimit> {
        if self.count(Cell::Star) > MAX_STARS {
            Err(OverLimit::Stars)
        } else if self.melting && self.count(Cell::Goop) > MAX_MELTING_GOOP {
            Err(OverLimit::MeltingGoop)
        } else {
            Ok(self)
        }
    }

    /// The level after one stroke. The robot and the goal move and are never painted over.
    pub fn painted(&self, tile: Pos, brush: Brush) -> Result<Level, OverLimit> {
        let mut level = self.clone();
        match brush {
            _ if self.cell(tile) == Cell::Goal => {}
            Brush::Robot => {
                level.robot = tile;
                if self.cell(tile) != Cell::Goop {
                    level.set(tile, Cell::Floor);
                }
            }
            Brush::Cell(Cell::Wall | Cell::Star | Cell::Goal) if tile == self.robot => {}
            Brush::Cell(Cell::Goal) => {
                level = self.without(Cell::Goal);
                level.set(tile, Cell::Goal);
            }
            Brush::Cell(cell) => level.set(tile, cell),
        }
        level.within_limits()
    }

    /// The level cut or extended at the right and bottom, with robot and goal kept on it.
    /// Both sides must be at least 2.
    pub fn resized(&self, width: u8, height: u8) -> Level {
        let mut level =
            Level::empty(width, height, self.robot.clamped(width, height), self.melting);
        for tile in level.tiles().filter(|&tile| self.contains(tile)) {
            if tile != level.robot || self.cell(tile) == Cell::Goop {
                level.set(tile, self.cell(tile));
            }
        }
        if level.count(Cell::Goal) == 0 {
            let goal = self.find(Cell::Goal).next().unwrap_or_default();
            let free = level.tiles().filter(|&tile| tile != level.robot);
            let nearest = free.min_by_key(|tile| tile.distance(goal)).unwrap_or_default();
            level.set(nearest, Cell::Goal);
        }
        level
    }

    /// Size, robot, goal, then two bits a tile. The goal's own bits say whether goop melts.
    pub(super) fn pack(&self) -> Vec<u8> {
        let goal = self.cells.iter().position(|&cell| cell == Cell::Goal).unwrap_or_default();
        let bits = |cell| if cell == Cell::Goal { u8::from(self.melting) } else { cell as u8 };
        let head = [self.width << 4 | self.height, self.robot.index(self.width) as u8, goal as u8];
        let mut bytes = packing::pack(self.cells.iter().copied().map(bits));
        bytes.splice(..0, head);
        bytes
    }

    pub(super) fn unpack(bytes: &[u8]) -> Option<Level> {
        let (&[size, robot, goal], quads) = bytes.split_first_chunk()?;
        let (width, height) = (size >> 4, size & 15);
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return None;
        }
        let mut level = Level::empty(width, height, Pos::from_index(robot.into(), width), false);
        level.cells = packing::unpack(
            quads,
            level.cells.len(),
            [Cell::Floor, Cell::Wall, Cell::Goop, Cell::Star],
        )?;
        let under_goal = std::mem::replace(level.cells.get_mut(usize::from(goal))?, Cell::Goal);
        level.melting = under_goal == Cell::Wall;
        let stands = matches!(level.cells.get(usize::from(robot))?, Cell::Floor | Cell::Goop);
        (stands && level.pack() == bytes).then_some(level)?.within_limits().ok()
    }
}

/// A level in saves, replays and JSON output.
#[derive(Serialize, Deserialize)]
struct Stored {
    level: String,
    melting_goop: bool,
}

impl From<Level> for Stored {
    fn from(level: Level) -> Stored {
        Stored { level: level.to_string(), melting_goop: level.melting }
    }
}

impl TryFrom<Stored> for Level {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Level, String> {
        let level = stored.level.parse::<Level>().map_err(|error| error.to_string())?;
        level.with_melting(stored.melting_goop).map_err(|error| error.to_string())
    }
}
