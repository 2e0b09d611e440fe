//! Which parts of the window hold pieces or shadows, so that the rest can be painted more cheaply.

use glam::{UVec2, Vec2};

use super::Area;
use super::area::{AREA_COST, Region};
use super::models::{Bounds, Models};
use super::shadows::ShadowGrid;
use crate::scene::Rect;

/// What one more area costs, as one in so many of the window's pixels. Each of a tray's costs whole
/// frames another round of meshes, and each shaded one splits what is composed around it.
const TRAY_AREA_SHARE: u32 = 32;
const SHADED_AREA_SHARE: u32 = 64;

#[derive(Default)]
pub struct Coverage {
    /// Where there are pieces or shadows. Only there is the scene kept up to date.
    pub occupied: Region,
    /// Where a shadow may be seen.
    pub shaded: Region,
}

impl Coverage {
    pub fn of(models: &Models, size: UVec2, grid: ShadowGrid) -> Coverage {
        Coverage { occupied: occupied(models, size, grid), shaded: shaded(models, size, grid) }
    }

    /// For shaders that may draw anywhere.
    pub fn whole(size: UVec2) -> Coverage {
        Coverage { occupied: Region::whole(size), shaded: Region::whole(size) }
    }
}

/// What flies beyond the trays is covered closely, since all that it newly occupies must be painted.
fn occupied(models: &Models, size: UVec2, grid: ShadowGrid) -> Region {
    let areas = |bounds: &Bounds| {
        let shadow = grid.patch(bounds).map(|patch| Area::covering(patch, size));
        shadow.into_iter().chain([bounds.seen])
    };
    let trays = models.bounds().filter(|bounds| bounds.is_tray).flat_map(areas);
    let trays = Region::covering(trays, size.element_product() / TRAY_AREA_SHARE);
    let others = models.bounds().filter(|bounds| !bounds.is_tray).flat_map(areas);
    let beyond = Region::covering(others.filter(|&area| !trays.contains(area)), AREA_COST);
    trays.with(&beyond)
}

fn shaded(models: &Models, size: UVec2, grid: ShadowGrid) -> Region {
    let falls = models.bounds().map(|bounds| bounds.longest_fall);
    let longest = falls.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    let patches = models.bounds().filter_map(|bounds| grid.patch(bounds));
    Region::covering(
        patches.map(|patch| sunwards(patch, longest, size)),
        size.element_product() / SHADED_AREA_SHARE,
    )
}

/// The pixels whose shadows are looked up in `patch`: the backdrop there, and what stands sunwards.
pub fn receivers(patch: Rect, models: &Models, size: UVec2) -> impl Iterator<Item = Area> {
    let standing = models.bounds().filter_map(move |bounds| {
        sunwards(patch, bounds.longest_fall, size).intersection(bounds.seen)
    });
    [Area::covering(patch, size)].into_iter().chain(standing)
}

/// The pixels from which a shadow no longer than `fall` can land in `patch`.
fn sunwards(patch: Rect, fall: Vec2, size: UVec2) -> Area {
    let (min, max) = (patch.min - fall.max(Vec2::ZERO), patch.max - fall.min(Vec2::ZERO));
    Area::covering(Rect { min, max }, size)
}
