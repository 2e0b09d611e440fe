//! The table of rounds on a result page. A row opens its round's review.

use std::fmt::Display;

use super::rows::{self, action};
use super::{Action, Context, Screen, Widget, review};
use crate::input::Intent;
use crate::rules::Grade;
use crate::session::{RoundResult, Run, seconds};
use crate::store::pack::Pack;
use crate::ui::{Menu, Table};

pub struct Results {
    rounds: Vec<RoundResult>,
    table: Table,
}

impl Results {
    /// Each round comes with its number or name.
    pub fn new<'a>(rounds: impl Iterator<Item = (impl Display, &'a RoundResult)>) -> Results {
        let (rows, rounds) =
            rounds.map(|(number, result)| (row(number, result), result.clone())).unzip();
        Results { rounds, table: Table::new(&["Round", "Moves", "Par", "Time", ""], rows) }
    }

    pub fn of(run: &Run, pack: Option<&Pack>) -> Results {
        let name = |number: u64| match pack
            .and_then(|pack| pack.deals.get(number as usize - 1)?.title())
        {
            Some(title) => format!("{number}  {}:", rows::shortened(title, 16)),
            None => number.to_string(),
        };
        Results::new((run.first_round()..).map(name).zip(&run.results))
    }

    pub fn is_empty(&self) -> bool {
        self.rounds.is_empty()
    }

    pub fn more(&self) -> Option<Widget> {
        rows::more(&self.table)
    }

    pub fn add_to<'a>(&'a self, menu: Menu<'a, Action>) -> Menu<'a, Action> {
        if self.is_empty() {
            return menu;
        }
        menu.with_table(&self.table, |index| {
            let result =
                Some(self.rounds[index].clone()).filter(|result| result.attempt.is_some())?;
            Some(action(move |context| review::open(&result, context)))
        })
    }

    /// Tells whether the intent was one for the table.
    pub fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        if let (Intent::Review, Some(last)) = (intent, self.rounds.last()) {
            review::open(last, context);
            return true;
        }
        rows::scroll(&mut self.table, intent)
    }
}

fn row(number: impl Display, result: &RoundResult) -> Vec<String> {
    let grade = match result.grade {
        Grade::Perfect => "perfect ★",
        Grade::Cleared if result.hinted => "cleared with a hint",
        Grade::Cleared => "cleared",
        Grade::Partial => "stars left behind",
        Grade::GaveUp => "gave up",
        Grade::OutOfMoves => "out of moves",
        Grade::OutOfTime => "out of time",
        Grade::Fell => "fell",
    };
    let marks = result.marks.phrase().map_or_default(|phrase| format!(", {phrase}"));
    vec![
        format!("{number}   {grade}{marks}"),
        result.moves.to_string(),
        result.par.map_or("–".to_owned(), |par| par.to_string()),
        format!("{:.1} s", seconds(result.ticks)),
        if result.attempt.is_some() { "review ›" } else { "" }.to_owned(),
    ]
}

/// A run's rounds on a page of their own.
pub struct RoundsMenu(Results);

impl RoundsMenu {
    pub fn new(run: &Run, pack: &Pack) -> RoundsMenu {
        RoundsMenu(Results::of(run, Some(pack)))
    }
}

impl Screen for RoundsMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let rows = self.0.more().into_iter().chain([rows::back()]).collect();
        self.0
            .add_to(Menu::new("rounds-menu", "Levels just played", rows))
            .lay_out(&context.viewport())
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        self.0.handle(intent, context)
    }
}
