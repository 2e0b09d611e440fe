//! The states of one round, for undo and redo.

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
    entries: Vec<Entry<G>>,
    now: usize,
}

impl<G: Game> History<G> {
    pub fn new(board: &G::Board) -> History<G> {
        History { entries: vec![Entry { state: G::start(board), moves: 0, cause: RESET }], now: 0 }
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
        history.now = history.now.checked_sub(undone)?;
        Some(history)
    }

    /// What [`History::replayed`] takes.
    pub fn written(&self) -> (String, usize) {
        let causes = self.entries[1..].iter().map(|entry| entry.cause).collect();
        (causes, self.entries.len() - 1 - self.now)
    }

    pub fn state(&self) -> G::State {
        self.entries[self.now].state
    }

    pub fn moves(&self) -> u32 {
        self.entries[self.now].moves
    }

    pub fn step(&mut self, board: &G::Board, dir: Dir) -> Outcome {
        let (state, outcome) = G::step(board, self.state(), dir);
        if outcome != Outcome::Blocked {
            self.push(Entry { state, moves: self.moves() + 1, cause: dir.letter() });
        }
        outcome
    }

    pub fn reset(&mut self) -> bool {
        let has_moved = self.moves() > 0;
        if has_moved {
            self.push(Entry { state: self.entries[0].state, moves: 0, cause: RESET });
        }
        has_moved
    }

    pub fn undo(&mut self) -> bool {
        let possible = self.now > 0;
        if possible {
            self.now -= 1;
        }
        possible
    }

    pub fn redo(&mut self) -> bool {
        let possible = self.now + 1 < self.entries.len();
        if possible {
            self.now += 1;
        }
        possible
    }

    fn push(&mut self, entry: Entry<G>) {
        self.now += 1;
        self.entries.truncate(self.now);
        self.entries.push(entry);
    }
}
