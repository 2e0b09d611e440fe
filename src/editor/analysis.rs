//! The solver's work on the level being edited, kept off the frame's thread where it is slow.

use std::sync::Arc;

use crate::job::{Job, Latest};
use crate::rules::Pos;
use crate::rules::stickochet::{Assessment, Brush, Course, Level, hardest_stroke};

/// A search for the stroke that raises par most.
struct Search {
    job: Job<Found>,
    /// Dropping it stops the search.
    _wanted: Arc<()>,
}

/// How a search ended.
pub enum Found {
    Stroke(Pos, Brush),
    Nothing,
}

#[derive(Default)]
pub struct Analysis {
    assessment: Latest<Assessment>,
    search: Option<Search>,
}

impl Analysis {
    /// Forgets whatever was being worked out for another level.
    pub fn restart(&mut self, level: Level) {
        self.cancel_search();
        if Course::new(&level).is_slow_to_search() {
            self.assessment.ask(move || Assessment::of(&level));
        } else {
            self.assessment.set(Some(Assessment::of(&level)));
        }
    }

    /// `None` while the solver is at work.
    pub fn assessment(&self) -> Option<&Assessment> {
        self.assessment.answer()
    }

    pub fn wait_for_assessment(&mut self) {
        self.assessment.wait();
    }

    pub fn search_for_hardest_stroke(&mut self, level: Level) {
        if self.is_searching() {
            return;
        }
        let wanted = Arc::new(());
        let watch = Arc::downgrade(&wanted);
        let job = Job::start(move || match hardest_stroke(&level, || watch.strong_count() > 0) {
            Some((tile, brush)) => Found::Stroke(tile, brush),
            None => Found::Nothing,
        });
        self.search = Some(Search { job, _wanted: wanted });
    }

    pub fn cancel_search(&mut self) {
        self.search = None;
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.assessment.is_busy() || self.is_searching()
    }

    /// Gives what a search has found, once it has ended.
    pub fn poll(&mut self) -> Option<Found> {
        self.assessment.poll();
        Some(self.search.take_if(|search| search.job.is_done())?.job.wait())
    }
}
