//! Scrambles: where each arrow key takes the robot.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Dice, Dir, letters};

/// Where the Up, Down, Left and Right keys go. No two go the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Keys([Dir; 4]);

impl Keys {
    pub const PLAIN: Keys = Keys(Dir::ALL);

    /// All 24 arrangements. Share codes store a place in this order.
    pub fn all() -> impl Iterator<Item = Keys> {
        (0..256).filter_map(|n: usize| Keys::new([6, 4, 2, 0].map(|at| Dir::ALL[n >> at & 3])))
    }

    fn new(dirs: [Dir; 4]) -> Option<Keys> {
        Dir::ALL.iter().all(|dir| dirs.contains(dir)).then_some(Keys(dirs))
    }

    /// A scramble that is `allowed`, and is neither plain nor the `previous` one.
    pub fn scramble(dice: &mut Dice, previous: Keys, allowed: fn(Keys) -> bool) -> Keys {
        let fresh = |&keys: &Keys| keys.is_scrambled() && keys != previous && allowed(keys);
        let choices: Vec<Keys> = Keys::all().filter(fresh).collect();
        dice.pick(&choices).expect("every kind of scramble has several members")
    }

    pub fn direction(self, key: Dir) -> Dir {
        self.0[key as usize]
    }

    /// The key that goes in direction `dir`.
    pub fn key(self, dir: Dir) -> Dir {
        Dir::ALL.into_iter().find(|&key| self.direction(key) == dir).unwrap_or(dir)
    }

    pub fn is_scrambled(self) -> bool {
        self != Keys::PLAIN
    }

    /// Opposite keys stay opposite exactly when the four are turned or mirrored as a whole.
    pub fn is_turned_or_mirrored(self) -> bool {
        self.direction(Dir::Up).opposite() == self.direction(Dir::Down)
    }

    pub fn changes_every_key(self) -> bool {
        Dir::ALL.into_iter().all(|key| self.direction(key) != key)
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&letters(&self.0))
    }
}

impl From<Keys> for String {
    fn from(keys: Keys) -> String {
        keys.to_string()
    }
}

impl TryFrom<String> for Keys {
    type Error = String;

    fn try_from(text: String) -> Result<Keys, String> {
        let dirs: Option<Vec<Dir>> = text.chars().map(Dir::from_letter).collect();
        dirs.and_then(|dirs| Keys::new(dirs.try_into().ok()?))
            .ok_or_else(|| format!("keys are U, D, L and R in some order, not {text:?}"))
    }
}
