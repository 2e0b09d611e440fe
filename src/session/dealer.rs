//! The supply of new rounds: listed levels while there are any, then generated ones.

use std::sync::Arc;

use super::{Deal, Mark, Round, Run};
use crate::job::Job;
use crate::rules::Game;

pub struct Dealer<G: Game> {
    listed: Arc<Vec<Deal<G>>>,
    /// The place in the list of the level to deal next, and what that was when a round last ended.
    next: usize,
    next_at_last_end: usize,
    /// A replay lists a level again each time that it was dealt.
    is_recorded: bool,
    coming: Option<Job<Round<G>>>,
}

impl<G: Game> Dealer<G> {
    pub fn generating() -> Dealer<G> {
        Dealer::listing(Arc::default(), 0)
    }

    /// It begins at the place `first`.
    pub fn listing(listed: Arc<Vec<Deal<G>>>, first: usize) -> Dealer<G> {
        Dealer { listed, next: first, next_at_last_end: first, is_recorded: false, coming: None }
    }

    pub(super) fn recorded(dealt: Vec<Deal<G>>) -> Dealer<G> {
        Dealer { is_recorded: true, ..Dealer::listing(Arc::new(dealt), 0) }
    }

    pub(super) fn listed(&self) -> Arc<Vec<Deal<G>>> {
        self.listed.clone()
    }

    /// The place in the list of the level dealt last, if that came from it.
    pub(super) fn place(&self) -> Option<usize> {
        self.next.checked_sub(1).filter(|&place| place < self.listed.len())
    }

    /// Starts on the next round while the old board is still sinking.
    pub(super) fn prepare(&mut self, run: &Run) {
        self.next_at_last_end = self.next;
        self.coming = Some(Job::start(self.work(run)));
    }

    /// The round that ended last is being played again.
    pub(super) fn take_back(&mut self) {
        self.coming = None;
        if !self.is_recorded {
            self.next = self.next_at_last_end;
        }
    }

    /// The round never depends on whether it was ready in time: this waits if it must.
    pub(super) fn deal(&mut self, run: &mut Run) -> Round<G> {
        let mut round = self.coming.take().map_or_else(|| self.work(run)(), Job::wait);
        self.next += 1;
        let mut skipped_lines = Vec::new();
        while let Some(line) = round.deal.unchecked_line
            && G::par(&round.in_play.board).is_none()
            && let Some(shorter) = run.kind.after_skipping()
        {
            skipped_lines.push(line.get());
            run.kind = shorter;
            round = self.work(run)();
            self.next += 1;
        }
        round.deal.unchecked_line = None;
        round.skipped_lines = skipped_lines;
        run.round += 1;
        if run.marks.has(Mark::ClockAltered) {
            round.marks.add(Mark::ClockAltered);
        }
        if run.kind.is_rush() && G::FORGIVING {
            round.in_play.limit_moves();
        }
        round
    }

    fn work(&self, run: &Run) -> impl FnOnce() -> Round<G> + use<G> {
        let (listed, request) = (self.listed.get(self.next).cloned(), run.next_request(G::MODE));
        let (seed, number) = (run.seed, run.round + 1);
        move || Round::new(listed.unwrap_or_else(|| Deal::generate(&request, seed, number)))
    }
}
