//! Decides what each pass repaints.

use glam::{UVec2, Vec2};

use super::Area;
use super::area::Region;
use super::damage::{Footprint, changes};
use super::models::Models;
use super::shadows::ShadowGrid;
use crate::scene::Rect;

/// What one more area costs a pass, in its own pixels. Meshes are drawn anew for each area.
const MESH_AREA_COST: u32 = 6000;
const FLAT_AREA_COST: u32 = 1000;
const SHADOW_AREA_COST: u32 = 300;

/// What the kept pictures show.
#[derive(Default)]
pub struct Shown {
    pub models: Models,
    pub overlay: Vec<Footprint>,
    /// Where there are pieces or shadows. Only there is the scene kept up to date.
    pub occupied: Region,
}

impl Shown {
    pub fn new(models: Models, overlay: Vec<Footprint>, size: UVec2, grid: ShadowGrid) -> Shown {
        let seen = models.placed.iter().map(|placed| placed.bounds.seen);
        let shadows = models.placed.iter().filter_map(|placed| grid.blurred(&placed.bounds));
        let shaded = shadows.map(|texels| Area::covering(grid.readers(texels), size));
        // Each area more costs whole frames another round of meshes, so few are better.
        let occupied = Region::covering(seen.chain(shaded), size.element_product() / 32);
        Shown { models, overlay, occupied }
    }

    pub fn is_same_as(&self, other: &Shown) -> bool {
        let seen = |shown: &Shown| shown.models.footprints(|bounds| Some(bounds.seen));
        self.overlay == other.overlay && seen(self) == seen(other)
    }
}

/// The passes that must repaint everything, whatever has moved.
#[derive(Clone, Copy)]
pub struct Outdated {
    pub shadows: bool,
    pub scene: bool,
    pub frame: bool,
}

impl Outdated {
    pub const ALL: Outdated = Outdated { shadows: true, scene: true, frame: true };

    pub fn has_pieces(self) -> bool {
        self.shadows || self.scene
    }

    pub fn is_any(self) -> bool {
        self.shadows || self.scene || self.frame
    }
}

#[derive(Default)]
pub struct Plan {
    /// In texels of the blurred picture.
    pub shadows: Region,
    /// Whether the blurred picture is made anew, so that no shadow lies outside `shadows`.
    pub are_shadows_whole: bool,
    pub pieces: Region,
    /// Where the scene with its shadows changes.
    pub composed: Region,
    pub frame: Region,
    pub is_whole: bool,
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.shadows.is_empty() && self.pieces.is_empty() && self.frame.is_empty()
    }

    /// For shaders that may draw anywhere.
    pub fn everywhere(size: UVec2, grid: ShadowGrid) -> Plan {
        Plan {
            shadows: grid.whole(),
            are_shadows_whole: true,
            pieces: Region::whole(size),
            composed: Region::whole(size),
            frame: Region::whole(size),
            is_whole: true,
        }
    }

    /// For shaders that stay in bounds. A filter may carry a change anywhere, if there is one.
    pub fn between(
        before: &Shown,
        now: &Shown,
        outdated: Outdated,
        (size, grid): (UVec2, ShadowGrid),
        has_post: bool,
    ) -> Plan {
        let casters = |shown: &Shown| shown.models.footprints(|bounds| grid.blurred(bounds));
        let casters_before = if outdated.shadows { Vec::new() } else { casters(before) };
        let shadows = Region::covering(changes(&casters_before, &casters(now)), SHADOW_AREA_COST);

        let (pieces, composed);
        if outdated.has_pieces() {
            pieces = now.occupied.clone();
            composed = Region::whole(size);
        } else {
            let seen = |shown: &Shown| shown.models.footprints(|bounds| Some(bounds.seen));
            let moved = changes(&seen(before), &seen(now));
            let newly_occupied = now.occupied.minus(&before.occupied);
            let stale = moved.iter().copied().chain(newly_occupied.areas());
            pieces = Region::covering(stale, MESH_AREA_COST);
            let shaded =
                shadows.areas().flat_map(|texels| receivers(grid.readers(texels), now, size));
            composed = Region::covering(shaded.chain(moved), FLAT_AREA_COST);
        }

        let frame = if outdated.frame || (has_post && !composed.is_empty()) {
            Region::whole(size)
        } else {
            let overlay = changes(&before.overlay, &now.overlay);
            Region::covering(composed.areas().chain(overlay), FLAT_AREA_COST)
        };
        Plan {
            shadows,
            are_shadows_whole: outdated.shadows,
            pieces,
            composed,
            frame,
            is_whole: outdated.has_pieces(),
        }
    }
}

/// The pixels whose shadows are looked up in `patch`: the backdrop there, and what stands sunwards.
fn receivers(patch: Rect, shown: &Shown, size: UVec2) -> impl Iterator<Item = Area> {
    let standing = shown.models.placed.iter().filter_map(move |placed| {
        let fall = placed.bounds.longest_fall;
        let swept =
            Rect { min: patch.min - fall.max(Vec2::ZERO), max: patch.max - fall.min(Vec2::ZERO) };
        Area::covering(swept, size).intersection(placed.bounds.seen)
    });
    [Area::covering(patch, size)].into_iter().chain(standing)
}
