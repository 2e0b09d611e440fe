//! Measures the Stickochet generator and solver: `cargo bench --bench levels`.
//!
//! Prints the tables in docs/levels.md.

use std::collections::HashSet;
use std::hint::black_box;
use std::time::Instant;

use wobbot::rules::stickochet::{Course, Level, Solver, Surprises, generate, par_band};
use wobbot::rules::{Dice, Difficulty, Pos};

const LEVELS: usize = 1000;

fn main() {
    println!(
        "| Board | Difficulty | Par: least, mean, most | Distinct \
         | Nearest star wrong | Starts by leaving | Goal in the way | Median ms | p99 ms |\n|{}",
        " --- |".repeat(9)
    );
    let mut small = Vec::new();
    for (size, melting) in [(4, false), (4, true), (6, false), (8, false), (8, true)] {
        for difficulty in Difficulty::ALL {
            let levels = measure(size, melting, difficulty);
            if size == 4 && !melting {
                small.extend(levels);
            }
        }
    }

    blind_sample();

    let (mut solver, began, repeats) = (Solver::default(), Instant::now(), 100);
    for level in std::iter::repeat_n(&small, repeats).flatten() {
        black_box(solver.solve(&Course::new(level)));
    }
    let rate = (small.len() * repeats) as f64 / began.elapsed().as_secs_f64();
    println!("\n4×4 levels solved a second, all four difficulties mixed: {rate:.0}");
}

/// For comparison: random boards of normal par, taken as they come.
fn blind_sample() {
    let mut dice = Dice::new(2027, 0);
    let draw = |dice: &mut Dice| {
        let mut bag = b"@G**~~###.......".to_vec();
        let tiles: Vec<u8> = (1..=16).rev().map(|left| bag.swap_remove(dice.below(left))).collect();
        Level::from_rows(tiles.chunks(4).map(|row| str::from_utf8(row).expect("tiles are ASCII")))
            .ok()
    };
    let is_normal = |level: &Level| {
        let par = Solver::default().par(&Course::new(level));
        par.is_some_and(|par| par_band(4, Difficulty::Normal).contains(&par))
    };
    let levels: Vec<Level> =
        std::iter::from_fn(|| draw(&mut dice)).filter(is_normal).take(LEVELS).collect();
    println!("| 4×4, random boards | normal | {} | | |", describe(&levels, Difficulty::Normal));
}

fn measure(size: u8, melting: bool, difficulty: Difficulty) -> Vec<Level> {
    let (mut levels, mut times) = (Vec::new(), Vec::new());
    for index in 0..LEVELS {
        let robot = Pos::from_index(index % usize::from(size).pow(2), size);
        let empty = Level::empty(size, size, robot, melting);
        let began = Instant::now();
        levels.push(generate(&empty, difficulty, &mut Dice::new(2027, index as u64)));
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);

    let (variant, facts) = (if melting { " melting" } else { "" }, describe(&levels, difficulty));
    let (median, p99) = (times[LEVELS / 2], times[LEVELS * 99 / 100]);
    println!(
        "| {size}×{size}{variant} | {} | {facts} | {median:.1} | {p99:.1} |",
        difficulty.name()
    );
    levels
}

fn describe(levels: &[Level], difficulty: Difficulty) -> String {
    let mut solver = Solver::default();
    let (mut pars, surprises): (Vec<u32>, Vec<Surprises>) = (levels.iter().map(Course::new))
        .map(|course| {
            let solution = solver.solve(&course).expect("generated levels have a par");
            (solution.len() as u32, Surprises::of(&course, &solution, &mut solver))
        })
        .unzip();
    pars.sort();
    let band = par_band(levels[0].width, difficulty);
    assert!(pars.iter().all(|par| band.contains(par)), "a level missed its band");
    let percent = |count: usize| count as f64 * 100.0 / LEVELS as f64;
    let share = |has: fn(&Surprises) -> bool| percent(surprises.iter().filter(|s| has(s)).count());
    format!(
        "{}, {:.1}, {} | {:.1}% | {:.0}% | {:.0}% | {:.0}%",
        pars[0],
        f64::from(pars.iter().sum::<u32>()) / LEVELS as f64,
        pars[LEVELS - 1],
        percent(levels.iter().collect::<HashSet<_>>().len()),
        share(|s| s.nearest_star_is_wrong),
        share(|s| s.starts_by_leaving),
        share(|s| s.goal_is_in_the_way),
    )
}
