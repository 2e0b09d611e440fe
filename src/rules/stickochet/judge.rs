//! Rates the generator's attempts, and keeps the best that obeys every rule.

use std::ops::RangeInclusive;

use super::course::{Course, State};
use super::forks::count_forks;
use super::level::{Cell, Level};
use super::surprise::Surprises;
use super::sweep::{Routes, Sweep};

/// What each move of par and each fork that a level is off by costs, against dullness.
const MISS_COST: u32 = 2;
/// The dullness of a solution that covers no new ground.
const RETRACING_COST: u32 = 4;
const MOST_DULLNESS: u32 = Surprises::BEST_SCORE + RETRACING_COST;

/// Less is better, and any miss is worse than any dullness.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    /// Moves outside the wanted pars, plus forks short of the least.
    miss: u32,
    dullness: u32,
}

pub(super) struct Judge {
    pars: RangeInclusive<u32>,
    least_forks: u32,
    sweep: Sweep,
    best: Option<(Rating, Level)>,
}

impl Judge {
    pub fn new(pars: RangeInclusive<u32>, least_forks: u32) -> Judge {
        Judge { pars, least_forks, sweep: Sweep::default(), best: None }
    }

    /// Whether some level has had the wanted par and enough forks.
    pub fn is_satisfied(&self) -> bool {
        self.best.as_ref().is_some_and(|(rating, _)| rating.miss == 0)
    }

    pub fn effort(&self) -> usize {
        self.sweep.effort()
    }

    pub fn into_best(self) -> Option<Level> {
        self.best.map(|(_, level)| level)
    }

    /// How far `level` is from ideal. `None` if that is over `limit`, which is often known early,
    /// or if it is found to break a rule.
    pub fn cost(&mut self, level: &Level, limit: u32) -> Option<u32> {
        let course = Course::new(level);
        if course.ends_in_one_move() {
            return None;
        }
        // Dullness is slow to find and draws a climb aside, so it waits until one level would do.
        let least_dullness = if self.is_satisfied() { 0 } else { MOST_DULLNESS };
        let is_too_costly = |miss| miss * MISS_COST + least_dullness > limit;

        let par = self.sweep.par(&course)?;
        let mut miss = par.abs_diff(par.clamp(*self.pars.start(), *self.pars.end()));
        if is_too_costly(miss + self.least_forks.saturating_sub(par)) {
            return None;
        }
        let routes = self.sweep.routes();
        miss += self.least_forks.saturating_sub(count_forks(&course, &routes));
        if is_too_costly(miss) {
            return None;
        }
        let mut rating = Rating { miss, dullness: MOST_DULLNESS };
        if miss == 0 || self.is_satisfied() {
            rating.dullness = self.dullness(&course, &routes);
        }
        // Only a level that may be handed out is worth the search for idle goop.
        if self.best.as_ref().is_none_or(|(best, _)| rating < *best) {
            let is_goop_idle =
                self.sweep.par(&Course::new(&level.without(Cell::Goop))) == Some(par);
            if is_goop_idle {
                return None;
            }
            self.best = Some((rating, level.clone()));
        }
        Some(miss * MISS_COST + rating.dullness).filter(|&cost| cost <= limit)
    }

    /// A lack of surprise counts most, then walking a corridor twice.
    fn dullness(&mut self, course: &Course, routes: &Routes) -> u32 {
        let route = routes.first(course);
        let surprises = Surprises::along(course, routes, &route, &mut self.sweep);
        let is_revisit = |&index: &usize| {
            route[..index].iter().any(|earlier: &State| earlier.tile == route[index].tile)
        };
        let revisits = (0..route.len()).filter(is_revisit).count() as u32;
        Surprises::BEST_SCORE - surprises.score() + RETRACING_COST * revisits / route.len() as u32
    }
}
