//! Undo and redo, for a round and for a level in the editor.

/// Every version of something, and which of them is the current one.
pub struct Timeline<T> {
    versions: Vec<T>,
    now: usize,
}

impl<T> Timeline<T> {
    pub fn new(first: T) -> Timeline<T> {
        Timeline { versions: vec![first], now: 0 }
    }

    pub fn current(&self) -> &T {
        &self.versions[self.now]
    }

    /// From the first, with those that were undone.
    pub fn versions(&self) -> &[T] {
        &self.versions
    }

    pub fn undone(&self) -> usize {
        self.versions.len() - 1 - self.now
    }

    pub fn is_at_start(&self) -> bool {
        self.now == 0
    }

    /// What was undone is forgotten.
    pub fn push(&mut self, version: T) {
        self.now += 1;
        self.amend(version);
    }

    /// Replaces the current version, with no further step to undo.
    pub fn amend(&mut self, version: T) {
        self.versions.truncate(self.now);
        self.versions.push(version);
    }

    /// Tells whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let is_possible = !self.is_at_start();
        if is_possible {
            self.now -= 1;
        }
        is_possible
    }

    pub fn redo(&mut self) -> bool {
        let is_possible = self.undone() > 0;
        if is_possible {
            self.now += 1;
        }
        is_possible
    }
}
