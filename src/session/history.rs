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
pub struct History<G: Game>(Timeline<Entry<G>>);

impl<G: Game> History<G> {
    pub fn new(board: &G::Board) -> History<G> {
        History(Timeline::new(Entry { state: G::start(board), moves: 0, cause: RESET }))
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
        let causes = self.0.versions()[1..].iter().map(|entry| entry.cause).collect();
        (causes, self.0.undone())
    }

    pub fn state(&self) -> G::State {
        self.0.current().state
    }

    pub fn moves(&self) -> u32 {
        self.0.current().moves
    }

    pub fn step(&mut self, board: &G::Board, dir: Dir) -> Outcome {
        let (state, outcome) = G::step(board, self.state(), dir);
        if outcome != Outcome::Blocked {
            self.0.push(Entry { state, moves: self.moves() + 1, cause: dir.letter() });
        }
        outcome
    }

    pub fn reset(&mut self) -> bool {
        let has_moved = self.moves() > 0;
        if has_moved {
            self.0.push(Entry { state: self.0.versions()[0].state, moves: 0, cause: RESET });
        }
        has_moved
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.0.redo()
    }
}
