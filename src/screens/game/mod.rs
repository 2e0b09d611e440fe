//! The screen on which either game is played.

mod captions;
mod ending;
mod import;
mod keeping;
mod opening;
mod shortcuts;

pub use import::{import, read_levels, show_levels};
pub use opening::{daily, endless, list, pack, retry, rush, test};

use glam::Vec2;

use super::hud::{GameWords, Hud, KeyDiagram};
use super::live::{AnyLiveSession, LiveSession};
use super::pack::LevelSelect;
use super::pause::{Pause, PausedGame};
use super::{Context, Screen, Wake, Widget, review, speech};
use crate::input::{Dragging, Intent, KeyContext};
use crate::rules::{Dir, Pos};
use crate::scene::Scene;
use crate::session::replay::ReplayEntry;
use crate::session::{Command, Ending, Event, Mark, Phase, Record, RoundResult};
use crate::store::level_file::skipped_warning;
use crate::store::records::TallyId;
use keeping::Keeping;

/// A drag this long, in logical pixels, is a swipe.
const SWIPE: f32 = 24.0;

struct GameScreen<G: GameWords> {
    live: LiveSession<G>,
    keeping: Keeping,
    /// Seconds since the run reached its end.
    over_for: Option<f64>,
    /// The tile that a screen reader has been led to since the last event.
    explored: Option<Pos>,
}

impl<G: GameWords> GameScreen<G> {
    fn hud<'a>(&'a self, context: &'a Context) -> Hud<'a, G> {
        let run = self.live.session().run();
        let mut hud = Hud::new(&self.live, self.keeping.pack().map(|pack| &**pack), context);
        if self.is_board_hidden(context) {
            hud = hud.hidden();
        }
        let records = context.files.records();
        let best = match run.kind.record() {
            Some(Record::EachRound) => records.best_in(TallyId::of(G::MODE, run)),
            Some(Record::Rush) => records.best_rush(G::MODE),
            Some(Record::DailyResult(_)) | None => 0,
        };
        hud.with_best(best).with_caption(self.caption(context))
    }

    /// With what a click would do, unless the pointer is on a button.
    fn aimed_hud<'a>(&'a self, context: &'a Context) -> Hud<'a, G> {
        let hud = self.hud(context);
        let takes_clicks = self.is_running(context) && !context.launch.autoplay;
        let is_clear = |&pixel: &Vec2| self.widgets_of(&hud, context).hit(pixel).is_none();
        let aim = context.window().aim.filter(|pixel| takes_clicks && is_clear(pixel));
        hud.with_aim(aim)
    }

    fn widgets_of(&self, hud: &Hud<G>, context: &Context) -> Widget {
        hud.widgets(self.shortcuts(context))
    }

    /// The player could study the board while the clock stands still.
    fn is_board_hidden(&self, context: &Context) -> bool {
        self.live.session().clock().is_some() && !context.is_watched() && self.over_for.is_none()
    }

    /// Whether the setting is now showing what the round otherwise hides.
    fn is_key_diagram_a_help(&self, context: &Context) -> bool {
        let moment = self.live.moment(context.preferences());
        !self.is_board_hidden(context) && KeyDiagram::new(&moment, context).is_a_help()
    }

    fn ending(&self) -> Option<Ending> {
        self.live.session().run().kind.ending()
    }

    fn reviewable(&self) -> Option<&RoundResult> {
        let run = self.live.session().run();
        run.last_result.as_ref().filter(|_| !run.kind.is_an_aside())
    }

    /// It can take back even the move that ended the run.
    fn undo(&mut self, context: &mut Context) {
        if self.live.session().can_take_back() {
            self.over_for = None;
        }
        self.play(Command::Undo, context);
    }

    fn explore(&mut self, dir: Dir) {
        let in_play = self.live.session().in_play();
        let (from, tray) = (G::robot(&in_play.board, in_play.state()), G::tray(&in_play.board));
        self.explored =
            Some(self.explored.unwrap_or(from).step(dir).clamped(tray.columns, tray.rows));
    }

    fn describe(&self, context: &mut Context) {
        if !self.is_board_hidden(context) {
            context.effects.say(|| Some(speech::overview(self.live.session())));
        }
    }

    fn pause(&self, context: &mut Context) {
        let run = self.live.session().run();
        context.effects.open(Pause::Game(PausedGame {
            mode: G::MODE,
            restart: run.kind.restart().filter(|_| self.keeping.pack().is_none()),
            has_score: run.banked > 0,
            can_review: self.reviewable().is_some(),
            pack: self.keeping.pack().cloned(),
        }));
    }

    fn choose_level(&self, context: &mut Context) {
        let Some(pack) = self.keeping.pack().cloned() else { return };
        let place = self.live.session().place_in_list();
        // A level that is over is no longer one to go back to.
        let in_play = place.filter(|_| self.live.session().round().grade.is_none());
        let select = LevelSelect::over_a_game(pack, place, in_play, context);
        context.effects.cover(Box::new(select));
    }

    /// For a key or a click, which count only while the game is running.
    fn play(&mut self, command: Command, context: &mut Context) {
        if self.is_running(context) {
            self.mark_if_looked_up(context);
            self.command(command, context);
        }
    }

    fn command(&mut self, command: Command, context: &mut Context) {
        let events = self.live.command(command, &mut context.effects);
        self.hear(&events, context);
    }

    fn hear(&mut self, events: &[Event<G>], context: &mut Context) {
        let session = self.live.session();
        if !events.is_empty() {
            self.explored = None;
        }
        let skipped = &session.round().skipped_lines;
        if events.contains(&Event::Dealt) && !skipped.is_empty() {
            context.effects.warn(skipped_warning(skipped));
        }
        self.keeping.keep(session, events, context);
        let has_round_ended = events.iter().any(|event| matches!(event, Event::RoundEnded(_)));
        let is_over = events.contains(&Event::Finished)
            || (has_round_ended && self.has_earned_finale(context));
        if is_over && !context.launch.autoplay {
            self.over_for = Some(0.0);
        }
    }

    fn mark(&mut self, mark: Mark, context: &mut Context) {
        if !self.live.session().round().marks.has(mark) {
            self.command(Command::Mark(mark), context);
        }
    }

    fn mark_if_looked_up(&mut self, context: &mut Context) {
        if self.keeping.was_looked_up(self.live.session(), context) {
            self.mark(Mark::LookedUp, context);
        }
    }

    /// Brings the session up to the settings and the tools, which can change at any time.
    fn follow_context(&mut self, context: &mut Context) {
        if context.window().is_clock_altered {
            self.mark(Mark::ClockAltered, context);
        }
        if self.is_key_diagram_a_help(context) {
            self.mark(Mark::KeyDiagram, context);
        }
        let practice_ticks = opening::practice_ticks(context);
        if practice_ticks != self.live.session().practice_ticks() {
            self.command(Command::PracticeTicks(practice_ticks), context);
        }
    }
}

impl<G: GameWords> Screen for GameScreen<G> {
    fn widgets(&self, context: &Context) -> Widget {
        self.widgets_of(&self.aimed_hud(context), context)
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        self.aimed_hud(context).draw(scene);
    }

    fn key_context(&self) -> KeyContext {
        KeyContext::Game
    }

    fn first_focus(&self, _: &Context) -> Option<String> {
        Some(self.explored.map_or("board".to_owned(), speech::cell_id))
    }

    fn dragging(&self, context: &Context) -> Dragging {
        Dragging::Swipes(SWIPE * context.window().scale_factor)
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        match *intent {
            Intent::Move(key) => self.play(Command::Move(key), context),
            Intent::Undo => self.undo(context),
            Intent::Redo => self.play(Command::Redo, context),
            Intent::Reset => self.play(Command::Reset, context),
            Intent::Hint => self.play(Command::Hint, context),
            Intent::GiveUp => self.play(Command::GiveUp, context),
            Intent::EndPractice if self.over_for.is_some() => self.over_for = Some(0.0),
            Intent::EndPractice => self.play(Command::EndPractice, context),
            Intent::WarmUp => self.play(Command::WarmUp, context),
            Intent::Pick { to, .. } => {
                if let Some(key) = self.hud(context).direction_of(to) {
                    self.play(Command::Move(key), context);
                }
            }
            Intent::StartOver => self.start_over(context),
            Intent::Copy => context.copy_code(self.live.code()),
            Intent::Review => match self.reviewable() {
                Some(result) => review::open(result, context),
                None => context.effects.tell("There is a review once a round is over."),
            },
            Intent::Explore(dir) => self.explore(dir),
            Intent::Describe => self.describe(context),
            Intent::Levels => self.choose_level(context),
            Intent::Menu | Intent::Test if self.ending() == Some(Ending::Editor) => {
                self.end(context)
            }
            Intent::Menu if self.over_for.is_some() || self.ending() == Some(Ending::Review) => {
                self.end(context)
            }
            Intent::Menu => self.pause(context),
            _ => return false,
        }
        true
    }

    fn advance(&mut self, seconds: f64, context: &mut Context) {
        self.follow_context(context);
        let events = self.live.advance(seconds, self.is_running(context), &mut context.effects);
        self.hear(&events, context);
        self.follow_context(context);
        self.over_for = self.over_for.map(|so_far| so_far + seconds);
        if self.over_for.is_some_and(|seconds| seconds >= self.last_look())
            && !context.window().has_menu
        {
            self.end(context);
        }
    }

    fn wake(&self, context: &Context) -> Wake {
        let waits_for_result = self.over_for.filter(|_| !context.window().has_menu);
        let result = waits_for_result
            .map_or(Wake::Never, |so_far| Wake::After((self.last_look() - so_far).max(0.0)));
        self.live.wake(self.is_running(context)).sooner(result)
    }

    fn is_running(&self, context: &Context) -> bool {
        context.is_watched() && self.over_for.is_none()
    }

    fn phase(&self) -> Option<Phase> {
        Some(self.live.phase())
    }

    fn has_dark_backdrop(&self) -> bool {
        G::HAS_DARK_BACKDROP
    }

    fn activity(&self) -> &'static str {
        activity(self.live.phase())
    }

    fn finish_work(&mut self) {
        self.live.wait_for_advice();
    }

    fn close(&mut self, context: &mut Context) {
        if self.live.session().run().kind.is_an_aside() {
            return;
        }
        context.effects.record(|| ReplayEntry::tick(self.live.tick()));
        // The round's clock has run on since the last event.
        self.keeping.save(self.live.session(), context);
        context.files.leave_run();
    }
}

pub fn activity(phase: Phase) -> &'static str {
    match phase {
        Phase::Practice { .. } => "practising",
        Phase::Play => "playing",
        Phase::Regenerate(_) => "changing boards",
    }
}
