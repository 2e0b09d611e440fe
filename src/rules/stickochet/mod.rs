//! Stickochet: slide among walls and goop, rest on every star, then on the goal.

mod assessment;
mod course;
mod demands;
mod drawing;
mod forks;
mod generator;
mod judge;
mod layout;
mod level;
mod solver;
mod surprise;
mod sweep;

pub use assessment::{Assessment, hardest_stroke};
pub use course::{Course, State};
pub use demands::{least_forks, par_band};
pub use drawing::{DrawingError, Flaw, is_tile};
pub use forks::Depth;
pub use generator::generate;
pub use level::{Brush, Cell, Level, MAX_MELTING_GOOP, MAX_SIDE, MAX_STARS, OverLimit};
pub use solver::Solver;
pub use surprise::Surprises;

use super::{Advice, Dice, Difficulty, Dir, Game, Grade, Keys, LevelRequest, Mode, Outcome, Pos};

/// The only way on from each tile meets sliding, goop, a star and the goal in that order.
const WARM_UP: &str = "@.../#*.~/#.#./#G#.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stickochet;

pub struct Board {
    pub level: Level,
    pub course: Course,
    pub par: Option<u32>,
}

impl Game for Stickochet {
    const MODE: Mode = Mode::Stickochet;
    const FORGIVING: bool = true;
    const STREAK_GRADE: Grade = Grade::Perfect;
    const TIMED: bool = false;

    type Level = Level;
    type Board = Board;
    type State = State;

    fn generate(request: &LevelRequest, dice: &mut Dice) -> (Level, Keys) {
        let size = request.options.size;
        let robot = match request.around {
            Some(tile) => tile.clamped(size, size),
            None => Pos::from_index(dice.below(usize::from(size).pow(2)), size),
        };
        let empty = Level::empty(size, size, robot, request.options.melting_goop);
        let band = par_band(size, request.difficulty);
        let par =
            request.progress.filter(|_| request.difficulty != Difficulty::Expert).map(|progress| {
                band.start() + (band.end() - band.start() + 1) * u32::from(progress) / 100
            });
        let level = generate(&empty, request.difficulty, par, dice);
        if request.options.scrambled {
            (level, Keys::scramble(dice, request.previous_keys, |_| true))
        } else {
            (level, Keys::PLAIN)
        }
    }

    fn board(level: &Level) -> Board {
        let course = Course::new(level);
        Board { level: level.clone(), par: Solver::default().par(&course), course }
    }

    fn practice(level: &Level) -> Board {
        // From a corner two keys would do nothing, so practice starts inside.
        let (width, height) = (level.width.max(3), level.height.max(3));
        let middle = Pos((width as i8 - 1) / 2, height as i8 / 2);
        Self::board(&Level::empty(width, height, middle, false))
    }

    fn warm_up() -> Option<Board> {
        WARM_UP.parse().ok().map(|level| Self::board(&level))
    }

    fn start(board: &Board) -> State {
        board.course.start()
    }

    fn step(board: &Board, state: State, dir: Dir) -> (State, Outcome) {
        match board.course.slide(state, dir) {
            None => (state, Outcome::Blocked),
            Some(next) if board.course.is_on_goal(next) => (next, Outcome::Won),
            Some(next) => (next, Outcome::Moved),
        }
    }

    fn robot(board: &Board, state: State) -> Pos {
        board.course.robot(state)
    }

    fn goal(board: &Board) -> Option<Pos> {
        board.level.find(Cell::Goal).next()
    }

    fn stars(_: &Board, state: State) -> u32 {
        state.stars.count_ones()
    }

    fn all_stars(board: &Board) -> u32 {
        board.course.all_stars().count_ones()
    }

    fn par(board: &Board) -> Option<u32> {
        board.par
    }

    fn solve(board: &Board, state: State) -> Option<Vec<Dir>> {
        Solver::default().solve_from(&board.course, state)
    }

    fn advise(board: &Board, state: State) -> Advice {
        Solver::default().advise(&board.course, state)
    }

    fn is_slow_to_advise(board: &Board) -> bool {
        board.course.is_slow_to_search()
    }

    fn identity(level: &Level, _: Keys) -> (Level, Keys) {
        let lasting = level.clone().with_melting(false).expect("only melting goop is limited");
        (lasting, Keys::PLAIN)
    }

    fn pack(level: &Level) -> Vec<u8> {
        level.pack()
    }

    fn unpack(bytes: &[u8]) -> Option<Level> {
        Level::unpack(bytes)
    }
}
