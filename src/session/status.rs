//! A line of `--events`.

use serde::Serialize;

use super::{Deal, Marks, Phase, Session, rush};
use crate::rules::{Game, Mode, Pos};

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Status<'a, G: Game> {
    tick: u64,
    mode: Mode,
    event: &'static str,
    phase: &'static str,
    round: u64,
    at: Pos,
    moves: u32,
    score: u64,
    streak: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    strikes: Option<usize>,
    #[serde(skip_serializing_if = "Marks::is_empty")]
    marks: Marks,
    #[serde(flatten)]
    play: Option<InPlay<'a, G>>,
}

#[derive(Serialize)]
#[serde(bound = "")]
struct InPlay<'a, G: Game> {
    #[serde(flatten)]
    deal: &'a Deal<G>,
    par: Option<u32>,
}

impl<'a, G: Game> Status<'a, G> {
    /// The line for the phase that a session opens in.
    pub fn opening_line(session: &'a Session<G>) -> String {
        Status::line(session, "phase")
    }

    pub fn line(session: &'a Session<G>, event: &'static str) -> String {
        let in_play = session.in_play();
        let play = InPlay { deal: &session.round().deal, par: G::par(&in_play.board) };
        let status = Status {
            tick: session.tick(),
            mode: G::MODE,
            event,
            phase: session.phase().name(),
            round: session.run().round,
            at: G::robot(&in_play.board, in_play.state()),
            moves: in_play.moves(),
            score: session.score(),
            streak: session.run().streak,
            strikes: session.run().kind.is_rush().then(|| rush::strikes(&session.run().results)),
            marks: session.round().marks,
            play: (session.phase() == Phase::Play).then_some(play),
        };
        serde_json::to_string(&status).expect("a status is plain data")
    }
}
