//! Drunk Sim's rules, paths and scrambles.

use std::collections::HashSet;

use wobbot::rules::drunk_sim::{DrunkSim, Level};
use wobbot::rules::{Dice, Difficulty, Dir, Game, Keys, LevelRequest, Mode, Options, Outcome, Pos};

use crate::support::dirs;

fn deals(difficulty: Difficulty, size: u8, count: u64) -> Vec<(Level, Keys)> {
    let options = Options { size, ..Mode::DrunkSim.default_options() };
    let mut request = LevelRequest::first(difficulty, options);
    let deal = |round| {
        let (level, keys) = DrunkSim::generate(&request, &mut Dice::new(5, round));
        assert!(keys.is_scrambled() && keys != request.previous_keys);
        request.previous_keys = keys;
        (level, keys)
    };
    (0..count).map(deal).collect()
}

#[test]
fn only_steps_along_the_ribbon_are_safe() {
    // @ o .
    // G o .
    let board = DrunkSim::board(&Level::new(3, Pos(0, 0), &dirs("RDL"), false).unwrap());
    let step = |at, dir| DrunkSim::step(&board, at, dir);
    assert_eq!(step(Pos(0, 0), Dir::Right), (Pos(1, 0), Outcome::Moved));
    assert_eq!(step(Pos(1, 0), Dir::Left), (Pos(0, 0), Outcome::Moved), "back");
    assert_eq!(step(Pos(1, 1), Dir::Left), (Pos(0, 1), Outcome::Won));
    assert_eq!(
        step(Pos(0, 0), Dir::Up),
        (Pos(0, 0), Outcome::Blocked),
        "off the board from the start"
    );
    assert_eq!(step(Pos(1, 0), Dir::Up).1, Outcome::Fell, "off the board from elsewhere");
    assert_eq!(step(Pos(1, 0), Dir::Right).1, Outcome::Fell, "into a hole");
    assert_eq!(step(Pos(0, 0), Dir::Down).1, Outcome::Fell, "across the gap");
}

#[test]
fn nobody_falls_in_practice() {
    let lattice = DrunkSim::practice(&deals(Difficulty::Normal, 5, 1)[0].0);
    for (tile, dir) in Pos::all(5, 5).flat_map(|tile| Dir::ALL.map(|dir| (tile, dir))) {
        let expected =
            if tile.step(dir).is_within(5, 5) { Outcome::Moved } else { Outcome::Blocked };
        assert_eq!(DrunkSim::step(&lattice, tile, dir).1, expected);
    }
}

#[test]
fn usual_paths_have_the_designs_distribution() {
    let deals = deals(Difficulty::Normal, 5, 32_000);
    let lengths: Vec<usize> = deals.iter().map(|(level, _)| level.tiles().len()).collect();
    assert!((lengths.iter().sum::<usize>() as f64 / 32_000.0 - 14.9).abs() < 0.12);
    assert_eq!((lengths.iter().min(), lengths.iter().max()), (Some(&4), Some(&25)));
    for tile in Pos::all(5, 5) {
        let starts = deals.iter().filter(|(level, _)| level.start() == tile).count();
        let expected =
            if [tile.0, tile.1].iter().any(|side| side % 4 == 0) { 1830..2170 } else { 0..1 };
        assert!(expected.contains(&starts), "{starts} start at {tile:?}");
    }
}

#[test]
fn each_difficulty_has_its_own_scrambles() {
    let count = |difficulty| {
        deals(difficulty, 5, 400).into_iter().map(|deal| deal.1).collect::<HashSet<_>>().len()
    };
    assert_eq!(Difficulty::ALL.map(count), [7, 23, 9, 9]);
}

#[test]
fn hard_paths_are_long_and_dark_ones_short_at_every_size() {
    for size in Mode::DrunkSim.sizes() {
        let side = usize::from(size);
        for (level, _) in deals(Difficulty::Hard, size, 40) {
            assert!(level.tiles().len() * 10 >= side * side * 7 && !level.dark, "{level:?}");
        }
        for (level, _) in deals(Difficulty::Expert, size, 40) {
            assert!(
                (side + 4..=side + 7).contains(&level.tiles().len()) && level.dark,
                "{level:?}"
            );
        }
    }
}
