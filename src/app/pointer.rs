//! The pointer and the focus: hovering, clicking, swiping, painting, and moving between buttons.

use glam::{Vec2, vec2};

use super::{App, Button, Screen};
use crate::rules::Dir;
use crate::rules::stickochet::{Brush, Cell};
use crate::session::Command;
use crate::view::{Action, Hotspot, nearest_direction};

/// A drag this long, in logical pixels, is a swipe.
const SWIPE: f32 = 24.0;

#[derive(Default)]
pub struct Pointer {
    at: Vec2,
    press: Option<Press>,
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
        self.pointer.at = to;
        let hovered = self.hovered().map(|hotspot| hotspot.focus);
        self.focus = if self.is_in_menus() { hovered.or(self.focus) } else { hovered };
        self.paint_at_pointer(false);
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
        self.has_window_focus = true;
        self.scene();
        let target = self.hovered().map(|hotspot| hotspot.action);
        self.pointer.press = Some(Press { from: self.pointer.at, button, target });
        self.paint_at_pointer(true);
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

    fn paint_at_pointer(&mut self, is_new_stroke: bool) {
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
        editor.point_at(tile, brush, is_new_stroke);
    }

    /// Where the keyboard can go: the first hotspot of each focus.
    fn stops(&self) -> Vec<Hotspot> {
        let mut stops: Vec<Hotspot> = Vec::new();
        for hotspot in &self.hotspots {
            stops.extend(stops.iter().all(|stop| stop.focus != hotspot.focus).then_some(*hotspot));
        }
        stops
    }

    pub(super) fn cycle_focus(&mut self, step: isize) {
        let stops = self.stops();
        let index =
            stops.iter().position(|stop| Some(stop.focus) == self.focus).unwrap_or(0) as isize;
        let next = (index + step).checked_rem_euclid(stops.len() as isize);
        self.focus = next.map(|index| stops[index as usize].focus);
    }

    /// To the nearest button in direction `dir`, or round to the farthest on the other side.
    pub(super) fn move_focus(&mut self, dir: Dir) {
        let stops = self.stops();
        let Some(from) =
            stops.iter().find(|stop| Some(stop.focus) == self.focus).map(|stop| stop.rect)
        else {
            return;
        };
        let way = vec2(dir.delta().0.into(), dir.delta().1.into());
        let cost = |stop: &Hotspot| {
            let ahead = (stop.rect.center() - from.center()).dot(way);
            let gap = (stop.rect.min - from.max).max(from.min - stop.rect.max).max(Vec2::ZERO);
            let aside = gap.dot(way.perp().abs());
            // Sideways moves keep to their row.
            (ahead.abs() > 1.0 && (way.x == 0.0 || aside == 0.0))
                .then_some((ahead < 0.0, (ahead + aside * 0.3) as i32))
        };
        let best = stops
            .iter()
            .filter_map(|stop| Some((cost(stop)?, stop.focus)))
            .min_by_key(|&(cost, _)| cost);
        self.focus = best.map(|(_, focus)| focus).or(self.focus);
    }
}
