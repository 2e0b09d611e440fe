//! The best scores and streaks.

use super::{Context, Screen, Widget, rows, words};
use crate::input::Intent;
use crate::store::records::Tally;
use crate::ui::{Menu, Table};

pub struct RecordsMenu(Table);

impl RecordsMenu {
    pub fn new(context: &Context) -> RecordsMenu {
        let mut tallies: Vec<&Tally> = context.files.records().tallies.values().collect();
        tallies.sort_by_key(|tally| (tally.mode, tally.options, tally.key_diagram));
        let headings = ["Game", "Best", "Streak", "Perfects", "Rounds"];
        RecordsMenu(Table::new(&headings, tallies.into_iter().map(row).collect()))
    }
}

fn row(tally: &Tally) -> Vec<String> {
    let aid = if tally.key_diagram { ", key diagram" } else { "" };
    let mut cells =
        vec![format!("{} {}{aid}", tally.mode.title(), words::options(tally.options, " "))];
    cells.extend(
        [tally.best_score, tally.best_streak, tally.perfects, tally.rounds]
            .map(|figure| figure.to_string()),
    );
    cells
}

impl Screen for RecordsMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let RecordsMenu(table) = self;
        let menu = Menu::new(
            "records-menu",
            "Records",
            rows::more(table).into_iter().chain([rows::back()]).collect(),
        );
        let menu = if table.is_empty() {
            menu.saying("Finish a round, and your records start here.")
        } else {
            menu.with_table(table)
        };
        menu.lay_out(&context.viewport())
    }

    fn handle(&mut self, intent: &Intent, _: &mut Context) -> bool {
        rows::scroll(&mut self.0, intent)
    }
}
