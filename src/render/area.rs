//! Rectangles of whole pixels, and regions made of a few of them.

use glam::{UVec2, Vec2};

use crate::scene::Rect;

/// What one more area costs a pass, in its own pixels.
pub const AREA_COST: u32 = 3000;
pub const SHADOW_AREA_COST: u32 = 100;

/// `max` is excluded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub min: UVec2,
    pub max: UVec2,
}

impl Area {
    pub fn whole(size: UVec2) -> Area {
        Area { min: UVec2::ZERO, max: size }
    }

    /// The pixels of a target of `size` that `rect` can touch, with a little to spare for rounding.
    pub fn covering(rect: Rect, size: UVec2) -> Area {
        let pixel = |at: Vec2| at.max(Vec2::ZERO).min(size.as_vec2()).as_uvec2();
        Area { min: pixel(rect.min - 0.5), max: pixel(rect.max + 1.5) }
    }

    /// The pixels that `rect` is sure to cover, with as much to spare.
    pub fn within(rect: Rect, size: UVec2) -> Area {
        Area::covering(rect.inset(Vec2::splat(2.0)), size)
    }

    pub fn rect(self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }

    pub fn size(self) -> UVec2 {
        self.max.saturating_sub(self.min)
    }

    pub fn pixels(self) -> u32 {
        self.size().element_product()
    }

    /// Larger by `margin` on every side, within a target of `size`.
    pub fn grown(self, margin: u32, size: UVec2) -> Area {
        let margin = UVec2::splat(margin);
        Area {
            min: self.min.saturating_sub(margin),
            max: self.max.saturating_add(margin).min(size),
        }
    }

    pub fn union(self, other: Area) -> Area {
        Area { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Area) -> Option<Area> {
        let shared = Area { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmplt(shared.max).all().then_some(shared)
    }

    pub fn touches(self, other: Area) -> bool {
        self.intersection(other).is_some()
    }

    /// The parts that lie outside `hole`.
    fn minus(self, hole: Area) -> impl Iterator<Item = Area> {
        let Area { min, max } = self;
        let hole = self.intersection(hole).unwrap_or(Area { min, max: min });
        let parts = [
            Area { min, max: max.with_y(hole.min.y) },
            Area { min: min.with_y(hole.max.y), max },
            Area { min: min.with_y(hole.min.y), max: hole.max.with_x(hole.min.x) },
            Area { min: hole.min.with_x(hole.max.x), max: max.with_y(hole.max.y) },
        ];
        parts.into_iter().filter(|part| part.pixels() > 0)
    }
}

/// Areas that do not overlap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region(Vec<Area>);

impl Region {
    pub fn whole(size: UVec2) -> Region {
        Region(vec![Area::whole(size)])
    }

    /// Covers `areas`, merging those that are cheaper to repaint together than apart. Repainting
    /// one more area costs as much as repainting `area_cost` more pixels.
    pub fn covering(areas: impl IntoIterator<Item = Area>, area_cost: u32) -> Region {
        let is_worth = |a: Area, b: Area| {
            let shared = a.intersection(b).map_or(0, Area::pixels);
            a.union(b).pixels() <= a.pixels() + b.pixels() - shared + area_cost
        };
        let mut merged: Vec<Area> = Vec::new();
        for mut area in areas.into_iter().filter(|area| area.pixels() > 0) {
            while let Some(index) = merged.iter().position(|&other| is_worth(area, other)) {
                area = area.union(merged.swap_remove(index));
            }
            merged.push(area);
        }
        // The largest stay whole.
        merged.sort_by_key(|area| std::cmp::Reverse(area.pixels()));
        merged.into_iter().fold(Region::default(), |region, area| region.with(&Region(vec![area])))
    }

    pub fn areas(&self) -> impl Iterator<Item = Area> + Clone {
        self.0.iter().copied()
    }

    /// Around all of it.
    pub fn bounds(&self) -> Option<Area> {
        self.areas().reduce(Area::union)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pixels(&self) -> u32 {
        self.areas().map(Area::pixels).sum()
    }

    pub fn touches(&self, other: Area) -> bool {
        self.areas().any(|area| area.touches(other))
    }

    pub fn contains(&self, area: Area) -> bool {
        Region(vec![area]).minus(self).is_empty()
    }

    /// Its own areas stay whole.
    pub fn with(mut self, other: &Region) -> Region {
        self.0.extend(other.minus(&self).0);
        self
    }

    pub fn minus(&self, holes: &Region) -> Region {
        let mut left = self.0.clone();
        for hole in holes.areas() {
            left = left.into_iter().flat_map(|area| area.minus(hole)).collect();
        }
        Region(left)
    }

    pub fn intersection(&self, other: &Region) -> Region {
        let shared = |area: Area| other.areas().filter_map(move |with| area.intersection(with));
        Region(self.areas().flat_map(shared).collect())
    }
}
