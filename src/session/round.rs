//! A board with the moves made on it.

use std::sync::Arc;

use super::history::History;
use super::snapshot::RoundSnapshot;
use super::{Attempt, Deal, Mark, Marks, RoundResult, rush};
use crate::rules::{Game, Grade, Keys};

/// Nobody reviews a longer route to its end, and it would swell the save.
const MOST_KEPT_MOVES: usize = 500;

/// A board being played, in earnest or for practice.
pub struct BoardInPlay<G: Game> {
    pub board: Arc<G::Board>,
    pub keys: Keys,
    pub(super) history: History<G>,
    /// Where there is one, moves that were undone count too.
    move_limit: Option<u32>,
}

impl<G: Game> BoardInPlay<G> {
    pub(super) fn new(board: G::Board, keys: Keys) -> BoardInPlay<G> {
        BoardInPlay {
            history: History::new(&board),
            board: Arc::new(board),
            keys,
            move_limit: None,
        }
    }

    pub(super) fn limit_moves(&mut self) {
        self.move_limit = G::par(&self.board).map(|par| par + rush::SPARE_MOVES);
    }

    pub fn moves_left(&self) -> Option<u32> {
        Some(self.move_limit?.saturating_sub(self.moves()))
    }

    pub fn state(&self) -> G::State {
        self.history.state()
    }

    pub fn moves(&self) -> u32 {
        if self.move_limit.is_some() { self.history.all_moves() } else { self.history.moves() }
    }
}

pub struct Round<G: Game> {
    pub deal: Deal<G>,
    pub in_play: BoardInPlay<G>,
    pub hinted: bool,
    pub marks: Marks,
    /// Time spent in play.
    pub ticks: u64,
    /// With resets.
    pub undos: u32,
    /// `None` until the round ends.
    pub grade: Option<Grade>,
    /// The lines of the listed levels before this one that were skipped for having no par.
    pub skipped_lines: Vec<u32>,
}

impl<G: Game> Round<G> {
    pub(super) fn new(deal: Deal<G>) -> Round<G> {
        let in_play = BoardInPlay::new(G::board(&deal.level), deal.keys);
        Round {
            deal,
            in_play,
            hinted: false,
            marks: Marks::default(),
            ticks: 0,
            undos: 0,
            grade: None,
            skipped_lines: Vec::new(),
        }
    }

    pub(super) fn restore(saved: RoundSnapshot<G>) -> Option<Round<G>> {
        let RoundSnapshot { hinted, marks, ticks, undos, .. } = saved;
        let mut round = Round { hinted, marks, ticks, undos, ..Round::new(saved.deal) };
        round.in_play.history =
            History::replayed(&*round.in_play.board, &saved.history, saved.undone)?;
        Some(round)
    }

    pub(super) fn snapshot(&self) -> RoundSnapshot<G> {
        let (history, undone) = self.in_play.history.written();
        let Round { hinted, marks, ticks, undos, .. } = *self;
        RoundSnapshot { deal: self.deal.clone(), history, undone, hinted, marks, ticks, undos }
    }

    /// The grade for resting on the goal now.
    pub(super) fn winning_grade(&self) -> Grade {
        let board = &self.in_play.board;
        let had_help = self.hinted || self.marks.has(Mark::LookedUp);
        if G::stars(board, self.in_play.state()) < G::all_stars(board) {
            Grade::Partial
        } else if had_help || G::par(board) != Some(self.in_play.moves()) {
            Grade::Cleared
        } else {
            Grade::Perfect
        }
    }

    pub(super) fn result(&self, grade: Grade) -> RoundResult {
        let par = G::par(&self.in_play.board);
        let route = self.in_play.history.route().take(MOST_KEPT_MOVES).collect();
        RoundResult {
            grade,
            moves: self.in_play.moves(),
            par,
            hinted: self.hinted,
            marks: self.marks,
            ticks: self.ticks,
            attempt: Some(Attempt { code: self.deal.code(), route, undos: self.undos }),
        }
    }
}
