//! A session on show: real time becomes ticks, and its events become motion, sound and output.

mod any;
mod listener;

pub use any::AnyLiveSession;

use super::effects::Effects;
use super::speech::Speech;
use super::{Request, Wake};
use crate::rules::Advice;
use crate::session::replay::{ReplayEntry, Script};
use crate::session::{Command, Event, Phase, Session, TICKS_PER_SECOND, seconds, ticks};
use crate::view::{Cue, GameMoment, Preferences, Sound};
use listener::Listener;

/// Autoplay looks at a new board for this many ticks, while the last pieces rise.
const FIRST_LOOK: u64 = 6;
/// The last seconds of practice that are counted aloud.
const COUNTDOWN: u64 = 3;

/// Who gives the commands.
pub enum Driver {
    Player,
    /// Rests for `pause` ticks after each move's motion.
    Autoplay {
        pause: u64,
        next_move: u64,
    },
    Replay(Script),
}

impl Driver {
    pub fn autoplay(pause: u64) -> Driver {
        Driver::Autoplay { pause, next_move: pause }
    }
}

pub struct LiveSession<G: Speech> {
    session: Session<G>,
    driver: Driver,
    listener: Listener<G>,
    /// The part of a tick that has passed beyond the session's.
    fraction: f64,
}

impl<G: Speech> LiveSession<G> {
    pub fn new(session: Session<G>, driver: Driver) -> LiveSession<G> {
        LiveSession { listener: Listener::new(&session), session, driver, fraction: 0.0 }
    }

    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    pub fn moment(&self, preferences: Preferences) -> GameMoment<'_, G> {
        let (session, times) = (&self.session, self.listener.times());
        GameMoment { session, times, advice: self.listener.advice(), now: self.now(), preferences }
    }

    fn now(&self) -> f64 {
        self.listener.time_of(&self.session) + self.fraction / f64::from(TICKS_PER_SECOND)
    }

    /// `None` while it is being worked out, and between boards.
    pub fn advice(&self) -> Option<Advice> {
        self.listener.advice()
    }

    pub fn wait_for_advice(&mut self) -> Option<Advice> {
        self.listener.wait_for_advice()
    }

    /// Gives what happened. Animations go on while the session is not running.
    pub fn advance(
        &mut self,
        seconds: f64,
        is_running: bool,
        effects: &mut Effects,
    ) -> Vec<Event<G>> {
        self.listener.poll();
        if !is_running || self.has_run_out() {
            self.listener.stand_still(seconds);
            return Vec::new();
        }
        // The margin keeps a whole number of ticks whole through rounding.
        let due = self.fraction + seconds * f64::from(TICKS_PER_SECOND) + 1e-9;
        self.fraction = due.fract();
        let counted = self.countdown();
        if matches!(self.driver, Driver::Autoplay { .. }) {
            for _ in 0..due as u64 {
                self.pass(1, effects);
                self.autoplay(effects);
            }
        } else {
            self.pass(due as u64, effects);
        }
        if self.countdown().is_some_and(|left| left <= COUNTDOWN && Some(left) != counted) {
            effects.request(Request::Sound(Cue::now(Sound::Countdown)));
        }
        self.listener.take_events()
    }

    /// Gives what happened. Only the player's session takes commands.
    pub fn command(&mut self, command: Command, effects: &mut Effects) -> Vec<Event<G>> {
        if !matches!(self.driver, Driver::Player) {
            return Vec::new();
        }
        let command = match command {
            // The game is saying, unasked, all that this hint would say.
            Command::Hint
                if matches!(self.wait_for_advice(), Some(Advice::Stuck | Advice::StarLost(_))) =>
            {
                Command::FreeHint
            }
            // Older replays hold undos that did nothing here, so this is a command of its own.
            Command::Undo if self.session.can_take_back() => Command::TakeBack,
            other => other,
        };
        self.obey(command, effects);
        self.listener.take_events()
    }

    /// Whether a replay has nothing more to show.
    fn has_run_out(&self) -> bool {
        matches!(&self.driver, Driver::Replay(script) if script.next_tick(self.session.tick()).is_none())
    }

    fn next_change(&self, is_running: bool) -> Wake {
        let is_playing_itself = is_running && matches!(self.driver, Driver::Autoplay { .. });
        if is_playing_itself
            || self.listener.times().is_moving(self.now())
            || self.listener.is_busy()
        {
            return Wake::NextFrame;
        }
        let tick = self.session.tick();
        let to_next_second =
            self.session.ticks_left().map(|left| (left - 1) % u64::from(TICKS_PER_SECOND) + 1);
        let is_ticking = self.session.phase() == Phase::Play || self.session.run().kind.is_rush();
        let clock = self.session.clock().filter(|_| is_ticking);
        let to_next_tick =
            clock.map(|ticks| u64::from(TICKS_PER_SECOND) - ticks % u64::from(TICKS_PER_SECOND));
        let to_next_command = match &self.driver {
            Driver::Replay(script) => script.next_tick(tick).map(|next| next - tick),
            Driver::Player | Driver::Autoplay { .. } => None,
        };
        match [to_next_second, to_next_tick, to_next_command].into_iter().flatten().min() {
            Some(ticks) if is_running => {
                Wake::After((ticks as f64 - self.fraction).max(0.0) * seconds(1))
            }
            _ => Wake::Never,
        }
    }

    fn pass(&mut self, ticks: u64, effects: &mut Effects) {
        let mut observer =
            |session: &Session<G>, event| self.listener.hear(session, event, effects);
        match &mut self.driver {
            Driver::Replay(script) => script.play(&mut self.session, ticks, &mut observer),
            Driver::Player | Driver::Autoplay { .. } => self.session.advance(ticks, &mut observer),
        }
    }

    fn obey(&mut self, command: Command, effects: &mut Effects) {
        if !self.session.run().kind.is_an_aside() {
            effects.record(|| ReplayEntry::command(self.session.tick(), command));
        }
        let mut observer =
            |session: &Session<G>, event| self.listener.hear(session, event, effects);
        self.session.command(command, &mut observer);
    }

    /// Makes autoplay's move if one is due at this tick.
    fn autoplay(&mut self, effects: &mut Effects) {
        let Driver::Autoplay { pause, next_move } = self.driver else { return };
        let tick = self.session.tick();
        let wait = match self.session.phase() {
            Phase::Play if tick < next_move => return,
            Phase::Play => self.make_best_move(effects),
            Phase::Practice { .. } | Phase::Regenerate(_) => FIRST_LOOK,
        };
        self.driver = Driver::Autoplay { pause, next_move: tick + wait + pause };
    }

    /// Gives the ticks that its motion takes.
    fn make_best_move(&mut self, effects: &mut Effects) -> u64 {
        let (keys, from) = (self.session.in_play().keys, self.session.in_play().state());
        let command = match self.wait_for_advice() {
            Some(Advice::Go { dir, .. } | Advice::StarLost(dir)) => Command::Move(keys.key(dir)),
            Some(Advice::Stuck) | None => Command::GiveUp,
        };
        self.obey(command, effects);
        let in_play = self.session.in_play();
        ticks(G::move_seconds(&in_play.board, from, in_play.state()).into()).into()
    }

    /// The whole seconds of practice that are left.
    fn countdown(&self) -> Option<u64> {
        let is_practice = matches!(self.session.phase(), Phase::Practice { .. });
        Some(self.session.ticks_left().filter(|_| is_practice)?.div_ceil(TICKS_PER_SECOND.into()))
    }
}
