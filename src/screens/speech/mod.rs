//! A game in words, for a screen reader. It tells what the picture shows, and no more.

mod drunk_sim;
mod stickochet;

pub use stickochet::describe_cell;

use glam::{Vec2, vec2};

use super::Widget;
use crate::rules::{Dir, Outcome, Pos};
use crate::scene::Rect;
use crate::session::{Event, Phase, Session, share};
use crate::ui::Role;
use crate::view::{GameView, Placement};

pub const READERS_KEYS: &str = "Shift with an arrow explores the board, and Enter describes it.";

pub trait Speech: GameView {
    /// What is on a tile of the board on show.
    fn describe_tile(session: &Session<Self>, tile: Pos) -> String;
    /// The board on show, in a few sentences.
    fn describe_board(session: &Session<Self>) -> String;
    /// What follows "to row 2, column 3" after a move from `from`.
    fn describe_arrival(session: &Session<Self>, from: Self::State) -> String;
}

pub fn place(Pos(column, row): Pos) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

pub fn cell_id(Pos(column, row): Pos) -> String {
    format!("cell-{}-{}", row + 1, column + 1)
}

/// A board's rows of cells.
pub fn grid(
    (columns, rows): (u8, u8),
    placement: Placement,
    describe: impl Fn(Pos) -> String,
) -> Vec<Widget> {
    let size = placement.camera.scale * vec2(1.0, placement.camera.shear.y.abs());
    let cell = |tile: Pos| {
        let rect =
            Rect::around(placement.camera.project(placement.point(tile)), size.max(Vec2::ONE));
        Widget::new(cell_id(tile), Role::Cell, format!("{}; {}", describe(tile), place(tile)))
            .at(rect, 0.0)
    };
    let row = |row: i8| {
        let children: Vec<Widget> =
            (0..columns as i8).map(|column| cell(Pos(column, row))).collect();
        let rect = Rect { min: children[0].rect.min, max: children[children.len() - 1].rect.max };
        Widget {
            children,
            ..Widget::new(format!("board-row-{}", row + 1), Role::Row, "").at(rect, 0.0)
        }
    };
    (0..rows as i8).map(row).collect()
}

/// `session` is in the state that the event left.
pub fn of_event<G: Speech>(session: &Session<G>, event: Event<G>) -> Option<String> {
    let in_play = session.in_play();
    let robot = place(G::robot(&in_play.board, in_play.state()));
    Some(match event {
        Event::Stepped { key, dir, outcome, .. }
            if matches!(session.board_phase(), Phase::Practice { ticks: Some(_) }) =>
        {
            let edge = if outcome == Outcome::Blocked { ", into the edge" } else { "" };
            format!("The {} key goes {}{edge}.", key.name(), dir.name())
        }
        Event::Stepped { dir, outcome: Outcome::Blocked, .. } => format!("Blocked {}.", dir.name()),
        // The message above the board tells of a fall.
        Event::Stepped { outcome: Outcome::Fell, .. } => return None,
        Event::Stepped { dir, from, .. } => {
            format!("Went {} to {robot}{}.", dir.name(), G::describe_arrival(session, from))
        }
        Event::Restored { .. } => {
            format!("Now at {robot}, with {} made.", share::counted(in_play.moves().into(), "move"))
        }
        Event::TookBack => format!("Back in the last round. {}", G::describe_board(session)),
        Event::GaveUp => "Given up.".to_owned(),
        Event::PhaseBegan if !matches!(session.phase(), Phase::Regenerate(_)) => overview(session),
        _ => return None,
    })
}

pub fn overview<G: Speech>(session: &Session<G>) -> String {
    match session.board_phase() {
        Phase::Practice { ticks: Some(_) } => "Practice.".to_owned(),
        Phase::WARM_UP => format!("Warm-up. {}", G::describe_board(session)),
        Phase::Play | Phase::Regenerate(_) => {
            let title = session.round().deal.title().map_or_default(|title| format!(", {title}"));
            format!("Round {}{title}. {}", session.run().round, G::describe_board(session))
        }
    }
}

/// For example `up 2, left`.
pub fn directions(dirs: impl Iterator<Item = Dir>) -> String {
    let dirs: Vec<Dir> = dirs.collect();
    let leg = |leg: &[Dir]| match leg.len() {
        1 => leg[0].name().to_owned(),
        steps => format!("{} {steps}", leg[0].name()),
    };
    dirs.chunk_by(Dir::eq).map(leg).collect::<Vec<_>>().join(", ")
}
