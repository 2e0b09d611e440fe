//! What carries over from round to round, and the snapshot that saves and replays begin from.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::round::Round;
use super::{Deal, Mark, Marks, RunKind, daily};
use crate::rules::{Difficulty, Game, Grade, Keys, LevelRequest, Mode, Options, Pos};

/// The least heat of normal, hard and expert, and the most that there is.
const RAMP: [u8; 3] = [2, 7, 14];
const MOST_HEAT: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundResult {
    pub grade: Grade,
    pub moves: u32,
    pub par: Option<u32>,
    pub hinted: bool,
    pub marks: Marks,
    pub ticks: u64,
}

impl RoundResult {
    pub fn over_par(&self) -> u64 {
        self.moves.saturating_sub(self.par.unwrap_or(self.moves)).into()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub options: Options,
    #[serde(rename = "plan")]
    pub kind: RunKind,
    pub seed: u64,
    /// The number of the round last dealt, from 1.
    pub round: u64,
    /// Stars from finished rounds.
    pub banked: u64,
    pub streak: u64,
    /// Those of its rounds' marks that stay on a run.
    pub marks: Marks,
    /// The ramp's position.
    heat: u8,
    /// Where the next level is built, and the scramble that it must not repeat.
    around: Option<Pos>,
    previous_keys: Keys,
    /// Every round of a list or daily challenge so far.
    pub results: Vec<RoundResult>,
}

impl Run {
    pub fn new(options: Options, kind: RunKind, seed: u64) -> Run {
        Run {
            options,
            kind,
            seed,
            round: 0,
            banked: 0,
            streak: 0,
            marks: Marks::default(),
            heat: 0,
            around: None,
            previous_keys: Keys::PLAIN,
            results: Vec::new(),
        }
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
        self.kind.length() == Some(self.results.len() as u64)
    }

    pub(super) fn next_request(&self) -> LevelRequest {
        let ramped = Difficulty::ALL[RAMP.iter().filter(|&&least| self.heat >= least).count()];
        let difficulty =
            self.kind.difficulty(self.round).or(self.options.difficulty).unwrap_or(ramped);
        let Run { options, around, previous_keys, .. } = *self;
        LevelRequest { difficulty, options, around, previous_keys }
    }

    /// Books a round that ended on `board` in `state`.
    pub(super) fn end_round<G: Game>(
        &mut self,
        result: RoundResult,
        board: &G::Board,
        state: G::State,
        keys: Keys,
    ) {
        if result.grade >= Grade::Partial {
            self.banked += u64::from(G::stars(board, state));
        }
        let is_earned = result.grade >= G::STREAK_GRADE && !result.marks.has(Mark::LookedUp);
        self.streak = if is_earned { self.streak + 1 } else { 0 };
        let warming = match result.grade {
            Grade::Perfect => 2,
            Grade::Cleared => 1,
            Grade::Partial => 0,
            Grade::GaveUp | Grade::Fell => -3,
        };
        self.heat = self.heat.saturating_add_signed(warming).min(MOST_HEAT);
        // A daily level must not depend on where this player happened to give up.
        self.around = if self.kind.is_the_same_for_all() {
            G::goal(board)
        } else {
            Some(G::robot(board, state))
        };
        self.previous_keys = keys;
        if self.planned_rounds().is_some() {
            self.results.push(result);
        }
    }

    /// Whether a run read from a file is one that play could have made.
    pub(super) fn is_sound(&self, mode: Mode) -> bool {
        let counts = [self.round, self.banked, self.streak];
        mode.sizes().contains(&self.options.size)
            && counts.iter().all(|&count| count < 1 << 48)
            && self.results.len() as u64 <= self.round.min(self.kind.length().unwrap_or(0))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Snapshot<G: Game> {
    pub run: Run,
    /// `None` between rounds.
    pub(super) round: Option<RoundSnapshot<G>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct RoundSnapshot<G: Game> {
    pub deal: Deal<G>,
    /// Each move's direction as a letter, and `0` for each reset.
    pub history: String,
    /// How many of them are undone.
    pub undone: usize,
    pub hinted: bool,
    pub marks: Marks,
    pub ticks: u64,
}

impl<G: Game> Snapshot<G> {
    /// Whether a session can start from it.
    pub fn is_sound(&self) -> bool {
        self.run.is_sound(G::MODE)
            && self.round.clone().is_none_or(|round| Round::restore(round).is_some())
    }
}

impl<G: Game> From<Run> for Snapshot<G> {
    fn from(run: Run) -> Snapshot<G> {
        Snapshot { run, round: None }
    }
}
