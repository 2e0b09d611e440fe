//! Each game's board, move, generator and solver. Integers only: no clock and no I/O.

mod dice;
pub mod drunk_sim;
mod grid;
mod keys;
mod options;
mod packing;
pub mod stickochet;

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use dice::Dice;
pub use grid::{Dir, Pos, letters};
pub use keys::Keys;
pub use options::{Difficulty, Mode, OptionOverrides, Options};

/// Evaluates `$body` with `$game` naming the [`Game`] of a [`Mode`].
#[macro_export]
macro_rules! with_game {
    ($mode:expr, $game:ident => $body:expr) => {
        match $mode {
            $crate::rules::Mode::Stickochet => {
                type $game = $crate::rules::stickochet::Stickochet;
                $body
            }
            $crate::rules::Mode::DrunkSim => {
                type $game = $crate::rules::drunk_sim::DrunkSim;
                $body
            }
        }
    };
}

/// What the phase machine needs to know of a game.
pub trait Game: Copy + Debug + PartialEq + Send + 'static {
    const MODE: Mode;
    /// Whether the game has undo, reset and hints.
    const FORGIVING: bool;
    /// The least grade that lengthens a streak.
    const STREAK_GRADE: Grade;
    /// Whether the time that a round takes is part of the game.
    const TIMED: bool;

    /// A level as it is stored and shared.
    type Level: Clone + Debug + PartialEq + Send + Serialize + DeserializeOwned;
    /// A level made ready to play, or a practice ground.
    type Board: Send + Sync;
    /// Everything that moves can change.
    type State: Copy + Debug + PartialEq + Send;

    fn generate(request: &LevelRequest, dice: &mut Dice) -> (Self::Level, Keys);
    fn board(level: &Self::Level) -> Self::Board;
    /// Where scrambled keys are tried out before `level`.
    fn practice(level: &Self::Level) -> Self::Board;
    /// The lesson for new players, if the game has one.
    fn warm_up() -> Option<Self::Board>;

    fn start(board: &Self::Board) -> Self::State;
    fn step(board: &Self::Board, state: Self::State, dir: Dir) -> (Self::State, Outcome);
    fn robot(board: &Self::Board, state: Self::State) -> Pos;
    fn goal(board: &Self::Board) -> Option<Pos>;
    /// The stars that `state` holds.
    fn stars(board: &Self::Board, state: Self::State) -> u32;
    fn all_stars(board: &Self::Board) -> u32;
    fn par(board: &Self::Board) -> Option<u32>;

    /// The fewest moves from `state` that take every star and end the round.
    fn solve(board: &Self::Board, state: Self::State) -> Option<Vec<Dir>>;
    fn advise(board: &Self::Board, state: Self::State) -> Advice;
    /// Whether [`Game::advise`] may take longer than a frame on this board.
    fn is_slow_to_advise(board: &Self::Board) -> bool;

    /// The level and keys without what can be changed while giving the same answers away.
    fn identity(level: &Self::Level, keys: Keys) -> (Self::Level, Keys);

    /// The level's part of a share code.
    fn pack(level: &Self::Level) -> Vec<u8>;
    fn unpack(bytes: &[u8]) -> Option<Self::Level>;
}

/// What a generator is asked for.
#[derive(Clone, Copy, Debug)]
pub struct LevelRequest {
    pub difficulty: Difficulty,
    /// How far through the difficulty a rising run is, from 0 to 99. With none, anywhere in it.
    pub progress: Option<u8>,
    pub options: Options,
    /// Where the robot stands, after the first round.
    pub around: Option<Pos>,
    pub previous_keys: Keys,
}

impl LevelRequest {
    /// For a level that follows no other.
    pub fn first(difficulty: Difficulty, options: Options) -> LevelRequest {
        LevelRequest {
            difficulty,
            progress: None,
            options,
            around: None,
            previous_keys: Keys::PLAIN,
        }
    }
}

/// What came of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Blocked,
    Moved,
    Won,
    Fell,
}

/// How a round ended, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Fell,
    /// The moves that Rush allows were used up.
    OutOfMoves,
    OutOfTime,
    GaveUp,
    /// The goal, with stars left behind.
    Partial,
    Cleared,
    /// Every star, at par, with no hint.
    Perfect,
}

/// The best that can still be done from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The next move of a shortest full solution, and the star or goal that it makes for.
    Go { dir: Dir, target: Pos },
    /// Not every star can be taken any more; this move leads to the goal.
    StarLost(Dir),
    /// The goal is out of reach.
    Stuck,
}
