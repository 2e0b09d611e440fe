//! How a Rush went.

use super::start_button;
use crate::input::Intent;
use crate::rules::{Grade, Mode};
use crate::screens::results::Results;
use crate::screens::{Action, Context, Screen, Widget, rows, title};
use crate::session::{RoundResult, Run, share};
use crate::ui::Menu;

pub struct RushResult {
    mode: Mode,
    run: Run,
    /// The best score before it. `None` if it could set no record.
    earlier_best: Option<u64>,
    missed: Results,
}

impl RushResult {
    pub fn new(
        mode: Mode,
        run: &Run,
        unfinished: Option<RoundResult>,
        earlier_best: Option<u64>,
    ) -> RushResult {
        let missed = (1..)
            .zip(run.results.iter().chain(&unfinished))
            .filter(|(_, result)| result.grade < Grade::Cleared);
        RushResult { mode, run: run.clone(), earlier_best, missed: Results::new(missed) }
    }

    fn standing(&self, context: &Context) -> String {
        let (score, best) = (self.run.banked, context.files.records().best_rush(self.mode));
        match (self.earlier_best, self.run.marks.phrase()) {
            (_, Some(phrase)) => {
                format!("Played {phrase}, so it sets no record. Your best is {best}.")
            }
            (None, None) => format!("A scripted Rush sets no record. Your best is {best}."),
            (Some(0), None) if score == 0 => {
                "Clear one round, and you have a personal best.".to_owned()
            }
            (Some(0), None) => "★ Your first personal best! ★".to_owned(),
            (Some(earlier), None) if score > earlier => {
                format!("★ A new personal best, up from {earlier}! ★")
            }
            (Some(_), None) => format!("Your personal best is {best}."),
        }
    }
}

impl Screen for RushResult {
    fn widgets(&self, context: &Context) -> Widget {
        let rows = vec![
            start_button(self.mode, "Rush again"),
            Widget::button("copy", "Copy the result", Action::Intent(Intent::Copy)),
            rows::title_screen(),
        ];
        let end = if self.run.is_time_up { "Time is up" } else { "Three strikes" };
        let title = format!("{end}: {}", share::counted(self.run.banked, "point"));
        let mut menu = Menu::new("rush-result", title, rows).saying(self.standing(context));
        if self.missed.is_empty() {
            menu = menu.saying("You missed no round.");
        }
        self.missed.add_to(menu).lay_out(&context.viewport())
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        let Run { banked, ref results, marks, .. } = self.run;
        match intent {
            Intent::Menu => context.effects.show(title::open),
            Intent::Copy => {
                context.effects.copy_result(share::rush(self.mode, banked, results, marks))
            }
            _ => return self.missed.handle(intent, context),
        }
        true
    }
}
