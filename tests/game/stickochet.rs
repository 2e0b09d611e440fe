//! Stickochet's rules on drawn boards, and its solver against brute force.

use std::collections::HashSet;

use proptest::prelude::*;
use wobbot::rules::stickochet::{Assessment, Course, Level, Solver, Surprises, hardest_stroke};
use wobbot::rules::{Advice, Dir, Pos};

use crate::support::{PAR_17, PAR_21, dirs, level, seeded, solve};

fn rests(level: &Level, moves: &str) -> Vec<Pos> {
    let course = Course::new(level);
    course.follow(&dirs(moves))[1..].iter().map(|&state| course.robot(state)).collect()
}

#[test]
fn a_slide_ends_at_a_wall_the_edge_or_in_goop() {
    assert_eq!(rests(&level("@..#/..../..../G..."), "R"), [Pos(2, 0)]);
    assert_eq!(rests(&level("@*G./..../..../...."), "R"), [Pos(3, 0)]);
    assert_eq!(rests(&level("@~~./..../..../G..."), "RRR"), [Pos(1, 0), Pos(2, 0), Pos(3, 0)]);
    assert_eq!(rests(&level("&.../..../..../G..."), "RL"), [Pos(3, 0), Pos(0, 0)]);
    assert_eq!(rests(&level("@#../..../..../G..."), "RUL"), []);
}

#[test]
fn goop_melts_when_the_robot_leaves_it_and_not_when_it_is_blocked() {
    let melting = |drawing| level(drawing).with_melting(true).unwrap();
    assert_eq!(rests(&melting("@~../..../..../G..."), "RRL"), [Pos(1, 0), Pos(3, 0), Pos(0, 0)]);
    assert_eq!(rests(&melting(".&../..../..../G..."), "ULR"), [Pos(0, 0), Pos(3, 0)]);
    assert_eq!(rests(&melting("@..~/..../..../G..."), "RLR"), [Pos(3, 0), Pos(0, 0), Pos(3, 0)]);
}

#[test]
fn known_levels_have_their_pars() {
    let par = |drawing| solve(&level(drawing)).map(|moves| moves.len());
    assert_eq!(par("@..*/..../..../...G"), Some(2));
    assert_eq!(par("@*../..../..../...G"), None);
    assert_eq!(par(PAR_17), Some(17));
    assert_eq!(par(PAR_21), Some(21));
    assert_eq!(par("@..G/#.../..../...*"), None, "the goal ends the round before the star");
}

#[test]
fn advice_tells_a_lost_star_from_a_lost_goal() {
    let advice = |drawing, moves| {
        let course = Course::new(&level(drawing));
        Solver::default().advise(&course, *course.follow(&dirs(moves)).last().unwrap())
    };
    assert_eq!(advice(".@../..../..../.*.G", ""), Advice::Go { dir: Dir::Down, target: Pos(1, 3) });
    assert_eq!(advice(".@../..../..../.*.G", "R"), Advice::StarLost(Dir::Down));
    assert_eq!(advice(".@../..../..../.G..", "R"), Advice::Stuck);
}

#[test]
fn each_surprise_is_recognised() {
    let of = |drawing| {
        let (course, mut solver) = (Course::new(&level(drawing)), Solver::default());
        Surprises::of(&course, &solver.solve(&course).unwrap(), &mut solver)
    };
    assert_eq!(of("@..*/..../..../...G"), Surprises::default());
    let leaving = Surprises { starts_by_leaving: true, ..Surprises::default() };
    assert_eq!(of(".@#G/.##./...*"), leaving);
    assert!(of("@../..~/G.*").goal_is_in_the_way);
    assert!(of("*@../..../.~*#/G...").nearest_star_is_wrong);
}

#[test]
fn a_review_marks_what_cannot_be_reached() {
    assert_eq!(Assessment::of(&level("@*.*/..../..../...G")).unreachable, [Pos(1, 0)]);
    assert_eq!(
        Assessment::of(&level("@..*/..../..../...G")).route,
        [Pos(0, 0), Pos(3, 0), Pos(3, 3)]
    );
}

#[test]
fn the_hardest_stroke_raises_par() {
    let easy = level("@..#/..../.~.*/#..G");
    let (tile, brush) = hardest_stroke(&easy, || true).unwrap();
    assert!(
        solve(&easy.painted(tile, brush).unwrap()).unwrap().len() > solve(&easy).unwrap().len()
    );
    assert_eq!(hardest_stroke(&easy, || false), None);
}

/// The rules again, a tile at a time on the drawing itself, sharing nothing with the game.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Naive {
    grid: Vec<Vec<u8>>,
    at: (i8, i8),
}

impl Naive {
    fn tile(&mut self, (x, y): (i8, i8)) -> Option<&mut u8> {
        self.grid.get_mut(usize::try_from(y).ok()?)?.get_mut(usize::try_from(x).ok()?)
    }

    fn here(&self) -> u8 {
        self.grid[self.at.1 as usize][self.at.0 as usize]
    }

    fn slid(&self, (dx, dy): (i8, i8), melts: bool) -> Naive {
        let mut next = self.clone();
        while next.tile((next.at.0 + dx, next.at.1 + dy)).is_some_and(|tile| *tile != b'#') {
            next.at = (next.at.0 + dx, next.at.1 + dy);
            if next.here() == b'~' {
                break;
            }
        }
        for (place, kind) in [(self.at, b'~'), (next.at, b'*')] {
            let is_spent = next.at != self.at && (melts || kind == b'*');
            next.tile(place)
                .into_iter()
                .filter(|tile| is_spent && **tile == kind)
                .for_each(|tile| *tile = b'.');
        }
        next
    }

    fn is_cleared(&self) -> bool {
        self.here() == b'G' && !self.grid.concat().contains(&b'*')
    }

    fn par(&self, melts: bool) -> Option<usize> {
        let (mut seen, mut layer) = (HashSet::from([self.clone()]), vec![self.clone()]);
        for moves in 0.. {
            if layer.is_empty() || layer.iter().any(Naive::is_cleared) {
                return (!layer.is_empty()).then_some(moves);
            }
            let open = layer.iter().filter(|state| state.here() != b'G');
            let next = open.flat_map(|state| Dir::ALL.map(|dir| state.slid(dir.delta(), melts)));
            layer = next.filter(|state| seen.insert(state.clone())).collect();
        }
        None
    }
}

prop_compose! {
    pub fn any_level()(width in 2..7usize, height in 1..6usize)(
        tiles in prop::collection::vec(prop::sample::select(&b".......##~~*"[..]), width * height),
        places in Just((0..width * height).collect::<Vec<_>>()).prop_shuffle(),
        width in Just(width),
        melts in any::<bool>(),
    ) -> Option<Level> {
        let mut tiles = tiles;
        tiles[places[0]] = if tiles[places[0]] == b'~' { b'&' } else { b'@' };
        tiles[places[1]] = b'G';
        let rows: Vec<&str> = tiles.chunks(width).map(|row| std::str::from_utf8(row).unwrap()).collect();
        rows.join("/").parse::<Level>().ok()?.with_melting(melts).ok()
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_solver_agrees_with_brute_force(level in any_level().prop_filter_map("past a limit", |level| level)) {
        let drawing = level.to_string().replace('@', ".").replace('&', "~");
        let start = Naive { grid: drawing.split('/').map(Vec::from).collect(), at: (level.robot.0, level.robot.1) };
        let solution = solve(&level);
        prop_assert_eq!(solution.as_ref().map(String::len), start.par(level.melts()));
        if let Some(moves) = solution {
            prop_assert!(dirs(&moves).iter().fold(start, |state, dir| state.slid(dir.delta(), level.melts())).is_cleared());
        }
    }
}
