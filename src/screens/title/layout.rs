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
    pub resume: Rect,
    pub games: [GameCard; Mode::ALL.len()],
    links: Rect,
}

pub struct GameCard {
    pub whole: Rect,
    pub board: Rect,
    pub caption: Rect,
    pub play: Rect,
    pub daily: Rect,
    pub options: Rect,
}

impl Layout {
    pub fn new(viewport: &Viewport, can_resume: bool) -> Layout {
        let (window, is_wide) = (viewport.window, viewport.is_wide());
        let least_size = if is_wide { vec2(860.0, 560.0) } else { vec2(640.0, 900.0) };
        let unit = viewport.unit.min((window.size() / least_size).min_element());
        let width = window.width().min(1120.0 * unit) - 32.0 * unit;
        let mut rest = Rect::around(window.center(), vec2(width, window.height() - 28.0 * unit));
        let heading = rest.cut_top(88.0 * unit);
        let links = narrowed(rest.cut_bottom(48.0 * unit), 800.0 * unit);
        rest.cut_bottom(16.0 * unit);
        let resume = rest.cut_top(if can_resume { 54.0 * unit } else { 0.0 });
        let resume = narrowed(resume, 480.0 * unit).inset(Vec2::splat(GAP * unit));

        let count = Mode::ALL.len();
        let share = rest.height() / count as f32;
        let games = Mode::ALL.map(|mode| {
            let room =
                if is_wide { rest.column(mode as usize, count) } else { rest.cut_top(share) };
            GameCard::new(room.inset(vec2(3.0, 1.5) * GAP * unit), unit)
        });
        Layout { unit, heading, resume, games, links }
    }

    pub fn link(&self, index: usize, count: usize) -> Rect {
        self.links.column(index, count).inset(Vec2::splat(GAP * self.unit))
    }
}

impl GameCard {
    fn new(whole: Rect, unit: f32) -> GameCard {
        let (mut rest, gap) = (whole, Vec2::splat(GAP * unit));
        let mut buttons = narrowed(rest.cut_bottom(54.0 * unit), 470.0 * unit);
        let play = buttons.cut_left(buttons.width() * 0.46).inset(gap);
        let [daily, options] = [0, 1].map(|index| buttons.column(index, 2).inset(gap));
        let caption = rest.cut_bottom(36.0 * unit);
        GameCard { whole, board: rest.inset(gap * 2.0), caption, play, daily, options }
    }
}

fn narrowed(rect: Rect, width: f32) -> Rect {
    Rect::around(rect.center(), vec2(rect.width().min(width), rect.height()))
}
