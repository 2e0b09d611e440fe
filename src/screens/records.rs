//! The best scores and streaks, of runs, Rush, dailies and the Journey.

use jiff::civil::Date;

use super::{Action, Context, Screen, Widget, pack, rows, words};
use crate::input::Intent;
use crate::rules::Mode;
use crate::store::pack::Pack;
use crate::store::records::{Records, Tally};
use crate::ui::{Menu, Table};

const PAGES: [&str; 2] = ["runs", "Rush, dailies and pace"];

pub struct RecordsMenu {
    tables: [Table; PAGES.len()],
    page: usize,
}

impl RecordsMenu {
    pub fn new(context: &Context) -> RecordsMenu {
        let records = context.files.records();
        let mut tallies: Vec<&Tally> = records.tallies.values().collect();
        tallies.sort_by_key(|tally| (tally.mode, tally.options, tally.key_diagram));
        let runs = Table::new(
            &["Run", "Best", "Streak", "Perfects", "Rounds"],
            tallies.into_iter().map(run_row).collect(),
        );
        let challenges = challenge_table(records, context.today());
        RecordsMenu { tables: [runs, challenges], page: 0 }
    }
}

fn run_row(tally: &Tally) -> Vec<String> {
    let aid = if tally.key_diagram { ", key diagram" } else { "" };
    let mut cells =
        vec![format!("{} {}{aid}", tally.mode.title(), words::options(tally.options, " "))];
    cells.extend(
        [tally.best_score, tally.best_streak, tally.perfects, tally.rounds]
            .map(|figure| figure.to_string()),
    );
    cells
}

fn challenge_table(records: &Records, today: Date) -> Table {
    let row = |name: &str, figure: &dyn Fn(Mode) -> String| {
        [name.to_owned()].into_iter().chain(Mode::ALL.map(figure)).collect()
    };
    let pace = |mode| records.best_pace(mode).map_or("–".to_owned(), |pace| format!("{pace:.2}"));
    let rows = vec![
        row("Best Rush", &|mode| records.best_rush(mode).to_string()),
        row("Dailies played", &|mode| records.daily_dates(mode).count().to_string()),
        row("Days in a row, now", &|mode| records.daily_streak(mode, today).to_string()),
        row("Days in a row, at most", &|mode| records.longest_daily_streak(mode).to_string()),
        row("Best pace, steps a second", &pace),
    ];
    Table::new(&[&["Record"][..], &Mode::ALL.map(Mode::title)].concat(), rows)
}

impl Screen for RecordsMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let table = &self.tables[self.page];
        let other = (self.page + 1) % PAGES.len();
        let mut rows: Vec<Widget> = rows::more(table).into_iter().collect();
        rows.extend([
            Widget::button(
                "other-page",
                format!("Show {}", PAGES[other]),
                Action::Intent(Intent::Choose(other)),
            ),
            rows::back(),
        ]);
        let menu = Menu::new("records-menu", "Records", rows)
            .saying(format!("Journey  ·  {}", pack::progress(&Pack::journey(), context)));
        let menu = if table.is_empty() {
            menu.saying("Finish a round of either game's endless run, and its records start here.")
        } else {
            menu.with_table(table, |_| None)
        };
        menu.lay_out(&context.viewport())
    }

    fn handle(&mut self, intent: &Intent, _: &mut Context) -> bool {
        if let Intent::Choose(page) = *intent {
            self.page = page.min(PAGES.len() - 1);
            return true;
        }
        rows::scroll(&mut self.tables[self.page], intent)
    }
}
