//! What happened lately, and when: all that animation needs beyond the session itself.

use super::GameView;
use crate::rules::{Difficulty, Dir, Game, Grade, Outcome, Pos};
use crate::session::{Event, Phase, Session, seconds};

/// Everything is at rest this many seconds after the last event.
const SETTLING: f64 = 1.45;
pub const LONG_AGO: f64 = f64::NEG_INFINITY;

/// The robot's last change of place.
#[derive(Clone, Copy)]
pub struct Travel<G: Game> {
    pub at: f64,
    pub from: G::State,
    /// `None` when undo, redo or reset carried it.
    pub step: Option<(Dir, Outcome)>,
}

/// A star on its way to the score.
pub struct Flight {
    pub at: f64,
    pub tile: Pos,
    /// The score that it makes.
    pub score: u64,
}

pub struct EventTimes<G: Game> {
    last_event: f64,
    pub shown_at: f64,
    /// Where the robot stood when this board replaced the last, and where it stands.
    pub arrived_from: Pos,
    robot: Pos,
    /// When the next board comes, once this one is over.
    pub swap_at: Option<f64>,
    pub travel: Option<Travel<G>>,
    pub flights: Vec<Flight>,
    /// How the last round ended, when the robot got there, and on which tile.
    pub ending: Option<(Grade, f64, Pos)>,
    pub hint_at: Option<f64>,
    /// The hints asked for on the way to the present star.
    pub hints: u32,
    score: u64,
    difficulty: Option<Difficulty>,
    /// The difficulty of the round before this one.
    pub earlier_difficulty: Option<Difficulty>,
    /// Steps taken since this board was shown.
    pub steps: u32,
    /// When the robot first left the start.
    pub first_step_at: f64,
    /// The keys tried with this scramble, and the one pressed last.
    pub discovered: [bool; 4],
    pub last_key: Option<Dir>,
    /// The key that caused a fall, and where it led. Kept until the next key or the next path.
    pub mistake: Option<(Dir, Dir)>,
}

impl<G: GameView> EventTimes<G> {
    pub fn new(session: &Session<G>) -> EventTimes<G> {
        let robot = G::robot(&session.in_play().board, session.in_play().state());
        EventTimes {
            last_event: LONG_AGO,
            shown_at: LONG_AGO,
            arrived_from: robot,
            robot,
            swap_at: None,
            travel: None,
            flights: Vec::new(),
            ending: None,
            hint_at: None,
            hints: 0,
            score: session.score(),
            difficulty: session.round().deal.difficulty,
            earlier_difficulty: None,
            steps: 0,
            first_step_at: LONG_AGO,
            discovered: [false; 4],
            last_key: None,
            mistake: None,
        }
    }

    pub fn is_moving(&self, now: f64) -> bool {
        now < self.last_event + SETTLING
    }

    pub fn note(&mut self, session: &Session<G>, event: Event<G>, now: f64) {
        let (board, state) = (&session.in_play().board, session.in_play().state());
        let stood = self.robot;
        self.robot = G::robot(board, state);
        let arrival = |from| now + f64::from(G::move_seconds(board, from, state));
        self.last_event = now;
        let score_before = std::mem::replace(&mut self.score, session.score());
        self.flights.retain(|flight| now < flight.at + SETTLING);
        match event {
            Event::Stepped { key, dir, from, outcome } => {
                self.travel = Some(Travel { at: now, from, step: Some((dir, outcome)) });
                self.discovered[key as usize] = true;
                self.last_key = Some(key);
                self.mistake = (outcome == Outcome::Fell).then_some((key, dir));
                if outcome != Outcome::Blocked {
                    if session.in_play().moves() == 1 {
                        self.first_step_at = now;
                    }
                    self.hint_at = None;
                    self.steps = self.steps.saturating_add(1);
                }
                if G::stars(board, state) > G::stars(board, from) {
                    self.hints = 0;
                }
                if self.score > score_before {
                    self.flights.push(Flight {
                        at: arrival(from),
                        tile: self.robot,
                        score: session.score(),
                    });
                }
            }
            Event::Restored { from } => {
                self.travel = Some(Travel { at: now, from, step: None });
                self.hint_at = None;
                self.hints = 0;
                self.flights.clear();
            }
            Event::GaveUp => self.flights.clear(),
            Event::Hinted => {
                self.hint_at = Some(now);
                self.hints = self.hints.saturating_add(1);
            }
            Event::TookBack => {
                *self = EventTimes {
                    last_event: now,
                    shown_at: now,
                    arrived_from: stood,
                    ..EventTimes::new(session)
                };
            }
            Event::RoundEnded(grade) => {
                let last_step = self.travel.as_ref().filter(|_| grade != Grade::GaveUp);
                self.ending =
                    Some((grade, last_step.map_or(now, |travel| arrival(travel.from)), self.robot));
            }
            Event::PhaseBegan => {
                if let Phase::Regenerate(pause) = session.phase() {
                    self.swap_at = Some(now + seconds(pause.swap.into()));
                    self.hint_at = None;
                }
            }
            Event::Dealt => {
                self.discovered = [false; 4];
                self.earlier_difficulty = self.difficulty;
                self.difficulty = session.round().deal.difficulty;
            }
            Event::WarmedUp => self.discovered = [false; 4],
            Event::BoardShown => {
                self.shown_at = now;
                self.arrived_from = stood;
                self.steps = 0;
                self.hints = 0;
                self.swap_at = None;
                self.travel = None;
                self.hint_at = None;
                self.last_key = None;
                if !session.is_practice_shown() {
                    self.mistake = None;
                }
            }
            Event::Marked | Event::Unchanged | Event::TimeUp | Event::Finished => {}
        }
    }
}
