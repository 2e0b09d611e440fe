//! Lays out a dialog: a title, paragraphs, a block such as a table, and rows of buttons.

use glam::{Vec2, vec2};

use super::{Align, BODY, LINE_HEIGHT, Role, Table, Viewport, Widget};
use crate::scene::Rect;

/// Heights and widths, in units.
const TITLE: f32 = 62.0;
const ROW: f32 = 48.0;
const TABLE_ROW: f32 = 33.6;
const PADDING: f32 = 24.0;
const NARROW: f32 = 420.0;
const BESIDE: f32 = 490.0;
const USUAL: f32 = 600.0;
const WIDE: f32 = 810.0;
/// A menu with more rows than this has two columns in a wide window.
const LONG: usize = 12;

pub struct Menu<'a, A> {
    id: &'static str,
    title: String,
    paragraphs: Vec<String>,
    block: Option<Block<'a, A>>,
    is_wide: bool,
    rows: Vec<Widget<A>>,
    is_beside: bool,
}

struct Block<'a, A> {
    /// In units.
    height: f32,
    /// Takes its rectangle and the size of text.
    lay_out: Box<dyn FnOnce(Rect, f32) -> Widget<A> + 'a>,
}

/// The card at one size.
struct Measures {
    unit: f32,
    text_size: f32,
    paragraph_heights: Vec<f32>,
    size: Vec2,
}

impl<'a, A> Menu<'a, A> {
    pub fn new(id: &'static str, title: impl Into<String>, rows: Vec<Widget<A>>) -> Menu<'a, A> {
        Menu {
            id,
            title: title.into(),
            paragraphs: Vec::new(),
            block: None,
            is_wide: false,
            rows,
            is_beside: false,
        }
    }

    pub fn saying(mut self, paragraph: impl Into<String>) -> Menu<'a, A> {
        self.paragraphs.push(paragraph.into());
        self
    }

    /// `action_of` tells what each row does, if anything.
    pub fn with_table(
        self,
        table: &'a Table,
        action_of: impl Fn(usize) -> Option<A> + 'a,
    ) -> Menu<'a, A> {
        let height = table.lines() as f32 * TABLE_ROW;
        Menu {
            is_wide: true,
            ..self.with_block(height, move |rect, size| table.widget(rect, size, action_of))
        }
    }

    pub fn with_block(
        self,
        height: f32,
        lay_out: impl FnOnce(Rect, f32) -> Widget<A> + 'a,
    ) -> Menu<'a, A> {
        Menu { block: Some(Block { height, lay_out: Box::new(lay_out) }), ..self }
    }

    /// In a wide window it keeps to the right and has no veil, so that the picture shows.
    pub fn beside_the_picture(self) -> Menu<'a, A> {
        Menu { is_beside: true, ..self }
    }

    pub fn lay_out(self, viewport: &Viewport) -> Widget<A> {
        let Measures { unit, text_size, paragraph_heights, size } = self.measure(viewport);
        let columns = self.columns(viewport);
        let (window, is_beside) = (viewport.window, self.is_beside && viewport.is_wide());
        let mut center = window.center();
        if is_beside {
            center.x = center.x.max(window.max.x - size.x / 2.0 - PADDING * unit);
        }
        let card = Rect::around(center, size);
        let mut rest = card.inset(vec2(PADDING, 0.5 * PADDING) * unit);
        let heading = Widget::new("heading", Role::Heading, &self.title);
        let mut children = vec![heading.at(rest.cut_top(TITLE * unit), 32.0 * unit)];

        let align = if self.paragraphs.len() > 2 { Align::Left } else { Align::Center };
        for (index, (text, height)) in
            self.paragraphs.into_iter().zip(paragraph_heights).enumerate()
        {
            let paragraph = Widget::new(format!("paragraph-{index}"), Role::Paragraph, text);
            children.push(paragraph.at(rest.cut_top(height), text_size).aligned(align));
        }
        if let Some(Block { height, lay_out }) = self.block {
            children.push(lay_out(rest.cut_top(height * unit), text_size));
        }

        rest.cut_top(0.15 * PADDING * unit);
        let in_a_column = self.rows.len().div_ceil(columns);
        for (index, row) in self.rows.into_iter().enumerate() {
            let mut column = rest.column(index / in_a_column, columns);
            column.cut_top((index % in_a_column) as f32 * ROW * unit);
            let rect = column.cut_top(ROW * unit).inset(Vec2::splat(3.5 * unit));
            let size = (20.0 * unit).max(rect.height() * 0.6).min(20.0 * viewport.unit);
            children.push(place_row(row, rect, size));
        }
        let dialog = Widget {
            children,
            ..Widget::new(self.id, Role::Dialog, self.title).at(card, text_size)
        };
        let role = if is_beside { Role::Group } else { Role::Veil };
        Widget { role, ..Widget::group("veil", window, vec![dialog]) }
    }

    fn columns(&self, viewport: &Viewport) -> usize {
        if self.rows.len() > LONG && viewport.is_wide() { 2 } else { 1 }
    }

    fn width(&self, viewport: &Viewport) -> f32 {
        if self.paragraphs.len() > 2 || self.is_wide || self.columns(viewport) > 1 {
            WIDE
        } else if self.is_beside && viewport.is_wide() {
            BESIDE
        } else if self.paragraphs.is_empty() && self.rows.iter().all(|row| row.value.is_empty()) {
            NARROW
        } else {
            USUAL
        }
    }

    /// At the largest size, up to the usual, that fits the window.
    fn measure(&self, viewport: &Viewport) -> Measures {
        let room = viewport.window.size() * 0.97;
        let width = (self.width(viewport) * viewport.unit).min(room.x);
        let rows = self.rows.len().div_ceil(self.columns(viewport)) as f32 * ROW
            + self.block.as_ref().map_or(0.0, |block| block.height);
        let mut unit = viewport.unit;
        loop {
            let text_size = (BODY * unit).floor().max(1.0);
            let height_of = |text: &String| {
                let lines = viewport.wrap(text, width - 2.0 * PADDING * unit, text_size).len();
                (lines as f32 + 0.5) * text_size * LINE_HEIGHT
            };
            let paragraph_heights: Vec<f32> = self.paragraphs.iter().map(height_of).collect();
            let height =
                (TITLE + 1.4 * PADDING + rows) * unit + paragraph_heights.iter().sum::<f32>();
            if height <= room.y || text_size <= 2.0 {
                return Measures { unit, text_size, paragraph_heights, size: vec2(width, height) };
            }
            unit *= 0.95;
        }
    }
}

fn place_row<A>(mut row: Widget<A>, rect: Rect, size: f32) -> Widget<A> {
    if let [back, on] = &mut row.children[..] {
        let mut rest = rect.inset(vec2(rect.height() * 0.2, 0.0));
        let mut value = rest.cut_right(rest.width() * 0.44);
        back.rect = value.cut_left(rect.height());
        on.rect = value.cut_right(rect.height());
    }
    row.at(rect, size)
}
