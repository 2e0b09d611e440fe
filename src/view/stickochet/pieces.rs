//! Stickochet's tray and pieces, for the game and the editor alike.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec3};

use crate::rules::stickochet::{Cell, Level};
use crate::rules::{Dir, Pos};
use crate::scene::Color;
use crate::view::diorama::{Diorama, Tray, heading, placed};

pub const MESHES: &str = "stickochet";
const FLOOR: [Color; 2] = [Color::hex(0xFCEBD7), Color::hex(0xFFF7EA)];
const WALL_HEIGHT: f32 = 0.36;

/// How a piece differs from its rest.
#[derive(Clone, Copy)]
pub struct Stir {
    /// 0 when sunk into the floor.
    pub presence: f32,
    /// Wider and flatter by this much.
    pub squash: f32,
    pub turn: f32,
}

impl Stir {
    pub const REST: Stir = Stir { presence: 1.0, squash: 0.0, turn: 0.0 };
}

pub fn tray(level: &Level) -> Tray {
    Tray { columns: level.width, rows: level.height, rim_width: 0.3, rim_top: 0.17 }
}

/// High contrast darkens the pieces, each by a different amount, against a white floor.
fn tint(set: &Diorama, in_high_contrast: Vec3) -> Vec3 {
    if set.high_contrast { in_high_contrast } else { Vec3::ONE }
}

pub fn star_tint(set: &Diorama) -> Vec3 {
    tint(set, vec3(0.86, 0.64, 0.1))
}

pub fn draw_tray(set: &mut Diorama, level: &Level) {
    set.rim(tint(set, Vec3::splat(0.45)), 0.52);
    for tile in level.tiles() {
        let paint =
            if set.high_contrast { Color::WHITE } else { FLOOR[(tile.0 + tile.1) as usize % 2] };
        set.put("Floor", placed(set.place.point(tile), 0.0, Vec3::ONE), paint.rgb(), 0.0);
    }
}

pub fn draw_piece(set: &mut Diorama, tile: Pos, cell: Cell, Stir { presence, squash, turn }: Stir) {
    let at = set.place.point(tile);
    let size = vec3(1.0 + squash, 1.0 + squash, 1.0 - squash) * presence;
    match cell {
        _ if presence <= 0.0 => {}
        Cell::Floor => {}
        Cell::Wall => {
            let width = (presence * 2.0).min(1.0) * 0.25 + 0.75;
            let base = at - Vec3::Z * 0.02 * (1.0 - presence).max(0.0);
            set.put(
                "Wall",
                placed(base, 0.0, vec3(width, width, presence)),
                tint(set, Vec3::splat(0.36)),
                0.14,
            );
            set.shade(at, Vec2::splat(0.458 * width), 0.15, WALL_HEIGHT * presence, 0.0, 1.0);
        }
        Cell::Goop => {
            // No two neighbouring puddles lie the same way.
            let turn = turn + f32::from((tile.0 + 2 * tile.1) % 4) * FRAC_PI_2;
            set.put("Goop", placed(at, turn, size), tint(set, vec3(0.1, 0.62, 0.45)), 1.0);
            set.shade_round(at, 0.33 * presence, 0.09, 0.0, 1.0);
        }
        Cell::Star => {
            let set = &mut set.actors();
            set.put("Checkpoint", placed(at - Vec3::Y * 0.05, turn, size), star_tint(set), 0.5);
            set.shade_round(at - Vec3::Y * 0.07 + Vec3::Z * 0.05, 0.23 * presence, 0.19, 0.0, 0.75);
        }
        Cell::Goal => {
            set.put("Goal-Pad", placed(at, 0.0, Vec3::splat(presence.min(1.0))), Vec3::ONE, 0.0);
            let set = &mut set.actors();
            set.put(
                "Goal",
                placed(at - Vec3::Y * 0.06, turn, size),
                tint(set, vec3(0.82, 0.15, 0.4)),
                0.7,
            );
            set.shade_round(at - Vec3::Y * 0.05 + Vec3::Z * 0.06, 0.21 * presence, 0.19, 0.0, 0.7);
        }
    }
}

pub fn draw_arrow(set: &mut Diorama, at: Vec3, dir: Dir, size: f32, color: Color) {
    set.actors().put(
        "Arrow",
        placed(at, heading(dir).truncate().to_angle(), Vec3::splat(size)),
        color.rgb(),
        0.2,
    );
}

/// Marks a star or a goal that cannot be reached.
pub fn draw_cross(set: &mut Diorama, tile: Pos) {
    let at = set.place.point(tile) + vec3(0.0, -0.16, 0.4);
    set.actors().put("Cross", placed(at, 0.0, Vec3::splat(1.3)), Color::hex(0x8E1F45).rgb(), 0.0);
}
