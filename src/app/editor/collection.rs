//! The levels being edited: those of the file, and the undo histories of those that were touched.

use std::collections::BTreeMap;

use crate::rules::Keys;
use crate::rules::stickochet::Stickochet;
use crate::session::Deal;
use crate::store::level_change::{Change, Occurrences, Original, locate};
use crate::store::level_list::LevelList;
use crate::store::level_splice::Saved;

const STARTER: &str = "@..#/..../.~.*/#..G";
/// The most levels that can be added between two saves. Each takes some 500 bytes until then.
pub const MAX_ADDED: usize = 250_000;

/// A level that was added or touched.
pub struct History {
    /// `None` until it is in the file.
    original: Option<Original>,
    versions: Vec<Deal<Stickochet>>,
    now: usize,
    /// The starter level is nobody's work until it is changed or saved.
    is_starter: bool,
    pub is_removed: bool,
}

impl History {
    fn new(deal: Deal<Stickochet>, original: Option<Original>) -> History {
        History { original, versions: vec![deal], now: 0, is_starter: false, is_removed: false }
    }

    fn deal(&self) -> &Deal<Stickochet> {
        &self.versions[self.now]
    }

    pub fn push(&mut self, deal: Deal<Stickochet>) {
        self.now += 1;
        self.amend(deal);
    }

    /// Changes the level with no further step to undo.
    pub fn amend(&mut self, deal: Deal<Stickochet>) {
        self.versions.truncate(self.now);
        self.versions.push(deal);
    }

    pub fn undo(&mut self) {
        self.now = self.now.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        self.now = (self.now + 1).min(self.versions.len() - 1);
    }

    fn is_unsaved(&self) -> bool {
        match &self.original {
            Some(original) => self.is_removed || original.deal != *self.deal(),
            None => !self.is_removed && !self.is_untouched_starter(),
        }
    }

    fn is_untouched_starter(&self) -> bool {
        self.is_starter && self.now == 0
    }

    fn change(&self) -> Change {
        let is_wanted = !self.is_removed && !self.is_untouched_starter();
        Change { original: self.original.clone(), deal: is_wanted.then(|| self.deal().clone()) }
    }
}

/// It is never empty, and one of its levels is the current one.
pub struct Collection {
    in_file: LevelList,
    /// By place. Added levels follow those of the file.
    histories: BTreeMap<usize, History>,
    current: usize,
}

impl Collection {
    /// The file's levels with a draft's changes, the first of which is current.
    pub fn new(in_file: LevelList, changes: Vec<Change>) -> Collection {
        let places = locate(&changes, &in_file);
        let mut collection = Collection { in_file, histories: BTreeMap::new(), current: 0 };
        for (change, place) in changes.into_iter().zip(places) {
            collection.recover(change, place);
        }
        collection.current = collection.histories.keys().next().copied().unwrap_or(0);
        if collection.count() == 0 {
            collection.add_starter();
        }
        collection
    }

    /// An edit whose level is gone, or is changed by another draft too, becomes a new level.
    fn recover(&mut self, change: Change, place: Option<usize>) {
        let place = place.filter(|place| !self.histories.contains_key(place));
        if let (Some(place), Some(original)) = (place, change.original) {
            let mut history = History::new(original.deal.clone(), Some(original));
            match change.deal {
                Some(deal) => history.push(deal),
                None => history.is_removed = true,
            }
            self.histories.insert(place, history);
        } else if let Some(deal) = change.deal {
            self.histories.insert(self.count(), History::new(deal, None));
        }
    }

    pub fn count(&self) -> usize {
        let after_last_touched = self.histories.keys().next_back().map_or(0, |place| place + 1);
        after_last_touched.max(self.in_file.len())
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn turn(&mut self, step: isize) {
        self.current = (self.current as isize + step).rem_euclid(self.count() as isize) as usize;
    }

    pub fn deal(&self) -> Deal<Stickochet> {
        match self.histories.get(&self.current) {
            Some(history) => history.deal().clone(),
            None => self.in_file.get(self.current),
        }
    }

    pub fn history(&mut self) -> &mut History {
        self.histories.entry(self.current).or_insert_with(|| {
            let deal = self.in_file.get(self.current);
            let original = Occurrences::of([&deal], &self.in_file).original(&deal, self.current);
            History::new(deal, Some(original))
        })
    }

    pub fn is_current_unsaved(&self) -> bool {
        self.histories.get(&self.current).is_some_and(History::is_unsaved)
    }

    pub fn is_current_removed(&self) -> bool {
        self.histories.get(&self.current).is_some_and(|history| history.is_removed)
    }

    pub fn is_unsaved(&self) -> bool {
        self.histories.values().any(History::is_unsaved)
    }

    pub fn unsaved_changes(&self) -> Vec<Change> {
        self.histories
            .values()
            .filter(|history| history.is_unsaved())
            .map(History::change)
            .collect()
    }

    pub fn add_starter(&mut self) {
        let deal = Deal::custom(STARTER.parse().expect("the starter is a level"), Keys::PLAIN);
        self.current = self.count();
        self.histories
            .insert(self.current, History { is_starter: true, ..History::new(deal, None) });
    }

    /// Tells whether there was room. The first of them becomes current.
    pub fn add(&mut self, levels: &LevelList) -> bool {
        let first = self.count();
        if first - self.in_file.len() + levels.len() > MAX_ADDED {
            return false;
        }
        self.histories.extend((first..).zip(levels.iter().map(|deal| History::new(deal, None))));
        self.current = first;
        true
    }

    /// No level may be changed or added between this and [`Collection::take_saved`].
    pub fn changes_to_save(&mut self) -> Vec<Change> {
        self.history().is_starter = false;
        self.histories.values().map(History::change).collect()
    }

    /// Takes in the file as it was saved, with what others have saved in it.
    pub fn take_saved(&mut self, saved: Saved) {
        let mut removed_before = 0;
        let mut current = None;
        let mut kept = BTreeMap::new();
        for ((old_place, history), place) in
            std::mem::take(&mut self.histories).into_iter().zip(saved.places)
        {
            if old_place == self.current {
                current = place;
            }
            match place {
                Some(place) if history.versions.len() > 1 => _ = kept.insert(place, history),
                None if old_place < self.current => removed_before += 1,
                _ => {}
            }
        }
        let occurrences = Occurrences::of(kept.values().map(History::deal), &saved.levels);
        for (&place, history) in &mut kept {
            history.original = Some(occurrences.original(history.deal(), place));
            history.is_starter = false;
        }
        self.in_file = saved.levels;
        self.histories = kept;
        let nearby = self.current - removed_before;
        self.current = current.unwrap_or(nearby.min(self.in_file.len().saturating_sub(1)));
        if self.in_file.is_empty() {
            self.add_starter();
        }
    }
}
