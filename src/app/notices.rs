//! News and problems, shown for a while over everything else.

use glam::{Vec2, vec2};

use crate::scene::Rect;
use crate::screens::{Notice, Wake, Widget};
use crate::ui::{Align, BODY, Role, Urgency, Viewport};

const MOST_SHOWN: usize = 2;
/// Longer text is cut here; standard error has all of it.
const MOST_CHARACTERS: usize = 600;

/// Each with the seconds that it has left, the oldest first.
#[derive(Default)]
pub struct Notices(Vec<(Notice, f64)>);

impl Notices {
    pub fn post(&mut self, notice: Notice) {
        if notice.is_problem && self.0.iter().all(|(shown, _)| *shown != notice) {
            log::warn!("{}", notice.text);
        }
        self.0.retain(|(shown, _)| shown.is_problem && *shown != notice);
        let seconds = (2.0 + notice.text.len() as f64 * 0.05).min(12.0);
        self.0.push((notice, seconds));
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn retract(&mut self, beginning: &str) {
        self.0.retain(|(notice, _)| !notice.text.starts_with(beginning));
    }

    pub fn dismiss_news(&mut self) {
        self.0.retain(|(notice, _)| notice.is_problem);
    }

    pub fn advance(&mut self, seconds: f64) {
        for (_, left) in &mut self.0 {
            *left -= seconds;
        }
        self.0.retain(|(_, left)| *left > 0.0);
    }

    pub fn wake(&self) -> Wake {
        self.0.iter().map(|&(_, left)| Wake::After(left)).fold(Wake::Never, Wake::sooner)
    }

    /// They go from the top of the window down, and a screen's message gives way to any over it.
    pub fn add_to(&self, tree: &mut Widget, viewport: &Viewport) {
        let mut room = viewport.window;
        let cards: Vec<Widget> =
            self.0.iter().map(|(notice, _)| card(notice, &mut room, viewport)).collect();
        for screen in &mut tree.children {
            let is_covered = |widget: &Widget| widget.rect.min.y < room.min.y;
            screen
                .children
                .retain(|widget| !(matches!(widget.role, Role::Status(_)) && is_covered(widget)));
        }
        tree.children.extend(cards);
    }
}

/// Takes as much as it needs from the top of `room`.
fn card(notice: &Notice, room: &mut Rect, viewport: &Viewport) -> Widget {
    let text: String = notice.text.chars().take(MOST_CHARACTERS).collect();
    let padding = vec2(18.0, 12.0) * viewport.unit;
    let space = vec2(room.width().min(1000.0 * viewport.unit), viewport.window.height() * 0.4)
        - padding * 3.0;
    let (lines, size) = viewport.wrap_to_fit(&text, space.max(Vec2::ONE), BODY * viewport.unit);
    let block = viewport.block_size(&lines, size);
    room.cut_top(padding.y * 0.8);
    let block = Rect::around(room.cut_top(block.y + padding.y * 2.2).center(), block);

    // As wide as the space, so that it breaks into the same lines.
    let column = Rect { max: block.max.with_x(block.min.x + space.x.max(1.0)), ..block };
    let paragraph =
        Widget::new("notice-text", Role::Paragraph, text).at(column, size).aligned(Align::Left);
    let urgency = if notice.is_problem { Urgency::Alarm } else { Urgency::Helpful };
    Widget {
        children: vec![paragraph],
        ..Widget::new("notice", Role::Notice(urgency), "").at(block.inset(-padding), size)
    }
}
