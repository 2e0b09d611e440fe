//! Builds levels around the robot.
//!
//! A climb takes a random layout and changes one thing at a time, towards the wanted par and enough
//! forks. Once a level has both, climbing goes on towards surprises while the budget lasts, and the
//! best level seen is the result. Budgets count work, never time.

use std::ops::RangeInclusive;

use super::demands::{Stock, least_forks, par_band};
use super::judge::Judge;
use super::layout;
use super::level::{Cell, Level};
use super::solver::Solver;
use crate::rules::{Dice, Difficulty, Pos};

/// At this much work the level that misses by least is taken, so that generation always ends.
const MOST_EFFORT: usize = 20_000_000;
/// Making and laying out an attempt costs about this much work for each tile of a side.
const ATTEMPT_EFFORT: usize = 4;
/// A climb that has not improved for this many changes starts afresh.
const PATIENCE: usize = 300;
/// A worse level is kept once in this many for each point that it adds to the cost, which gets a
/// climb off small peaks.
const SLIP_ODDS: usize = 4;
/// The expert band has no end, but more moves than this above its start would be mere length.
const EXPERT_SPREAD: u32 = 4;

/// Fills `empty`, a square of bare floor at least 4 wide, with a level that has a par and
/// [`least_forks`], and that no first move ends. With no `par` to hit, any in the difficulty's band
/// will do.
pub fn generate(empty: &Level, difficulty: Difficulty, par: Option<u32>, dice: &mut Dice) -> Level {
    let pars = wanted_pars(empty.width, difficulty, par, dice);
    let mut search = Search {
        empty,
        dice,
        stock: Stock::new(empty, difficulty),
        judge: Judge::new(pars, least_forks(empty.width, empty.melting, difficulty)),
        solver: Solver::default(),
        attempts: 0,
        choosing_effort: choosing_effort(empty.width, difficulty),
    };
    while !search.is_over() {
        search.climb();
    }
    search.judge.into_best().unwrap_or_else(|| plainest_level(empty))
}

fn wanted_pars(
    size: u8,
    difficulty: Difficulty,
    par: Option<u32>,
    dice: &mut Dice,
) -> RangeInclusive<u32> {
    let (least, most) = par_band(size, difficulty).into_inner();
    match (par, difficulty) {
        (Some(par), _) => par..=par,
        (None, Difficulty::Expert) => least..=least + EXPERT_SPREAD,
        // Low pars are found soonest, so without one par to aim at most levels would end low.
        (None, _) => {
            let aim = dice.within(least as usize..=most as usize) as u32;
            aim..=aim
        }
    }
}

/// Once one level would do, more surprising ones are sought until this much work is done in all.
fn choosing_effort(size: u8, difficulty: Difficulty) -> usize {
    match difficulty {
        Difficulty::Easy | Difficulty::Normal => 100_000,
        // So few 4×4 levels are this deep that a longer search keeps finding the same ones.
        Difficulty::Expert if size == 4 => 70_000,
        Difficulty::Hard | Difficulty::Expert => 140_000,
    }
}

struct Search<'a> {
    empty: &'a Level,
    dice: &'a mut Dice,
    stock: Stock,
    judge: Judge,
    solver: Solver,
    attempts: usize,
    choosing_effort: usize,
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        let setting_up = self.attempts * ATTEMPT_EFFORT * usize::from(self.empty.width);
        let effort = setting_up + self.solver.effort() + self.judge.effort();
        effort >= if self.judge.is_satisfied() { self.choosing_effort } else { MOST_EFFORT }
    }

    fn climb(&mut self) {
        self.attempts += 1;
        let scattered = layout::scatter(self.empty, &self.stock, self.dice, &mut self.solver);
        let Some(mut level) = scattered else { return };
        let Some(mut cost) = self.judge.cost(&level, u32::MAX) else { return };
        let (mut least_cost, mut stale) = (cost, 0);
        let mut changed = level.clone();
        while stale < PATIENCE && !self.is_over() {
            stale += 1;
            changed.cells.copy_from_slice(&level.cells);
            if layout::change(&mut changed, &self.stock, self.dice).is_none() {
                continue;
            }
            // The slip is drawn first, so that the judge can stop as soon as it is exceeded.
            let mut limit = cost;
            while self.dice.below(SLIP_ODDS) == 0 {
                limit += 1;
            }
            self.attempts += 1;
            let Some(new_cost) = self.judge.cost(&changed, limit) else { continue };
            std::mem::swap(&mut level, &mut changed);
            cost = new_cost;
            if cost < least_cost {
                least_cost = cost;
                stale = 0;
            }
        }
    }
}

/// A level of par 3 that keeps every rule but par and forks, for a search that finds nothing: step
/// into goop, turn to a star at the edge, and follow that edge to the goal.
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
    use crate::rules::stickochet::Course;

    fn par(level: &Level) -> Option<u32> {
        Solver::default().par(&Course::new(level))
    }

    fn assert_keeps_the_rules(level: &Level) {
        assert!(level.count(Cell::Wall) >= 2 && level.count(Cell::Star) >= 1, "{level}");
        assert!(!Course::new(level).ends_in_one_move(), "{level}");
        assert_ne!(par(&level.without(Cell::Goop)), par(level), "{level}");
    }

    #[test]
    fn the_last_resort_keeps_the_rules_around_every_tile() {
        for (size, melting) in (4..=8).flat_map(|size| [(size, false), (size, true)]) {
            for robot in Pos::all(size, size) {
                let level = plainest_level(&Level::empty(size, size, robot, melting));
                assert_eq!(par(&level), Some(3), "{level}");
                assert_keeps_the_rules(&level);
            }
        }
    }

    #[test]
    fn an_impossible_par_gives_the_nearest_level_that_keeps_the_rules() {
        let empty = Level::empty(4, 4, Pos(1, 1), false);
        let level = generate(&empty, Difficulty::Easy, Some(1), &mut Dice::new(1, 1));
        assert!(matches!(par(&level), Some(2 | 3)), "{level}");
        assert_ne!(level, plainest_level(&empty));
        assert_keeps_the_rules(&level);
    }
}
