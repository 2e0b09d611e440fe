//! Fixed runs through the real frame function, waiting for the GPU after each frame.

use std::path::PathBuf;

use glam::UVec2;

use super::profiler::{Frame, milliseconds};
use super::{Headless, Looks, Tools};
use crate::app::App;
use crate::assets::{DebugView, Look};
use crate::render::{Gpu, Repaint};
use crate::rules::{Difficulty, Mode, OptionOverrides};
use crate::screens::{FirstScreen, Launch};

const SEED: u64 = 1;
/// Stretches of a run whose differences give the spread. Neighbouring frames are too much alike.
const BATCHES: usize = 10;
/// Student's t for 95% confidence with one fewer than [`BATCHES`] degrees of freedom.
const T_95: f64 = 2.262;

#[derive(Clone, Copy)]
pub struct Case {
    pub mode: Mode,
    pub size: UVec2,
    pub repaint: Repaint,
    pub seconds: f64,
    pub is_largest_board: bool,
}

#[derive(Clone, Default)]
pub struct Contender {
    pub look: Look,
    pub extra_pieces: Option<PathBuf>,
}

pub struct Timing {
    /// What each step took. One that painted nothing has no frame.
    pub steps: Vec<Option<Frame>>,
    /// Whether it would go on drawing with nobody playing.
    pub is_animated: bool,
    /// What the look does that rules out repainting in part.
    pub why_whole: Option<&'static str>,
    pub why_post_runs_everywhere: Option<&'static str>,
}

impl Case {
    /// A game for each contender, with its first frame drawn. With more than one, their passes will
    /// be timed too.
    pub fn prepare(self, gpu: &Gpu, contenders: &[Contender]) -> anyhow::Result<Vec<Headless>> {
        contenders
            .iter()
            .map(|contender| self.start(gpu, contender, contenders.len() > 1))
            .collect()
    }

    /// Plays the same run in each game. They take turns frame by frame, so that a machine whose
    /// speed drifts treats them alike.
    pub fn run(self, games: Vec<Headless>) -> anyhow::Result<Vec<Timing>> {
        let count = games.len();
        let mut runs: Vec<_> = games.into_iter().map(|game| (game, Vec::new())).collect();
        // A whole frame costs the same however little moved, so fewer of them tell as much.
        let rate = if self.repaint == Repaint::Full { 10.0 } else { 60.0 };
        for step in 0..(self.seconds * rate).ceil().max(1.0) as usize {
            // Whoever goes second finds the caches colder, so they take that in turns too.
            for turn in 0..count {
                let (headless, steps) = &mut runs[(step + turn) % count];
                headless.engine.advance(1.0 / rate);
                headless.engine.app.take_requests();
                headless.frame();
                headless.engine.check()?;
                steps.push(headless.engine.tools.profiler.take_recent().pop_back());
            }
        }
        let timing = |(headless, steps): (Headless, _)| Timing {
            steps,
            is_animated: headless.engine.is_animated(),
            why_whole: headless.engine.tools.profiler.setup().and_then(|setup| setup.why_whole),
            why_post_runs_everywhere: headless.engine.shaders().why_post_runs_everywhere(),
        };
        Ok(runs.into_iter().map(timing).collect())
    }

    fn start(self, gpu: &Gpu, contender: &Contender, times_gpu: bool) -> anyhow::Result<Headless> {
        let Contender { look, extra_pieces } = contender.clone();
        let size = self.is_largest_board.then(|| *self.mode.sizes().end());
        let overrides = OptionOverrides {
            difficulty: Some(Difficulty::Normal),
            size,
            ..OptionOverrides::default()
        };
        let launch = Launch {
            seed: Some(SEED),
            autoplay: true,
            overrides,
            look: Some(look.clone()),
            ..Launch::default()
        };
        let looks = Looks::open(look, DebugView::Off, extra_pieces, &[])?;
        let mut tools = Tools { looks, repaint: self.repaint, ..Tools::default() };
        tools.profiler.times_gpu = times_gpu;
        let mut headless =
            Headless::new(App::new(launch, FirstScreen::Game(self.mode)), tools, gpu, self.size)?;
        // This one compiles the shaders.
        headless.frame();
        Ok(headless)
    }
}

/// Two contenders' mean times in milliseconds, over the steps in which both painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub base_ms: f64,
    pub other_ms: f64,
    /// The true difference lies this near the measured one, 19 times in 20. `None` for a short run.
    pub spread_ms: Option<f64>,
}

impl Comparison {
    pub fn of(
        base: &Timing,
        other: &Timing,
        time: impl Fn(&Frame) -> std::time::Duration,
    ) -> Option<Comparison> {
        let both = base
            .steps
            .iter()
            .zip(&other.steps)
            .filter_map(|(base, other)| base.as_ref().zip(other.as_ref()));
        let pairs: Vec<[f64; 2]> =
            both.map(|(a, b)| [a, b].map(|frame| milliseconds(time(frame)))).collect();
        Comparison::of_pairs(&pairs)
    }

    fn of_pairs(pairs: &[[f64; 2]]) -> Option<Comparison> {
        let mean = |pairs: &[[f64; 2]], side: usize| {
            pairs.iter().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64
        };
        let difference = |pairs: &[[f64; 2]]| mean(pairs, 1) - mean(pairs, 0);
        let batch = |index: usize| {
            &pairs[index * pairs.len() / BATCHES..(index + 1) * pairs.len() / BATCHES]
        };
        let squares =
            || (0..BATCHES).map(|index| (difference(batch(index)) - difference(pairs)).powi(2));
        let spread = || T_95 * (squares().sum::<f64>() / (BATCHES * (BATCHES - 1)) as f64).sqrt();
        (!pairs.is_empty()).then(|| Comparison {
            base_ms: mean(pairs, 0),
            other_ms: mean(pairs, 1),
            spread_ms: (pairs.len() >= BATCHES).then(spread),
        })
    }

    pub fn is_beyond_noise(self) -> bool {
        self.spread_ms.is_some_and(|spread| (self.other_ms - self.base_ms).abs() > spread)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Dice;

    /// Frames of 4 to 8 ms on a machine that drifts, each off by up to a fifth.
    fn noisy_pairs(seed: u64, cost: f64) -> Vec<[f64; 2]> {
        let mut dice = Dice::new(seed, 0);
        let mut noise = || 0.8 + dice.below(400) as f64 / 1000.0;
        let pair = |step: u32| {
            let time = 4.0 + f64::from(step) / 60.0;
            [time * noise(), time * cost * noise()]
        };
        (0..240).map(pair).collect()
    }

    #[test]
    fn a_tenth_more_is_told_from_noise_and_no_change_seldom_is() {
        let told = |cost: f64| {
            let comparisons =
                (0..100).filter_map(|seed| Comparison::of_pairs(&noisy_pairs(seed, cost)));
            comparisons.filter(|comparison| comparison.is_beyond_noise()).count()
        };
        assert_eq!(told(1.1), 100);
        assert!((1..=10).contains(&told(1.0)), "{}", told(1.0));
    }
}
