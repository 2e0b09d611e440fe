//! A game's daily challenges: today's, the streak, and a calendar of past days.

mod calendar;
mod result;

pub use result::DailyResult;

use jiff::ToSpan;
use jiff::civil::Date;

use super::rows::{self, open, show};
use super::{Action, Context, Screen, Wake, Widget, game};
use crate::input::Intent;
use crate::rules::Mode;
use crate::session::{daily, share};
use crate::ui::Menu;

pub struct DailyMenu {
    mode: Mode,
    /// The first day of the month on show.
    month: Date,
}

/// How far a day's challenge has been played.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Unplayed,
    /// With this many rounds over.
    Begun(usize),
    Recorded,
}

impl Standing {
    pub fn of(mode: Mode, date: Date, context: &Context) -> Standing {
        if context.files.records().daily(mode, date).is_some() {
            return Standing::Recorded;
        }
        // An attempt that midnight has cut in two can still be finished, until today's is begun.
        let is_open =
            || [Ok(date), date.tomorrow()].into_iter().flatten().any(|day| day == context.today());
        let rounds = context.files.daily_rounds(mode, date).filter(|_| is_open());
        rounds.map_or(Standing::Unplayed, Standing::Begun)
    }

    /// Follows a day's name or number.
    pub fn marker(self) -> String {
        match self {
            Standing::Unplayed => String::new(),
            Standing::Begun(rounds) => format!(" {rounds}/{}", daily::ROUNDS.len()),
            Standing::Recorded => " ✓".to_owned(),
        }
    }
}

impl DailyMenu {
    pub fn new(mode: Mode, context: &Context) -> DailyMenu {
        DailyMenu { mode, month: context.today().first_of_month() }
    }
}

impl Screen for DailyMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let DailyMenu { mode, month } = *self;
        let today = context.today();
        let label = match Standing::of(mode, today, context) {
            Standing::Unplayed => "Play today's five rounds".to_owned(),
            Standing::Begun(rounds) => format!("Go on with today's, at round {}", rounds + 1),
            Standing::Recorded => "See today's result".to_owned(),
        };
        let mut rows = vec![Widget::button("today", label, open_day(mode, today, context))];
        let is_begun = |&day: &Date| matches!(Standing::of(mode, day, context), Standing::Begun(_));
        if let Some(yesterday) = today.yesterday().ok().filter(is_begun) {
            rows.insert(
                0,
                Widget::button(
                    "yesterday",
                    "Finish yesterday's first",
                    open_day(mode, yesterday, context),
                ),
            );
        }
        rows.push(rows::back());
        Menu::new("daily-menu", format!("Daily {}", mode.title()), rows)
            .saying(outlook(mode, context))
            .saying("Past days can be played for fun.")
            .with_block(calendar::HEIGHT, |rect, size| {
                calendar::widget(mode, month, rect, size, context)
            })
            .lay_out(&context.viewport())
    }

    fn first_focus(&self, context: &Context) -> Option<String> {
        let has_yesterday = self.widgets(context).find("yesterday").is_some();
        Some(if has_yesterday { "yesterday" } else { "today" }.to_owned())
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        let (Intent::Turn(months) | Intent::Scroll(months)) = *intent else { return false };
        let month = self.month.saturating_add(months.signum().months()).first_of_month();
        self.month = month.min(context.today().first_of_month());
        true
    }

    fn wake(&self, context: &Context) -> Wake {
        wake(context)
    }
}

/// Shows the day's result, or plays it if it has none.
fn open_day(mode: Mode, date: Date, context: &Context) -> Action {
    match Standing::of(mode, date, context) {
        Standing::Recorded => open(move |context| DailyResult::new(mode, date, None, context)),
        Standing::Unplayed | Standing::Begun(_) => {
            show(move |context| game::daily(mode, date, context))
        }
    }
}

/// The streak, and the time to the next challenge.
fn outlook(mode: Mode, context: &Context) -> String {
    let minutes = context.seconds_to_midnight().div_ceil(60);
    let wait = match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    };
    let (records, today) = (context.files.records(), context.today());
    let next = match records.daily(mode, today) {
        Some(_) => format!("The next one comes in {wait}."),
        None => format!("Today's is open for another {wait}."),
    };
    match records.daily_streak(mode, today) {
        0 => next,
        days => format!("Streak: {}. {next}", share::counted(days as u64, "day")),
    }
}

/// When [`outlook`] next changes.
fn wake(context: &Context) -> Wake {
    Wake::After(((context.seconds_to_midnight() + 59) % 60 + 1) as f64)
}
