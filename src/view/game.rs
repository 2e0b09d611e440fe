//! The screen of a game in play, and what each game adds to it.

use super::canvas::Prefs;
use super::cue::Sound;
use super::diorama::{Diorama, Placement, Tray};
use super::layout::Layout;
use super::memory::Memory;
use super::motion::{overshoot, progress, smooth};
use super::widgets::{Message, Stat};
use super::{Canvas, Chip, celebration, hud, score};
use crate::rules::{Advice, Game, Pos};
use crate::scene::{GameId, Rect};
use crate::session::{Phase, Session, seconds};

/// The picture runs this far ahead, so that even the first frame after a key shows its answer.
const HEAD_START: f64 = 0.008;
/// How long one piece takes to sink.
const SINKING: f32 = 0.09;

pub trait GameView: Game {
    /// The OBJ file that holds the game's pieces.
    const MESHES: &'static str;
    const ID: GameId;
    const IS_NIGHT: bool;
    /// The height of what the robot walks on.
    const DECK: f32;
    /// How far a star must rise to clear the robot.
    const CLEARANCE: f32;
    const MOVE_SOUND: Sound;
    /// Whether a perfect round is rare enough for a fanfare of its own.
    const CELEBRATES_PERFECT: bool;
    /// Whether easy rounds show where the keys go during play.
    const EASY_SHOWS_KEYS: bool;

    fn tray(board: &Self::Board) -> Tray;
    /// How long the robot takes to get from one state to the next.
    fn move_seconds(board: &Self::Board, from: Self::State, to: Self::State) -> f32;
    fn landing_sound(board: &Self::Board, state: Self::State) -> Option<Sound>;

    /// What stays from round to round.
    fn draw_tray(set: &mut Diorama, board: &Self::Board);
    fn draw_pieces(set: &mut Diorama, shot: &Shot<Self>);
    fn stats(shot: &Shot<Self>) -> [Stat; 3];
    /// What to say when nothing common to both games needs saying.
    fn message(shot: &Shot<Self>) -> Option<Message>;
}

/// A game at one moment.
pub struct Shot<'a, G: Game> {
    pub session: &'a Session<G>,
    pub memory: &'a Memory<G>,
    pub advice: Option<Advice>,
    pub now: f64,
    pub prefs: Prefs,
}

/// What the screen shows that the session does not know.
pub struct Trimmings<'a> {
    pub chips: &'a [Chip],
    pub best: Option<u64>,
    /// Says what kind of session this is, where nothing else needs saying.
    pub caption: Option<&'a str>,
    /// The player could study the board while the clock stands still.
    pub is_paused: bool,
}

impl<G: GameView> Shot<'_, G> {
    pub(super) fn board(&self) -> &G::Board {
        &self.session.table().board
    }

    pub(super) fn state(&self) -> G::State {
        self.session.table().state()
    }

    pub(super) fn robot(&self) -> Pos {
        G::robot(self.board(), self.state())
    }

    pub(super) fn since(&self, time: f64) -> f32 {
        (self.now - time + HEAD_START) as f32
    }

    /// The same for things that move: with reduced motion they are over at once.
    pub(super) fn age(&self, time: f64) -> f32 {
        if self.prefs.reduced_motion { f32::INFINITY } else { self.since(time) }
    }

    /// How far the piece on `tile` has risen, around 1. Boards come and go in a wave from the robot.
    pub(super) fn presence(&self, tile: Pos) -> f32 {
        let tray = G::tray(self.board());
        let from =
            |center: Pos| f32::from(tile.distance(center)) / f32::from(tray.columns + tray.rows);
        self.presence_in_wave(
            from(G::robot(self.board(), G::start(self.board()))),
            from(self.robot()),
        )
    }

    /// For something that is this far back, from 0 to 1, in the rising and in the sinking wave.
    pub(super) fn presence_in_wave(&self, rising: f32, sinking: f32) -> f32 {
        let risen = overshoot(progress(self.age(self.memory.shown_at), 0.26 * rising - 0.02, 0.13));
        let swap = self.memory.swap_at.filter(|_| !self.prefs.reduced_motion);
        // The wave takes as much of the pause before the swap as there is.
        let lead = match self.session.phase() {
            Phase::Regenerate(pause) => (seconds(pause.swap.into()) as f32).min(0.27),
            _ => 0.0,
        };
        let start = (lead - SINKING) * sinking - lead;
        let sunk = swap.map_or(0.0, |at| progress(self.since(at), start, SINKING));
        risen * (1.0 - smooth(sunk))
    }
}

/// Draws the whole screen, and tells where the board is.
pub fn draw<G: GameView>(canvas: &mut Canvas, shot: &Shot<G>, trimmings: &Trimmings) -> Placement {
    canvas.scene.game = G::ID;
    canvas.scene.streak = shot.session.run().streak;
    let layout = Layout::new(canvas, G::tray(shot.board()).outline(&shot.prefs.style));
    let is_hidden = trimmings.is_paused && G::TIMED;
    let place = draw_board(canvas, shot, layout.board, is_hidden);
    score::draw(canvas, shot, trimmings.best, layout.score, place);
    for (stat, cell) in hud::stats(shot).iter().zip(layout.stats) {
        canvas.stat(stat, cell);
    }
    if !is_hidden {
        if let Some(code) = shot.session.code() {
            canvas.code(&code, layout.code);
        }
        hud::key_diagram(canvas, shot, layout.extra);
    }
    if let Some(message) = hud::message(shot, trimmings) {
        canvas.message(&message, layout.message);
    }
    canvas.chips(trimmings.chips, layout.chips);
    place
}

pub fn draw_board<G: GameView>(
    canvas: &mut Canvas,
    shot: &Shot<G>,
    room: Rect,
    is_hidden: bool,
) -> Placement {
    let place = Placement::new(G::tray(shot.board()), room, &shot.prefs.style);
    let mut set = Diorama::new(canvas, G::MESHES, place);
    G::draw_tray(&mut set, shot.board());
    if !is_hidden {
        G::draw_pieces(&mut set, shot);
        celebration::draw(canvas, shot, place);
    }
    place
}
