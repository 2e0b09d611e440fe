//! A stick and a D-pad become presses of four directions. In these games one wrong move can be a
//! fall, so whatever is in doubt is no press.

use glam::Vec2;

use super::pointer::direction_within;
use crate::rules::Dir;

/// A stick presses beyond this much of its reach, and can again once it is back within the other.
const PUSHED: f32 = 0.65;
const CENTRED: f32 = 0.35;
/// A push must go this many times as far along a direction as across it, which is within 22°.
const STRAIGHTNESS: f32 = 2.5;

#[derive(Default)]
pub struct Steering {
    by_stick: Option<Dir>,
    by_cross: Option<Dir>,
}

impl Steering {
    /// Takes each from -1 to 1, with y up. Gives the directions that are now pressed, or released.
    pub fn update(&mut self, stick: Vec2, cross: Vec2) -> Vec<(Dir, bool)> {
        let by_stick = match self.by_stick {
            _ if stick.length() < CENTRED => None,
            None if stick.length() > PUSHED => direction_within(stick, STRAIGHTNESS),
            unchanged => unchanged,
        };
        // A thumb that brushes a second arm has pressed nothing new.
        let by_cross = match direction_within(cross, STRAIGHTNESS) {
            None if cross != Vec2::ZERO => self.by_cross,
            clear => clear,
        };
        let mut changes = Vec::new();
        for (before, now) in [(self.by_stick, by_stick), (self.by_cross, by_cross)] {
            if before != now {
                changes.extend(before.map(|dir| (dir, false)));
                changes.extend(now.map(|dir| (dir, true)));
            }
        }
        *self = Steering { by_stick, by_cross };
        changes
    }
}
