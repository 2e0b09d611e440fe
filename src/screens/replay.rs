//! Plays a replay back, at a speed of the viewer's choosing.

use super::live::{AnyLiveSession, Driver, LiveSession};
use super::pause::Pause;
use super::rows::{key_hint, shortcut};
use super::{Context, Screen, Wake, Widget, game};
use crate::input::{Intent, KeyContext};
use crate::scene::Scene;
use crate::session::replay::{self, RecordedRun, ReplayError};
use crate::session::share;
use crate::with_game;

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 2;

pub struct Replay {
    runs: Vec<RecordedRun>,
    /// The one on show.
    index: usize,
    live: Box<dyn AnyLiveSession>,
    has_begun: bool,
    speed: usize,
    is_paused: bool,
}

fn open(run: &RecordedRun) -> Result<Box<dyn AnyLiveSession>, ReplayError> {
    with_game!(run.mode, G => {
        let (session, script) = run.open::<G>()?;
        Ok(Box::new(LiveSession::new(session, Driver::Replay(script))))
    })
}

impl Replay {
    pub fn new(text: &str) -> Result<Replay, ReplayError> {
        let runs = replay::parse(text)?;
        for later in &runs[1..] {
            open(later)?;
        }
        let live = open(&runs[0])?;
        Ok(Replay { runs, index: 0, live, has_begun: false, speed: USUAL_SPEED, is_paused: false })
    }

    fn is_playing(&self) -> bool {
        !self.is_paused && !self.has_ended()
    }

    fn has_ended(&self) -> bool {
        self.has_begun && self.index + 1 == self.runs.len() && self.live.has_ended()
    }

    fn go_to(&mut self, index: usize) {
        self.live = open(&self.runs[index]).expect("every run was opened once already");
        self.index = index;
        self.has_begun = false;
    }

    fn change_speed(&mut self, steps: i32) {
        self.speed = self.speed.saturating_add_signed(steps as isize).min(SPEEDS.len() - 1);
    }

    fn clock(&self) -> String {
        let clock = |runs: &[RecordedRun], more: u64| {
            share::clock(runs.iter().map(|run| run.last_tick).sum::<u64>() + more)
        };
        format!(
            "Replay {} of {}",
            clock(&self.runs[..self.index], self.live.tick()),
            clock(&self.runs, 0)
        )
    }

    fn state(&self) -> String {
        if self.has_ended() {
            "ended".to_owned()
        } else if self.is_paused {
            "paused".to_owned()
        } else {
            format!("{}×", SPEEDS[self.speed])
        }
    }
}

impl Screen for Replay {
    fn widgets(&self, context: &Context) -> Widget {
        let key = |id, label, intent| shortcut(id, label, intent, KeyContext::Replay, context);
        let shortcuts = vec![
            key_hint(&self.clock(), &self.state()),
            key("play", if self.is_playing() { "pause" } else { "play" }, Intent::Confirm),
            key("slower", "slower", Intent::Slower).with_value("←"),
            key("faster", "faster", Intent::Faster).with_value("→"),
            key("restart", "restart", Intent::Reset),
            key("menu", "menu", Intent::Menu),
        ];
        self.live.widgets(shortcuts, context)
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        self.live.draw(context, scene);
    }

    fn key_context(&self) -> KeyContext {
        KeyContext::Replay
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        match *intent {
            Intent::Confirm if !self.has_ended() => self.is_paused = !self.is_paused,
            Intent::Confirm | Intent::Reset => {
                self.go_to(0);
                self.is_paused = false;
            }
            Intent::Slower => self.change_speed(-1),
            Intent::Faster => self.change_speed(1),
            Intent::Scroll(down) => self.change_speed(-down),
            Intent::Copy => context.copy_code(self.live.code()),
            Intent::Menu => context.effects.open(Pause::Replay),
            _ => return false,
        }
        true
    }

    fn advance(&mut self, seconds: f64, context: &mut Context) {
        let is_running = self.is_running(context);
        if is_running && self.has_begun && self.live.has_ended() {
            self.go_to(self.index + 1);
        }
        if !self.has_begun {
            self.has_begun = true;
            self.live.announce(&mut context.effects);
        }
        if !self.is_paused {
            self.live.watch(seconds * SPEEDS[self.speed], is_running, &mut context.effects);
        }
        if let Some(level) = self.live.level_given_away() {
            context.files.note_looked_up(level);
        }
    }

    fn wake(&self, context: &Context) -> Wake {
        let is_running = self.is_running(context);
        if self.is_paused {
            Wake::Never
        } else if is_running && self.live.has_ended() {
            Wake::NextFrame
        } else {
            self.live.wake(is_running).at_speed(SPEEDS[self.speed])
        }
    }

    fn is_running(&self, context: &Context) -> bool {
        context.is_watched() && self.is_playing()
    }

    fn has_dark_backdrop(&self) -> bool {
        self.live.has_dark_backdrop()
    }

    fn activity(&self) -> &'static str {
        game::activity(self.live.phase())
    }
}
