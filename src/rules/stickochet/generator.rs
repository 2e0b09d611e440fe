//! Builds levels around the robot.
//!
//! A climb scatters walls and goop, puts the targets where random walks seldom rest, and changes
//! one thing at a time until par is in the wanted band. Climbs repeat while the budget lasts, and
//! the result with the most merit wins. Budgets count searched states, never time.

use std::ops::RangeInclusive;

use super::course::{Course, MAX_TILES};
use super::level::{Cell, Level};
use super::solver::Solver;
use super::surprise::Surprises;
use crate::rules::{Dice, Difficulty, Dir, Pos};

/// Once one level is in the band, better ones are sought until this much work is done.
const CHOOSING_EFFORT: usize = 90_000;
/// At this much work the level nearest to the band is taken, so that generation always ends.
const MOST_EFFORT: usize = 20_000_000;
/// Setting up a search costs about as much as visiting this many states for each tile of a side.
const SETUP_EFFORT: usize = 4;
/// A climb that has not improved for this many changes starts afresh.
const PATIENCE: usize = 500;
/// One change in this many is kept although it loses a move, which gets a climb off small peaks.
const SLIP_ODDS: usize = 6;
const WALKS: usize = 8;
const WALK_LENGTH: usize = 12;

/// The pars of a difficulty on a board of `size`×`size`.
pub fn par_band(size: u8, difficulty: Difficulty) -> RangeInclusive<u32> {
    let extra = u32::from(size.saturating_sub(4));
    let least = [4 + extra / 2, 7 + extra, 11 + extra * 3 / 2, 16 + extra * 2, u32::MAX];
    least[difficulty as usize]..=least[difficulty as usize + 1] - 1
}

/// Fills `empty`, a square of bare floor at least 4 wide, with a level that has a par.
pub fn generate(empty: &Level, difficulty: Difficulty, dice: &mut Dice) -> Level {
    let band = par_band(empty.width, difficulty);
    // Climbs stop as soon as they may, so without one par to aim at most would end low.
    let wanted = match difficulty {
        Difficulty::Expert => band,
        _ => {
            let aim = dice.within(*band.start() as usize..=*band.end() as usize) as u32;
            aim..=aim
        }
    };
    let mut search = Search {
        empty,
        dice,
        solver: Solver::default(),
        setups: 0,
        stock: Stock::new(empty, difficulty),
        wanted,
        nearest: (u32::MAX, plainest_level(empty)),
    };
    let mut best: Option<(u32, Level)> = None;
    loop {
        let budget = if best.is_some() { CHOOSING_EFFORT } else { MOST_EFFORT };
        if search.effort() >= budget {
            return best.map_or(search.nearest.1, |(_, level)| level);
        }
        if let Some(level) = search.climb(budget) {
            let score = search.merit(&level, difficulty);
            if best.as_ref().is_none_or(|(best_score, _)| score > *best_score) {
                best = Some((score, level));
            }
        }
    }
}

/// How many of each piece a level may have.
struct Stock {
    walls: RangeInclusive<usize>,
    goop: RangeInclusive<usize>,
    stars: RangeInclusive<usize>,
}

impl Stock {
    fn new(empty: &Level, difficulty: Difficulty) -> Stock {
        let side = usize::from(empty.width);
        let walls = (side * side / 8)..=(side * side / 4 + 1);
        let goop = (side / 3)..=(side / 2 + 2);
        match difficulty {
            Difficulty::Easy => Stock { walls, goop, stars: 1..=2 },
            Difficulty::Hard if empty.melting => Stock { walls, goop: 1..=4, stars: 3..=4 },
            Difficulty::Normal | Difficulty::Hard => Stock { walls, goop, stars: 2..=3 },
            // Long levels are rare where goop serves once, and are found soonest among these.
            Difficulty::Expert if empty.melting => {
                Stock { walls: walls.start() + 1..=walls.end() - 1, goop: 1..=4, stars: 4..=5 }
            }
            Difficulty::Expert => Stock { walls, goop, stars: 3..=4 },
        }
    }
}

struct Search<'a> {
    empty: &'a Level,
    dice: &'a mut Dice,
    solver: Solver,
    setups: usize,
    stock: Stock,
    wanted: RangeInclusive<u32>,
    /// The sound level that missed `wanted` by the least, and by how much.
    nearest: (u32, Level),
}

impl Search<'_> {
    fn effort(&self) -> usize {
        self.solver.effort() + self.setups * SETUP_EFFORT * usize::from(self.empty.width)
    }

    fn course(&mut self, level: &Level) -> Course {
        self.setups += 1;
        Course::new(level)
    }

    fn par(&mut self, level: &Level) -> Option<u32> {
        let course = self.course(level);
        self.solver.par(&course)
    }

    /// Surprise counts most, then covering new ground instead of walking a corridor twice.
    fn merit(&mut self, level: &Level, difficulty: Difficulty) -> u32 {
        let course = self.course(level);
        let first_moves = Dir::ALL.map(|dir| course.slide(course.start(), dir));
        // A beginner should not lose a round with the first key.
        if difficulty == Difficulty::Easy
            && first_moves.into_iter().flatten().any(|to| course.is_on_goal(to))
        {
            return 0;
        }
        let solution = self.solver.solve(&course).unwrap_or_default();
        let mut rests: Vec<u8> = course.follow(&solution).iter().map(|state| state.tile).collect();
        let length = rests.len();
        rests.sort_unstable();
        rests.dedup();
        Surprises::of(&course, &solution, &mut self.solver).score()
            + (8 * rests.len() / length) as u32
    }

    /// By how many moves a level with a par misses `wanted`. Idle goop counts as one more.
    fn miss(&mut self, level: &Level) -> Option<u32> {
        let par = self.par(level)?;
        let miss = par.abs_diff(par.clamp(*self.wanted.start(), *self.wanted.end()));
        if miss > 0 && miss >= self.nearest.0 {
            return Some(miss);
        }
        if self.par(&level.without(Cell::Goop)) == Some(par) {
            return Some(miss + 1);
        }
        self.nearest = (miss, level.clone());
        Some(miss)
    }

    fn climb(&mut self, budget: usize) -> Option<Level> {
        let mut level = self.scatter()?;
        let mut miss = self.miss(&level)?;
        let (mut least_miss, mut stale) = (miss, 0);
        let mut changed = level.clone();
        while miss > 0 {
            stale += 1;
            if stale > PATIENCE || self.effort() >= budget {
                return None;
            }
            changed.cells.copy_from_slice(&level.cells);
            let Some(new_miss) = self.change(&mut changed).and_then(|()| self.miss(&changed))
            else {
                continue;
            };
            if new_miss <= miss || (new_miss == miss + 1 && self.dice.below(SLIP_ODDS) == 0) {
                std::mem::swap(&mut level, &mut changed);
                miss = new_miss;
            }
            if miss < least_miss {
                least_miss = miss;
                stale = 0;
            }
        }
        Some(level)
    }

    fn scatter(&mut self) -> Option<Level> {
        let mut level = self.empty.clone();
        for (cell, range) in
            [(Cell::Wall, self.stock.walls.clone()), (Cell::Goop, self.stock.goop.clone())]
        {
            for _ in 0..self.dice.within(range) {
                let tile = self.tile_with(&level, |cell| cell == Cell::Floor)?;
                level.cells[tile] = cell;
            }
        }
        let stars = self.dice.within(self.stock.stars.clone());
        let targets = std::iter::repeat_n(Cell::Star, stars).chain([Cell::Goal]);
        self.place_targets(&mut level, targets)?;
        Some(level)
    }

    /// Makes one random change, or gives `None` where the change drawn is not possible.
    fn change(&mut self, level: &mut Level) -> Option<()> {
        let kind = self.dice.below(8);
        if kind == 0 {
            let tile = self.tile_with(level, |cell| matches!(cell, Cell::Star | Cell::Goal))?;
            let target = std::mem::replace(&mut level.cells[tile], Cell::Floor);
            return self.place_targets(level, [target]);
        }
        let tile = self.tile_with(level, |cell| cell != Cell::Floor || kind <= 2)?;
        if kind <= 2 {
            let was = level.cells[tile];
            let terrain = [Cell::Floor, Cell::Wall, Cell::Goop];
            level.cells[tile] = self.dice.pick(&terrain).filter(|&cell| cell != was)?;
            let in_stock = self.stock.walls.contains(&level.count(Cell::Wall))
                && self.stock.goop.contains(&level.count(Cell::Goop));
            return (terrain.contains(&was) && in_stock).then_some(());
        }
        let other = self.tile_with(level, |cell| cell != level.cells[tile])?;
        level.cells.swap(tile, other);
        Some(())
    }

    /// A random tile, other than the robot's, whose cell `fits`.
    fn tile_with(&mut self, level: &Level, fits: impl Fn(Cell) -> bool) -> Option<usize> {
        let robot = level.robot.index(level.width);
        let draws = std::iter::repeat_with(|| self.dice.below(level.cells.len()));
        draws.take(4 * level.cells.len()).find(|&tile| tile != robot && fits(level.cells[tile]))
    }

    /// Puts each target on reachable floor, the more likely the fewer random walks rest there.
    fn place_targets(
        &mut self,
        level: &mut Level,
        targets: impl IntoIterator<Item = Cell>,
    ) -> Option<()> {
        let course = self.course(level);
        let mut rests = [0u32; MAX_TILES];
        let mut reachable = [false; MAX_TILES];
        for _ in 0..WALKS {
            let (mut state, turns) = (course.start(), self.dice.bits());
            for step in 0..WALK_LENGTH {
                let dir = Dir::ALL[(turns >> (2 * step) & 3) as usize];
                if let Some(next) = course.slide(state, dir) {
                    state = next;
                    rests[usize::from(state.tile)] += 1;
                }
            }
        }
        let bare = self.course(&level.without(Cell::Star));
        for (state, _) in self.solver.explore(&bare) {
            reachable[usize::from(state.tile)] = state.tile != bare.start().tile;
        }
        for target in targets {
            let weights = level.cells.iter().enumerate().map(|(tile, &cell)| {
                u32::from(reachable[tile] && cell == Cell::Floor) * 4096 / (1 + rests[tile])
            });
            let tile = self.dice.weighted(weights)?;
            level.cells[tile] = target;
        }
        Some(())
    }
}

/// A level of par 3 that keeps every rule, for a search that finds nothing: step into goop, turn
/// to a star at the edge, and follow that edge to the goal.
fn plainest_level(empty: &Level) -> Level {
    let Pos(column, row) = empty.robot;
    let last = empty.width as i8 - 1;
    let far_edge = |from: i8| if from * 2 < last { last } else { 0 };
    let inward = |from: i8| from + (far_edge(from) - from).signum();
    let mut level = empty.clone();
    level.set(Pos(inward(column), row), Cell::Goop);
    level.set(Pos(inward(column), far_edge(row)), Cell::Star);
    level.set(Pos(far_edge(column), far_edge(row)), Cell::Goal);
    level.set(Pos(column, inward(row)), Cell::Wall);
    level.set(Pos(column, far_edge(row)), Cell::Wall);
    level
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_resort_keeps_the_rules_around_every_tile() {
        let par = |level: &Level| Solver::default().par(&Course::new(level));
        for (size, melting) in (4..=8).flat_map(|size| [(size, false), (size, true)]) {
            for robot in Pos::all(size, size) {
                let level = plainest_level(&Level::empty(size, size, robot, melting));
                assert_eq!((par(&level), level.count(Cell::Wall)), (Some(3), 2), "{level}");
                assert_ne!(par(&level.without(Cell::Goop)), Some(3), "{level}");
            }
        }
    }
}
