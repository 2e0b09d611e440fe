//! The slide. Play, solver, generator, hints and editor all move through [`Course::slide`].

use super::level::{Cell, Level, MAX_SIDE};
use crate::rules::{Dir, Pos};

pub(super) const MAX_TILES: usize = (MAX_SIDE as usize).pow(2);
const QUICK_STATES: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub(super) tile: u8,
    /// One bit for each star taken.
    pub(super) stars: u8,
    /// One bit for each goop that has melted.
    pub(super) melted: u8,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Where a slide from here stops while no goop has melted, by direction.
    stops: [u8; 4],
    star_bit: u8,
    melt_bit: u8,
}

/// A level laid out for quick moves.
#[derive(Clone)]
pub struct Course {
    tiles: [Tile; MAX_TILES],
    tile_count: usize,
    width: u8,
    start: u8,
    goal: Option<u8>,
    star_count: u32,
    melt_count: u32,
}

impl Course {
    pub fn new(level: &Level) -> Course {
        let mut course = Course {
            tiles: [Tile::default(); MAX_TILES],
            tile_count: level.cells.len(),
            width: level.width,
            start: level.robot.index(level.width) as u8,
            goal: None,
            star_count: 0,
            melt_count: 0,
        };
        for (index, (cell, tile)) in level.cells.iter().zip(&mut course.tiles).enumerate() {
            match cell {
                Cell::Star => {
                    tile.star_bit = 1 << course.star_count;
                    course.star_count += 1;
                }
                Cell::Goop if level.melting => {
                    tile.melt_bit = 1 << course.melt_count;
                    course.melt_count += 1;
                }
                Cell::Goal => course.goal = Some(index as u8),
                _ => {}
            }
        }
        let (width, count) = (usize::from(level.width), level.cells.len());
        for row in (0..count).step_by(width) {
            course.find_stops(level, row..row + width, Dir::Left);
            course.find_stops(level, (row..row + width).rev(), Dir::Right);
        }
        for column in 0..width {
            let line = (0..usize::from(level.height)).map(|row| row * width + column);
            course.find_stops(level, line.clone(), Dir::Up);
            course.find_stops(level, line.rev(), Dir::Down);
        }
        course
    }

    /// Walks a row or column against `dir`, carrying the tile where a slide would stop.
    fn find_stops(&mut self, level: &Level, line: impl Iterator<Item = usize>, dir: Dir) {
        let mut ahead = None;
        for index in line {
            let stop = ahead.unwrap_or(index as u8);
            self.tiles[index].stops[dir as usize] = stop;
            ahead = match level.cells[index] {
                Cell::Wall => None,
                Cell::Goop => Some(index as u8),
                _ => Some(stop),
            };
        }
    }

    /// Where the robot comes to rest and what that changes, or `None` if it cannot move.
    #[inline]
    pub fn slide(&self, state: State, dir: Dir) -> Option<State> {
        let tile = |index: u8| &self.tiles[usize::from(index)];
        let (mut from, mut stop) = (state.tile, tile(state.tile).stops[dir as usize]);
        while stop != from && tile(stop).melt_bit & state.melted != 0 {
            from = stop;
            stop = tile(stop).stops[dir as usize];
        }
        (stop != state.tile).then(|| State {
            tile: stop,
            stars: state.stars | tile(stop).star_bit,
            melted: state.melted | tile(state.tile).melt_bit,
        })
    }

    /// The start, then the state after each move that is not blocked.
    pub fn follow(&self, moves: &[Dir]) -> Vec<State> {
        let mut states = vec![self.start()];
        for &dir in moves {
            states.extend(self.slide(states[states.len() - 1], dir));
        }
        states
    }

    pub fn start(&self) -> State {
        State { tile: self.start, stars: 0, melted: 0 }
    }

    pub fn robot(&self, state: State) -> Pos {
        Pos::from_index(state.tile.into(), self.width)
    }

    pub fn is_on_goal(&self, state: State) -> bool {
        self.goal == Some(state.tile)
    }

    /// Whether some key from the start comes to rest on the goal.
    pub fn ends_in_one_move(&self) -> bool {
        let mut moves = Dir::ALL.into_iter().filter_map(|dir| self.slide(self.start(), dir));
        moves.any(|state| self.is_on_goal(state))
    }

    pub fn is_cleared(&self, state: State) -> bool {
        self.is_on_goal(state) && state.stars == self.all_stars()
    }

    pub fn all_stars(&self) -> u8 {
        ((1u16 << self.star_count) - 1) as u8
    }

    /// The bit of the star that began on `tile`, or 0.
    pub(super) fn star_bit(&self, tile: u8) -> u8 {
        self.tiles[usize::from(tile)].star_bit
    }

    /// Whether the star or goop that began on `tile` has been taken or has melted.
    pub fn is_gone(&self, state: State, tile: Pos) -> bool {
        let tile = &self.tiles[tile.index(self.width)];
        (tile.star_bit & state.stars) | (tile.melt_bit & state.melted) != 0
    }

    /// Whether a search may take longer than a frame can spare.
    pub fn is_slow_to_search(&self) -> bool {
        self.state_count() > QUICK_STATES
    }

    pub(super) fn state_count(&self) -> usize {
        self.tile_count << (self.star_count + self.melt_count)
    }

    /// A different number below [`Course::state_count`] for each state.
    #[inline]
    pub(super) fn number(&self, state: State) -> usize {
        let progress = usize::from(state.melted) << self.star_count | usize::from(state.stars);
        progress * self.tile_count + usize::from(state.tile)
    }

    /// Likewise, but states that differ only in the first `ignored` stars share a number, and the
    /// numbers are that much fewer.
    #[inline]
    pub(super) fn number_but_for_stars(&self, state: State, ignored: u32) -> usize {
        let stars = usize::from(state.stars >> ignored);
        let progress = stars << self.melt_count | usize::from(state.melted);
        progress * self.tile_count + usize::from(state.tile)
    }
}
