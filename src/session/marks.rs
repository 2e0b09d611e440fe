//! Help from outside the rules, which a result must own up to.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    /// The diagram of scrambled keys was on show during play.
    KeyDiagram,
    /// The level was also open where nothing counts, with free hints and free time.
    LookedUp,
    /// Game time was frozen, stepped or slowed.
    ClockAltered,
}

impl Mark {
    const ALL: [Mark; 3] = [Mark::KeyDiagram, Mark::LookedUp, Mark::ClockAltered];

    fn words(self) -> &'static str {
        match self {
            Mark::KeyDiagram => "the key diagram",
            Mark::LookedUp => "a looked-up level",
            Mark::ClockAltered => "an altered clock",
        }
    }

    /// A looked-up level is paid for with the streak, as a hint is. The others stay in the score.
    pub(super) fn stays_on_run(self) -> bool {
        self != Mark::LookedUp
    }
}

/// A set of marks, stored as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Mark>", into = "Vec<Mark>")]
pub struct Marks([bool; Mark::ALL.len()]);

impl Marks {
    pub fn has(self, mark: Mark) -> bool {
        self.0[mark as usize]
    }

    pub fn is_empty(&self) -> bool {
        *self == Marks::default()
    }

    pub(super) fn add(&mut self, mark: Mark) {
        self.0[mark as usize] = true;
    }

    pub fn iter(self) -> impl Iterator<Item = Mark> {
        Mark::ALL.into_iter().filter(move |&mark| self.has(mark))
    }

    /// For example `with the key diagram and an altered clock`.
    pub fn phrase(self) -> Option<String> {
        let words: Vec<&str> = self.iter().map(Mark::words).collect();
        (!words.is_empty()).then(|| format!("with {}", words.join(" and ")))
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(all: I) -> Marks {
        let mut marks = Marks::default();
        for mark in all {
            marks.add(mark);
        }
        marks
    }
}

impl From<Vec<Mark>> for Marks {
    fn from(list: Vec<Mark>) -> Marks {
        list.into_iter().collect()
    }
}

impl From<Marks> for Vec<Mark> {
    fn from(marks: Marks) -> Vec<Mark> {
        marks.iter().collect()
    }
}
