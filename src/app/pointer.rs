//! The pointer: hovering, clicking, swiping and painting.

use glam::{Vec2, vec2};

use super::{App, Button, Editor, Screen};
use crate::rules::stickochet::{Brush, Cell};
use crate::session::Command;
use crate::view::{Action, Hotspot, nearest_direction};

/// A drag this long, in logical pixels, is a swipe.
const SWIPE: f32 = 24.0;
const DRAG_STEPS: u32 = 24;

#[derive(Default)]
pub struct Pointer {
    pub at: Vec2,
    is_placed: bool,
    press: Option<Press>,
    /// Seconds for which a press is still taken to be the one that brought the focus back.
    pub refocusing: f64,
}

#[derive(Clone, Copy)]
struct Press {
    from: Vec2,
    button: Button,
    /// The button that it began on.
    target: Option<Action>,
}

impl App {
    fn hovered(&self) -> Option<Hotspot> {
        self.hotspots.iter().rev().find(|hotspot| hotspot.rect.contains(self.pointer.at)).copied()
    }

    pub(super) fn move_pointer(&mut self, to: Vec2) {
        // A window that opens under a resting pointer is told of it, which must not move the focus.
        if !std::mem::replace(&mut self.pointer.is_placed, true) || to == self.pointer.at {
            self.pointer.at = to;
            return;
        }
        // A quick drag reports few places, and must still paint the tiles between them.
        let (before, is_dragging) = (self.pointer.at, self.pointer.press.is_some());
        for step in (1..DRAG_STEPS).filter(|_| is_dragging) {
            self.pointer.at = before.lerp(to, step as f32 / DRAG_STEPS as f32);
            self.paint_at_pointer();
        }
        self.pointer.at = to;
        let hovered = self.hovered().map(|hotspot| hotspot.focus);
        self.focus = if self.is_in_menus() { hovered.or(self.focus) } else { hovered };
        self.paint_at_pointer();
        if let Some(Press { from, target: None, button: Button::Primary }) = self.pointer.press
            && matches!(self.screen, Screen::Game(_))
            && from.distance(to) >= SWIPE * self.scale_factor
        {
            self.pointer.press = None;
            self.perform(Action::Game(Command::Move(nearest_direction(
                (to - from) * vec2(1.0, -1.0),
            ))));
        }
    }

    pub(super) fn press_pointer(&mut self, button: Button) {
        let was_away =
            !std::mem::replace(&mut self.has_window_focus, true) || self.pointer.refocusing > 0.0;
        if was_away && !self.is_in_menus() {
            return;
        }
        self.scene();
        let target = self.hovered().map(|hotspot| hotspot.action);
        self.pointer.press = Some(Press { from: self.pointer.at, button, target });
        self.editor.iter_mut().for_each(Editor::end_stroke);
        self.paint_at_pointer();
    }

    pub(super) fn release_pointer(&mut self) {
        let Some(Press { target, button: Button::Primary, .. }) = self.pointer.press.take() else {
            return;
        };
        let action = match (&self.screen, self.board) {
            _ if target.is_some() => {
                self.hovered().map(|hotspot| hotspot.action).filter(|&now| Some(now) == target)
            }
            (Screen::Game(sitting), Some(board)) => {
                let dir = board.direction_from(sitting.stage.robot(), self.pointer.at);
                dir.map(|dir| Action::Game(Command::Move(dir)))
            }
            _ => None,
        };
        action.into_iter().for_each(|action| self.perform(action));
    }

    fn paint_at_pointer(&mut self) {
        let (Screen::Editor, Some(editor), None) =
            (&self.screen, &mut self.editor, self.pages.last())
        else {
            return;
        };
        let Some(tile) = self.board.and_then(|board| board.tile_at(self.pointer.at)) else {
            return;
        };
        let brush = self.pointer.press.filter(|press| press.target.is_none()).map(|press| {
            match press.button {
                Button::Primary => editor.brush,
                Button::Secondary => Brush::Cell(Cell::Floor),
            }
        });
        editor.point_at(tile, brush);
    }
}
