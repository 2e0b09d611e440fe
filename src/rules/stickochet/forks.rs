//! Forks: how much there is to decide in a level.
//!
//! A move on a shortest solution is a fork if another key would move the robot, lose par, and come
//! to rest neither on the tile just left nor on the goal. A level has the fewest forks of any of its
//! shortest solutions.

use super::course::{Course, State};
use super::solver::Solver;
use super::sweep::Routes;
use crate::rules::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth {
    pub par: u32,
    pub forks: u32,
}

/// A state on a shortest solution.
#[derive(Clone, Copy)]
struct Stop {
    state: State,
    /// Where the keys that lose par come to rest, unless on the goal.
    wrong_tiles: [Option<u8>; 4],
    /// The fewest forks after the move from here.
    later_forks: u32,
}

impl Depth {
    /// `None` for a level with no par.
    pub fn of(course: &Course, solver: &mut Solver) -> Option<Depth> {
        let par = solver.sweep.par(course)?;
        Some(Depth { par, forks: count_forks(course, &solver.sweep.routes()) })
    }
}

/// Works back from the goal: a move keeps par if it leads to a stop one move further on.
pub(super) fn count_forks(course: &Course, routes: &Routes) -> u32 {
    let mut stops = Vec::with_capacity(routes.stops.len());
    let mut further = 0..0;
    for layer in routes.layers() {
        for &(state, _) in layer {
            stops.push(Stop::at(course, state, &stops[further.clone()]));
        }
        further = further.end..stops.len();
    }
    stops[further.start].forks(course.start().tile)
}

impl Stop {
    /// `further` holds the stops one move on from `state`, sorted.
    fn at(course: &Course, state: State, further: &[Stop]) -> Stop {
        let mut stop = Stop { state, wrong_tiles: [None; 4], later_forks: u32::MAX };
        for dir in Dir::ALL {
            let Some(next) = course.slide(state, dir) else { continue };
            if course.is_cleared(next) {
                stop.later_forks = 0;
            } else if let Ok(index) = further.binary_search_by_key(&next, |stop| stop.state) {
                stop.later_forks = stop.later_forks.min(further[index].forks(state.tile));
            } else if !course.is_on_goal(next) {
                stop.wrong_tiles[dir as usize] = Some(next.tile);
            }
        }
        stop
    }

    /// The fewest forks from here on, for a robot that came from `tile_left`.
    fn forks(&self, tile_left: u8) -> u32 {
        let is_fork = self.wrong_tiles.iter().flatten().any(|&tile| tile != tile_left);
        self.later_forks + u32::from(is_fork)
    }
}
