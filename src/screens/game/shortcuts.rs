//! The keys shown under the board.

use crate::input::{Intent, KeyContext};
use crate::rules::Advice;
use crate::screens::rows::{key_hint, shortcut};
use crate::screens::{Context, Widget};
use crate::session::Phase;
use crate::view::{GameMoment, GameView};

pub fn shortcuts<G: GameView>(
    moment: &GameMoment<G>,
    is_testing: bool,
    context: &Context,
) -> Vec<Widget> {
    let key = |id, label, intent| shortcut(id, label, intent, KeyContext::Game, context);
    let way_out =
        |id, label, intent| key(id, label, intent).selected(moment.advice == Some(Advice::Stuck));
    let mut shortcuts = match moment.session.board_phase() {
        _ if context.launch.autoplay => Vec::new(),
        Phase::WARM_UP => vec![
            key_hint("Arrows", "slide"),
            key("undo", "undo", Intent::Undo),
            key("end-practice", "skip", Intent::EndPractice),
        ],
        Phase::Practice { .. } => {
            vec![key_hint("Arrows", "try them"), key("end-practice", "ready", Intent::EndPractice)]
        }
        _ if G::FORGIVING => vec![
            way_out("undo", "undo", Intent::Undo),
            key("redo", "redo", Intent::Redo),
            way_out("reset", "reset", Intent::Reset),
            key("hint", "hint", Intent::Hint),
            way_out("give-up", "give up", Intent::GiveUp),
        ],
        _ => vec![key_hint("Arrows", "walk, scrambled"), key("give-up", "give up", Intent::GiveUp)],
    };
    shortcuts.push(if is_testing {
        key("edit", "edit", Intent::Test)
    } else {
        key("menu", "menu", Intent::Menu)
    });
    shortcuts
}
