//! What makes a level more than long.

use super::course::Course;
use super::solver::Solver;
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
    /// `solution` is a shortest solution of `course`.
    pub fn of(course: &Course, solution: &[Dir], solver: &mut Solver) -> Surprises {
        let par = solution.len() as u32;
        let start = course.start();
        let is_cleared = |state| course.is_cleared(state);

        let mut with_a_star = solver.explore(course);
        with_a_star.retain(|(state, _)| state.stars != 0);
        let nearest = with_a_star.first().map(|&(_, distance)| distance);
        let mut greedy = with_a_star.iter().take_while(|found| Some(found.1) == nearest);
        let nearest_star_is_wrong = nearest.is_some()
            && greedy.all(|&(state, distance)| {
                solver.search(course, state, true, is_cleared) != Some(par - distance)
            });

        let route = course.follow(solution);
        let starts_by_leaving = route.iter().find(|state| state.stars != 0).is_some_and(|&star| {
            let distance = |state| course.robot(state).distance(course.robot(star));
            distance(route[1]) > distance(start)
        });

        let goal_is_in_the_way = solver.search(course, start, false, is_cleared) != Some(par);
        Surprises { nearest_star_is_wrong, starts_by_leaving, goal_is_in_the_way }
    }

    /// A wrong nearest star counts most: it is the rarest, and the one that players notice.
    pub(super) fn score(self) -> u32 {
        3 * u32::from(self.nearest_star_is_wrong)
            + 2 * u32::from(self.goal_is_in_the_way)
            + 2 * u32::from(self.starts_by_leaving)
    }
}
