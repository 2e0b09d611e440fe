//! Finds where one list of things drawn differs from the last.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Area;

/// What one thing drawn looks like, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub hash: u64,
    pub area: Area,
}

pub fn hash(appearance: impl Hash) -> u64 {
    FxBuildHasher.hash_one(appearance)
}

/// The areas of what came and of what went. If the rest has changed its order, of everything.
pub fn changes(before: &[Footprint], now: &[Footprint]) -> Vec<Area> {
    if before == now {
        return Vec::new();
    }
    let (kept_before, gone) = split(before, now);
    let (kept_now, new) = split(now, before);
    if kept_before == kept_now {
        gone.iter().chain(&new).map(|footprint| footprint.area).collect()
    } else {
        before.iter().chain(now).map(|footprint| footprint.area).collect()
    }
}

/// Those of `footprints` that are also in `others`, and those that are not.
fn split(footprints: &[Footprint], others: &[Footprint]) -> (Vec<Footprint>, Vec<Footprint>) {
    let others: FxHashSet<u64> = others.iter().map(|footprint| footprint.hash).collect();
    footprints.iter().partition(|footprint| others.contains(&footprint.hash))
}

#[cfg(test)]
mod tests {
    use glam::UVec2;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::render::area::Region;

    const SIDE: u32 = 24;

    fn area() -> impl Strategy<Value = Area> {
        [0..=SIDE, 0..=SIDE, 0..=SIDE, 0..=SIDE].prop_map(|[a, b, c, d]| {
            let (one, other) = (UVec2::new(a, b), UVec2::new(c, d));
            Area { min: one.min(other), max: one.max(other) }
        })
    }

    fn pixels() -> impl Iterator<Item = Area> {
        let pixel = |min: UVec2| Area { min, max: min + 1 };
        (0..SIDE * SIDE).map(move |index| pixel(UVec2::new(index % SIDE, index / SIDE)))
    }

    fn layers(areas: impl Iterator<Item = Area>, pixel: Area) -> usize {
        areas.filter(|area| area.touches(pixel)).count()
    }

    /// Two lists from one small stock, so that they share, repeat and reorder footprints.
    fn lists() -> impl Strategy<Value = [Vec<Footprint>; 2]> {
        let picks = || prop::collection::vec(0..6usize, 0..8);
        (prop::collection::vec(area(), 6), picks(), picks()).prop_map(|(stock, a, b)| {
            let footprint = |index: usize| Footprint { hash: index as u64, area: stock[index] };
            [a, b].map(|picks| picks.into_iter().map(footprint).collect())
        })
    }

    proptest! {
        #![proptest_config(Config {
            cases: 200, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default()
        })]

        #[test]
        fn every_pixel_whose_layers_differ_is_a_change([before, now] in lists()) {
            let changed = changes(&before, &now);
            for pixel in pixels() {
                let over = |footprints: &[Footprint]| -> Vec<Footprint> {
                    footprints.iter().copied().filter(|footprint| footprint.area.touches(pixel)).collect()
                };
                prop_assert!(over(&before) == over(&now) || layers(changed.iter().copied(), pixel) > 0);
            }
        }

        #[test]
        fn one_new_footprint_changes_only_its_own_area([before, _] in lists(), area in area(), at in 0..8usize) {
            let mut now = before.clone();
            now.insert(at.min(before.len()), Footprint { hash: 99, area });
            prop_assert_eq!(changes(&before, &now), [area]);
            prop_assert_eq!(changes(&now, &before), [area]);
            prop_assert_eq!(changes(&now, &now), []);
        }

        #[test]
        fn a_region_covers_its_areas_once(areas in prop::collection::vec(area(), 0..8), cost in 0..200u32) {
            let region = Region::covering(areas.clone(), cost);
            for pixel in pixels() {
                let needed = layers(areas.iter().copied(), pixel).min(1);
                prop_assert!((needed..=1).contains(&layers(region.areas(), pixel)));
            }
        }

        #[test]
        fn merging_at_no_cost_adds_no_pixel(areas in prop::collection::vec(area(), 0..8)) {
            let needed = pixels().filter(|&pixel| layers(areas.iter().copied(), pixel) > 0).count();
            prop_assert_eq!(Region::covering(areas, 0).pixels() as usize, needed);
        }

        #[test]
        fn minus_and_intersection_share_a_region_out(
            [whole, cut] in [prop::collection::vec(area(), 0..5), prop::collection::vec(area(), 0..5)]
        ) {
            let (whole, cut) = (Region::covering(whole, 0), Region::covering(cut, 0));
            let (outside, inside) = (whole.minus(&cut), whole.intersection(&cut));
            for pixel in pixels() {
                let (in_whole, in_cut) = (layers(whole.areas(), pixel), layers(cut.areas(), pixel));
                prop_assert_eq!(layers(inside.areas(), pixel), in_whole * in_cut);
                prop_assert_eq!(layers(outside.areas(), pixel), in_whole * (1 - in_cut));
            }
        }
    }
}
