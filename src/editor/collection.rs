//! The levels being edited: those of the file, and the undo histories of those that were touched.

use std::collections::BTreeMap;

use crate::rules::Keys;
use crate::rules::stickochet::Stickochet;
use crate::session::{Deal, Timeline};
use crate::store::level_change::{Change, Occurrences, Original, destinations, locate};
use crate::store::level_list::LevelList;
use crate::store::level_splice::Saved;
use crate::store::level_text::drawing;

const STARTER: &str = "@..#/..../.~.*/#..G";
/// The most levels that can be added between two saves. Each takes some 500 bytes until then.
pub const MAX_ADDED: usize = 250_000;

/// A level that was added or touched.
struct EditedLevel {
    /// `None` until it is in the file.
    original: Option<Original>,
    timeline: Timeline<Deal<Stickochet>>,
    /// The starter level is nobody's work until it is changed or saved.
    is_starter: bool,
    is_removed: bool,
    is_moved: bool,
}

impl EditedLevel {
    fn new(deal: Deal<Stickochet>, original: Option<Original>) -> EditedLevel {
        EditedLevel {
            original,
            timeline: Timeline::new(deal),
            is_starter: false,
            is_removed: false,
            is_moved: false,
        }
    }

    fn deal(&self) -> &Deal<Stickochet> {
        self.timeline.current()
    }

    fn is_unsaved(&self) -> bool {
        match &self.original {
            Some(original) => self.is_removed || self.is_moved || original.deal != *self.deal(),
            None => !self.is_removed && !self.is_untouched_starter(),
        }
    }

    fn is_untouched_starter(&self) -> bool {
        self.is_starter && self.timeline.is_at_start()
    }

    fn change(&self) -> Change {
        let is_wanted = !self.is_removed && !self.is_untouched_starter();
        Change {
            original: self.original.clone(),
            deal: is_wanted.then(|| self.deal().clone()),
            is_moved: self.is_moved,
        }
    }
}

/// It is never empty, and one of its levels is the current one.
pub struct Collection {
    in_file: LevelList,
    /// By place. Added levels follow those of the file.
    edited: BTreeMap<usize, EditedLevel>,
    current: usize,
}

impl Collection {
    /// The file's levels with a draft's changes, the first of which is current.
    pub fn new(in_file: LevelList, changes: Vec<Change>) -> Collection {
        let places = locate(&changes, &in_file);
        let mut collection = Collection { in_file, edited: BTreeMap::new(), current: 0 };
        let mut moved = Vec::new();
        for (change, place) in changes.into_iter().zip(places) {
            let is_moved = change.is_moved;
            moved.extend(collection.recover(change, place).filter(|_| is_moved));
        }
        collection.rearrange(destinations(moved));
        collection.current = collection.edited.keys().next().copied().unwrap_or(0);
        if collection.count() == 0 {
            collection.add_starter();
        }
        collection
    }

    /// An edit whose level is gone, or is changed by another draft too, becomes a new level.
    /// Gives its place.
    fn recover(&mut self, change: Change, place: Option<usize>) -> Option<usize> {
        let place = place.filter(|place| !self.edited.contains_key(place));
        let is_only_moved =
            change.original.as_ref().map(|original| &original.deal) == change.deal.as_ref();
        if let (Some(place), Some(original)) = (place, change.original) {
            let mut level = EditedLevel::new(original.deal.clone(), Some(original));
            match change.deal {
                Some(deal) => level.timeline.push(deal),
                None => level.is_removed = true,
            }
            self.edited.insert(place, level);
            return Some(place);
        }
        let place = self.count();
        self.edited.insert(place, EditedLevel::new(change.deal.filter(|_| !is_only_moved)?, None));
        Some(place)
    }

    /// Takes touched levels from one place to another.
    fn rearrange(&mut self, moves: Vec<(usize, usize)>) {
        let mut lifted = Vec::new();
        for (from, to) in moves {
            if let Some(level) = self.edited.remove(&from) {
                lifted.push((to, EditedLevel { is_moved: true, ..level }));
            }
        }
        self.edited.extend(lifted);
    }

    /// Swaps the current level with the one after or before it, if there is one.
    pub(super) fn move_current(&mut self, step: isize) {
        let from = self.current;
        let Some(to) = from.checked_add_signed(step).filter(|&to| to < self.count()) else {
            return;
        };
        self.touch_current();
        self.current = to;
        self.touch_current();
        self.rearrange(vec![(from, to), (to, from)]);
    }

    pub fn count(&self) -> usize {
        let after_last_touched = self.edited.keys().next_back().map_or(0, |place| place + 1);
        after_last_touched.max(self.in_file.len())
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn turn(&mut self, step: isize) {
        self.current = (self.current as isize + step).rem_euclid(self.count() as isize) as usize;
    }

    pub fn deal(&self) -> Deal<Stickochet> {
        self.deal_at(self.current)
    }

    fn deal_at(&self, place: usize) -> Deal<Stickochet> {
        match self.edited.get(&place) {
            Some(level) => level.deal().clone(),
            None => self.in_file.get(place),
        }
    }

    /// All that are not marked for removal, as the text of a level file.
    pub fn as_text(&self) -> String {
        let (mut drawings, mut chapter) = (Vec::new(), String::new());
        for place in 0..self.count() {
            // A chapter begins where it does in the file, whichever level has been moved there.
            let deal = self.deal_at(place);
            let is_from_file = self.edited.get(&place).is_none_or(|level| level.original.is_some());
            let in_file = (place < self.in_file.len()).then(|| self.in_file.get(place));
            let own = deal.chapter().filter(|_| !is_from_file);
            if let Some(begun) = own.or(in_file.as_ref().and_then(Deal::chapter)) {
                chapter = begun.to_owned();
            }
            if self.edited.get(&place).is_none_or(|level| !level.is_removed) {
                drawings.push(drawing(
                    &deal.with_heading(|heading| heading.chapter = std::mem::take(&mut chapter)),
                ));
            }
        }
        drawings.join("\n")
    }

    pub(super) fn timeline(&mut self) -> &mut Timeline<Deal<Stickochet>> {
        &mut self.touch_current().timeline
    }

    pub(super) fn toggle_removed(&mut self) {
        let level = self.touch_current();
        level.is_removed.toggle();
    }

    fn touch_current(&mut self) -> &mut EditedLevel {
        self.edited.entry(self.current).or_insert_with(|| {
            let deal = self.in_file.get(self.current);
            let original = Occurrences::of([&deal], &self.in_file).original(&deal, self.current);
            EditedLevel::new(deal, Some(original))
        })
    }

    pub fn is_current_unsaved(&self) -> bool {
        self.edited.get(&self.current).is_some_and(EditedLevel::is_unsaved)
    }

    pub fn is_current_removed(&self) -> bool {
        self.edited.get(&self.current).is_some_and(|level| level.is_removed)
    }

    pub fn is_unsaved(&self) -> bool {
        self.edited.values().any(EditedLevel::is_unsaved)
    }

    pub fn unsaved_changes(&self) -> Vec<Change> {
        self.edited.values().filter(|level| level.is_unsaved()).map(EditedLevel::change).collect()
    }

    pub fn add_starter(&mut self) {
        let deal = Deal::custom(STARTER.parse().expect("the starter is a level"), Keys::PLAIN);
        self.current = self.count();
        self.edited
            .insert(self.current, EditedLevel { is_starter: true, ..EditedLevel::new(deal, None) });
    }

    pub(super) fn has_room_for(&self, levels: &LevelList) -> bool {
        self.count() - self.in_file.len() + levels.len() <= MAX_ADDED
    }

    /// The first of them becomes current.
    pub(super) fn add(&mut self, levels: &LevelList) {
        self.current = self.count();
        self.edited
            .extend((self.current..).zip(levels.iter().map(|deal| EditedLevel::new(deal, None))));
    }

    /// No level may be changed or added between this and [`Collection::take_saved`].
    pub fn changes_to_save(&mut self) -> Vec<Change> {
        self.touch_current().is_starter = false;
        self.edited.values().map(EditedLevel::change).collect()
    }

    /// Takes in the file as it was saved, with what others have saved in it.
    pub fn take_saved(&mut self, saved: Saved) {
        let mut removed_before = 0;
        let mut current = None;
        let mut kept = BTreeMap::new();
        for ((old_place, level), place) in
            std::mem::take(&mut self.edited).into_iter().zip(saved.places)
        {
            if old_place == self.current {
                current = place;
            }
            match place {
                Some(place) if level.timeline.versions().len() > 1 => {
                    kept.insert(place, level);
                }
                None if old_place < self.current => removed_before += 1,
                _ => {}
            }
        }
        let occurrences = Occurrences::of(kept.values().map(EditedLevel::deal), &saved.levels);
        for (&place, level) in &mut kept {
            level.original = Some(occurrences.original(level.deal(), place));
            level.is_starter = false;
            level.is_moved = false;
        }
        self.in_file = saved.levels;
        self.edited = kept;
        let nearby = self.current - removed_before;
        self.current = current.unwrap_or(nearby.min(self.in_file.len().saturating_sub(1)));
        if self.in_file.is_empty() {
            self.add_starter();
        }
    }
}
