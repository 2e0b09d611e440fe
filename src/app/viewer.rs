//! Plays a replay back, at a speed of the viewer's choosing.

use super::Wake;
use super::stage::{AnyStage, Driver, Outbox, Stage};
use crate::session::replay::{self, ReplayError, Take};
use crate::session::seconds;
use crate::view::Playback;
use crate::with_game;

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 2;

pub struct Viewer {
    takes: Vec<Take>,
    take: usize,
    pub(super) stage: Box<dyn AnyStage>,
    has_begun: bool,
    speed: usize,
    is_paused: bool,
}

fn open(take: &Take) -> Result<Box<dyn AnyStage>, ReplayError> {
    with_game!(take.mode, G => take.open::<G>().map(|(session, script)| Stage::boxed(session, Driver::Replay(script))))
}

impl Viewer {
    pub fn new(text: &str) -> Result<Viewer, ReplayError> {
        let takes = replay::parse(text)?;
        takes[1..].iter().try_for_each(|take| open(take).map(drop))?;
        Ok(Viewer {
            stage: open(&takes[0])?,
            takes,
            take: 0,
            has_begun: false,
            speed: USUAL_SPEED,
            is_paused: false,
        })
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.is_paused && !self.has_ended()
    }

    fn has_ended(&self) -> bool {
        self.has_begun && self.take + 1 == self.takes.len() && self.stage.has_ended()
    }

    fn go_to(&mut self, take: usize) {
        self.stage = open(&self.takes[take]).expect("every take was opened once already");
        (self.take, self.has_begun) = (take, false);
    }

    pub(super) fn advance(&mut self, seconds: f64, is_running: bool, outbox: &mut Outbox) {
        if is_running && self.has_begun && self.stage.has_ended() {
            self.go_to(self.take + 1);
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            self.stage.begin(outbox);
        }
        if !self.is_paused {
            self.stage.advance(seconds * SPEEDS[self.speed], is_running, outbox);
        }
    }

    pub(super) fn wake(&self, is_running: bool) -> Wake {
        match self.stage.wake(is_running) {
            _ if self.is_paused => Wake::Never,
            _ if is_running && self.stage.has_ended() => Wake::NextFrame,
            Wake::After(seconds) => Wake::After(seconds / SPEEDS[self.speed]),
            wake => wake,
        }
    }

    pub(super) fn control(&mut self, playback: Playback) {
        match playback {
            Playback::Pause if !self.has_ended() => self.is_paused = !self.is_paused,
            Playback::Slower => self.speed = self.speed.saturating_sub(1),
            Playback::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Playback::Pause | Playback::Restart => {
                self.go_to(0);
                self.is_paused = false;
            }
        }
    }

    pub(super) fn clock(&self) -> String {
        let clock = |takes: &[Take], more: u64| {
            let whole = seconds(takes.iter().map(|take| take.last_tick).sum::<u64>() + more) as u64;
            format!("{}:{:02}", whole / 60, whole % 60)
        };
        format!(
            "Replay {} of {}",
            clock(&self.takes[..self.take], self.stage.tick()),
            clock(&self.takes, 0)
        )
    }

    pub(super) fn state(&self) -> String {
        match (self.has_ended(), self.is_paused) {
            (true, _) => "ended".to_owned(),
            (_, true) => "paused".to_owned(),
            _ => format!("{}×", SPEEDS[self.speed]),
        }
    }
}
