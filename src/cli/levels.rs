//! `wobbot generate` and `wobbot solve`. What they print can be played and solved as it is.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rand::TryRng;
use serde::Serialize;

use super::args::{GenerateArgs, SolveArgs};
use crate::files;
use crate::rules::drunk_sim::DrunkSim;
use crate::rules::stickochet::{Course, Depth, Solver, Stickochet};
use crate::rules::{Difficulty, Dir, Game, LevelRequest, letters};
use crate::session::{Deal, code, daily};
use crate::store::level_file::{LevelError, LevelFile, MAX_BYTES};
use crate::store::level_text::drawing;
use crate::store::pack::Pack;
use crate::with_game;

/// Output is written, and the progress bar moved, this often.
const BEAT: Duration = Duration::from_millis(100);
/// Shorter jobs show no progress bar.
const LONG_JOB: Duration = Duration::from_millis(500);
/// Levels that a thread makes at a time.
const BATCH: u64 = 64;

pub fn entropy() -> anyhow::Result<u64> {
    Ok(rand::rngs::SysRng.try_next_u64()?)
}

/// Reads a LEVEL argument: a file, `-`, a one-line drawing or a share code.
pub fn read(level: &str, melting_goop: bool) -> Result<LevelFile, LevelError> {
    let path = Path::new(level);
    let has_letters =
        |text: &str| text.contains(|c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'g'));
    let could_be_code = level.trim_start().starts_with(|c: char| c.is_ascii_digit())
        && !level.contains(['.', '/', '\\']);
    let is_like_a_path = has_letters(level) && !level.contains(['@', '&', '*']) && !could_be_code;
    let has_code = code::decode(level).is_ok()
        || (level.contains(char::is_whitespace) && !code::find_all(level).is_empty());
    let mut file = if level == "-" {
        let origin = "standard input";
        let unreadable = |error| LevelError::new(origin, None, error);
        LevelFile::parse(
            &files::decode(&files::read_stream(io::stdin(), MAX_BYTES).map_err(unreadable)?),
            origin,
        )?
    } else if path.exists() || (is_like_a_path && !has_code) {
        LevelFile::read(path)?
    } else {
        let first_line = level.trim_start().lines().next().unwrap_or_default();
        LevelFile::parse_typed(level, &format!("{first_line:.40}")).map_err(|mut error| {
            error.message +=
                if error.place.is_none() { " (and no file has this name)" } else { "" };
            error
        })?
    };
    if melting_goop {
        file.melt()?;
    }
    Ok(file)
}

/// How a game's levels are solved and written out.
trait Printable: Game {
    /// In directions, not keys, and with the forks if the game has them.
    fn solution(level: &Self::Level, solver: &mut Solver) -> Option<(Vec<Dir>, Option<u32>)>;
    fn drawn(deal: &Deal<Self>, facts: &str) -> String;
}

impl Printable for Stickochet {
    fn solution(level: &Self::Level, solver: &mut Solver) -> Option<(Vec<Dir>, Option<u32>)> {
        let course = Course::new(level);
        Some((solver.solve(&course)?, Depth::of(&course, solver).map(|depth| depth.forks)))
    }

    fn drawn(deal: &Deal<Self>, facts: &str) -> String {
        format!("; {facts}, code {}\n{}", deal.code(), drawing(deal))
    }
}

impl Printable for DrunkSim {
    fn solution(level: &Self::Level, _: &mut Solver) -> Option<(Vec<Dir>, Option<u32>)> {
        Some((level.path().collect(), None))
    }

    fn drawn(deal: &Deal<Self>, facts: &str) -> String {
        let picture: String = deal
            .level
            .drawn()
            .iter()
            .map(|row| format!(";   {row}").trim_end().to_owned() + "\n")
            .collect();
        format!("; {facts}, keys {}\n{picture}{}\n", deal.keys, deal.code())
    }
}

#[derive(Serialize)]
#[serde(bound = "")]
struct Solved<'a, G: Game> {
    #[serde(flatten)]
    deal: Deal<G>,
    par: Option<usize>,
    solution: Option<String>,
    forks: Option<u32>,
    code: String,
    title: Option<&'a str>,
}

/// Writes levels to standard output, with a progress bar on a terminal once the job proves long.
struct Printer {
    json: bool,
    solver: Solver,
    text: String,
    count: u64,
    bar: ProgressBar,
    began: Instant,
    flushed: Instant,
}

impl Printer {
    fn new(json: bool, total: u64) -> anyhow::Result<Printer> {
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        bar.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} levels, {eta} left")?);
        let now = Instant::now();
        Ok(Printer {
            json,
            solver: Solver::default(),
            text: String::new(),
            count: 0,
            bar,
            began: now,
            flushed: now,
        })
    }

    /// Tells whether the level has a par.
    fn print<G: Printable>(&mut self, deal: &Deal<G>) -> anyhow::Result<bool> {
        let (moves, forks) = G::solution(&deal.level, &mut self.solver).unzip();
        let (solution, forks) = (moves.as_deref().map(letters), forks.flatten());
        let par = solution.as_ref().map(String::len);
        self.count += 1;
        if self.json {
            let (code, title) = (deal.code(), deal.title());
            let deal = Deal { heading: None, ..deal.clone() };
            self.text +=
                &serde_json::to_string(&Solved { deal, par, forks, solution, code, title })?;
            self.text.push('\n');
        } else {
            let facts = solution.map_or("no par".to_owned(), |moves| {
                let forks = forks.map_or_default(|forks| format!(", forks {forks}"));
                format!("par {}, solution {moves}{forks}", moves.len())
            });
            self.text.extend((self.count > 1).then_some('\n'));
            self.text += &G::drawn(deal, &format!("level {}: {facts}", self.count));
        }
        if self.flushed.elapsed() >= BEAT {
            self.flush()?;
        }
        Ok(par.is_some())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flushed = Instant::now();
        if self.began.elapsed() >= LONG_JOB && self.bar.is_hidden() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(self.count);
        self.bar.suspend(|| io::stdout().write_all(std::mem::take(&mut self.text).as_bytes()))
    }
}

impl Drop for Printer {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

pub fn generate(args: &GenerateArgs) -> anyhow::Result<()> {
    with_game!(args.mode, G => generate_for::<G>(args))
}

fn generate_for<G: Printable>(args: &GenerateArgs) -> anyhow::Result<()> {
    let options = args.levels.overrides(Some(G::MODE))?.options(G::MODE);
    let seed = args.levels.seed.map_or_else(entropy, Ok)?;
    let difficulty = options.difficulty.unwrap_or(Difficulty::Normal);
    let mut request = LevelRequest::first(difficulty, options);
    let mut printer = Printer::new(args.json, args.count)?;
    if args.levels.journey {
        Pack::journey().deals.iter().try_for_each(|deal| printer.print(deal).map(drop))?;
        return Ok(printer.flush()?);
    }
    if args.levels.daily {
        daily::deals::<G>(daily::today())
            .iter()
            .try_for_each(|deal| printer.print(deal).map(drop))?;
        return Ok(printer.flush()?);
    }

    let make = |mut request: LevelRequest, rounds: Range<u64>| -> Vec<Deal<G>> {
        let deal = |round| {
            let deal = Deal::generate(&request, seed, round + 1);
            request.previous_keys = deal.keys;
            deal
        };
        rounds.take_while(|&round| round < args.count).map(deal).collect()
    };
    // A scramble depends on the one before it, so only plain levels are made side by side.
    let is_plain = !Deal::<G>::generate(&request, seed, 1).keys.is_scrambled();
    let threads = if is_plain { std::thread::available_parallelism()?.get() as u64 } else { 1 };
    for first in (0..args.count).step_by((threads * BATCH) as usize) {
        let rounds = |thread: u64| first + thread * BATCH..first + (thread + 1) * BATCH;
        let deals = std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads)
                .map(|thread| scope.spawn(move || make(request, rounds(thread))))
                .collect();
            let mut deals = make(request, rounds(0));
            deals.extend(
                others
                    .into_iter()
                    .flat_map(|thread| thread.join().expect("generation does not panic")),
            );
            deals
        });
        for deal in &deals {
            printer.print(deal)?;
            request.previous_keys = deal.keys;
        }
    }
    Ok(printer.flush()?)
}

pub fn solve(args: &SolveArgs) -> anyhow::Result<ExitCode> {
    let file = read(&args.level, args.melting_goop)?;
    let total = file.levels.len() + file.paths.len();
    anyhow::ensure!(total > 0, file.no_levels());
    let mut printer = Printer::new(args.json, total as u64)?;
    let mut status = ExitCode::SUCCESS;
    for (index, deal) in file.levels.iter().enumerate() {
        if !printer.print(&deal)? {
            printer.flush()?;
            printer.bar.suspend(|| log::error!("{}", file.no_par(index)));
            status = ExitCode::FAILURE;
        }
    }
    file.paths.iter().try_for_each(|deal| printer.print(deal).map(drop))?;
    printer.flush()?;
    Ok(status)
}
