//! Random layouts and random changes to them. Neither touches the robot's tile.

use super::course::{Course, MAX_TILES};
use super::demands::Stock;
use super::level::{Cell, Level};
use super::solver::Solver;
use crate::rules::{Dice, Dir};

const WALKS: usize = 8;
const WALK_LENGTH: usize = 12;

/// Scatters walls and goop, then puts each star and the goal on reachable floor, the more likely
/// the fewer random walks rest there. `None` if too little floor can be reached.
pub(super) fn scatter(
    empty: &Level,
    stock: &Stock,
    dice: &mut Dice,
    solver: &mut Solver,
) -> Option<Level> {
    let mut level = empty.clone();
    for (cell, range) in [(Cell::Wall, &stock.walls), (Cell::Goop, &stock.goop)] {
        for _ in 0..dice.within(range.clone()) {
            let tile = tile_with(&level, dice, |cell| cell == Cell::Floor)?;
            level.cells[tile] = cell;
        }
    }
    let course = Course::new(&level);
    let rests = count_rests(&course, dice);
    let mut reachable = [false; MAX_TILES];
    for (state, _) in solver.explore(&course) {
        reachable[usize::from(state.tile)] = state.tile != course.start().tile;
    }
    let stars = dice.within(stock.stars.clone());
    for target in std::iter::repeat_n(Cell::Star, stars).chain([Cell::Goal]) {
        let weights = level.cells.iter().enumerate().map(|(tile, &cell)| {
            if reachable[tile] && cell == Cell::Floor { 4096 / (1 + rests[tile]) } else { 0 }
        });
        let tile = dice.weighted(weights)?;
        level.cells[tile] = target;
    }
    Some(level)
}

/// How often random walks from the start rest on each tile.
fn count_rests(course: &Course, dice: &mut Dice) -> [u32; MAX_TILES] {
    let mut rests = [0; MAX_TILES];
    for _ in 0..WALKS {
        let (mut state, turns) = (course.start(), dice.bits());
        for step in 0..WALK_LENGTH {
            let dir = Dir::ALL[(turns >> (2 * step) & 3) as usize];
            if let Some(next) = course.slide(state, dir) {
                state = next;
                rests[usize::from(state.tile)] += 1;
            }
        }
    }
    rests
}

/// Swaps two tiles or repaints one. `None`, with `level` spoilt, if the change drawn is not allowed.
pub(super) fn change(level: &mut Level, stock: &Stock, dice: &mut Dice) -> Option<()> {
    if dice.below(2) == 0 {
        let tile = tile_with(level, dice, |cell| cell != Cell::Floor)?;
        let other = tile_with(level, dice, |cell| cell != level.cells[tile])?;
        level.cells.swap(tile, other);
        return Some(());
    }
    let paint = dice.pick(&[Cell::Floor, Cell::Wall, Cell::Goop, Cell::Star])?;
    let tile = tile_with(level, dice, |cell| cell != paint && cell != Cell::Goal)?;
    level.cells[tile] = paint;
    stock.allows(level).then_some(())
}

/// A random tile, other than the robot's, whose cell `fits`.
fn tile_with(level: &Level, dice: &mut Dice, fits: impl Fn(Cell) -> bool) -> Option<usize> {
    let robot = level.robot.index(level.width);
    let draws = std::iter::repeat_with(|| dice.below(level.cells.len()));
    draws.take(4 * level.cells.len()).find(|&tile| tile != robot && fits(level.cells[tile]))
}
