//! A month of daily challenges.

use glam::Vec2;
use jiff::civil::Date;

use super::{Standing, open_day};
use crate::input::Intent;
use crate::rules::Mode;
use crate::scene::Rect;
use crate::screens::{Action, Context, Widget};
use crate::ui::Role;

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/// The month's name, the weekdays and six weeks.
const LINES: usize = 8;
/// In units.
pub const HEIGHT: f32 = 38.0 * LINES as f32;

/// `month` is its first day.
pub fn widget(mode: Mode, month: Date, room: Rect, size: f32, context: &Context) -> Widget {
    let today = context.today();
    let height = room.height() / LINES as f32;
    let cell = |line: usize, column: usize| {
        let row = Rect::new(room.min.x, room.min.y + line as f32 * height, room.width(), height);
        row.column(column, WEEKDAYS.len()).inset(Vec2::splat(height * 0.06))
    };
    let turn = |id: &str, glyph, by, column| {
        let icon = Widget::new(format!("{id}-month"), Role::Icon, format!("{id} month"));
        let icon = icon.called(format!("{id} month, from {}", month.strftime("%B %Y")));
        icon.with_value(glyph).doing(Action::Intent(Intent::Turn(by))).at(cell(0, column), size)
    };
    let name = Widget::new("month", Role::Text, month.strftime("%B %Y").to_string());
    let mut widgets = vec![
        turn("previous", "‹", -1, 0),
        name.at(Rect { max: cell(0, 5).max, ..cell(0, 1) }, size),
    ];
    if month < today.first_of_month() {
        widgets.push(turn("next", "›", 1, 6));
    }
    for (column, weekday) in WEEKDAYS.into_iter().enumerate() {
        widgets.push(Widget::new(weekday, Role::Caption, weekday).at(cell(1, column), size * 0.85));
    }

    let dates = std::iter::successors(Some(month), |date| date.tomorrow().ok());
    let first_slot = month.weekday().to_monday_zero_offset() as usize;
    for (slot, date) in (first_slot..).zip(dates.take(month.days_in_month() as usize)) {
        let rect = cell(2 + slot / WEEKDAYS.len(), slot % WEEKDAYS.len());
        widgets.push(day(mode, date, today, context).at(rect, size));
    }
    Widget::group("calendar", room, widgets)
}

fn day(mode: Mode, date: Date, today: Date, context: &Context) -> Widget {
    let id = format!("day-{date}");
    if date > today {
        return Widget::new(id, Role::Caption, date.day().to_string());
    }
    let standing = Standing::of(mode, date, context);
    let marker =
        if let Standing::Begun(_) = standing { " …".to_owned() } else { standing.marker() };
    let day =
        if date == today { "Today".to_owned() } else { date.strftime("%A %-d %B").to_string() };
    Widget::button(id, format!("{}{marker}", date.day()), open_day(mode, date, context))
        .called(day + &standing.marker())
        .selected(standing == Standing::Recorded)
}
