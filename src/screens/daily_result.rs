//! How a daily challenge went.

use jiff::civil::Date;

use super::rows::{self, show};
use super::{Action, Context, Request, Screen, Widget, game, title, words};
use crate::input::Intent;
use crate::rules::Mode;
use crate::session::{RoundResult, daily};
use crate::ui::Menu;

pub struct DailyResult {
    pub mode: Mode,
    /// Midnight may have passed since.
    pub date: Date,
    /// The attempt that has just ended, if one has.
    pub played: Option<Vec<RoundResult>>,
}

impl Screen for DailyResult {
    fn widgets(&self, context: &Context) -> Widget {
        let DailyResult { mode, date, .. } = *self;
        let recorded = context.files.records().daily(mode, date);
        let shown = recorded.or(self.played.as_deref()).unwrap_or_default();
        let mut rows = Vec::new();
        if recorded.is_some() {
            rows.push(Widget::button("copy", "Copy the result", Action::Intent(Intent::Copy)));
        }
        let again = show(move |context| game::daily(mode, date, context));
        rows.extend([
            Widget::button("play-again", "Play it again, for fun", again),
            rows::title_screen(),
        ]);

        let title = format!("{} {date}", mode.title());
        let mut menu = Menu::new("daily-result", title, rows).saying(daily::summary(mode, shown));
        if recorded.is_none() {
            menu = menu.saying("An attempt with --seed or --moves is not recorded.");
        } else if let Some(again) = self.played.as_deref().filter(|&again| again != shown) {
            menu = menu.saying(format!(
                "That first attempt stands. This time: {}",
                daily::summary(mode, again)
            ));
        }
        menu.with_table(&words::results_table(shown)).lay_out(&context.viewport())
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        match intent {
            Intent::Menu if self.played.is_some() => context.effects.show(title::open),
            Intent::Copy => {
                if let Some(results) = context.files.records().daily(self.mode, self.date) {
                    context
                        .effects
                        .request(Request::Copy(daily::share_text(self.mode, self.date, results)));
                    context.effects.tell("Copied. Paste it to a friend!");
                }
            }
            _ => return false,
        }
        true
    }
}
