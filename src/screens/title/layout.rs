//! Where things go on the title screen.

use glam::{Vec2, vec2};

use crate::rules::Mode;
use crate::scene::Rect;
use crate::ui::Viewport;

/// Around each button, in units.
const GAP: f32 = 4.0;

pub struct Layout {
    pub unit: f32,
    pub heading: Rect,
    /// The one thing to press.
    pub main: Rect,
    pub games: [GameCard; Mode::ALL.len()],
    links: Rect,
    link_lines: usize,
}

pub struct GameCard {
    pub whole: Rect,
    pub board: Rect,
    pub caption: Rect,
    pub buttons: [Rect; 4],
}

impl Layout {
    pub fn new(viewport: &Viewport) -> Layout {
        let (window, is_wide) = (viewport.window, viewport.is_wide());
        let least_size = if is_wide { vec2(860.0, 560.0) } else { vec2(640.0, 900.0) };
        let unit = viewport.unit.min((window.size() / least_size).min_element());
        let width = window.width().min(1120.0 * unit) - 32.0 * unit;
        let mut rest = Rect::around(window.center(), vec2(width, window.height() - 28.0 * unit));
        let heading = rest.cut_top(88.0 * unit);
        let link_lines = if is_wide { 1 } else { 2 };
        let links = narrowed(rest.cut_bottom(48.0 * unit * link_lines as f32), 860.0 * unit);
        rest.cut_bottom(12.0 * unit);
        let main = narrowed(rest.cut_top(70.0 * unit), 480.0 * unit).inset(Vec2::splat(GAP * unit));
        rest.cut_top(10.0 * unit);

        let count = Mode::ALL.len();
        let share = rest.height() / count as f32;
        let games = Mode::ALL.map(|mode| {
            let room =
                if is_wide { rest.column(mode as usize, count) } else { rest.cut_top(share) };
            GameCard::new(room.inset(vec2(3.0, 1.5) * GAP * unit), unit)
        });
        Layout { unit, heading, main, games, links, link_lines }
    }

    /// Each has room by the length of its label.
    pub fn links(&self, labels: &[&str]) -> Vec<Rect> {
        let weight = |label: &&str| label.len() as f32 + 8.0;
        let (mut rest, mut rects) = (self.links, Vec::new());
        for labels in labels.chunks(labels.len().div_ceil(self.link_lines)) {
            let mut line = rest.cut_top(self.links.height() / self.link_lines as f32);
            let scale = line.width() / labels.iter().map(weight).sum::<f32>();
            for label in labels {
                rects
                    .push(line.cut_left(weight(label) * scale).inset(Vec2::splat(GAP * self.unit)));
            }
        }
        rects
    }
}

impl GameCard {
    fn new(whole: Rect, unit: f32) -> GameCard {
        let (mut rest, gap) = (whole, Vec2::splat(GAP * unit));
        let line = narrowed(rest.cut_bottom(48.0 * unit), 480.0 * unit);
        let buttons = [0, 1, 2, 3].map(|index| line.column(index, 4).inset(gap));
        let caption = rest.cut_bottom(36.0 * unit);
        GameCard { whole, board: rest.inset(gap * 2.0), caption, buttons }
    }
}

fn narrowed(rect: Rect, width: f32) -> Rect {
    Rect::around(rect.center(), vec2(rect.width().min(width), rect.height()))
}
