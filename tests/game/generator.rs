//! What every generated Stickochet level keeps to.

use std::collections::{HashMap, HashSet, VecDeque};

use jiff::civil::date;
use wobbot::rules::drunk_sim::DrunkSim;
use wobbot::rules::stickochet::{
    Cell, Course, Depth, Level, Solver, State, Stickochet, Surprises, generate, least_forks,
    par_band,
};
use wobbot::rules::{Dice, Difficulty, Dir, Pos};
use wobbot::session::{Deal, daily};

use crate::support::solve;

/// Every size, with lasting and with melting goop.
fn boards() -> impl Iterator<Item = (u8, bool)> {
    (4..=8).flat_map(|size| [(size, false), (size, true)])
}

fn depth(level: &Level) -> Option<Depth> {
    Depth::of(&Course::new(level), &mut Solver::default())
}

fn moves(course: &Course, from: State) -> impl Iterator<Item = State> {
    Dir::ALL.into_iter().filter_map(move |dir| course.slide(from, dir))
}

/// Generates a level, checks it against every rule, and gives its par.
fn checked_par(empty: &Level, difficulty: Difficulty, par: Option<u32>, dice: &mut Dice) -> u32 {
    let level = generate(empty, difficulty, par, dice);
    let (size, robot, course) = (empty.width, empty.robot, Course::new(&level));
    let par = solve(&level).unwrap().len();
    assert!(par_band(size, difficulty).contains(&(par as u32)), "{level} is not {difficulty:?}");
    let forks = depth(&level).unwrap().forks;
    assert!(forks >= least_forks(size, empty.melts(), difficulty), "{level} has {forks} forks");
    assert!(!moves(&course, course.start()).any(|to| course.is_on_goal(to)), "a key ends {level}");

    assert!(level.count(Cell::Wall) >= 2 && level.count(Cell::Star) >= 1, "{level}");
    assert!(level.count(Cell::Goop) >= 1, "{level}");
    assert!(size > 4 || level.count(Cell::Goop) <= 4, "too much goop in {level}");
    assert_eq!((level.robot, level.cell(robot), level.count(Cell::Goal)), (robot, Cell::Floor, 1));
    let par_without_goop = solve(&level.without(Cell::Goop)).map(|moves| moves.len());
    assert_ne!(par_without_goop, Some(par), "idle goop in {level}");
    assert_eq!(level.clone().with_melting(empty.melts()), Ok(level));
    par as u32
}

#[test]
fn levels_keep_the_rules_around_every_tile_at_every_size_and_difficulty() {
    for (size, melting) in boards() {
        for robot in Pos::all(size, size) {
            for difficulty in Difficulty::ALL {
                let mut dice = Dice::new(robot.index(size) as u64, difficulty as u64);
                checked_par(&Level::empty(size, size, robot, melting), difficulty, None, &mut dice);
            }
        }
    }
}

#[test]
fn each_par_of_a_band_is_hit_exactly_from_a_corner_an_edge_and_inside() {
    let mut dice = Dice::new(1, 0);
    for (size, melting) in boards() {
        for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
            for par in par_band(size, difficulty) {
                for robot in [Pos(0, 0), Pos(1, 0), Pos(2, 2)] {
                    let empty = Level::empty(size, size, robot, melting);
                    assert_eq!(checked_par(&empty, difficulty, Some(par), &mut dice), par);
                }
            }
        }
    }
}

#[test]
fn the_usual_board_has_the_stated_bands_and_forks() {
    assert_eq!(
        Difficulty::ALL.map(|difficulty| par_band(4, difficulty)),
        [4..=6, 7..=10, 11..=15, 16..=u32::MAX - 1]
    );
    assert_eq!(Difficulty::ALL.map(|difficulty| least_forks(4, false, difficulty)), [2, 6, 9, 11]);
}

#[test]
fn least_forks_rise_with_difficulty() {
    for (size, melting) in boards() {
        let forks = Difficulty::ALL.map(|difficulty| least_forks(size, melting, difficulty));
        assert!(forks.is_sorted_by(|easier, harder| easier < harder), "{forks:?}");
    }
}

#[test]
fn expert_levels_around_one_corner_seldom_repeat() {
    let empty = Level::empty(4, 4, Pos(0, 0), false);
    let levels: HashSet<Level> = (0..400)
        .map(|round| generate(&empty, Difficulty::Expert, None, &mut Dice::new(1, round)))
        .collect();
    assert!(levels.len() >= 396, "{} differ", levels.len());
}

#[test]
fn known_levels_have_their_par_and_forks() {
    for (drawing, par, forks) in [
        ("#*G./..~#/*~../.#*@", 10, 7),
        ("*#G#/~~~*/*..*/*.#@", 12, 9),
        ("*##./*.G*/*~~~/.*.@", 16, 13),
    ] {
        assert_eq!(depth(&drawing.parse().unwrap()), Some(Depth { par, forks }), "{drawing}");
    }
    assert_eq!(depth(&"@*../..../..../...G".parse().unwrap()), None);
}

#[test]
fn depth_and_surprises_agree_with_walking_every_shortest_solution() {
    // One solver throughout, since it keeps its memory from level to level.
    let (mut dice, mut solver) = (Dice::new(1, 0), Solver::default());
    let mut solved_by_stars = [0; 9];
    for _ in 0..30_000 {
        let level = random_level(&mut dice);
        let course = Course::new(&level);
        let Some(solution) = solver.solve(&course) else {
            assert_eq!(Depth::of(&course, &mut solver), None, "{level}");
            continue;
        };
        let par = solution.len() as u32;
        let forks = fewest_forks(&course, course.start(), level.robot, par);
        assert_eq!(Depth::of(&course, &mut solver), Some(Depth { par, forks }), "{level}");

        let surprises = Surprises::of(&course, &solution, &mut solver);
        assert_eq!(surprises.nearest_star_is_wrong, is_nearest_star_wrong(&level, par), "{level}");
        let past_goal = distances(&course, false);
        let is_sooner = |(&state, &moves)| course.is_cleared(state) && moves < par;
        assert_eq!(surprises.goal_is_in_the_way, past_goal.iter().any(is_sooner), "{level}");
        solved_by_stars[level.count(Cell::Star)] += 1;
    }
    assert!(solved_by_stars.iter().all(|&count| count > 0), "{solved_by_stars:?}");
}

fn random_level(dice: &mut Dice) -> Level {
    let (width, height) = (dice.within(4..=5), dice.within(4..=5));
    let mut bag = b"@G".to_vec();
    for (tile, most) in [(b'*', 8), (b'~', 4), (b'#', 2)] {
        bag.extend(std::iter::repeat_n(tile, dice.within(0..=most)));
    }
    bag.resize(width * height, b'.');
    if dice.below(4) == 0 {
        bag[0] = b'&';
    }
    let tiles: Vec<u8> = (1..=bag.len()).rev().map(|n| bag.swap_remove(dice.below(n))).collect();
    let level = Level::from_rows(tiles.chunks(width).map(|row| str::from_utf8(row).unwrap()));
    level.unwrap().with_melting(dice.below(2) == 0).unwrap()
}

/// Whether the level can be cleared from `state` in `moves` and no fewer.
fn keeps_par(course: &Course, state: State, moves: u32) -> bool {
    if course.is_on_goal(state) {
        return course.is_cleared(state) && moves == 0;
    }
    Solver::default().solve_from(course, state).is_some_and(|rest| rest.len() as u32 == moves)
}

/// Forks by their definition, along each shortest solution in turn.
fn fewest_forks(course: &Course, state: State, tile_left: Pos, moves_left: u32) -> u32 {
    if moves_left == 0 {
        return 0;
    }
    let (right, wrong): (Vec<State>, Vec<State>) =
        moves(course, state).partition(|&to| keeps_par(course, to, moves_left - 1));
    let is_fork = wrong.iter().any(|&to| course.robot(to) != tile_left && !course.is_on_goal(to));
    let later = |&to: &State| fewest_forks(course, to, course.robot(state), moves_left - 1);
    u32::from(is_fork) + right.iter().map(later).min().unwrap()
}

fn is_nearest_star_wrong(level: &Level, par: u32) -> bool {
    let course = &Course::new(level);
    let mut with_a_star = distances(course, true);
    with_a_star.retain(|&state, _| level.find(Cell::Star).any(|star| course.is_gone(state, star)));
    let Some(&nearest) = with_a_star.values().min() else { return false };
    with_a_star.retain(|_, moves| *moves == nearest);
    !with_a_star.keys().any(|&state| keeps_par(course, state, par - nearest))
}

/// The fewest moves to each state.
fn distances(course: &Course, goal_ends_round: bool) -> HashMap<State, u32> {
    let mut distances = HashMap::from([(course.start(), 0)]);
    let mut waiting = VecDeque::from([(course.start(), 0)]);
    while let Some((state, distance)) = waiting.pop_front() {
        if goal_ends_round && course.is_on_goal(state) {
            continue;
        }
        for to in moves(course, state) {
            distances.entry(to).or_insert_with(|| {
                waiting.push_back((to, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

/// If this fails, players of two versions get different challenges on the same day.
#[test]
fn a_date_gives_the_same_challenge_everywhere() {
    let day = date(2027, 1, 2);
    let stickochet: Vec<String> = daily::deals::<Stickochet>(day).iter().map(Deal::code).collect();
    let drunk_sim: Vec<String> = daily::deals::<DrunkSim>(day).iter().map(Deal::code).collect();
    let expected = include_str!("../samples/daily-2027-01-02.txt").lines();
    assert_eq!([stickochet, drunk_sim].concat(), expected.collect::<Vec<_>>());
}
