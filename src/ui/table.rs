//! Rows of figures under headings, of which a few show at a time.

use std::ops::Range;

use glam::vec2;

use super::{Align, Role, Widget};
use crate::scene::Rect;

/// The most rows that fit a card.
const SHOWN: usize = 8;

pub struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    first: usize,
}

impl Table {
    /// The first column names each row.
    pub fn new(headings: &[&str], rows: Vec<Vec<String>>) -> Table {
        Table {
            headings: headings.iter().map(|&heading| heading.to_owned()).collect(),
            rows,
            first: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn scrolls(&self) -> bool {
        self.len() > SHOWN
    }

    pub fn shown(&self) -> Range<usize> {
        self.first..self.len().min(self.first + SHOWN)
    }

    pub fn scroll(&mut self, rows: i32) {
        self.first =
            self.first.saturating_add_signed(rows as isize).min(self.len().saturating_sub(SHOWN));
    }

    /// From the last page on, it goes round to the first.
    pub fn turn(&mut self, pages: i32) {
        if pages > 0 && self.shown().end == self.len() {
            self.first = 0;
        } else {
            self.scroll(pages * SHOWN as i32);
        }
    }

    /// With the headings.
    pub(super) fn lines(&self) -> usize {
        self.shown().len() + 1
    }

    /// A row with each figure after its heading.
    fn in_words(&self, index: usize) -> String {
        let cells = self.headings.iter().zip(&self.rows[index]);
        let named = cells.map(|(heading, cell)| {
            format!("{heading} {}", cell.replace('–', "none")).trim().to_owned()
        });
        named.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn widget<A>(
        &self,
        rect: Rect,
        size: f32,
        action_of: impl Fn(usize) -> Option<A>,
    ) -> Widget<A> {
        let (mut rest, height) = (rect, rect.height() / self.lines() as f32);
        let mut children =
            vec![row("headings", &self.headings, Role::Caption, rest.cut_top(height), size)];
        if self.scrolls() {
            let share = |rows: usize| rest.height() * rows as f32 / self.len() as f32;
            let length = share(SHOWN).max(size);
            let top = (rest.min.y + share(self.first)).min(rest.max.y - length);
            let bar = Rect::new(rect.max.x + 0.4 * size, top, 0.3 * size, length);
            children.push(Widget::new("scroll-bar", Role::ScrollBar, "").at(bar, size));
        }
        for index in self.shown() {
            let row = row(
                &format!("row-{index}"),
                &self.rows[index],
                Role::Text,
                rest.cut_top(height),
                size,
            );
            children.push(Widget { action: action_of(index), ..row.called(self.in_words(index)) });
        }
        Widget { children, ..Widget::new("table", Role::Table, "").at(rect, size) }
    }
}

fn row<A>(id: &str, cells: &[String], role: Role, rect: Rect, size: f32) -> Widget<A> {
    let mut figures = rect;
    let name = figures.cut_left(rect.width() * 0.42);
    let cell = |(column, text): (usize, &String)| {
        let cell = Widget::new(format!("{id}-{column}"), role, text);
        match column.checked_sub(1) {
            None => cell.at(name, size).aligned(Align::Left),
            Some(index) => {
                let room = figures.column(index, cells.len() - 1).inset(vec2(0.05 * size, 0.0));
                cell.at(room, size).aligned(Align::Right)
            }
        }
    };
    Widget {
        children: cells.iter().enumerate().map(cell).collect(),
        ..Widget::new(id, Role::Row, &cells[0]).at(rect, size)
    }
}
