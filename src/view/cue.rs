//! Which sound goes with which event.

use super::GameView;
use crate::rules::{Grade, Outcome};
use crate::session::{Event, Session};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Slide,
    Hop,
    Bump,
    Goop,
    Star,
    Goal,
    Perfect,
    Countdown,
    Fall,
    Undo,
}

impl Sound {
    pub const ALL: [Sound; 10] = {
        use Sound::*;
        [Slide, Hop, Bump, Goop, Star, Goal, Perfect, Countdown, Fall, Undo]
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// Seconds from now, so that it comes as the robot arrives.
    pub delay: f32,
}

impl Cue {
    pub fn now(sound: Sound) -> Cue {
        Cue { sound, delay: 0.0 }
    }

    pub fn of<G: GameView>(session: &Session<G>, event: Event<G>) -> Vec<Cue> {
        let in_play = session.in_play();
        let (from, outcome) = match event {
            Event::Stepped { outcome: Outcome::Blocked, .. } => return vec![Cue::now(Sound::Bump)],
            Event::Stepped { from, outcome, .. } => (from, outcome),
            Event::Restored { .. } | Event::TookBack | Event::GaveUp => {
                return vec![Cue::now(Sound::Undo)];
            }
            Event::TimeUp => return vec![Cue::now(Sound::Goal)],
            _ => return Vec::new(),
        };
        let (board, to) = (&in_play.board, in_play.state());
        let arrival = match outcome {
            _ if matches!(session.round().grade, Some(Grade::Fell | Grade::OutOfMoves)) => {
                Some(Sound::Fall)
            }
            Outcome::Won
                if session.round().grade == Some(Grade::Perfect) && G::CELEBRATES_PERFECT =>
            {
                Some(Sound::Perfect)
            }
            Outcome::Won => Some(Sound::Goal),
            _ if G::stars(board, to) > G::stars(board, from) => Some(Sound::Star),
            _ => G::landing_sound(board, to),
        };
        let arrival = arrival.map(|sound| Cue { sound, delay: G::move_seconds(board, from, to) });
        [Cue::now(G::MOVE_SOUND)].into_iter().chain(arrival).collect()
    }
}
