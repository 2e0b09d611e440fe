//! Moves, presses and the wheel become aims, picks, swipes and strokes.

use glam::{Vec2, vec2};

use super::{Intent, Stroke};
use crate::rules::Dir;

/// A direction is clear if a step goes this many times as far along it as across.
const CLEAR_RATIO: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
}

/// What dragging does, from where a press began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dragging {
    Nothing,
    /// Moves, once it has gone this many pixels.
    Swipes(f32),
    Paints,
}

#[derive(Clone, Copy)]
struct Press {
    from: Vec2,
    button: Button,
    dragging: Dragging,
}

#[derive(Default)]
pub struct Pointer {
    at: Option<Vec2>,
    press: Option<Press>,
    /// What a touchpad has scrolled that is less than a notch.
    part_notch: f32,
}

impl Pointer {
    pub fn at(&self) -> Vec2 {
        self.at.unwrap_or_default()
    }

    pub fn move_to(&mut self, to: Vec2) -> Option<Intent> {
        // A window that opens under a resting pointer is told of it, which is no aim.
        let before = self.at.replace(to).filter(|&before| before != to)?;
        let Some(press) = self.press else { return Some(Intent::Aim(to)) };
        match press.dragging {
            Dragging::Swipes(length) if press.from.distance(to) >= length => {
                let dir = clear_direction((to - press.from) * vec2(1.0, -1.0))?;
                self.press = None;
                Some(Intent::Move(dir))
            }
            Dragging::Paints => Some(press.stroke(before, to, false)),
            Dragging::Nothing | Dragging::Swipes(_) => Some(Intent::Aim(to)),
        }
    }

    pub fn press(&mut self, button: Button, dragging: Dragging) -> Option<Intent> {
        let is_swipe = matches!(dragging, Dragging::Swipes(_));
        if is_swipe && button != Button::Primary {
            return None;
        }
        let press = Press { from: self.at?, button, dragging };
        self.press = Some(press);
        (dragging == Dragging::Paints).then(|| press.stroke(press.from, press.from, true))
    }

    /// The press under way comes to nothing.
    pub fn cancel_press(&mut self) {
        self.press = None;
    }

    pub fn release(&mut self) -> Option<Intent> {
        let (Press { from, button, dragging }, to) = (self.press.take()?, self.at?);
        let is_pick = match dragging {
            Dragging::Nothing => true,
            // A longer drag was a swipe with no clear direction.
            Dragging::Swipes(length) => from.distance(to) < length,
            Dragging::Paints => false,
        };
        (is_pick && button == Button::Primary).then_some(Intent::Pick { from, to })
    }

    pub fn turn_wheel(&mut self, notches: f32) -> Option<Intent> {
        // Turning back starts afresh.
        let all = if self.part_notch * notches > 0.0 { self.part_notch + notches } else { notches };
        self.part_notch = all.fract();
        (all.abs() >= 1.0).then_some(Intent::Scroll(all as i32))
    }
}

impl Press {
    fn stroke(self, from: Vec2, to: Vec2, is_first: bool) -> Intent {
        Intent::Stroke(Stroke { from, to, erases: self.button == Button::Secondary, is_first })
    }
}

/// `None` for a step that is nearly diagonal. Its y points up.
pub fn clear_direction(step: Vec2) -> Option<Dir> {
    direction_within(step, CLEAR_RATIO)
}

/// The direction along which `step` goes more than `ratio` times as far as across.
pub(super) fn direction_within(step: Vec2, ratio: f32) -> Option<Dir> {
    Dir::ALL.into_iter().find(|dir| {
        let way = vec2(dir.delta().0.into(), (-dir.delta().1).into());
        step.dot(way) > ratio * step.perp_dot(way).abs()
    })
}
