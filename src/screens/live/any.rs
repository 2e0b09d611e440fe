//! A live session of either game, for screens that only watch it.

use super::LiveSession;
use crate::rules::Grade;
use crate::scene::{Rect, Scene};
use crate::screens::effects::Effects;
use crate::screens::hud::{GameWords, Hud};
use crate::screens::{Context, Wake, Widget};
use crate::session::{Phase, Status};
use crate::view::{self, Placement};

pub trait AnyLiveSession {
    /// Prints the phase that the session opens in.
    fn announce(&self, effects: &mut Effects);
    fn watch(&mut self, seconds: f64, is_running: bool, effects: &mut Effects);
    fn wake(&self, is_running: bool) -> Wake;

    fn phase(&self) -> Phase;
    fn tick(&self) -> u64;
    fn code(&self) -> Option<String>;
    fn has_ended(&self) -> bool;
    fn has_dark_backdrop(&self) -> bool;
    /// The identity of the level, if watching it now gains something: time, or a way to win.
    fn level_given_away(&self) -> Option<String>;

    fn widgets(&self, shortcuts: Vec<Widget>, context: &Context) -> Widget;
    fn draw(&self, context: &Context, scene: &mut Scene);
    fn draw_board(&self, room: Rect, context: &Context, scene: &mut Scene);
}

impl<G: GameWords> AnyLiveSession for LiveSession<G> {
    fn announce(&self, effects: &mut Effects) {
        effects.print(|| Status::opening_line(&self.session));
    }

    fn watch(&mut self, seconds: f64, is_running: bool, effects: &mut Effects) {
        self.advance(seconds, is_running, effects);
    }

    fn wake(&self, is_running: bool) -> Wake {
        self.next_change(is_running)
    }

    fn phase(&self) -> Phase {
        self.session.phase()
    }

    fn tick(&self) -> u64 {
        self.session.tick()
    }

    fn code(&self) -> Option<String> {
        self.session.code()
    }

    fn has_ended(&self) -> bool {
        self.has_run_out()
    }

    fn has_dark_backdrop(&self) -> bool {
        G::HAS_DARK_BACKDROP
    }

    fn level_given_away(&self) -> Option<String> {
        let round = self.session.round();
        let is_path_shown = G::TIMED && !self.session.is_practice_shown();
        let is_won = round.grade.is_some_and(|grade| grade >= Grade::Partial);
        (is_path_shown || is_won).then(|| round.deal.identity())
    }

    fn widgets(&self, shortcuts: Vec<Widget>, context: &Context) -> Widget {
        Hud::new(self, None, context).widgets(shortcuts)
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        Hud::new(self, None, context).draw(scene);
    }

    fn draw_board(&self, room: Rect, context: &Context, scene: &mut Scene) {
        let moment = self.moment(context.preferences());
        let place = Placement::new(moment.tray(), room, &moment.preferences.style);
        view::game::draw_board(scene, &moment, place, false);
    }
}
