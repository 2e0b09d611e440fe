//! The phase machine. Its state depends only on how it started and on which commands came at
//! which ticks.

use serde::{Deserialize, Serialize};

use super::round::{BoardInPlay, Dealer, Round};
use super::{Command, Deal, Event, Run, Snapshot};
use crate::rules::{Dir, Game, Grade, Keys, Outcome};

/// The pause between two boards, in ticks. Replays depend on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interlude {
    /// When the new board replaces the old.
    pub swap: u32,
    pub length: u32,
}

impl Interlude {
    const AFTER_GOAL: Interlude = Interlude { swap: 46, length: 72 };
    const AFTER_FALL: Interlude = Interlude { swap: 94, length: 120 };
    const BRIEF: Interlude = Interlude { swap: 22, length: 48 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Practice for `ticks`, or the warm-up, which has no limit.
    Practice {
        ticks: Option<u32>,
    },
    Play,
    Regenerate(Interlude),
}

impl Phase {
    pub const WARM_UP: Phase = Phase::Practice { ticks: None };

    pub fn name(self) -> &'static str {
        match self {
            Phase::Practice { .. } => "practice",
            Phase::Play => "play",
            Phase::Regenerate(_) => "regenerate",
        }
    }
}

/// The phase that a session opens in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opening {
    /// The game's lesson; `Usual` if it has none.
    WarmUp,
    /// Practice if the keys are scrambled, or else play.
    Usual,
    Play,
}

/// Everything that a session starts from, except listed levels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Start<G: Game> {
    pub snapshot: Snapshot<G>,
    pub opening: Opening,
    pub practice_ticks: u32,
}

/// Hears each event while the session is in the state that the event left.
pub trait Observer<G: Game>: FnMut(&Session<G>, Event<G>) {}
impl<G: Game, F: FnMut(&Session<G>, Event<G>)> Observer<G> for F {}

pub struct Session<G: Game> {
    tick: u64,
    phase: Phase,
    phase_began: u64,
    /// In `Regenerate`: whether the new board is on show yet.
    has_swapped: bool,
    run: Run,
    round: Round<G>,
    /// The board shown instead of the round's own, and its phase.
    practice: Option<(BoardInPlay<G>, Phase)>,
    has_practised: bool,
    practice_ticks: u32,
    dealer: Dealer<G>,
}

impl<G: Game> Session<G> {
    /// `None` if the snapshot is not one that play could have made.
    pub fn new(start: Start<G>, listed: Vec<Deal<G>>) -> Option<Session<G>> {
        let Snapshot { mut run, round } = start.snapshot;
        run.is_sound(G::MODE).then_some(())?;
        let mut dealer = Dealer::new(listed);
        let round = match round {
            Some(saved) => Round::restore(saved)?,
            None => dealer.deal(&mut run),
        };
        let mut session = Session {
            tick: 0,
            phase: Phase::Play,
            phase_began: 0,
            has_swapped: false,
            run,
            round,
            practice: None,
            has_practised: start.opening == Opening::Play,
            practice_ticks: start.practice_ticks,
            dealer,
        };
        let lesson = (start.opening == Opening::WarmUp).then(Self::lesson).flatten();
        session.practice = lesson.or_else(|| session.due_practice());
        session.phase = session.board_phase();
        Some(session)
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The phase that the board on show belongs to, even between boards.
    pub fn board_phase(&self) -> Phase {
        self.practice.as_ref().map_or(Phase::Play, |&(_, phase)| phase)
    }

    pub fn practice_ticks(&self) -> u32 {
        self.practice_ticks
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn round(&self) -> &Round<G> {
        &self.round
    }

    /// The board on show.
    pub fn in_play(&self) -> &BoardInPlay<G> {
        self.practice.as_ref().map_or(&self.round.in_play, |(in_play, _)| in_play)
    }

    pub fn is_practice_shown(&self) -> bool {
        self.practice.is_some()
    }

    /// The share code of the level on show. Practice has none: it would give the level away.
    pub fn code(&self) -> Option<String> {
        self.practice.is_none().then(|| self.round.deal.code())
    }

    /// Banked stars, and those that the robot holds in this round.
    pub fn score(&self) -> u64 {
        let in_play = &self.round.in_play;
        let held =
            if self.round.grade.is_none() { G::stars(&in_play.board, in_play.state()) } else { 0 };
        self.run.banked + u64::from(held)
    }

    pub fn snapshot(&self) -> Snapshot<G> {
        Snapshot { run: self.run.clone(), round: self.round.snapshot() }
    }

    /// Ticks until the session next changes by itself.
    pub fn ticks_left(&self) -> Option<u64> {
        let length = match self.phase {
            Phase::Practice { ticks } => ticks?,
            Phase::Play => return None,
            Phase::Regenerate(pause) if !self.has_swapped => pause.swap,
            Phase::Regenerate(pause) => pause.length,
        };
        Some(self.phase_began + u64::from(length) - self.tick)
    }

    /// Runs `ticks` ticks. Nothing happens between deadlines, so it jumps from one to the next.
    pub fn advance(&mut self, mut ticks: u64, observer: &mut impl Observer<G>) {
        while let Some(left) = self.ticks_left().filter(|&left| left <= ticks) {
            self.tick += left;
            ticks -= left;
            match self.phase {
                Phase::Regenerate(_) if self.has_swapped => {
                    self.enter(self.board_phase(), observer)
                }
                Phase::Regenerate(_) => self.swap_boards(observer),
                _ => self.end_practice(Interlude::BRIEF, observer),
            }
        }
        self.tick += ticks;
        if self.phase == Phase::Play {
            self.round.ticks = self.round.ticks.saturating_add(ticks);
        }
    }

    /// Carries out a command at once, at the current tick.
    pub fn command(&mut self, command: Command, observer: &mut impl Observer<G>) {
        let is_playing = self.phase == Phase::Play;
        match command {
            Command::PracticeTicks(ticks) => self.practice_ticks = ticks,
            Command::Mark(mark) => {
                self.round.marks.add(mark);
                if mark.stays_on_run() {
                    self.run.marks.add(mark);
                }
                observer(self, Event::Marked);
            }
            Command::WarmUp if self.phase != Phase::WARM_UP => {
                if let Some(lesson) = Self::lesson() {
                    self.practice = Some(lesson);
                    observer(self, Event::BoardShown);
                    self.enter(Phase::WARM_UP, observer);
                }
            }
            _ if matches!(self.phase, Phase::Regenerate(_)) => {}
            Command::Move(key) => self.step(key, observer),
            Command::EndPractice if !is_playing => self.end_practice(Interlude::BRIEF, observer),
            Command::GiveUp if is_playing => self.end_round(Grade::GaveUp, Event::GaveUp, observer),
            Command::Undo | Command::Redo | Command::Reset if G::FORGIVING => {
                let history = &mut self.in_play_mut().history;
                let from = history.state();
                let changed = match command {
                    Command::Undo => history.undo(),
                    Command::Redo => history.redo(),
                    _ => history.reset(),
                };
                observer(self, if changed { Event::Restored { from } } else { Event::Unchanged });
            }
            Command::Hint | Command::FreeHint
                if G::FORGIVING && (is_playing || self.phase == Phase::WARM_UP) =>
            {
                self.round.hinted |= is_playing && command == Command::Hint;
                observer(self, Event::Hinted);
            }
            _ => observer(self, Event::Unchanged),
        }
    }

    fn in_play_mut(&mut self) -> &mut BoardInPlay<G> {
        self.practice.as_mut().map_or(&mut self.round.in_play, |(in_play, _)| in_play)
    }

    fn step(&mut self, key: Dir, observer: &mut impl Observer<G>) {
        let in_play = self.in_play_mut();
        let (dir, from) = (in_play.keys.direction(key), in_play.state());
        let outcome = in_play.history.step(&in_play.board, dir);
        let event = Event::Stepped { key, dir, from, outcome };
        match (outcome, self.phase) {
            (Outcome::Won, Phase::Play) => {
                self.end_round(self.round.winning_grade(), event, observer)
            }
            (Outcome::Fell, Phase::Play) => self.end_round(Grade::Fell, event, observer),
            (Outcome::Won, _) => {
                observer(self, event);
                self.end_practice(Interlude::AFTER_GOAL, observer);
            }
            _ => observer(self, event),
        }
    }

    fn end_round(&mut self, grade: Grade, cause: Event<G>, observer: &mut impl Observer<G>) {
        let (result, in_play) = (self.round.result(grade), &self.round.in_play);
        self.run.end_round::<G>(result, &in_play.board, in_play.state(), in_play.keys);
        self.round.grade = Some(grade);
        self.dealer.prepare(&self.run);
        observer(self, cause);
        observer(self, Event::RoundEnded(grade));
        let pause = match grade {
            Grade::Fell => Interlude::AFTER_FALL,
            Grade::GaveUp => Interlude::BRIEF,
            _ => Interlude::AFTER_GOAL,
        };
        self.enter(Phase::Regenerate(pause), observer);
        if self.run.kind.length() == Some(self.run.round) {
            observer(self, Event::Finished);
        }
    }

    fn end_practice(&mut self, pause: Interlude, observer: &mut impl Observer<G>) {
        if self.phase == Phase::WARM_UP {
            observer(self, Event::WarmedUp);
        } else {
            self.has_practised = true;
        }
        self.enter(Phase::Regenerate(pause), observer);
    }

    fn swap_boards(&mut self, observer: &mut impl Observer<G>) {
        let needs_round = self.round.grade.is_some();
        if needs_round {
            self.round = self.dealer.deal(&mut self.run);
            self.has_practised = false;
        }
        self.practice = self.due_practice();
        self.has_swapped = true;
        if needs_round {
            observer(self, Event::Dealt);
        }
        observer(self, Event::BoardShown);
    }

    fn due_practice(&self) -> Option<(BoardInPlay<G>, Phase)> {
        let Deal { level, keys, .. } = &self.round.deal;
        let is_due = keys.is_scrambled() && !self.has_practised && self.practice_ticks > 0;
        let phase = Phase::Practice { ticks: Some(self.practice_ticks) };
        is_due.then(|| (BoardInPlay::new(G::practice(level), *keys), phase))
    }

    fn lesson() -> Option<(BoardInPlay<G>, Phase)> {
        Some((BoardInPlay::new(G::warm_up()?, Keys::PLAIN), Phase::WARM_UP))
    }

    fn enter(&mut self, phase: Phase, observer: &mut impl Observer<G>) {
        self.phase = phase;
        self.phase_began = self.tick;
        self.has_swapped = false;
        observer(self, Event::PhaseBegan);
    }
}
