//! Finds where a scene differs from the last one.
//!
//! The window is a grid of cells. Everything drawn mixes its hash into the cells that it can
//! touch, in order, so a cell whose hash is unchanged looks unchanged, whatever moved elsewhere.

use glam::{UVec2, Vec2};

use crate::scene::{Rect, Scene};

/// Repainting one more area costs about as much as repainting this many more cells.
const AREA_COST: u32 = 36;

/// A rectangle of whole pixels, or of cells; `max` is excluded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub min: UVec2,
    pub max: UVec2,
}

impl Area {
    pub fn whole(size: UVec2) -> Area {
        Area { min: UVec2::ZERO, max: size }
    }

    /// The pixels that `rect` can touch, with one to spare for rounding.
    pub(super) fn covering(rect: Rect) -> Area {
        let pixel = |at: Vec2| at.clamp(Vec2::ZERO, Vec2::splat(65536.0)).as_uvec2();
        Area { min: pixel(rect.min - 1.0), max: pixel(rect.max + 2.0) }
    }

    pub fn size(self) -> UVec2 {
        self.max.saturating_sub(self.min)
    }

    pub(super) fn count(self) -> u32 {
        self.size().element_product()
    }

    pub(super) fn union(self, other: Area) -> Area {
        Area { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(super) fn intersection(self, other: Area) -> Option<Area> {
        let shared = Area { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmplt(shared.max).all().then_some(shared)
    }

    pub(super) fn corners(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y].map(|side| side as f32)
    }
}

/// What one thing drawn looks like, and where.
#[derive(Clone, Copy)]
pub struct Mark {
    pub hash: u64,
    pub area: Area,
}

#[derive(Default)]
pub struct Damage {
    size: UVec2,
    before: Vec<u64>,
    now: Vec<u64>,
}

impl Damage {
    /// Makes the next scene differ everywhere.
    pub fn forget(&mut self) {
        self.size = UVec2::ZERO;
    }

    /// The areas in which `scene` differs from the last one compared.
    pub fn compare(&mut self, scene: &Scene, marks: impl Iterator<Item = Mark>) -> Vec<Area> {
        let cell = (scene.size.max_element() / 80).next_multiple_of(8).max(8);
        let grid = scene.size.map(|side| side.div_ceil(cell));
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
        self.now
            .resize(grid.element_product() as usize, u32::from_be_bytes(scene.backdrop.0).into());
        for Mark { hash, area } in marks {
            let Some(area) = area.intersection(Area::whole(scene.size)) else { continue };
            let (first, last) = (area.min / cell, (area.max - 1) / cell);
            for row in (first.y..=last.y).map(|y| (y * grid.x) as usize) {
                for sum in &mut self.now[row + first.x as usize..=row + last.x as usize] {
                    *sum = sum.rotate_left(7).wrapping_add(hash);
                }
            }
        }
        if std::mem::replace(&mut self.size, scene.size) != scene.size {
            return vec![Area::whole(scene.size)];
        }

        let mut areas = Vec::new();
        for y in 0..grid.y {
            let differs = |x: &u32| {
                self.now[(y * grid.x + x) as usize] != self.before[(y * grid.x + x) as usize]
            };
            let mut columns = 0..grid.x;
            while let Some(start) = columns.find(differs) {
                let end = columns.find(|x| !differs(x)).unwrap_or(grid.x);
                absorb(&mut areas, Area { min: UVec2::new(start, y), max: UVec2::new(end, y + 1) });
            }
        }
        let in_pixels =
            |area: Area| Area { min: area.min * cell, max: (area.max * cell).min(scene.size) };
        areas.into_iter().map(in_pixels).collect()
    }
}

/// Adds `area`, merged with every other that is cheaper to repaint with it than apart.
fn absorb(areas: &mut Vec<Area>, mut area: Area) {
    let is_worth = |a: Area, b: Area| a.union(b).count() <= a.count() + b.count() + AREA_COST;
    while let Some(index) = areas.iter().position(|&other| is_worth(area, other)) {
        area = area.union(areas.swap_remove(index));
    }
    areas.push(area);
}
