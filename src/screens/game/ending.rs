//! What follows the last round of a run, and starting one again.

use super::{GameScreen, opening};
use crate::rules::Grade;
use crate::screens::daily::DailyResult;
use crate::screens::hud::GameWords;
use crate::screens::list_result::ListResult;
use crate::screens::pack::Finale;
use crate::screens::rush::RushResult;
use crate::screens::{Context, Request, editor};
use crate::session::{Ending, Restart};
use crate::store::pack::Source;
use crate::view::{Cue, Sound};

impl<G: GameWords> GameScreen<G> {
    /// For how many seconds the end is shown before the result.
    pub(super) fn last_look(&self) -> f64 {
        // In a Rush a thumb is on its way to end the next practice, and would press a button.
        if self.live.session().run().kind.is_rush() { 2.0 } else { 1.0 }
    }

    pub(super) fn end(&self, context: &mut Context) {
        let (session, run) = (self.live.session(), self.live.session().run());
        if let Some(pack) = self.keeping.pack().filter(|_| self.has_earned_finale(context)) {
            let finale = Finale::new(pack.clone(), session, context);
            context.effects.request(Request::Sound(Cue::now(Sound::Perfect)));
            return context.effects.cover(Box::new(finale));
        }
        match run.kind.ending() {
            Some(Ending::Result) => {
                context.effects.open(ListResult::new(G::MODE, run, self.keeping.pack().cloned()))
            }
            Some(Ending::DailyResult(date)) => {
                let result = DailyResult::new(G::MODE, date, Some(run.results.clone()), context);
                context.effects.open(result);
            }
            Some(Ending::RushResult) => context.effects.open(RushResult::new(
                G::MODE,
                run,
                session.unfinished_result(),
                self.keeping.earlier_best_rush(),
            )),
            Some(Ending::Editor) => context.effects.show(editor::open),
            Some(Ending::Review) => context.effects.close(),
            None => {}
        }
    }

    /// The Journey also ends with its last level, so that no skipped one withholds the ending.
    pub(super) fn has_earned_finale(&self, context: &Context) -> bool {
        let session = self.live.session();
        let is_journey = self.keeping.pack().is_some_and(|pack| pack.source == Source::Journey);
        let has_cleared_last =
            session.run().is_finished() && session.round().grade >= Some(Grade::Cleared);
        self.keeping.has_completed_pack(context) || (is_journey && has_cleared_last)
    }

    pub(super) fn start_over(&self, context: &mut Context) {
        let run = self.live.session().run();
        match (run.kind.restart(), self.keeping.pack().cloned()) {
            (Some(Restart::NewRun), _) => {
                let (options, kind, keeping) = (run.options, run.kind, self.keeping.clone());
                context
                    .effects
                    .show(move |context| opening::new_run::<G>(options, kind, keeping, context));
            }
            (Some(Restart::NewRush), _) => {
                context.effects.show(|context| opening::rush(G::MODE, context))
            }
            (Some(Restart::SameLevels), Some(pack)) => {
                context.effects.show(|context| opening::pack(pack, 0, context))
            }
            (Some(Restart::SameLevels), None) => {
                let listed = self.live.session().listed();
                context.effects.show(|context| opening::listed(listed, context));
            }
            (None, _) => {}
        }
    }
}
