//! The keys shown under the board.

use super::GameScreen;
use crate::input::{Intent, KeyContext};
use crate::rules::Advice;
use crate::screens::hud::GameWords;
use crate::screens::rows::{key_hint, shortcut};
use crate::screens::{Context, Widget};
use crate::session::{Ending, Phase};

impl<G: GameWords> GameScreen<G> {
    pub(super) fn shortcuts(&self, context: &Context) -> Vec<Widget> {
        let (session, is_stuck) = (self.live.session(), self.live.advice() == Some(Advice::Stuck));
        let (run, is_in_pack) = (session.run(), self.keeping.pack().is_some());
        let key = |id, label, intent| shortcut(id, label, intent, KeyContext::Game, context);
        let way_out = |id, label, intent| key(id, label, intent).selected(is_stuck);
        let give_up =
            way_out("give-up", if is_in_pack { "skip" } else { "give up" }, Intent::GiveUp);
        let mut shortcuts = match session.board_phase() {
            _ if context.launch.autoplay => return vec![key("menu", "menu", Intent::Menu)],
            Phase::WARM_UP => vec![
                key_hint(context.arrows(), "slide"),
                key("undo", "undo", Intent::Undo),
                key("end-practice", "skip", Intent::EndPractice),
            ],
            Phase::Practice { .. } => {
                vec![
                    key_hint(context.arrows(), "try them"),
                    key("end-practice", "ready", Intent::EndPractice),
                ]
            }
            _ if G::FORGIVING && run.kind.is_rush() => {
                vec![
                    way_out("undo", "undo", Intent::Undo),
                    way_out("reset", "reset", Intent::Reset),
                    give_up,
                ]
            }
            _ if G::FORGIVING => vec![
                way_out("undo", "undo", Intent::Undo),
                key("redo", "redo", Intent::Redo),
                way_out("reset", "reset", Intent::Reset),
                key("hint", "hint", Intent::Hint),
                give_up,
            ],
            _ => vec![key_hint(context.arrows(), "walk, scrambled"), give_up],
        };
        if self.reviewable().is_some() {
            shortcuts.push(key("review", "review", Intent::Review));
        }
        if is_in_pack {
            shortcuts.push(key("levels", "levels", Intent::Levels));
        }
        shortcuts.push(match run.kind.ending() {
            Some(Ending::Editor) if context.window().uses_pad => key("edit", "edit", Intent::Menu),
            Some(Ending::Editor) => key("edit", "edit", Intent::Test),
            Some(Ending::Review) => key("close", "back", Intent::Menu),
            Some(Ending::Result | Ending::DailyResult(_) | Ending::RushResult) | None => {
                key("menu", "menu", Intent::Menu)
            }
        });
        shortcuts
    }
}
