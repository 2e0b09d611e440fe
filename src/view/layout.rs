//! Where things go on a screen with one board, in a window of any shape.

use glam::{Vec2, vec2};

use super::Canvas;
use crate::scene::Rect;

pub struct Layout {
    pub message: Rect,
    pub chips: Rect,
    pub board: Rect,
    /// Left of the board in every shape of window.
    pub score: Rect,
    pub stats: [Rect; 3],
    pub code: Rect,
    /// For the key diagram, or the editor's controls.
    pub extra: Rect,
}

impl Layout {
    /// `outline` gives the proportions of the board as it is seen.
    pub fn new(canvas: &Canvas, outline: Vec2) -> Layout {
        let (window, unit) = (canvas.window(), canvas.unit);
        let margin = window.size().min_element() * 0.02;
        let mut rest = window.inset(vec2(margin, 0.0));
        let strip = (80.0 * unit).min(window.height() * 0.14);
        let (message, chips) =
            (rest.cut_top(strip).inset(vec2(0.0, margin * 0.4)), rest.cut_bottom(strip));
        let fitted = |room: Vec2| outline * (room / outline).min_element();

        if canvas.is_wide() {
            let column = (262.0 * unit).min(window.width() * 0.225);
            let board = Rect::around(rest.center(), fitted(rest.size() - vec2(2.0 * column, 0.0)));
            let height = (520.0 * unit).min(rest.height());
            let mut band = Rect::around(rest.center(), vec2(board.width() + 2.0 * column, height));
            band.min.y += (rest.height() - height).min(height * 0.05);
            let (mut score, mut stats) =
                (band.cut_left(column * 0.93), band.cut_right(column * 0.84));
            let (code, extra) = (score.cut_bottom(height * 0.16), stats.cut_bottom(height * 0.29));
            let cell = stats.height() / 3.0;
            return Layout {
                message,
                chips,
                board,
                score,
                stats: [(); 3].map(|()| stats.cut_top(cell)),
                code,
                extra,
            };
        }

        let column = window.width() * 0.2;
        let (above, below) =
            ((110.0 * unit).min(rest.height() * 0.17), (150.0 * unit).min(rest.height() * 0.2));
        let size = fitted(rest.size() - vec2(column, above + below));
        let mut block = Rect::around(rest.center(), vec2(rest.width(), size.y + above + below));
        let (top, mut bottom) = (block.cut_top(above), block.cut_bottom(below));
        bottom.cut_top(below * 0.1);
        let score = block.cut_left(column).inset(vec2(margin * 0.25, 0.0));
        let cell =
            |row: Rect, index, count| row.column(index, count).inset(vec2(margin * 0.25, 0.0));
        let (board, stats) =
            (Rect::around(block.center(), size), [0, 1, 2].map(|index| cell(top, index, 3)));
        Layout {
            message,
            chips,
            board,
            score,
            stats,
            code: cell(bottom, 0, 2),
            extra: cell(bottom, 1, 2),
        }
    }
}
