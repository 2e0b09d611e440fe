//! A game's board at one moment, and what each game adds to it.

use glam::Vec3;

use super::celebration;
use super::cue::Sound;
use super::diorama::{Diorama, Placement, Preferences, Tray, heading};
use super::event_times::EventTimes;
use super::motion::{overshoot, progress, smooth};
use super::stickochet::pieces::{self, MESHES};
use crate::rules::{Advice, Dir, Game, Grade, Outcome, Pos};
use crate::scene::{GameId, Scene};
use crate::session::{Phase, Session, seconds};

/// The picture runs this far ahead, so that even the first frame after a key shows its answer.
const HEAD_START: f64 = 0.008;
/// How long one piece takes to sink.
const SINKING: f32 = 0.09;
/// How long the verdict on a round stays up.
const VERDICT_SECONDS: f32 = 1.4;

pub trait GameView: Game {
    /// The OBJ file that holds the game's pieces.
    const MESHES: &'static str;
    const ID: GameId;
    const HAS_DARK_BACKDROP: bool;
    /// The height of what the robot walks on.
    const DECK: f32;
    /// How far a star must rise to clear the robot.
    const CLEARANCE: f32;
    const MOVE_SOUND: Sound;
    /// Whether a perfect round is rare enough for a fanfare of its own.
    const CELEBRATES_PERFECT: bool;

    fn tray(board: &Self::Board) -> Tray;
    /// How long the robot takes to get from one state to the next.
    fn move_seconds(board: &Self::Board, from: Self::State, to: Self::State) -> f32;
    fn landing_sound(board: &Self::Board, state: Self::State) -> Option<Sound>;

    /// What stays from round to round.
    fn draw_tray(diorama: &mut Diorama);
    fn draw_pieces(diorama: &mut Diorama, moment: &GameMoment<Self>);
    /// The pieces and the robot, at rest.
    fn draw_still(diorama: &mut Diorama, board: &Self::Board, state: Self::State);
}

/// A game at one moment.
pub struct GameMoment<'a, G: Game> {
    pub session: &'a Session<G>,
    pub times: &'a EventTimes<G>,
    pub advice: Option<Advice>,
    pub now: f64,
    pub preferences: Preferences,
}

impl<G: GameView> GameMoment<'_, G> {
    pub fn board(&self) -> &G::Board {
        &self.session.in_play().board
    }

    pub fn state(&self) -> G::State {
        self.session.in_play().state()
    }

    pub fn tray(&self) -> Tray {
        G::tray(self.board())
    }

    /// How the last round ended, while that is news.
    pub fn verdict(&self) -> Option<Grade> {
        let (grade, at, _) = self.times.ending?;
        (0.0..VERDICT_SECONDS).contains(&self.since(at)).then_some(grade)
    }

    /// The hint on show: the tile that it names, and the move if it gives that too.
    pub fn hint(&self) -> Option<(Pos, Option<Dir>)> {
        let Some(Advice::Go { dir, target }) = self.advice.filter(|_| self.times.hint_at.is_some())
        else {
            return None;
        };
        // With only the goal left, to name it would tell nothing.
        let gives_move = self.times.hints > 1 || Some(target) == G::goal(self.board());
        Some((target, gives_move.then_some(dir)))
    }

    pub fn robot(&self) -> Pos {
        G::robot(self.board(), self.state())
    }

    pub(super) fn since(&self, time: f64) -> f32 {
        (self.now - time + HEAD_START) as f32
    }

    /// The same for things that move: with reduced motion they are over at once.
    pub(super) fn age(&self, time: f64) -> f32 {
        if self.preferences.reduced_motion { f32::INFINITY } else { self.since(time) }
    }

    /// How far the piece on `tile` has risen, around 1. Boards come and go in a wave from the robot.
    pub(super) fn presence(&self, tile: Pos) -> f32 {
        let tray = G::tray(self.board());
        let from = |center: Pos| tray.share_nearer(center, tile);
        self.presence_in_wave(
            from(G::robot(self.board(), G::start(self.board()))),
            from(self.robot()),
        )
    }

    /// For something that is this far back, from 0 to 1, in the rising and in the sinking wave.
    pub(super) fn presence_in_wave(&self, rising: f32, sinking: f32) -> f32 {
        let risen = overshoot(progress(self.age(self.times.shown_at), 0.22 * rising - 0.02, 0.13));
        risen * (1.0 - self.sunk(sinking, SINKING))
    }

    /// From 0 to 1 over `length` seconds, for something that is this far back in the wave.
    pub(super) fn sunk(&self, back: f32, length: f32) -> f32 {
        let swap = self.times.swap_at.filter(|_| !self.preferences.reduced_motion);
        // The wave takes as much of the pause before the swap as there is.
        let lead = match self.session.phase() {
            Phase::Regenerate(pause) => (seconds(pause.swap.into()) as f32).min(0.27),
            _ => 0.0,
        };
        let start = (lead - length) * back - lead;
        swap.map_or(0.0, |at| smooth(progress(self.since(at), start, length)))
    }
}

/// A board that `is_hidden` is only its tray.
pub fn draw_board<G: GameView>(
    scene: &mut Scene,
    moment: &GameMoment<G>,
    place: Placement,
    is_hidden: bool,
) {
    let mut diorama = Diorama::new(scene, &moment.preferences, G::MESHES, place);
    G::draw_tray(&mut diorama);
    if !is_hidden {
        G::draw_pieces(&mut diorama, moment);
        celebration::draw(scene, moment, place);
    }
}

/// Shows the way that a move would go. Where a move can be undone it also shows where it ends,
/// which elsewhere would warn of a fall.
pub fn draw_aim<G: GameView>(
    scene: &mut Scene,
    moment: &GameMoment<G>,
    place: Placement,
    dir: Dir,
) {
    let mut diorama = Diorama::new(scene, &moment.preferences, MESHES, place);
    let tint = if G::HAS_DARK_BACKDROP { Vec3::ONE } else { diorama.tints.mark };
    if G::FORGIVING {
        let (state, outcome) = G::step(moment.board(), moment.state(), dir);
        if outcome == Outcome::Blocked {
            return;
        }
        pieces::draw_frame(&mut diorama, G::robot(moment.board(), state), tint);
    }
    let at = place.point(moment.robot()) + heading(dir) * 0.62 + Vec3::Z * (G::DECK + 0.1);
    pieces::draw_arrow(&mut diorama, at, dir, 0.6, tint);
}
