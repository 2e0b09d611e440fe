//! Stickochet levels packed end to end, since a file can hold four million of them.

use std::sync::{Arc, LazyLock};

use crate::rules::stickochet::Stickochet;
use crate::rules::{Game, Keys};
use crate::session::{Deal, Heading};

static ALL_KEYS: LazyLock<Vec<Keys>> = LazyLock::new(|| Keys::all().collect());

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelList {
    bytes: Vec<u8>,
    /// Where each level's bytes end.
    ends: Vec<u32>,
    /// Of the levels that have one, by place.
    headings: Vec<(u32, Arc<Heading>)>,
}

/// Two levels are alike exactly if these bytes are.
pub(super) fn pack(deal: &Deal<Stickochet>) -> Vec<u8> {
    let mut bytes = Stickochet::pack(&deal.level);
    bytes.push(ALL_KEYS.iter().position(|&keys| keys == deal.keys).unwrap_or_default() as u8);
    bytes
}

impl LevelList {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn push(&mut self, deal: &Deal<Stickochet>) {
        self.headings.extend(deal.heading.clone().map(|heading| (self.ends.len() as u32, heading)));
        self.bytes.extend(pack(deal));
        self.ends.push(self.bytes.len() as u32);
    }

    pub fn get(&self, index: usize) -> Deal<Stickochet> {
        let (&keys, level) = self.packed(index).split_last().expect("a level has bytes");
        let level = Stickochet::unpack(level).expect("a packed level unpacks");
        let found = self.headings.binary_search_by_key(&(index as u32), |&(place, _)| place);
        let heading = found.ok().map(|found| self.headings[found].1.clone());
        Deal { heading, ..Deal::custom(level, ALL_KEYS[usize::from(keys)]) }
    }

    pub fn iter(&self) -> impl Iterator<Item = Deal<Stickochet>> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(super) fn packed(&self, index: usize) -> &[u8] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.bytes[start as usize..self.ends[index] as usize]
    }
}
