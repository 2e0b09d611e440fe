//! Changes to the levels of a file, in a form that still fits after others have changed the file.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::level_list::{LevelList, pack};
use crate::rules::stickochet::Stickochet;
use crate::session::Deal;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    /// `None` for a new level.
    pub original: Option<Original>,
    /// `None` removes the level.
    pub deal: Option<Deal<Stickochet>>,
    /// Moved levels share out their places among themselves, in the order of their changes.
    #[serde(default)]
    pub is_moved: bool,
}

impl Change {
    pub fn renames(&self) -> bool {
        let old = self.original.as_ref().and_then(|original| original.deal.title());
        self.deal.as_ref().is_some_and(|deal| deal.title() != old)
    }
}

/// Given the places of moved levels in their new order, pairs each with the place that it goes to.
pub fn destinations(places: impl IntoIterator<Item = usize>) -> Vec<(usize, usize)> {
    let from: Vec<usize> = places.into_iter().collect();
    let mut to = from.clone();
    to.sort_unstable();
    from.into_iter().zip(to).collect()
}

/// A level as its file held it. Its place would shift when others come and go, so it is known by
/// its content, and by its turn among the levels that are alike.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Original {
    pub deal: Deal<Stickochet>,
    turn: usize,
    alike: usize,
}

/// Where some levels occur in a list, found in one pass over it.
pub struct Occurrences(FxHashMap<Vec<u8>, Vec<u32>>);

impl Occurrences {
    pub fn of<'a>(
        deals: impl IntoIterator<Item = &'a Deal<Stickochet>>,
        list: &LevelList,
    ) -> Occurrences {
        let mut places: FxHashMap<_, _> =
            deals.into_iter().map(|deal| (pack(deal), Vec::new())).collect();
        for place in 0..list.len() {
            if let Some(found) = places.get_mut(list.packed(place)) {
                found.push(place as u32);
            }
        }
        Occurrences(places)
    }

    /// Describes `deal`, which stands at `place`.
    pub fn original(&self, deal: &Deal<Stickochet>, place: usize) -> Original {
        let places = &self.0[&pack(deal)];
        let turn = places.partition_point(|&other| (other as usize) < place);
        Original { deal: deal.clone(), turn, alike: places.len() }
    }
}

/// The place in `list` of each change's original. There is none if it is gone, or if levels like
/// it have come or gone: a guess could change the wrong one.
pub fn locate(changes: &[Change], list: &LevelList) -> Vec<Option<usize>> {
    let originals = changes.iter().filter_map(|change| change.original.as_ref());
    let occurrences = Occurrences::of(originals.map(|original| &original.deal), list);
    let place = |change: &Change| {
        let original = change.original.as_ref()?;
        let places = &occurrences.0[&pack(&original.deal)];
        let place = places.get(original.turn).filter(|_| places.len() == original.alike)?;
        Some(*place as usize)
    };
    changes.iter().map(place).collect()
}
