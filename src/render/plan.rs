//! Decides what each pass repaints.

use glam::UVec2;

use super::area::{AREA_COST, Region, SHADOW_AREA_COST};
use super::coverage::{Coverage, receivers};
use super::damage::{Footprint, changes};
use super::models::Models;
use super::shadows::ShadowGrid;

/// What the kept pictures show.
#[derive(Default)]
pub struct Shown {
    pub models: Models,
    pub overlay: Vec<Footprint>,
    pub coverage: Coverage,
}

impl Shown {
    pub fn is_same_as(&self, other: &Shown) -> bool {
        let seen = |shown: &Shown| shown.models.footprints(|bounds| Some(bounds.seen));
        self.overlay == other.overlay && seen(self) == seen(other)
    }
}

/// What must be repainted, whatever has moved.
#[derive(Clone, Copy)]
pub struct Outdated {
    pub shadows: bool,
    pub pieces: bool,
    pub composed: bool,
    pub frame: bool,
}

impl Outdated {
    pub const ALL: Outdated = Outdated { shadows: true, pieces: true, composed: true, frame: true };

    pub fn redraws_all_pieces(self) -> bool {
        self.shadows || self.pieces || self.composed
    }

    pub fn is_any(self) -> bool {
        self.redraws_all_pieces() || self.frame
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
    /// Whether the scene and the frame are cleared first.
    pub clears: bool,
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
            // An edited shader may leave holes, in which nothing old must show.
            clears: true,
        }
    }

    /// For shaders that stay in bounds. A filter carries each change `spread` pixels further.
    pub fn between(
        before: &Shown,
        now: &Shown,
        outdated: Outdated,
        (size, grid): (UVec2, ShadowGrid),
        spread: u32,
    ) -> Plan {
        let casters = |shown: &Shown| shown.models.footprints(|bounds| grid.blurred(bounds));
        let casters_before = if outdated.shadows { Vec::new() } else { casters(before) };
        let shadows = Region::covering(changes(&casters_before, &casters(now)), SHADOW_AREA_COST);

        let (pieces, composed);
        if outdated.redraws_all_pieces() {
            pieces = now.coverage.occupied.clone();
            composed = match outdated.composed {
                true => Region::whole(size),
                false => pieces.clone().with(&before.coverage.occupied),
            };
        } else {
            let seen = |shown: &Shown| shown.models.footprints(|bounds| Some(bounds.seen));
            let moved = changes(&seen(before), &seen(now));
            let newly_occupied = now.coverage.occupied.minus(&before.coverage.occupied);
            let stale = moved.iter().copied().chain(newly_occupied.areas());
            pieces = Region::covering(stale, AREA_COST);
            let shaded = shadows
                .areas()
                .flat_map(|texels| receivers(grid.readers(texels), &now.models, size));
            composed = Region::covering(shaded.chain(moved), AREA_COST);
        }

        let frame = if outdated.frame {
            Region::whole(size)
        } else {
            let overlay = changes(&before.overlay, &now.overlay);
            let filtered = composed.areas().map(|area| area.grown(spread, size));
            Region::covering(filtered.chain(overlay), AREA_COST)
        };
        Plan {
            shadows,
            are_shadows_whole: outdated.shadows,
            pieces,
            composed,
            frame,
            is_whole: outdated.redraws_all_pieces(),
            clears: false,
        }
    }
}
