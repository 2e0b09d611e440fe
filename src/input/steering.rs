//! A stick and a D-pad become presses of four directions. In these games one wrong move can be a
//! fall, so whatever is in doubt is no press.

use glam::Vec2;

use super::pointer::direction_within;
use crate::rules::Dir;

/// A stick presses beyond this much of its reach, and can again once it is back within the other.
const PUSHED: f32 = 0.65;
const CENTRED: f32 = 0.35;
/// Until here, a push may still straighten.
const AT_THE_RIM: f32 = 0.9;
/// A push must go this many times as far along a direction as across it, which is within 22°.
const STRAIGHTNESS: f32 = 2.5;

#[derive(Clone, Copy, Default, PartialEq)]
enum Push {
    #[default]
    Centred,
    Toward(Dir),
    /// It went to a diagonal, and may pass through a direction as it is let go.
    InDoubt,
}

impl Push {
    fn dir(self) -> Option<Dir> {
        if let Push::Toward(dir) = self { Some(dir) } else { None }
    }
}

#[derive(Default)]
pub struct Steering {
    by_stick: Push,
    by_cross: Push,
}

impl Steering {
    /// Takes each from -1 to 1, with y up. Gives the directions that are now pressed, or released.
    pub fn update(&mut self, stick: Vec2, cross: Vec2) -> Vec<(Dir, bool)> {
        let by_stick = match (self.by_stick, direction_within(stick, STRAIGHTNESS)) {
            _ if stick.length() < CENTRED => Push::Centred,
            (unchanged, _) if stick.length() <= PUSHED => unchanged,
            (Push::Centred, Some(dir)) => Push::Toward(dir),
            (Push::Centred, None) if stick.length() > AT_THE_RIM => Push::InDoubt,
            // A flick can cross the middle between two reports.
            (Push::Toward(held), Some(dir)) if dir == held.opposite() => Push::Toward(dir),
            (unchanged, _) => unchanged,
        };
        let by_cross = match (self.by_cross, direction_within(cross, STRAIGHTNESS)) {
            _ if cross == Vec2::ZERO => Push::Centred,
            (Push::Centred, None) | (Push::InDoubt, _) => Push::InDoubt,
            // A thumb that brushes a second arm has pressed nothing new.
            (unchanged, None) => unchanged,
            (_, Some(dir)) => Push::Toward(dir),
        };
        let mut changes = Vec::new();
        for (before, now) in [(self.by_stick, by_stick), (self.by_cross, by_cross)] {
            if before != now {
                changes.extend(before.dir().map(|dir| (dir, false)));
                changes.extend(now.dir().map(|dir| (dir, true)));
            }
        }
        *self = Steering { by_stick, by_cross };
        changes
    }
}
