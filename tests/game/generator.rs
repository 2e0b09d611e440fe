//! What every generated Stickochet level keeps to.

use std::collections::HashSet;

use jiff::civil::date;
use wobbot::rules::drunk_sim::DrunkSim;
use wobbot::rules::stickochet::{Cell, Level, Stickochet, generate, par_band};
use wobbot::rules::{Dice, Difficulty, Pos};
use wobbot::session::{Deal, daily};

use crate::support::solve;

#[test]
fn levels_keep_the_rules_around_every_tile_at_every_size_and_difficulty() {
    for (size, melting) in (4..=8).flat_map(|size| [(size, false), (size, true)]) {
        for (robot, difficulty) in
            Pos::all(size, size).flat_map(|robot| Difficulty::ALL.map(|d| (robot, d)))
        {
            let mut dice = Dice::new(robot.index(size) as u64, difficulty as u64);
            let level = generate(&Level::empty(size, size, robot, melting), difficulty, &mut dice);
            let par = solve(&level).unwrap().len();
            assert!(
                par_band(size, difficulty).contains(&(par as u32)),
                "{level} is not {difficulty:?}"
            );
            assert!(
                level.count(Cell::Wall) >= 2
                    && level.count(Cell::Goop) >= 1
                    && level.count(Cell::Star) >= 1,
                "{level}"
            );
            assert_eq!(
                (level.robot, level.cell(robot), level.count(Cell::Goal)),
                (robot, Cell::Floor, 1)
            );
            assert_ne!(
                solve(&level.without(Cell::Goop)).map(|moves| moves.len()),
                Some(par),
                "idle goop in {level}"
            );
            assert!(level.with_melting(melting).is_ok());
        }
    }
}

#[test]
fn the_usual_board_has_the_stated_bands() {
    assert_eq!(
        Difficulty::ALL.map(|difficulty| par_band(4, difficulty)),
        [4..=6, 7..=10, 11..=15, 16..=u32::MAX - 1]
    );
}

#[test]
fn expert_levels_around_one_corner_seldom_repeat() {
    let empty = Level::empty(4, 4, Pos(0, 0), false);
    let levels: HashSet<Level> = (0..400)
        .map(|round| generate(&empty, Difficulty::Expert, &mut Dice::new(1, round)))
        .collect();
    assert!(levels.len() >= 396, "{} differ", levels.len());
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
