//! What the editor says about a level.

use super::course::Course;
use super::forks::Depth;
use super::level::{Brush, Cell, Level};
use super::solver::Solver;
use crate::rules::{Dir, Pos};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assessment {
    pub solution: Option<Vec<Dir>>,
    /// The tiles where the solution rests, the start first.
    pub route: Vec<Pos>,
    pub forks: u32,
    /// The stars, and the goal, on which the robot can never rest.
    pub unreachable: Vec<Pos>,
}

impl Assessment {
    pub fn of(level: &Level) -> Assessment {
        let (course, mut solver) = (Course::new(level), Solver::default());
        if let Some(solution) = solver.solve(&course) {
            let route = course.follow(&solution).into_iter().map(|at| course.robot(at)).collect();
            let forks = Depth::of(&course, &mut solver).map_or(0, |depth| depth.forks);
            return Assessment { solution: Some(solution), route, forks, unreachable: Vec::new() };
        }
        // Stars do not change where the robot can go, and the search is far smaller without.
        let course = Course::new(&level.without(Cell::Star));
        let mut unreachable: Vec<Pos> =
            level.find(Cell::Star).chain(level.find(Cell::Goal)).collect();
        for (state, _) in solver.explore(&course) {
            unreachable.retain(|&tile| tile != course.robot(state));
        }
        Assessment { unreachable, ..Assessment::default() }
    }

    /// Why there is no par.
    pub fn obstacle(&self, level: &Level) -> String {
        match self.unreachable.first() {
            None => "no order takes every star and then rests on the heart".to_owned(),
            Some(&tile) => format!(
                "the robot cannot rest on the {} in row {}, column {}",
                if level.cell(tile) == Cell::Goal { "heart" } else { "star" },
                tile.1 + 1,
                tile.0 + 1
            ),
        }
    }
}

/// The single stroke that raises par most, if any raises it. Gives up once `is_wanted` is false.
pub fn hardest_stroke(level: &Level, is_wanted: impl Fn() -> bool) -> Option<(Pos, Brush)> {
    let mut solver = Solver::default();
    let mut best = (solver.par(&Course::new(level)), None);
    for tile in level.tiles() {
        for brush in Brush::ALL {
            if !is_wanted() {
                return None;
            }
            let Ok(changed) = level.painted(tile, brush) else { continue };
            let par = (changed != *level).then(|| solver.par(&Course::new(&changed))).flatten();
            if par > best.0 {
                best = (par, Some((tile, brush)));
            }
        }
    }
    best.1
}
