//! The phase machine. Its state depends only on how it started and on which commands came at
//! which ticks.

use std::sync::Arc;

use super::round::{BoardInPlay, Round};
use super::{
    Command, Deal, Dealer, Event, Interlude, Opening, Phase, RoundResult, Run, Snapshot, Start,
    rush,
};
use crate::rules::{Dir, Game, Grade, Keys, Outcome};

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
    practice_waits: bool,
    dealer: Dealer<G>,
    /// What taking back the last round's finishing move leads to, while that can be done.
    before_finish: Option<Box<Snapshot<G>>>,
}

impl<G: Game> Session<G> {
    /// `None` if the snapshot is not one that play could have made.
    pub fn new(start: Start<G>, mut dealer: Dealer<G>) -> Option<Session<G>> {
        let Snapshot { mut run, round, before_finish } = start.snapshot;
        run.is_sound(G::MODE).then_some(())?;
        let is_of_this_run =
            |before: &Snapshot<G>| (before.run.kind, before.run.options) == (run.kind, run.options);
        let before_finish =
            before_finish.filter(|before| is_of_this_run(before) && before.is_sound());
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
            practice_waits: start.practice_waits,
            dealer,
            before_finish,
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

    pub fn listed(&self) -> Arc<Vec<Deal<G>>> {
        self.dealer.listed()
    }

    /// The place of this round's level among the listed ones.
    pub fn place_in_list(&self) -> Option<usize> {
        self.dealer.place()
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
        let holds_stars = self.round.grade.is_none() && !self.run.kind.is_rush();
        let held = if holds_stars { G::stars(&in_play.board, in_play.state()) } else { 0 };
        self.run.banked + u64::from(held)
    }

    /// The ticks on the clock, where time is part of the game: all of a Rush so far, one round of a
    /// timed game, or the rounds of a daily challenge together.
    pub fn clock(&self) -> Option<u64> {
        if self.run.kind.is_rush() {
            return Some(self.tick);
        }
        if G::TIMED {
            return Some(self.round.ticks);
        }
        let running = if self.round.grade.is_none() { self.round.ticks } else { 0 };
        let all = self.run.results.iter().map(|result| result.ticks);
        self.run.kind.is_timed().then(|| all.fold(running, u64::saturating_add))
    }

    pub fn snapshot(&self) -> Snapshot<G> {
        Snapshot {
            run: self.run.clone(),
            round: self.round.grade.is_none().then(|| self.round.snapshot()),
            before_finish: self.before_finish.clone(),
        }
    }

    /// Whether undo now means taking back the move that finished the last round.
    pub fn can_take_back(&self) -> bool {
        let has_nothing_nearer =
            matches!(self.phase, Phase::Regenerate(_)) || self.in_play().history.is_at_start();
        self.before_finish.is_some() && has_nothing_nearer && self.board_phase() != Phase::WARM_UP
    }

    /// The round that a Rush's time ran out in, if the player was in one.
    pub fn unfinished_result(&self) -> Option<RoundResult> {
        (self.run.is_time_up && self.phase == Phase::Play)
            .then(|| self.round.result(Grade::OutOfTime))
    }

    pub fn is_waiting_for_a_key(&self) -> bool {
        self.practice_waits && matches!(self.board_phase(), Phase::Practice { ticks: Some(_) })
    }

    /// Ticks until the session next changes by itself.
    pub fn ticks_left(&self) -> Option<u64> {
        let length = match self.phase {
            Phase::Practice { .. } if self.practice_waits => return None,
            Phase::Practice { ticks } => ticks?,
            Phase::Play => return None,
            Phase::Regenerate(pause) if !self.has_swapped => pause.swap,
            Phase::Regenerate(pause) => pause.length,
        };
        Some(self.phase_began + u64::from(length) - self.tick)
    }

    pub fn advance(&mut self, mut ticks: u64, observer: &mut impl Observer<G>) {
        let left = rush::TICKS.saturating_sub(self.tick);
        if self.run.kind.is_rush() && !self.run.is_finished() && left <= ticks {
            self.pass(left, observer);
            ticks -= left;
            self.run.is_time_up = true;
            observer(self, Event::TimeUp);
            observer(self, Event::Finished);
        }
        self.pass(ticks, observer);
    }

    /// Nothing happens between deadlines, so it jumps from one to the next.
    fn pass(&mut self, mut ticks: u64, observer: &mut impl Observer<G>) {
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
            Command::TakeBack if self.can_take_back() => self.take_back(observer),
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
                if changed && is_playing && command != Command::Redo {
                    self.round.undos = self.round.undos.saturating_add(1);
                }
                observer(self, if changed { Event::Restored { from } } else { Event::Unchanged });
            }
            Command::Hint | Command::FreeHint
                if G::FORGIVING
                    && !self.run.kind.is_rush()
                    && (is_playing || self.phase == Phase::WARM_UP) =>
            {
                if is_playing && command == Command::Hint {
                    self.round.hinted = true;
                    // Or the level could be dealt again, with its hint forgotten.
                    self.before_finish = None;
                }
                observer(self, Event::Hinted);
            }
            _ => observer(self, Event::Unchanged),
        }
    }

    fn in_play_mut(&mut self) -> &mut BoardInPlay<G> {
        self.practice.as_mut().map_or(&mut self.round.in_play, |(in_play, _)| in_play)
    }

    fn step(&mut self, key: Dir, observer: &mut impl Observer<G>) {
        if self.is_waiting_for_a_key() {
            self.practice_waits = false;
            self.phase_began = self.tick;
        }
        let in_play = self.in_play_mut();
        let (dir, from) = (in_play.keys.direction(key), in_play.state());
        let outcome = in_play.history.step(&in_play.board, dir);
        let event = Event::Stepped { key, dir, from, outcome };
        if self.phase == Phase::Play && outcome != Outcome::Blocked {
            self.before_finish = None;
        }
        match (outcome, self.phase) {
            (Outcome::Won, Phase::Play) => {
                self.end_round(self.round.winning_grade(), event, observer)
            }
            (Outcome::Fell, Phase::Play) => self.end_round(Grade::Fell, event, observer),
            (Outcome::Moved, Phase::Play) if self.round.in_play.moves_left() == Some(0) => {
                self.end_round(Grade::OutOfMoves, event, observer)
            }
            (Outcome::Won, _) => {
                observer(self, event);
                self.end_practice(Interlude::AFTER_GOAL, observer);
            }
            _ => observer(self, event),
        }
    }

    fn end_round(&mut self, grade: Grade, cause: Event<G>, observer: &mut impl Observer<G>) {
        let can_be_taken_back = G::FORGIVING
            && !self.run.kind.is_rush()
            && matches!(grade, Grade::Partial | Grade::Cleared);
        self.before_finish = can_be_taken_back.then(|| {
            let round = Some(self.round.snapshot().without_last_move());
            Box::new(Snapshot { run: self.run.clone(), round, before_finish: None })
        });
        let was_finished = self.run.is_finished();
        let (result, in_play) = (self.round.result(grade), &self.round.in_play);
        self.run.end_round::<G>(result, &in_play.board, in_play.state(), in_play.keys);
        self.round.grade = Some(grade);
        self.dealer.prepare(&self.run);
        observer(self, cause);
        observer(self, Event::RoundEnded(grade));
        let pause = match grade {
            Grade::Fell | Grade::OutOfMoves => Interlude::AFTER_FALL,
            Grade::GaveUp => Interlude::BRIEF,
            _ => Interlude::AFTER_GOAL,
        };
        self.enter(Phase::Regenerate(pause), observer);
        if self.run.is_finished() && !was_finished {
            observer(self, Event::Finished);
        }
    }

    fn take_back(&mut self, observer: &mut impl Observer<G>) {
        let Some(before) = self.before_finish.take() else { return };
        let Some(round) = before.round.and_then(Round::restore) else { return };
        let left = std::mem::replace(&mut self.round, round);
        // Or the next level could be studied with its clock wiped.
        if left.grade.is_none() {
            self.round.ticks = self.round.ticks.saturating_add(left.ticks);
        }
        self.round.undos = self.round.undos.saturating_add(1);
        let marks = self.run.marks;
        self.run = before.run;
        self.run.marks = marks;
        self.dealer.take_back();
        self.practice = None;
        self.has_practised = true;
        let phase = std::mem::replace(&mut self.phase, Phase::Play);
        observer(self, Event::TookBack);
        if phase != Phase::Play {
            self.enter(Phase::Play, observer);
        }
    }

    fn end_practice(&mut self, pause: Interlude, observer: &mut impl Observer<G>) {
        if self.phase == Phase::WARM_UP {
            observer(self, Event::WarmedUp);
        } else {
            self.has_practised = true;
            self.practice_waits = false;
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
        let ticks = if self.run.kind.is_rush() {
            rush::practice_ticks(self.run.banked)
        } else {
            self.practice_ticks
        };
        let phase = Phase::Practice { ticks: Some(ticks) };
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
