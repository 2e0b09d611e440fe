//! Drunk Sim in words.

use super::{Speech, directions, place};
use crate::rules::drunk_sim::{Board, DrunkSim};
use crate::rules::{Dir, Game, Pos};
use crate::session::Session;

/// Once the lights are out, the way ahead is not told either.
fn is_dark(session: &Session<DrunkSim>) -> bool {
    matches!(&*session.in_play().board, Board::Ribbon(level) if level.dark)
        && session.in_play().moves() > 0
}

fn way_ahead(session: &Session<DrunkSim>) -> Option<Vec<Dir>> {
    DrunkSim::solve(&session.in_play().board, session.in_play().state())
        .filter(|_| !is_dark(session))
}

impl Speech for DrunkSim {
    fn describe_tile(session: &Session<Self>, tile: Pos) -> String {
        let board = &session.in_play().board;
        let ways = directions(Dir::ALL.into_iter().filter(|&dir| board.leads(tile, dir)));
        let thing = match tile {
            _ if tile == session.in_play().state() => "robot",
            _ if Some(tile) == DrunkSim::goal(board) => "star",
            _ if is_dark(session) => "dark",
            _ if ways.is_empty() => "hole",
            _ => "path",
        };
        if ways.is_empty() || is_dark(session) {
            thing.to_owned()
        } else {
            format!("{thing}, leading {ways}")
        }
    }

    fn describe_board(session: &Session<Self>) -> String {
        let robot = format!("Robot at {}.", place(session.in_play().state()));
        match way_ahead(session) {
            Some(way) if !way.is_empty() => {
                format!("{robot} The path goes {}.", directions(way.into_iter()))
            }
            _ => robot,
        }
    }

    fn describe_arrival(session: &Session<Self>, _: Pos) -> String {
        if Some(session.in_play().state()) == DrunkSim::goal(&session.in_play().board) {
            return ", and took the star".to_owned();
        }
        let next = way_ahead(session).and_then(|way| way.first().copied());
        next.map_or_default(|dir| format!(". The path goes on {}", dir.name()))
    }
}
