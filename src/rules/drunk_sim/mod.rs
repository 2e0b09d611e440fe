//! Drunk Sim: walk a narrow path with scrambled keys.

mod generator;
mod level;

pub use level::Level;

use super::{Advice, Dice, Dir, Game, Grade, Keys, LevelRequest, Mode, Outcome, Pos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrunkSim;

pub enum Board {
    /// Practice: every tile joins all of its neighbours.
    Lattice {
        size: u8,
    },
    Ribbon(Level),
}

impl Board {
    pub fn size(&self) -> u8 {
        match self {
            Board::Lattice { size } => *size,
            Board::Ribbon(level) => level.size(),
        }
    }

    /// Whether a walkway leads from `tile` in direction `dir`.
    pub fn leads(&self, tile: Pos, dir: Dir) -> bool {
        let next = tile.step(dir);
        match self {
            Board::Lattice { size } => next.is_within(*size, *size),
            Board::Ribbon(level) => {
                level.tiles().windows(2).any(|pair| pair == [tile, next] || pair == [next, tile])
            }
        }
    }
}

impl Game for DrunkSim {
    const MODE: Mode = Mode::DrunkSim;
    const FORGIVING: bool = false;
    const STREAK_GRADE: Grade = Grade::Cleared;
    const TIMED: bool = true;

    type Level = Level;
    type Board = Board;
    type State = Pos;

    fn generate(request: &LevelRequest, dice: &mut Dice) -> (Level, Keys) {
        generator::generate(request, dice)
    }

    fn board(level: &Level) -> Board {
        Board::Ribbon(level.clone())
    }

    fn practice(level: &Level) -> Board {
        Board::Lattice { size: level.size() }
    }

    fn warm_up() -> Option<Board> {
        None
    }

    fn start(board: &Board) -> Pos {
        match board {
            Board::Lattice { size } => Pos(*size as i8 / 2, *size as i8 / 2),
            Board::Ribbon(level) => level.start(),
        }
    }

    /// After a fall the state is still the last tile that the robot stood on.
    fn step(board: &Board, at: Pos, dir: Dir) -> (Pos, Outcome) {
        let next = at.step(dir);
        if board.leads(at, dir) {
            return (
                next,
                if Some(next) == Self::goal(board) { Outcome::Won } else { Outcome::Moved },
            );
        }
        let is_safe = match board {
            Board::Lattice { .. } => true,
            Board::Ribbon(level) => {
                at == level.start() && !next.is_within(level.size(), level.size())
            }
        };
        (at, if is_safe { Outcome::Blocked } else { Outcome::Fell })
    }

    fn robot(_: &Board, at: Pos) -> Pos {
        at
    }

    fn goal(board: &Board) -> Option<Pos> {
        match board {
            Board::Lattice { .. } => None,
            Board::Ribbon(level) => level.tiles().last().copied(),
        }
    }

    fn stars(board: &Board, at: Pos) -> u32 {
        u32::from(Some(at) == Self::goal(board))
    }

    fn all_stars(_: &Board) -> u32 {
        1
    }

    fn par(board: &Board) -> Option<u32> {
        match board {
            Board::Lattice { .. } => None,
            Board::Ribbon(level) => Some(level.tiles().len() as u32 - 1),
        }
    }

    fn solve(board: &Board, at: Pos) -> Option<Vec<Dir>> {
        let Board::Ribbon(level) = board else { return None };
        Some(level.path().skip(level.tiles().iter().position(|&tile| tile == at)?).collect())
    }

    fn advise(board: &Board, at: Pos) -> Advice {
        let onward = Self::solve(board, at).and_then(|moves| moves.first().copied());
        match onward.zip(Self::goal(board)) {
            Some((dir, target)) => Advice::Go { dir, target },
            None => Advice::Stuck,
        }
    }

    fn is_slow_to_advise(_: &Board) -> bool {
        false
    }

    /// Short paths come up again by chance, so only in the dark is the path alone a secret.
    fn identity(level: &Level, keys: Keys) -> (Level, Keys) {
        (level.clone(), if level.dark { Keys::PLAIN } else { keys })
    }

    fn pack(level: &Level) -> Vec<u8> {
        level.pack()
    }

    fn unpack(bytes: &[u8]) -> Option<Level> {
        Level::unpack(bytes)
    }
}
