//! The rules of Rush, read before the clock starts.

mod result;

pub use result::RushResult;

use super::rows::{self, show};
use super::{Context, Screen, Widget, game};
use crate::rules::Mode;
use crate::ui::Menu;

pub struct RushMenu(pub Mode);

pub fn rule(mode: Mode) -> &'static str {
    match mode {
        Mode::Stickochet => "Take every star within two moves of par. Undone moves count too.",
        Mode::DrunkSim => "Reach the star without a fall. Paths grow, and practice shrinks.",
    }
}

fn start_button(mode: Mode, label: &str) -> Widget {
    Widget::button("start-rush", label, show(move |context| game::rush(mode, context)))
}

impl Screen for RushMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let RushMenu(mode) = *self;
        let best = match context.files.records().best_rush(mode) {
            0 => String::new(),
            best => format!(" Your best is {best}."),
        };
        let rows = vec![start_button(mode, "Start"), rows::back()];
        Menu::new("rush-menu", format!("{} Rush", mode.title()), rows)
            .saying(format!("Three minutes, three strikes, and a point for each round.{best}"))
            .saying(rule(mode))
            .lay_out(&context.viewport())
    }
}
