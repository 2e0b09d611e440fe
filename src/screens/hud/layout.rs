//! Where things go on a screen with one board, in a window of any shape.

use glam::{Vec2, vec2};

use crate::scene::Rect;
use crate::screens::Widget;
use crate::ui::Viewport;

pub struct Layout {
    /// A tall window has room for larger text than its width alone would give it.
    pub unit: f32,
    pub board: Rect,
    /// For a level's title. It is empty unless it was asked for.
    pub heading: Rect,
    pub message: Rect,
    pub shortcuts: Rect,
    pub score: Rect,
    /// The score's stars: left of the board in every shape of window.
    pub shelf: Rect,
    /// The editor's brushes, which take the place of the score.
    pub palette: Rect,
    figures: [Rect; 3],
    pub code: Rect,
    /// For the key diagram, or the editor's controls.
    pub extra: Rect,
}

/// What a screen has besides the board, its figures and its message.
#[derive(Clone, Copy)]
pub struct Parts {
    pub has_palette: bool,
    pub has_heading: bool,
}

impl Layout {
    /// `outline` gives the proportions of the board as it is seen.
    pub fn new(viewport: &Viewport, outline: Vec2, parts: Parts) -> Layout {
        if viewport.is_wide() {
            wide(viewport, outline, parts)
        } else {
            tall(viewport, outline, parts)
        }
    }

    pub fn figure_size(&self) -> f32 {
        18.0 * self.unit
    }

    pub fn place_figures(&self, figures: [Widget; 3]) -> impl Iterator<Item = Widget> {
        figures
            .into_iter()
            .zip(self.figures)
            .map(|(figure, cell)| figure.at(cell, self.figure_size()))
    }
}

fn fitted(outline: Vec2, room: Vec2) -> Vec2 {
    outline * (room / outline).min_element()
}

fn margin(window: Rect) -> f32 {
    window.size().min_element() * 0.02
}

/// The board between two columns, with a strip above and below.
fn wide(viewport: &Viewport, outline: Vec2, parts: Parts) -> Layout {
    let Viewport { window, unit, .. } = *viewport;
    let mut rest = window.inset(vec2(margin(window), 0.0));
    let strip = (80.0 * unit).min(window.height() * 0.14);
    rest.cut_top(margin(window) * 0.4);
    let heading = rest.cut_top(if parts.has_heading { strip * 0.5 } else { 0.0 });
    let height = if parts.has_heading { strip * 0.75 } else { strip } - margin(window) * 0.8;
    let message = rest.cut_top(height);
    rest.cut_top(margin(window) * 0.4);
    let shortcuts = rest.cut_bottom(strip);

    let column = (262.0 * unit).min(window.width() * 0.225);
    let board = Rect::around(rest.center(), fitted(outline, rest.size() - vec2(2.0 * column, 0.0)));
    let height = (520.0 * unit).min(rest.height());
    let mut band = Rect::around(rest.center(), vec2(board.width() + 2.0 * column, height));
    band.min.y += (rest.height() - height).min(height * 0.05);
    let mut palette = band.cut_left(column * 0.93);
    let mut right = band.cut_right(column * 0.84);
    let code = palette.cut_bottom(height * 0.16);
    let extra = right.cut_bottom(height * 0.29);
    let mut shelf = palette;
    let score = shelf.cut_top((100.0 * unit).min(palette.height() * 0.26));
    let cell = right.height() / 3.0;
    let figures = [(); 3].map(|()| right.cut_top(cell));
    Layout { unit, board, heading, message, shortcuts, score, shelf, palette, figures, code, extra }
}

/// One column: figures, the message, the board in the middle, its keys, and the code.
fn tall(viewport: &Viewport, outline: Vec2, parts: Parts) -> Layout {
    let (window, Parts { has_palette, has_heading }) = (viewport.window, parts);
    let gap = margin(window);
    // The editor has no stars to leave room for, only the board's shadow.
    let side =
        if has_palette { 3.0 * gap } else { (window.width() * 0.08).max(46.0 * viewport.unit) };
    let share = if has_palette { 0.44 } else { 0.52 };
    let size = fitted(outline, vec2(window.width() - 2.0 * side, window.height() * share));
    // In a very tall window the rest stays near the board.
    let half = ((window.height() - size.y) / 2.0 - gap).min(window.width() * 0.62);
    let unit = viewport.unit * (half / (260.0 * viewport.unit)).clamp(1.0, 1.3);
    let column =
        Rect::around(window.center(), vec2(window.width() - 4.0 * gap, size.y + 2.0 * half));
    let board = Rect::around(window.center(), size);

    let mut above = Rect { max: column.max.with_y(board.min.y), ..column };
    let message = above.cut_bottom(half * if has_heading { 0.25 } else { 0.34 });
    let heading = above.cut_bottom(if has_heading { half * 0.13 } else { 0.0 });
    let palette = above.cut_bottom(if has_palette { half * 0.32 } else { 0.0 });
    let row = Rect::around(above.center(), vec2(above.width(), above.height().min(135.0 * unit)));
    let cells = if has_palette { 3 } else { 4 };
    let cell = |index: usize| row.column(index, cells).inset(vec2(gap, 0.0));
    let figures = [3, 2, 1].map(|from_right| cell(cells - from_right));

    let mut below = Rect { min: column.min.with_y(board.max.y), ..column };
    let shortcuts =
        below.cut_top(half * if has_palette { 0.38 } else { 0.46 }).inset(vec2(-gap, gap / 2.0));
    let [mut code, extra] = [0, 1].map(|index| below.column(index, 2).inset(vec2(gap / 2.0, 0.0)));
    let code = code.cut_top(code.height().min(84.0 * unit));

    let left = (board.min.x - window.width() * 0.2).max(gap / 2.0);
    let shelf = Rect { min: vec2(left, board.min.y), max: vec2(board.min.x, board.max.y) };
    Layout {
        unit,
        board,
        heading,
        message,
        shortcuts,
        score: cell(0),
        shelf,
        palette,
        figures,
        code,
        extra,
    }
}
