//! How a list of levels went.

use super::rows::{self, pass_down};
use super::{Context, Screen, Widget, title, words};
use crate::input::Intent;
use crate::rules::Mode;
use crate::session::{RoundResult, daily};
use crate::ui::{Menu, Table};

pub struct ListResult {
    mode: Mode,
    summary: String,
    table: Table,
}

impl ListResult {
    pub fn new(mode: Mode, results: &[RoundResult]) -> ListResult {
        ListResult {
            mode,
            summary: daily::summary(mode, results),
            table: words::results_table(results),
        }
    }
}

impl Screen for ListResult {
    fn widgets(&self, context: &Context) -> Widget {
        let mut rows =
            vec![Widget::button("start-over", "Play again", pass_down(Intent::StartOver))];
        rows.extend(rows::more(&self.table));
        rows.extend([rows::play(self.mode), rows::title_screen()]);
        let menu = Menu::new("list-result", "Finished", rows).saying(&self.summary);
        menu.with_table(&self.table).lay_out(&context.viewport())
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        if *intent == Intent::Menu {
            context.effects.show(title::open);
            return true;
        }
        rows::scroll(&mut self.table, intent)
    }
}
