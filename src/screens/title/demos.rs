//! The title screen's two games, playing themselves.

use crate::rules::{Difficulty, Mode, Options};
use crate::scene::{Rect, Scene};
use crate::screens::effects::Effects;
use crate::screens::live::{AnyLiveSession, Driver, LiveSession};
use crate::screens::{Context, Wake};
use crate::session::{Dealer, Opening, Phase, Run, RunKind, Session, Start};
use crate::with_game;

/// They play for this many seconds after any input, and then cost nothing.
const SECONDS: f64 = 20.0;
/// Ticks between their moves.
const PAUSE: u64 = 34;

pub struct Demos {
    games: [Box<dyn AnyLiveSession>; Mode::ALL.len()],
    seconds_left: f64,
}

fn demo(mode: Mode, seed: u64) -> Box<dyn AnyLiveSession> {
    let options = Options { difficulty: Some(Difficulty::Hard), ..mode.default_options() };
    let run = Run::new(options, RunKind::Endless, seed);
    with_game!(mode, G => {
        let start = Start::<G> { snapshot: run.into(), opening: Opening::Play, practice_ticks: 0, practice_waits: false };
        let session = Session::new(start, Dealer::generating()).expect("a new run is sound");
        Box::new(LiveSession::new(session, Driver::autoplay(PAUSE)))
    })
}

/// A board that is changing finishes doing so, so that none is left empty.
fn runs(game: &dyn AnyLiveSession, is_running: bool) -> bool {
    is_running || game.phase() != Phase::Play
}

impl Demos {
    pub fn new(seed: u64) -> Demos {
        Demos { games: Mode::ALL.map(|mode| demo(mode, seed)), seconds_left: SECONDS }
    }

    pub fn rouse(&mut self) {
        self.seconds_left = SECONDS;
    }

    pub fn is_awake(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub fn advance(&mut self, seconds: f64, is_running: bool) {
        self.seconds_left -= seconds;
        // A hidden window can sleep for hours, and nobody needs to see those played.
        let seconds = seconds.min(0.25);
        for game in &mut self.games {
            // They make no sound and leave no trace.
            game.watch(seconds, runs(&**game, is_running), &mut Effects::default());
        }
    }

    pub fn wake(&self, is_running: bool) -> Wake {
        let wakes = self.games.iter().map(|game| game.wake(runs(&**game, is_running)));
        wakes.fold(Wake::Never, Wake::sooner)
    }

    pub fn draw(&self, rooms: [Rect; Mode::ALL.len()], context: &Context, scene: &mut Scene) {
        for (game, room) in self.games.iter().zip(rooms) {
            game.draw_board(room, context, scene);
        }
    }
}
