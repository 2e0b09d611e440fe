//! How a daily challenge went.

use jiff::civil::Date;

use super::{DailyMenu, outlook, wake};
use crate::input::Intent;
use crate::rules::Mode;
use crate::screens::results::Results;
use crate::screens::rows::{self, open, show};
use crate::screens::{Action, Context, Screen, Wake, Widget, game, title};
use crate::session::{RoundResult, share};
use crate::ui::Menu;

pub struct DailyResult {
    mode: Mode,
    /// Midnight may have passed since.
    date: Date,
    /// The attempt that has just ended, if one has.
    played: Option<Vec<RoundResult>>,
    results: Results,
}

impl DailyResult {
    pub fn new(
        mode: Mode,
        date: Date,
        played: Option<Vec<RoundResult>>,
        context: &Context,
    ) -> DailyResult {
        let listed = played.as_deref().or(context.files.records().daily(mode, date));
        let results = Results::new((1..).zip(listed.unwrap_or_default()));
        DailyResult { mode, date, played, results }
    }

    fn paragraphs(&self, context: &Context) -> [String; 2] {
        let summary = |results| share::summary(self.mode, results);
        match (context.files.records().daily(self.mode, self.date), self.played.as_deref()) {
            (Some(first), Some(again)) if again != first => {
                [summary(again), format!("Your first attempt stands: {}", summary(first))]
            }
            (Some(first), _) => [summary(first), outlook(self.mode, context)],
            (None, played) => {
                let why = if self.date < context.today() {
                    "A past day is just for fun, and is not recorded."
                } else {
                    "An attempt with --seed or --moves is not recorded."
                };
                [summary(played.unwrap_or_default()), why.to_owned()]
            }
        }
    }
}

impl Screen for DailyResult {
    fn widgets(&self, context: &Context) -> Widget {
        let DailyResult { mode, date, .. } = *self;
        let mut rows = Vec::new();
        if context.files.records().daily(mode, date).is_some() {
            rows.push(Widget::button("copy", "Copy the result", Action::Intent(Intent::Copy)));
        }
        let again = show(move |context| game::daily(mode, date, context));
        rows.push(Widget::button("play-again", "Play it again, for fun", again));
        if self.played.is_some() {
            let calendar = open(move |context| DailyMenu::new(mode, context));
            rows.extend([Widget::button("calendar", "Calendar", calendar), rows::title_screen()]);
        } else {
            rows.push(rows::back());
        }
        let [summary, more] = self.paragraphs(context);
        let menu = Menu::new("daily-result", format!("{} {date}", mode.title()), rows);
        self.results.add_to(menu.saying(summary).saying(more)).lay_out(&context.viewport())
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        match intent {
            Intent::Menu if self.played.is_some() => context.effects.show(title::open),
            Intent::Undo if self.played.is_some() => context.effects.pass_down(Intent::Undo),
            Intent::Copy => {
                if let Some(results) = context.files.records().daily(self.mode, self.date) {
                    context.effects.copy_result(share::daily(self.mode, self.date, results));
                }
            }
            _ => return self.results.handle(intent, context),
        }
        true
    }

    fn wake(&self, context: &Context) -> Wake {
        wake(context)
    }
}
