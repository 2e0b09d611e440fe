//! The states of one round, for undo and redo.

use super::Timeline;
use crate::rules::{Dir, Game, Outcome};

const RESET: char = '0';

struct Entry<G: Game> {
    state: G::State,
    moves: u32,
    /// A direction's letter, or [`RESET`].
    cause: char,
}

/// A board and everything done on it. A reset is an entry like any move, so it can be undone.
pub struct History<G: Game> {
    timeline: Timeline<Entry<G>>,
    all_moves: u32,
}

impl<G: Game> History<G> {
    pub fn new(board: &G::Board) -> History<G> {
        let start = Entry { state: G::start(board), moves: 0, cause: RESET };
        History { timeline: Timeline::new(start), all_moves: 0 }
    }

    /// Plays `causes` again, then undoes `undone` of them. `None` if they could not have happened.
    pub fn replayed(board: &G::Board, causes: &str, undone: usize) -> Option<History<G>> {
        let mut history = History::new(board);
        for cause in causes.chars() {
            let happened = match Dir::from_letter(cause) {
                Some(dir) => history.step(board, dir) == Outcome::Moved,
                None => cause == RESET && history.reset(),
            };
            happened.then_some(())?;
        }
        (0..undone).all(|_| history.undo()).then_some(history)
    }

    /// What [`History::replayed`] takes.
    pub fn written(&self) -> (String, usize) {
        let causes = self.timeline.versions()[1..].iter().map(|entry| entry.cause).collect();
        (causes, self.timeline.undone())
    }

    pub fn state(&self) -> G::State {
        self.timeline.current().state
    }

    pub fn moves(&self) -> u32 {
        self.timeline.current().moves
    }

    /// With those that were undone.
    pub fn all_moves(&self) -> u32 {
        self.all_moves
    }

    /// The letters of the moves that lead from the start to the present state.
    pub fn route(&self) -> impl Iterator<Item = char> {
        let versions = self.timeline.versions();
        let end = versions.len() - self.timeline.undone();
        versions[end - self.moves() as usize..end].iter().map(|entry| entry.cause)
    }

    pub fn is_at_start(&self) -> bool {
        self.timeline.is_at_start()
    }

    pub fn step(&mut self, board: &G::Board, dir: Dir) -> Outcome {
        let (state, outcome) = G::step(board, self.state(), dir);
        if outcome != Outcome::Blocked {
            self.timeline.push(Entry { state, moves: self.moves() + 1, cause: dir.letter() });
            self.all_moves = self.all_moves.saturating_add(1);
        }
        outcome
    }

    pub fn reset(&mut self) -> bool {
        let has_moved = self.moves() > 0;
        if has_moved {
            self.timeline.push(Entry {
                state: self.timeline.versions()[0].state,
                moves: 0,
                cause: RESET,
            });
        }
        has_moved
    }

    pub fn undo(&mut self) -> bool {
        self.timeline.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.timeline.redo()
    }
}
