//! A board with the moves made on it, and the supply of new rounds.

use std::collections::VecDeque;
use std::sync::Arc;

use super::history::History;
use super::run::RoundSnapshot;
use super::{Deal, Mark, Marks, RoundResult, Run};
use crate::job::Job;
use crate::rules::{Game, Grade, Keys};

/// A board being played, in earnest or for practice.
pub struct BoardInPlay<G: Game> {
    pub board: Arc<G::Board>,
    pub keys: Keys,
    pub(super) history: History<G>,
}

impl<G: Game> BoardInPlay<G> {
    pub(super) fn new(board: G::Board, keys: Keys) -> BoardInPlay<G> {
        BoardInPlay { history: History::new(&board), board: Arc::new(board), keys }
    }

    pub fn state(&self) -> G::State {
        self.history.state()
    }

    pub fn moves(&self) -> u32 {
        self.history.moves()
    }
}

pub struct Round<G: Game> {
    pub deal: Deal<G>,
    pub in_play: BoardInPlay<G>,
    pub hinted: bool,
    pub marks: Marks,
    /// Time spent in play.
    pub ticks: u64,
    /// `None` until the round ends.
    pub grade: Option<Grade>,
    /// The lines of the listed levels before this one that were skipped for having no par.
    pub skipped_lines: Vec<u32>,
}

impl<G: Game> Round<G> {
    fn new(deal: Deal<G>) -> Round<G> {
        let in_play = BoardInPlay::new(G::board(&deal.level), deal.keys);
        Round {
            deal,
            in_play,
            hinted: false,
            marks: Marks::default(),
            ticks: 0,
            grade: None,
            skipped_lines: Vec::new(),
        }
    }

    pub(super) fn restore(saved: RoundSnapshot<G>) -> Option<Round<G>> {
        let RoundSnapshot { hinted, marks, ticks, .. } = saved;
        let mut round = Round { hinted, marks, ticks, ..Round::new(saved.deal) };
        round.in_play.history =
            History::replayed(&*round.in_play.board, &saved.history, saved.undone)?;
        Some(round)
    }

    pub(super) fn snapshot(&self) -> Option<RoundSnapshot<G>> {
        let (history, undone) = self.in_play.history.written();
        let Round { hinted, marks, ticks, .. } = *self;
        let deal = self.deal.clone();
        self.grade.is_none().then_some(RoundSnapshot {
            deal,
            history,
            undone,
            hinted,
            marks,
            ticks,
        })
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
        RoundResult {
            grade,
            moves: self.in_play.moves(),
            par,
            hinted: self.hinted,
            marks: self.marks,
            ticks: self.ticks,
        }
    }
}

/// Deals listed levels while there are any, then generated ones.
pub(super) struct Dealer<G: Game> {
    listed: VecDeque<Deal<G>>,
    coming: Option<Job<Round<G>>>,
}

impl<G: Game> Dealer<G> {
    pub fn new(listed: Vec<Deal<G>>) -> Dealer<G> {
        Dealer { listed: listed.into(), coming: None }
    }

    /// Starts on the next round while the old board is still sinking.
    pub fn prepare(&mut self, run: &Run) {
        self.coming = Some(Job::start(self.work(run)));
    }

    /// The round never depends on whether it was ready in time: this waits if it must.
    pub fn deal(&mut self, run: &mut Run) -> Round<G> {
        let mut round = self.coming.take().map_or_else(|| self.work(run)(), Job::wait);
        let mut skipped_lines = Vec::new();
        while let Some(line) = round.deal.unchecked_line
            && G::par(&round.in_play.board).is_none()
            && let Some(shorter) = run.kind.after_skipping()
        {
            skipped_lines.push(line.get());
            run.kind = shorter;
            round = self.work(run)();
        }
        round.deal.unchecked_line = None;
        round.skipped_lines = skipped_lines;
        run.round += 1;
        if run.marks.has(Mark::ClockAltered) {
            round.marks.add(Mark::ClockAltered);
        }
        round
    }

    fn work(&mut self, run: &Run) -> impl FnOnce() -> Round<G> + use<G> {
        let (listed, request) = (self.listed.pop_front(), run.next_request());
        let (seed, number) = (run.seed, run.round + 1);
        move || Round::new(listed.unwrap_or_else(|| Deal::generate(&request, seed, number)))
    }
}
