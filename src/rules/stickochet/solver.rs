//! Shortest solutions, by breadth-first search over tile, stars taken and goop melted.

use super::course::{Course, State};
use super::sweep::Sweep;
use crate::rules::{Advice, Dir};

#[derive(Clone, Copy)]
struct Visit {
    state: State,
    arrived_by: Dir,
    /// The visit before this one.
    parent: u32,
}

/// Holds the search's memory, so that solving many levels allocates once.
#[derive(Default)]
pub struct Solver {
    visits: Vec<Visit>,
    seen: Vec<bool>,
    effort: usize,
    /// For forks and surprises, which need every shortest solution.
    pub(super) sweep: Sweep,
}

impl Solver {
    /// A shortest way to take every star and then rest on the goal.
    pub fn solve(&mut self, course: &Course) -> Option<Vec<Dir>> {
        self.solve_from(course, course.start())
    }

    pub fn solve_from(&mut self, course: &Course, from: State) -> Option<Vec<Dir>> {
        self.search(course, from, true, |state| course.is_cleared(state))?;
        let mut moves: Vec<Dir> = self.way_back().collect();
        moves.reverse();
        Some(moves)
    }

    pub fn par(&mut self, course: &Course) -> Option<u32> {
        self.search(course, course.start(), true, |state| course.is_cleared(state))
    }

    pub fn advise(&mut self, course: &Course, from: State) -> Advice {
        if let Some(moves) = self.solve_from(course, from) {
            let mut state = from;
            for &dir in &moves {
                state = course.slide(state, dir).unwrap_or(state);
                if state.stars != from.stars {
                    break;
                }
            }
            return Advice::Go { dir: moves[0], target: course.robot(state) };
        }
        let way_to_goal = self.search(course, from, true, |state| course.is_on_goal(state));
        way_to_goal.and_then(|_| self.way_back().last()).map_or(Advice::Stuck, Advice::StarLost)
    }

    /// Every state that play can reach, nearest first, each with its distance.
    pub(super) fn explore(&mut self, course: &Course) -> Vec<(State, u32)> {
        self.search(course, course.start(), true, |_| false);
        let mut found = vec![(course.start(), 0)];
        for visit in &self.visits[1..] {
            found.push((visit.state, found[visit.parent as usize].1 + 1));
        }
        found
    }

    /// States visited so far: a measure of work that does not depend on the clock.
    pub fn effort(&self) -> usize {
        self.effort + self.sweep.effort()
    }

    /// The fewest moves, at least one, to a state that `is_done`.
    pub(super) fn search(
        &mut self,
        course: &Course,
        from: State,
        goal_ends_round: bool,
        is_done: impl Fn(State) -> bool,
    ) -> Option<u32> {
        if self.seen.len() < course.state_count() {
            self.seen = vec![false; course.state_count()];
        }
        self.visits.clear();
        self.visits.push(Visit { state: from, arrived_by: Dir::Up, parent: 0 });
        self.seen[course.number(from)] = true;
        let found = self.spread(course, goal_ends_round, is_done);
        // Most searches touch few of the possible states, so only those are wiped.
        for visit in &self.visits {
            self.seen[course.number(visit.state)] = false;
        }
        self.effort += self.visits.len();
        found.then(|| self.way_back().count() as u32)
    }

    fn spread(
        &mut self,
        course: &Course,
        goal_ends: bool,
        is_done: impl Fn(State) -> bool,
    ) -> bool {
        for parent in 0.. {
            let Some(&Visit { state: from, .. }) = self.visits.get(parent as usize) else { break };
            if goal_ends && course.is_on_goal(from) {
                continue;
            }
            for arrived_by in Dir::ALL {
                let Some(state) = course.slide(from, arrived_by) else { continue };
                if !std::mem::replace(&mut self.seen[course.number(state)], true) {
                    self.visits.push(Visit { state, arrived_by, parent });
                    if is_done(state) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The moves of the last successful search, from its end to its start.
    fn way_back(&self) -> impl Iterator<Item = Dir> {
        let mut index = self.visits.len() - 1;
        std::iter::from_fn(move || {
            let visit = (index > 0).then(|| self.visits[index])?;
            index = visit.parent as usize;
            Some(visit.arrived_by)
        })
    }
}
