//! Measures the Stickochet generator and solver: `cargo bench --bench levels`.
//!
//! Prints the tables in docs/levels.md, and fails if a level misses its par or its forks. A number
//! after `--` sets the levels a row.

use std::collections::HashSet;
use std::hint::black_box;
use std::time::Instant;

use wobbot::rules::stickochet::{
    Course, Depth, Level, Solver, Surprises, generate, least_forks, par_band,
};
use wobbot::rules::{Dice, Difficulty, Pos};

#[derive(Clone, Copy)]
struct Board {
    size: u8,
    melting: bool,
}

const USUAL_BOARD: Board = Board { size: 4, melting: false };

impl Board {
    fn all() -> impl Iterator<Item = Board> {
        (4..=8).flat_map(|size| [false, true].map(|melting| Board { size, melting }))
    }

    fn name(self) -> String {
        format!("{0}×{0}{1}", self.size, if self.melting { " melting" } else { "" })
    }
}

/// The levels of one row, and how long they took in milliseconds.
struct Sample {
    levels: Vec<Level>,
    median: f64,
    p99: f64,
}

fn main() {
    let count = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1000);
    print_any_par(count);
    print_exact_pars(count);
    print_solver_rate(count);
}

fn print_any_par(count: usize) {
    println!(
        "| Board | Difficulty | Par: least, mean, most | Forks: least, mean | One key ends it \
         | Distinct | Nearest star wrong | Starts by leaving | Goal in the way | Median ms \
         | p99 ms |\n|{}",
        " --- |".repeat(11)
    );
    for board in Board::all() {
        for difficulty in Difficulty::ALL {
            let Sample { levels, median, p99 } = measure(board, difficulty, None, count);
            let (name, facts) = (board.name(), describe(&levels));
            println!("| {name} | {} | {facts} | {median:.1} | {p99:.1} |", difficulty.name());
        }
    }
    println!("| 4×4, random boards | normal | {} | | |", describe(&random_boards(count)));
}

/// The ramp asks for exact pars. A band's lowest is the hardest to fit forks in, and its highest
/// the rarest, so this prints the p99 of the slower of the two.
fn print_exact_pars(count: usize) {
    println!("\n| Board | Easy | Normal | Hard |\n|{}", " --- |".repeat(4));
    for board in Board::all() {
        let slowest = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
            let (least, most) = par_band(board.size, difficulty).into_inner();
            let (p99, par) = [least, most]
                .into_iter()
                .map(|par| (measure(board, difficulty, Some(par), count).p99, par))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .expect("there are two");
            format!("{p99:.1} at par {par}")
        });
        println!("| {} | {} |", board.name(), slowest.join(" | "));
    }
}

fn print_solver_rate(count: usize) {
    let levels = Difficulty::ALL.map(|difficulty| measure(USUAL_BOARD, difficulty, None, count));
    let levels: Vec<Level> = levels.into_iter().flat_map(|sample| sample.levels).collect();
    let (mut solver, began, repeats) = (Solver::default(), Instant::now(), 100);
    for level in std::iter::repeat_n(&levels, repeats).flatten() {
        black_box(solver.solve(&Course::new(level)));
    }
    let rate = (levels.len() * repeats) as f64 / began.elapsed().as_secs_f64();
    println!("\n4×4 levels solved a second, all four difficulties mixed: {rate:.0}");
}

/// For comparison: random boards of normal par, taken as they come.
fn random_boards(count: usize) -> Vec<Level> {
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
    std::iter::from_fn(|| draw(&mut dice)).filter(is_normal).take(count).collect()
}

fn measure(board: Board, difficulty: Difficulty, par: Option<u32>, count: usize) -> Sample {
    let Board { size, melting } = board;
    let pars = par.map_or(par_band(size, difficulty), |par| par..=par);
    let (mut levels, mut times, mut solver) = (Vec::new(), Vec::new(), Solver::default());
    for index in 0..count {
        let robot = Pos::from_index(index % usize::from(size).pow(2), size);
        let empty = Level::empty(size, size, robot, melting);
        let began = Instant::now();
        let level = generate(&empty, difficulty, par, &mut Dice::new(2027, index as u64));
        times.push(began.elapsed().as_secs_f64() * 1e3);

        let course = Course::new(&level);
        let depth = Depth::of(&course, &mut solver).expect("generated levels have a par");
        assert!(pars.contains(&depth.par), "{level} misses its par");
        assert!(depth.forks >= least_forks(size, melting, difficulty), "{level} lacks forks");
        assert!(!course.ends_in_one_move(), "one key ends {level}");
        levels.push(level);
    }
    times.sort_by(f64::total_cmp);
    Sample { levels, median: times[count / 2], p99: times[count * 99 / 100] }
}

fn describe(levels: &[Level]) -> String {
    let mut solver = Solver::default();
    let (mut pars, mut forks, mut surprises) = (Vec::new(), Vec::new(), Vec::new());
    for course in levels.iter().map(Course::new) {
        let depth = Depth::of(&course, &mut solver).expect("these levels have a par");
        let solution = solver.solve(&course).expect("these levels have a par");
        pars.push(depth.par);
        forks.push(depth.forks);
        surprises.push(Surprises::of(&course, &solution, &mut solver));
    }
    pars.sort_unstable();
    forks.sort_unstable();
    let mean = |values: &[u32]| f64::from(values.iter().sum::<u32>()) / levels.len() as f64;
    let percent = |count: usize| count as f64 * 100.0 / levels.len() as f64;
    let share = |has: fn(&Surprises) -> bool| percent(surprises.iter().filter(|s| has(s)).count());
    format!(
        "{}, {:.1}, {} | {}, {:.1} | {:.0}% | {:.1}% | {:.0}% | {:.0}% | {:.0}%",
        pars[0],
        mean(&pars),
        pars[pars.len() - 1],
        forks[0],
        mean(&forks),
        percent(levels.iter().filter(|level| Course::new(level).ends_in_one_move()).count()),
        percent(levels.iter().collect::<HashSet<_>>().len()),
        share(|s| s.nearest_star_is_wrong),
        share(|s| s.starts_by_leaving),
        share(|s| s.goal_is_in_the_way),
    )
}
