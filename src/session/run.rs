//! What carries over from round to round.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Mark, Marks, RoundResult, RunKind, daily, ramp, rush};
use crate::rules::{Difficulty, Game, Grade, Keys, LevelRequest, Mode, Options, Pos};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub options: Options,
    #[serde(rename = "plan")]
    pub kind: RunKind,
    pub seed: u64,
    /// The number of the round last dealt, from 1.
    pub round: u64,
    /// The levels of a list that come before the one that this run began at.
    #[serde(default)]
    skipped_at_start: u64,
    /// Stars from finished rounds, or in Rush the rounds cleared.
    pub banked: u64,
    pub streak: u64,
    /// Those of its rounds' marks that stay on a run.
    pub marks: Marks,
    /// The ramp's position.
    heat: u8,
    /// Where the next level is built, and the scramble that it must not repeat.
    around: Option<Pos>,
    previous_keys: Keys,
    /// Every round so far, of a run that has an end.
    pub results: Vec<RoundResult>,
    pub last_result: Option<RoundResult>,
    #[serde(skip)]
    pub is_time_up: bool,
}

impl Run {
    pub fn new(options: Options, kind: RunKind, seed: u64) -> Run {
        Run {
            options,
            kind,
            seed,
            round: 0,
            skipped_at_start: 0,
            banked: 0,
            streak: 0,
            marks: Marks::default(),
            heat: 0,
            around: None,
            previous_keys: Keys::PLAIN,
            results: Vec::new(),
            last_result: None,
            is_time_up: false,
        }
    }

    /// For a list, from the level at `place` on.
    pub fn starting_at(self, place: usize) -> Run {
        Run { round: place as u64, skipped_at_start: place as u64, ..self }
    }

    /// The number of the round that `results` begins with.
    pub fn first_round(&self) -> u64 {
        self.skipped_at_start + 1
    }

    pub fn daily(mode: Mode, date: Date) -> Run {
        Run::new(mode.default_options(), RunKind::Daily(date), daily::seed(date))
    }

    /// The number of rounds in the list or daily challenge that this round belongs to.
    pub fn planned_rounds(&self) -> Option<u64> {
        self.kind.length().filter(|&length| self.round <= length)
    }

    /// Whether this round's level could also come up in another run, other than by chance.
    pub fn has_known_level(&self) -> bool {
        self.planned_rounds().is_some() || daily::could_deal(self.seed, self.round)
    }

    pub fn is_finished(&self) -> bool {
        if self.kind.is_rush() {
            return self.is_time_up || rush::strikes(&self.results) >= rush::STRIKES;
        }
        let played = self.skipped_at_start + self.results.len() as u64;
        self.kind.length().is_some_and(|length| played >= length)
    }

    pub(super) fn next_request(&self, mode: Mode) -> LevelRequest {
        let rising = |(difficulty, progress): (Difficulty, u8)| (difficulty, Some(progress));
        let (difficulty, progress) =
            match self.kind.difficulty(self.round).or(self.options.difficulty) {
                _ if self.kind.is_rush() => rising(rush::difficulty_at(mode, self.banked)),
                Some(fixed) => (fixed, None),
                None => rising(ramp::difficulty_at(self.heat)),
            };
        let Run { options, around, previous_keys, .. } = *self;
        LevelRequest { difficulty, progress, options, around, previous_keys }
    }

    /// Books a round that ended on `board` in `state`.
    pub(super) fn end_round<G: Game>(
        &mut self,
        result: RoundResult,
        board: &G::Board,
        state: G::State,
        keys: Keys,
    ) {
        if self.kind.is_rush() {
            self.banked += u64::from(result.grade >= Grade::Cleared);
        } else if result.grade >= Grade::Partial {
            self.banked += u64::from(G::stars(board, state));
        }
        let is_earned = result.grade >= G::STREAK_GRADE && !result.marks.has(Mark::LookedUp);
        self.streak = if is_earned { self.streak + 1 } else { 0 };
        self.heat = ramp::heat_after(self.heat, result.grade);
        // A daily level must not depend on where this player happened to give up.
        self.around = if self.kind.is_the_same_for_all() {
            G::goal(board)
        } else {
            Some(G::robot(board, state))
        };
        self.previous_keys = keys;
        if self.kind.ending().is_some() && !self.is_finished() {
            self.results.push(result.clone());
        }
        self.last_result = Some(result);
    }

    /// Whether a run read from a file is one that play could have made.
    pub(super) fn is_sound(&self, mode: Mode) -> bool {
        let counts = [self.round, self.skipped_at_start, self.banked, self.streak];
        mode.sizes().contains(&self.options.size)
            && counts.iter().all(|&count| count < 1 << 48)
            && self.results.len() as u64 <= self.round.min(self.kind.length().unwrap_or(0))
    }
}
