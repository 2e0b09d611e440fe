//! `wobbot bench`: fixed runs through the real frame function, waiting for the GPU each frame.

use std::io::{self, Write};

use glam::UVec2;
use serde::Serialize;

use super::args::BenchArgs;
use crate::app::profiler::Summary;
use crate::app::{App, First, Headless, Launch, Tools};
use crate::render::{Gpu, Repaint};
use crate::rules::{Difficulty, Mode, Wishes};

const SEED: u64 = 1;

#[derive(Serialize)]
struct Case {
    mode: Mode,
    width: u32,
    height: u32,
    repaint: &'static str,
    #[serde(flatten)]
    times: Summary,
    fps: f64,
    /// The mean share of pixels, from 0 to 1.
    repainted: f32,
    adapter: String,
}

pub fn run(args: &BenchArgs) -> anyhow::Result<()> {
    let (gpu, mut out) = (Gpu::headless()?, io::stdout());
    if !args.json {
        writeln!(out, "{}, times in ms", gpu.name())?;
        writeln!(
            out,
            "game             size  repaint  frames    mean  median     p99   worst  pixels  speed-up"
        )?;
    }
    for (mode, &size) in
        Mode::ALL.into_iter().flat_map(|mode| args.window.iter().map(move |size| (mode, size)))
    {
        let [changed, full] = Repaint::ALL.map(|repaint| measure(&gpu, args, mode, size, repaint));
        let (changed, full) = (changed?, full?);
        for case in [&changed, &full] {
            let Summary { frames, mean_ms, median_ms, p99_ms, worst_ms } = case.times;
            if args.json {
                writeln!(out, "{}", serde_json::to_string(case)?)?;
                continue;
            }
            write!(
                out,
                "{:10} {:>10}  {:7} {frames:7}",
                mode.name(),
                format!("{}x{}", size.x, size.y),
                case.repaint
            )?;
            write!(out, " {mean_ms:7.2} {median_ms:7.2} {p99_ms:7.2} {worst_ms:7.2}")?;
            writeln!(
                out,
                " {:6.1}% {:8.1}×",
                case.repainted * 100.0,
                full.times.mean_ms / mean_ms
            )?;
        }
    }
    Ok(())
}

fn measure(
    gpu: &Gpu,
    args: &BenchArgs,
    mode: Mode,
    size: UVec2,
    repaint: Repaint,
) -> anyhow::Result<Case> {
    let board = args.largest.then(|| *mode.sizes().end());
    let wishes = Wishes { difficulty: Some(Difficulty::Normal), size: board, ..Wishes::default() };
    let app = App::new(
        Launch { seed: Some(SEED), autoplay: true, wishes, ..Launch::default() },
        First::Game(mode),
    );
    let Headless { mut engine, mut output } =
        Headless::new(app, Tools { repaint, ..Tools::default() }, gpu, size)?;
    engine.frame(&mut output);
    engine.tools.profiler.reset();

    // A whole frame costs the same however little moved, so fewer of them tell as much.
    let rate = if repaint == Repaint::Full { 10.0 } else { 60.0 };
    let frames = (args.seconds * rate).ceil().max(1.0);
    let mut repainted = 0.0;
    for _ in 0..frames as u32 {
        engine.advance(1.0 / rate);
        engine.app.outbox.cues.clear();
        engine.expose();
        repainted += engine.frame(&mut output).unwrap_or_default().repainted / frames as f32;
    }
    let times = engine.tools.profiler.summary();
    let (width, height, fps) = (size.x, size.y, 1e3 / times.mean_ms);
    Ok(Case {
        mode,
        width,
        height,
        repaint: repaint.name(),
        times,
        fps,
        repainted,
        adapter: gpu.name(),
    })
}
