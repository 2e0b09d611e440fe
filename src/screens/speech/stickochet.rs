//! Stickochet in words.

use super::{Speech, place};
use crate::rules::stickochet::{Cell, Level, State, Stickochet};
use crate::rules::{Game, Pos};
use crate::session::{Session, share};
use crate::view::is_in_goop;

pub fn describe_cell(level: &Level, tile: Pos, is_gone: bool, robot: Pos) -> String {
    let cell = match level.cell(tile) {
        _ if is_gone => "floor",
        Cell::Floor => "floor",
        Cell::Wall => "wall",
        Cell::Goop if level.melts() => "melting goop",
        Cell::Goop => "goop",
        Cell::Star => "star",
        Cell::Goal => "heart",
    };
    if tile == robot { format!("robot on {cell}") } else { cell.to_owned() }
}

impl Speech for Stickochet {
    fn describe_tile(session: &Session<Self>, tile: Pos) -> String {
        let (board, state) = (&session.in_play().board, session.in_play().state());
        describe_cell(
            &board.level,
            tile,
            board.course.is_gone(state, tile),
            board.course.robot(state),
        )
    }

    fn describe_board(session: &Session<Self>) -> String {
        let (board, state) = (&session.in_play().board, session.in_play().state());
        let level = &board.level;
        let par = board.par.map_or("no par".to_owned(), |par| format!("par {par}"));
        let moves = share::counted(session.in_play().moves().into(), "move");
        let mut words = format!(
            "{} wide and {} high, {par}, {moves} made. Robot at {}.",
            level.width,
            level.height,
            place(board.course.robot(state))
        );
        for (cell, name) in [(Cell::Star, "Star"), (Cell::Goal, "Heart")] {
            for tile in level.find(cell).filter(|&tile| !board.course.is_gone(state, tile)) {
                words += &format!(" {name} at {}.", place(tile));
            }
        }
        words
    }

    fn describe_arrival(session: &Session<Self>, from: State) -> String {
        let (board, state) = (&session.in_play().board, session.in_play().state());
        let stars = Stickochet::stars(board, state);
        if stars > Stickochet::stars(board, from) {
            format!(", and took star {stars} of {}", Stickochet::all_stars(board))
        } else if board.course.is_on_goal(state) {
            ", on the heart".to_owned()
        } else if is_in_goop(board, state) {
            ", in goop".to_owned()
        } else {
            String::new()
        }
    }
}
