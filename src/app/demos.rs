//! The title screen's live boards.

use super::Wake;
use super::stage::{AnyStage, Driver, Outbox, Stage};
use crate::rules::{Difficulty, Mode, Options};
use crate::session::{Opening, Phase, Plan, Run, Session, Start};
use crate::with_game;

/// The title's boards play for this many seconds after any input, and then cost nothing.
const DEMO_SECONDS: f64 = 20.0;
/// Ticks between their moves.
const DEMO_PAUSE: u64 = 34;

/// The title screen's two games, playing themselves.
pub struct Demos {
    pub stages: [Box<dyn AnyStage>; Mode::ALL.len()],
    seconds_left: f64,
    is_still: bool,
}

impl Demos {
    pub fn new(seed: u64, is_still: bool) -> Demos {
        let stages = Mode::ALL.map(|mode| {
            let options = Options { difficulty: Some(Difficulty::Normal), ..mode.default_options() };
            let run = Run::new(options, Plan::Endless, seed);
            with_game!(mode, G => {
                let start = Start::<G> { snapshot: run.into(), opening: Opening::Play, practice_ticks: 0 };
                Stage::boxed(Session::new(start, Vec::new()).expect("a new run is sound"), Driver::autoplay(DEMO_PAUSE))
            })
        });
        Demos { stages, seconds_left: DEMO_SECONDS, is_still }
    }

    pub fn rouse(&mut self) {
        self.seconds_left = DEMO_SECONDS;
    }

    pub fn is_playing(&self) -> bool {
        self.seconds_left > 0.0 && !self.is_still
    }

    /// A board that is changing finishes doing so, so that none is left empty.
    fn runs(stage: &dyn AnyStage, is_running: bool) -> bool {
        is_running || stage.phase() != Phase::Play
    }

    pub fn advance(&mut self, seconds: f64, is_running: bool) {
        self.seconds_left -= seconds;
        // A hidden window can sleep for hours, and nobody needs to see those played.
        let seconds = seconds.min(0.25);
        for stage in &mut self.stages {
            stage.advance(seconds, Demos::runs(&**stage, is_running), &mut Outbox::default());
        }
    }

    pub fn wake(&self, is_running: bool) -> Wake {
        self.stages
            .iter()
            .map(|stage| stage.wake(Demos::runs(&**stage, is_running)))
            .fold(Wake::Never, Wake::sooner)
    }
}
