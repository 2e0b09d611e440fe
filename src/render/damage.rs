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

    /// Makes sure that `areas` cover this one.
    pub(super) fn join(self, areas: &mut Vec<Area>) {
        absorb(areas, self, 0);
    }

    /// The parts that lie outside `hole`, which is inside it or empty.
    pub(super) fn around(self, hole: Area) -> impl Iterator<Item = Area> {
        let Area { min, max } = self;
        let hole = self.intersection(hole).unwrap_or(Area { min, max: min });
        let parts = [
            Area { min, max: max.with_y(hole.min.y) },
            Area { min: min.with_y(hole.max.y), max },
            Area { min: min.with_y(hole.min.y), max: hole.max.with_x(hole.min.x) },
            Area { min: hole.min.with_x(hole.max.x), max: max.with_y(hole.max.y) },
        ];
        parts.into_iter().filter(|part| part.count() > 0)
    }

    /// In pieces no longer than `largest` either way.
    pub(super) fn split(self, largest: u32) -> impl Iterator<Item = Area> {
        let along = move |from: u32, to: u32| (from..to).step_by(largest as usize);
        let row = move |y| along(self.min.x, self.max.x).map(move |x| UVec2::new(x, y));
        along(self.min.y, self.max.y)
            .flat_map(row)
            .map(move |min| Area { min, max: (min + largest).min(self.max) })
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

impl Mark {
    pub fn touches(&self, area: Area) -> bool {
        self.area.intersection(area).is_some()
    }
}

/// The hash of each cell of a window.
#[derive(Clone, Default)]
pub struct Grid {
    size: UVec2,
    cells: Vec<u64>,
}

impl Grid {
    /// With nothing but the backdrop.
    pub fn new(scene: &Scene) -> Grid {
        let empty = Grid { size: scene.size, cells: Vec::new() };
        let backdrop = u32::from_be_bytes(scene.backdrop.0).into();
        Grid { cells: vec![backdrop; empty.counts().element_product() as usize], ..empty }
    }

    fn cell_side(&self) -> u32 {
        (self.size.max_element() / 80).next_multiple_of(8).max(8)
    }

    fn counts(&self) -> UVec2 {
        self.size.map(|side| side.div_ceil(self.cell_side()))
    }

    pub fn with(mut self, marks: impl Iterator<Item = Mark>) -> Grid {
        let (side, columns) = (self.cell_side(), self.counts().x);
        for Mark { hash, area } in marks {
            let Some(area) = area.intersection(Area::whole(self.size)) else { continue };
            let (first, last) = (area.min / side, (area.max - 1) / side);
            for row in (first.y..=last.y).map(|y| (y * columns) as usize) {
                for sum in &mut self.cells[row + first.x as usize..=row + last.x as usize] {
                    *sum = sum.rotate_left(7).wrapping_add(hash);
                }
            }
        }
        self
    }

    /// The areas in which this differs from `before`.
    pub fn changes_since(&self, before: &Grid) -> Vec<Area> {
        if before.size != self.size {
            return vec![Area::whole(self.size)];
        }
        let (side, width, mut areas) = (self.cell_side(), self.counts().x, Vec::new());
        let rows = self.cells.chunks(width as usize).zip(before.cells.chunks(width as usize));
        for (y, (now, then)) in (0..).zip(rows).filter(|(_, (now, then))| now != then) {
            let differs = |&x: &u32| now[x as usize] != then[x as usize];
            let mut columns = 0..width;
            while let Some(start) = columns.find(differs) {
                let end = columns.find(|x| !differs(x)).unwrap_or(width);
                absorb(
                    &mut areas,
                    Area { min: UVec2::new(start, y), max: UVec2::new(end, y + 1) },
                    AREA_COST,
                );
            }
        }
        let in_pixels =
            |area: Area| Area { min: area.min * side, max: (area.max * side).min(self.size) };
        areas.into_iter().map(in_pixels).collect()
    }
}

/// Adds `area`, merged with every other that is cheaper to repaint with it than apart.
fn absorb(areas: &mut Vec<Area>, mut area: Area, area_cost: u32) {
    let is_worth = |a: Area, b: Area| a.union(b).count() <= a.count() + b.count() + area_cost;
    while let Some(index) = areas.iter().position(|&other| is_worth(area, other)) {
        area = area.union(areas.swap_remove(index));
    }
    areas.push(area);
}
