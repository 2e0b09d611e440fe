//! What the game screen says when the game itself has nothing to say.

use super::GameScreen;
use crate::input::{Intent, KeyContext};
use crate::rules::Grade;
use crate::screens::hud::GameWords;
use crate::screens::{Context, rush};
use crate::session::{Ending, share};

impl<G: GameWords> GameScreen<G> {
    pub(super) fn caption(&self, context: &Context) -> Option<String> {
        let session = self.live.session();
        let (run, note) = (session.run(), session.round().deal.note());
        match run.kind.ending() {
            Some(Ending::Editor) => Some("Testing your level".to_owned()),
            Some(Ending::Review) => Some("A retry: nothing counts".to_owned()),
            Some(Ending::RushResult) => (run.round == 1).then(|| rush::rule(G::MODE).to_owned()),
            _ if self.keeping.has_lost_its_save(context) => {
                Some("This run is not saved".to_owned())
            }
            Some(Ending::Result | Ending::DailyResult(_)) | None => {
                // A level that was failed matters more than the next one's note.
                let has_failed =
                    run.last_result.as_ref().is_some_and(|last| last.grade == Grade::Partial);
                let miss = self.last_miss(context).filter(|_| has_failed || note.is_none());
                miss.or(note.map(str::to_owned))
            }
        }
    }

    /// Until the first move of the next round.
    fn last_miss(&self, context: &Context) -> Option<String> {
        let session = self.live.session();
        let last = session.run().last_result.as_ref().filter(|_| session.can_take_back())?;
        let miss = match (last.grade, last.over_par()) {
            (Grade::Partial, _) => "left stars behind".to_owned(),
            (_, 0) => return None,
            (_, over) => format!("was {} over par", share::counted(over, "move")),
        };
        let key = |intent| context.key_for(&intent, KeyContext::Game);
        let (undo, review) = (key(Intent::Undo), key(Intent::Review));
        Some(format!("The last round {miss}. {undo} goes back into it, and {review} shows why."))
    }
}
