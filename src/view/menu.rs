//! A card of text and rows over whatever else is on the screen.

use glam::{Vec2, vec2};

use super::canvas::{Align, BODY, Hotspot, LINE_HEIGHT};
use super::{Action, Canvas};
use crate::scene::Rect;

/// Heights and widths, in units.
const TITLE: f32 = 62.0;
const ROW: f32 = 48.0;
const PADDING: f32 = 24.0;
const WIDTH: f32 = 600.0;
/// A menu with more rows than this has two columns in a wide window.
const LONG: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Menu {
    pub title: String,
    pub paragraphs: Vec<String>,
    /// Rows of cells, the heading first.
    pub table: Vec<Vec<String>>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub label: String,
    /// Shown on the right, between arrows if the action is a change.
    pub value: Option<String>,
    pub action: Action,
}

impl Row {
    pub fn new(label: &str, action: Action) -> Row {
        Row { label: label.to_owned(), value: None, action }
    }

    pub fn with_value(label: &str, value: impl ToString, action: Action) -> Row {
        Row { value: Some(value.to_string()), ..Row::new(label, action) }
    }
}

struct Measures {
    unit: f32,
    text_size: f32,
    paragraphs: Vec<Vec<String>>,
    size: Vec2,
}

impl Menu {
    pub fn new(title: &str, rows: Vec<Row>) -> Menu {
        Menu { title: title.to_owned(), rows, ..Menu::default() }
    }

    pub fn saying(mut self, paragraph: impl Into<String>) -> Menu {
        self.paragraphs.push(paragraph.into());
        self
    }

    fn columns(&self, canvas: &Canvas) -> usize {
        if self.rows.len() > LONG && canvas.is_wide() { 2 } else { 1 }
    }

    /// The card at the largest size, up to the usual, that fits the window.
    fn measure(&self, canvas: &Canvas) -> Measures {
        let room = canvas.window().size() * 0.97;
        let is_wordy =
            self.paragraphs.len() > 2 || !self.table.is_empty() || self.columns(canvas) > 1;
        let is_plain =
            self.paragraphs.is_empty() && self.rows.iter().all(|row| row.value.is_none());
        let width = (WIDTH
            * canvas.unit
            * if is_wordy {
                1.35
            } else if is_plain {
                0.7
            } else {
                1.0
            })
        .min(room.x);
        let mut unit = canvas.unit;
        loop {
            let text_size = (BODY * unit).floor().max(1.0);
            let wrap = |text: &String| canvas.wrap(text, width - 2.0 * PADDING * unit, text_size);
            let paragraphs: Vec<_> = self.paragraphs.iter().map(wrap).collect();
            let lines: f32 = paragraphs.iter().map(|lines| lines.len() as f32 + 0.5).sum();
            let rows = self.rows.len().div_ceil(self.columns(canvas)) as f32
                + self.table.len() as f32 * 0.7;
            let height =
                (TITLE + 1.4 * PADDING + rows * ROW) * unit + lines * text_size * LINE_HEIGHT;
            if height <= room.y || text_size <= 2.0 {
                return Measures { unit, text_size, paragraphs, size: vec2(width, height) };
            }
            unit *= 0.95;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Measures { unit, text_size, paragraphs, size } = self.measure(canvas);
        let theme = canvas.theme;
        canvas.hotspots.clear();
        canvas.panel(canvas.window(), 0.0, theme.backdrop.faded(0.8));
        let card = Rect::around(canvas.window().center(), size);
        let edge = if canvas.prefs.high_contrast { theme.text } else { theme.key };
        canvas.outlined(card, 26.0 * unit, theme.card, edge, (2.0 * unit).max(1.0));

        let mut rest = card.inset(vec2(PADDING, 0.5 * PADDING) * unit);
        canvas.text(
            &self.title,
            rest.cut_top(TITLE * unit),
            32.0 * unit,
            theme.text,
            Align::Center,
        );
        let align = if paragraphs.len() > 2 { Align::Left } else { Align::Center };
        for lines in &paragraphs {
            let block = rest.cut_top((lines.len() as f32 + 0.5) * text_size * LINE_HEIGHT);
            canvas.lines(lines, block, text_size, theme.text, align);
        }
        for (index, cells) in self.table.iter().enumerate() {
            let ink = if index == 0 { theme.label } else { theme.text };
            let mut line = rest.cut_top(ROW * 0.7 * unit);
            let Some((name, figures)) = cells.split_first() else { continue };
            canvas.text(name, line.cut_left(line.width() * 0.42), text_size, ink, Align::Left);
            for (column, figure) in figures.iter().enumerate() {
                let cell = line.column(column, figures.len()).inset(vec2(unit, 0.0));
                canvas.text(figure, cell, text_size, ink, Align::Right);
            }
        }
        rest.cut_top(0.15 * PADDING * unit);
        let columns = self.columns(canvas);
        for (column, rows) in self.rows.chunks(self.rows.len().div_ceil(columns).max(1)).enumerate()
        {
            let mut strip = rest.column(column, columns);
            for row in rows {
                let rect = strip.cut_top(ROW * unit).inset(Vec2::splat(3.5 * unit));
                draw_row(
                    canvas,
                    row,
                    rect,
                    (20.0 * unit).max(rect.height() * 0.6).min(20.0 * canvas.unit),
                );
            }
        }
    }
}

fn draw_row(canvas: &mut Canvas, row: &Row, rect: Rect, size: f32) {
    let ink = canvas.button_ground(rect, row.action);
    let mut rest = rect.inset(vec2(rect.height() * 0.4, 0.0));
    let Some(value) = &row.value else {
        return canvas.text(&row.label, rest, size, ink, Align::Center);
    };
    let mut right = rest.cut_right(rest.width() * 0.42);
    canvas.text(&row.label, rest, size, ink, Align::Left);
    let Action::Change(field, _) = row.action else {
        return canvas.text(value, right, size, ink, Align::Right);
    };
    let back = right.cut_left(rect.height());
    canvas.hotspots.push(Hotspot {
        rect: back,
        action: Action::Change(field, -1),
        focus: row.action,
    });
    canvas.text("‹", back, size * 1.3, ink, Align::Center);
    canvas.text("›", right.cut_right(rect.height() * 0.6), size * 1.3, ink, Align::Center);
    canvas.text(value, right, size, ink, Align::Center);
}
