//! What makes a level more than long.

use super::course::{Course, State};
use super::solver::Solver;
use super::sweep::{Routes, Sweep};
use crate::rules::Dir;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Surprises {
    /// Every quickest way to a first star makes par impossible.
    pub nearest_star_is_wrong: bool,
    /// The solution's first move increases the distance to the first star that it takes.
    pub starts_by_leaving: bool,
    /// The level would be shorter if resting on the goal early did not end the round.
    pub goal_is_in_the_way: bool,
}

impl Surprises {
    pub(super) const BEST_SCORE: u32 = Surprises {
        nearest_star_is_wrong: true,
        starts_by_leaving: true,
        goal_is_in_the_way: true,
    }
    .score();

    /// `solution` is a shortest solution of `course`.
    pub fn of(course: &Course, solution: &[Dir], solver: &mut Solver) -> Surprises {
        let sweep = &mut solver.sweep;
        match sweep.par(course) {
            Some(_) => Surprises::along(course, &sweep.routes(), &course.follow(solution), sweep),
            None => Surprises::default(),
        }
    }

    /// `route` is one of the `routes` of `course`, from start to goal.
    pub(super) fn along(
        course: &Course,
        routes: &Routes,
        route: &[State],
        sweep: &mut Sweep,
    ) -> Surprises {
        let with_a_star = routes.stops.iter().filter(|(state, _)| state.stars != 0);
        let nearest_star_is_wrong =
            with_a_star.map(|&(_, moves)| moves).min() > routes.nearest_star;

        let starts_by_leaving = route.iter().find(|state| state.stars != 0).is_some_and(|&star| {
            let distance = |state| course.robot(state).distance(course.robot(star));
            distance(route[1]) > distance(route[0])
        });

        let par = route.len() as u32 - 1;
        let goal_is_in_the_way = sweep.par_past_goal(course) != Some(par);
        Surprises { nearest_star_is_wrong, starts_by_leaving, goal_is_in_the_way }
    }

    /// A wrong nearest star is the one that players notice, and a goal in the way is the rarest.
    pub(super) const fn score(self) -> u32 {
        3 * self.nearest_star_is_wrong as u32
            + 3 * self.goal_is_in_the_way as u32
            + 2 * self.starts_by_leaving as u32
    }
}
