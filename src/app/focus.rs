//! Moving between buttons with the keyboard.

use glam::{Vec2, vec2};

use super::App;
use crate::rules::Dir;
use crate::view::Hotspot;

impl App {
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
