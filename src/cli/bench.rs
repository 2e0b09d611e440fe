//! `wobbot bench`: runs the cases, and prints them as a table or as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::UVec2;
use serde::Serialize;

use super::args::BenchArgs;
use crate::app::USUAL_SIZE;
use crate::platform::spread_driver_threads;
use crate::render::{Gpu, Pass, Repaint};
use crate::rules::Mode;
use crate::tools::bench::{Case, Comparison, Contender, Timing};
use crate::tools::profiler::{Figures, Frame, Times, in_digits};

const SIZES: [UVec2; 4] =
    [UVec2::new(640, 360), USUAL_SIZE, UVec2::new(1920, 1080), UVec2::new(3840, 2160)];

/// One contender in one case.
#[derive(Serialize)]
struct Line {
    mode: Mode,
    width: u32,
    height: u32,
    repaint: &'static str,
    look: String,
    #[serde(flatten)]
    times: Figures,
    passes: u32,
    copies: u32,
    /// Whether the look goes on drawing with nobody playing.
    draws_at_rest: bool,
    adapter: String,
    /// For the frame and for each pass.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    against_built_in: BTreeMap<&'static str, Row>,
}

#[derive(Serialize)]
struct Row {
    built_in_ms: f64,
    ms: f64,
    spread_ms: Option<f64>,
}

pub fn run(args: &BenchArgs) -> anyhow::Result<()> {
    let mut contenders = vec![Contender::default()];
    if args.look.is_some() || args.assets.is_some() {
        let look = args.look.clone().unwrap_or_default();
        contenders.push(Contender { look, extra_pieces: args.assets.clone() });
    }
    let is_comparing = contenders.len() > 1;
    let sizes = match &args.window[..] {
        [] if is_comparing => &[USUAL_SIZE],
        [] => &SIZES[..],
        sizes => sizes,
    };

    let (gpu, mut out) = (Gpu::headless()?, io::stdout());
    let mut heading = format!("{}, times in ms\n", gpu.name());
    if !is_comparing {
        heading += "game             size  repaint  frames    mean  median     p99   worst  pixels  passes  copies\n";
    }
    for case in cases(args, sizes) {
        let games = case.prepare(&gpu, &contenders)?;
        spread_driver_threads(&gpu);
        let runs = case.run(games)?;
        let mut lines = Vec::new();
        for (contender, timing) in contenders.iter().zip(&runs) {
            lines.extend(Line::new(case, contender, timing, gpu.name()));
        }
        let rows = if is_comparing { compare(&runs[0], &runs[1]) } else { Vec::new() };
        if args.json {
            if let Some(last) = lines.last_mut() {
                last.against_built_in =
                    rows.iter().map(|&(name, row)| (name, row.into())).collect();
            }
            for line in lines {
                writeln!(out, "{}", serde_json::to_string(&line)?)?;
            }
            continue;
        }
        write!(out, "{}", std::mem::take(&mut heading))?;
        match &lines[..] {
            [alone] => alone.print(&mut out)?,
            [base, other] => {
                print_comparison(&mut out, [base, other], &rows)?;
                if let Some(why) = runs[1].why_whole {
                    writeln!(out, "Frames of {} draw every piece, {why}.", other.look)?;
                }
                if let Some(why) = runs[1].why_post_runs_everywhere
                    && case.repaint == Repaint::Changed
                {
                    writeln!(out, "`post` filters the whole window, {why}.")?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn cases(args: &BenchArgs, sizes: &[UVec2]) -> Vec<Case> {
    let mut cases = Vec::new();
    for mode in Mode::ALL {
        for &size in sizes {
            for repaint in Repaint::ALL {
                let BenchArgs { seconds, largest: is_largest_board, .. } = *args;
                cases.push(Case { mode, size, repaint, seconds, is_largest_board });
            }
        }
    }
    cases
}

/// The frame, then each pass that either used.
fn compare(base: &Timing, other: &Timing) -> Vec<(&'static str, Comparison)> {
    let mut rows = vec![("frame", Comparison::of(base, other, Frame::total))];
    for pass in Pass::ALL {
        rows.push((pass.name(), Comparison::of(base, other, |frame| frame.gpu_time(pass))));
    }
    let is_used = |row: &Comparison| row.base_ms + row.other_ms > 0.0;
    rows.into_iter().filter_map(|(name, row)| Some((name, row.filter(is_used)?))).collect()
}

impl From<Comparison> for Row {
    fn from(Comparison { base_ms, other_ms, spread_ms }: Comparison) -> Row {
        Row { built_in_ms: base_ms, ms: other_ms, spread_ms }
    }
}

impl Line {
    /// `None` if the run was too short to paint anything.
    fn new(case: Case, contender: &Contender, timing: &Timing, adapter: String) -> Option<Line> {
        let frames = || timing.steps.iter().flatten();
        let mut times = Times::default();
        for frame in frames() {
            times.add(frame);
        }
        let pieces =
            contender.extra_pieces.as_ref().map(|folder| format!(" with {}", folder.display()));
        Some(Line {
            mode: case.mode,
            width: case.size.x,
            height: case.size.y,
            repaint: case.repaint.name(),
            look: format!("{}{}", contender.look, pieces.unwrap_or_default()),
            times: times.figures()?,
            passes: frames().map(|frame| frame.work.passes).max()?,
            copies: frames().map(|frame| frame.work.copies).max()?,
            draws_at_rest: timing.is_animated,
            adapter,
            against_built_in: BTreeMap::new(),
        })
    }

    fn size(&self) -> String {
        format!("{}x{}", self.width, self.height)
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Figures { frames, mean_ms, median_ms, p99_ms, worst_ms, repainted, .. } = self.times;
        write!(out, "{:10} {:>10}  {:7} {frames:7}", self.mode.name(), self.size(), self.repaint)?;
        for time in [mean_ms, median_ms, p99_ms, worst_ms] {
            write!(out, " {:>7}", in_digits(time))?;
        }
        writeln!(out, " {:6.1}% {:7} {:7}", repainted * 100.0, self.passes, self.copies)
    }
}

fn print_comparison(
    out: &mut impl Write,
    [base, other]: [&Line; 2],
    rows: &[(&str, Comparison)],
) -> io::Result<()> {
    writeln!(out, "\n{}, {}, repaint {}", base.mode.name(), base.size(), base.repaint)?;
    let width = other.look.chars().count().max(8);
    writeln!(out, "{:16} {:>8} {:>width$}   change", "", base.look, other.look)?;
    for &(name, row) in rows {
        let percent = |time: f64| 100.0 * time / row.base_ms;
        let change = match row.spread_ms {
            _ if row.base_ms == 0.0 => "a new pass".to_owned(),
            None => format!(
                "{:+.1}%, from too few frames to judge",
                percent(row.other_ms - row.base_ms)
            ),
            Some(spread) => {
                let verdict = if row.is_beyond_noise() { "" } else { ", within the noise" };
                format!(
                    "{:+.1}% ± {:.1}{verdict}",
                    percent(row.other_ms - row.base_ms),
                    percent(spread)
                )
            }
        };
        let [base, other] = [row.base_ms, row.other_ms]
            .map(|time| if time > 0.0 { in_digits(time) } else { "–".to_owned() });
        writeln!(out, "{name:16} {base:>8} {other:>width$}   {change}")?;
    }
    let mut row = |name: &str, cell: fn(&Line) -> String| {
        writeln!(out, "{name:16} {:>8} {:>width$}", cell(base), cell(other))
    };
    row("frames timed", |line| line.times.frames.to_string())?;
    row("pixels repainted", |line| format!("{:.0}%", 100.0 * line.times.repainted))?;
    row("draws at rest", |line| if line.draws_at_rest { "yes" } else { "no" }.to_owned())
}
