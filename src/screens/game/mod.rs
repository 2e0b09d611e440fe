//! The screen on which either game is played.

mod keeping;
mod opening;
mod shortcuts;

pub use opening::{daily, endless, import, list, read_levels, test};

use glam::Vec2;

use super::daily_result::DailyResult;
use super::hud::{GameWords, Hud, KeyDiagram};
use super::list_result::ListResult;
use super::live::{AnyLiveSession, LiveSession};
use super::pause::Pause;
use super::{Context, Screen, Wake, Widget, editor};
use crate::input::{Intent, KeyContext};
use crate::scene::Scene;
use crate::session::replay::ReplayEntry;
use crate::session::{Command, Deal, Ending, Event, Mark, Phase, Record, Restart};
use crate::store::level_file::skipped_warning;
use keeping::Keeping;

/// The last round's ending is shown for this many seconds before the result.
const LAST_LOOK: f64 = 1.0;

struct GameScreen<G: GameWords> {
    live: LiveSession<G>,
    keeping: Keeping,
    /// What a list starts again with.
    listed: Vec<Deal<G>>,
    /// Seconds since the last round of a list or a daily challenge ended.
    over_for: Option<f64>,
}

impl<G: GameWords> GameScreen<G> {
    fn hud<'a>(&'a self, context: &'a Context) -> Hud<'a, G> {
        let run = self.live.session().run();
        let mut hud = Hud::new(&self.live, context);
        if self.is_board_hidden(context) {
            hud = hud.hidden();
        }
        if run.kind.record() == Some(Record::EachRound) {
            hud = hud.with_best(context.files.records().score_to_beat(G::MODE, run));
        }
        if self.is_testing() {
            hud = hud.with_caption("Testing your level");
        } else if self.keeping.has_lost_its_save(context) {
            hud = hud.with_caption("This run is not saved");
        }
        hud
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
        let moment = self.live.moment(context.preferences());
        hud.widgets(shortcuts::shortcuts(&moment, self.is_testing(), context))
    }

    /// The player could study the board while the clock stands still.
    fn is_board_hidden(&self, context: &Context) -> bool {
        G::TIMED && !context.is_watched() && self.over_for.is_none()
    }

    /// Whether the setting is now showing what the round otherwise hides.
    fn is_key_diagram_a_help(&self, context: &Context) -> bool {
        let moment = self.live.moment(context.preferences());
        !self.is_board_hidden(context) && KeyDiagram::new(&moment, context).is_a_help()
    }

    fn is_testing(&self) -> bool {
        self.live.session().run().kind.ending() == Some(Ending::Editor)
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
        let skipped = &session.round().skipped_lines;
        if events.contains(&Event::Dealt) && !skipped.is_empty() {
            context.effects.warn(skipped_warning(skipped));
        }
        if events.contains(&Event::Finished) && !context.launch.autoplay {
            self.over_for = Some(0.0);
        }
        self.keeping.keep(session, events, context);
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

    fn end(&self, context: &mut Context) {
        let run = self.live.session().run();
        match run.kind.ending() {
            Some(Ending::Result) => context.effects.open(ListResult::new(G::MODE, &run.results)),
            Some(Ending::DailyResult(date)) => {
                context.effects.open(DailyResult {
                    mode: G::MODE,
                    date,
                    played: Some(run.results.clone()),
                });
            }
            Some(Ending::Editor) => context.effects.show(editor::open),
            None => {}
        }
    }

    fn start_over(&mut self, context: &mut Context) {
        let run = self.live.session().run();
        match run.kind.restart() {
            Some(Restart::NewRun) => {
                let (options, kind, keeping) = (run.options, run.kind, self.keeping.clone());
                context
                    .effects
                    .show(move |context| opening::new_run::<G>(options, kind, keeping, context));
            }
            Some(Restart::SameLevels) => {
                let listed = std::mem::take(&mut self.listed);
                context.effects.show(|context| opening::listed(listed, context));
            }
            None => {}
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

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        match *intent {
            Intent::Move(key) => self.play(Command::Move(key), context),
            Intent::Undo => self.play(Command::Undo, context),
            Intent::Redo => self.play(Command::Redo, context),
            Intent::Reset => self.play(Command::Reset, context),
            Intent::Hint => self.play(Command::Hint, context),
            Intent::GiveUp => self.play(Command::GiveUp, context),
            Intent::EndPractice => self.play(Command::EndPractice, context),
            Intent::WarmUp => self.play(Command::WarmUp, context),
            Intent::Pick { to, .. } => {
                if let Some(key) = self.hud(context).direction_of(to) {
                    self.play(Command::Move(key), context);
                }
            }
            Intent::StartOver => self.start_over(context),
            Intent::Copy => context.effects.copy_code(self.live.code()),
            Intent::Menu | Intent::Test if self.is_testing() => context.effects.show(editor::open),
            Intent::Menu if self.over_for.is_some() => self.end(context),
            Intent::Menu => {
                let run = self.live.session().run();
                let (restart, has_score) = (run.kind.restart(), run.banked > 0);
                context.effects.open(Pause::Game { mode: G::MODE, restart, has_score });
            }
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
        if self.over_for.is_some_and(|seconds| seconds >= LAST_LOOK) && !context.window().has_menu {
            self.end(context);
        }
    }

    fn wake(&self, context: &Context) -> Wake {
        self.live.wake(self.is_running(context))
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
