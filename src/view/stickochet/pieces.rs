//! Stickochet's tray and pieces, for the game and the editor alike.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};

use crate::rules::stickochet::{Cell, Level, Stickochet};
use crate::rules::{Dir, Pos};
use crate::scene::{Color, Kind};
use crate::view::GameView;
use crate::view::diorama::{Diorama, GROUND, Part, Tray, heading, placed};
use crate::view::robot::{Mood, Pose};

pub const MESHES: &str = "stickochet";
pub const STAR: Part = Part::new("Checkpoint", Kind::Star, 0.5);
const TAKEN_STAR: Part = Part::new("CheckpointCollected", Kind::Mark, 0.0);
const WALL: Part = Part::new("Wall", Kind::Wall, 0.14);
const GOOP: Part = Part::new("Goop", Kind::Goop, 1.0);
const GOOP_GRIP: Part = Part::new("Goop-Grip", Kind::Goop, 1.0);
const GOOP_DRIPS: Part = Part::new("Goop-Drips", Kind::Goop, 1.0);
const HEART: Part = Part::new("Goal", Kind::Goal, 0.7);
const PAD: Part = Part::new("Goal-Pad", Kind::Floor, 0.0);
const ARROW: Part = Part::new("Arrow", Kind::Mark, 0.2);
const FRAME: Part = Part::new("Frame", Kind::Mark, 0.0);
const CROSS: Part = Part::new("Cross", Kind::Mark, 0.0);

/// A star or a heart stands this far from the middle of its tile, and so is seen over it.
pub const STAR_OFFSET: Vec3 = vec3(0.0, -0.05, 0.0);

/// How a piece differs from its rest.
#[derive(Clone, Copy)]
pub struct PieceMotion {
    /// 0 when sunk into the floor.
    pub presence: f32,
    /// Wider and flatter by this much.
    pub squash: f32,
    pub turn: f32,
    /// How high a star or a heart has hopped.
    pub lift: f32,
    /// 1 for goop that has closed around the robot.
    pub grip: f32,
}

impl PieceMotion {
    pub const REST: PieceMotion =
        PieceMotion { presence: 1.0, squash: 0.0, turn: 0.0, lift: 0.0, grip: 0.0 };
}

pub fn tray(level: &Level) -> Tray {
    tray_of(level.width, level.height)
}

pub fn tray_of(columns: u8, rows: u8) -> Tray {
    Tray { columns, rows, rim_width: 0.3, ground: GROUND }
}

/// High contrast darkens the pieces, each by a different amount, against a white floor.
fn tint(diorama: &Diorama, usual: Vec3, in_high_contrast: Vec3) -> Vec3 {
    if diorama.high_contrast { in_high_contrast } else { usual }
}

pub fn star_tint(diorama: &Diorama) -> Vec3 {
    tint(diorama, diorama.tints.star, vec3(0.86, 0.64, 0.1))
}

pub fn draw_tray(diorama: &mut Diorama) {
    diorama.rim(tint(diorama, diorama.tints.rim, Vec3::splat(0.45)));
    let checks = diorama.tints.floor.map(|usual| tint(diorama, usual, Vec3::ONE));
    diorama.floor(|tile| checks[(tile.0 + tile.1) as usize % 2]);
}

/// Every piece that is not gone, and the robot on its tile.
pub fn draw_at_rest(
    diorama: &mut Diorama,
    level: &Level,
    (robot, mood): (Pos, Mood),
    is_gone: impl Fn(Pos) -> bool,
) {
    for tile in level.tiles() {
        let cell = level.cell(tile);
        if is_gone(tile) && cell == Cell::Star {
            draw_taken_star(diorama, tile, 1.0);
        } else if !is_gone(tile) {
            let (grip, lift) =
                if tile == robot { (1.0, Stickochet::CLEARANCE) } else { (0.0, 0.0) };
            draw_piece(
                diorama,
                tile,
                cell,
                level.melts(),
                PieceMotion { grip, lift, ..PieceMotion::REST },
            );
        }
    }
    Pose { mood, ..Pose::standing(diorama.place.point(robot)) }.draw(diorama, 1.0);
}

pub fn draw_taken_star(diorama: &mut Diorama, tile: Pos, size: f32) {
    let mark = placed(diorama.place.point(tile), 0.0, Vec3::splat(size));
    diorama.put(TAKEN_STAR, mark, diorama.tints.floor[1]);
}

pub fn draw_piece(diorama: &mut Diorama, tile: Pos, cell: Cell, melts: bool, motion: PieceMotion) {
    let PieceMotion { presence, squash, turn, lift, .. } = motion;
    let at = diorama.place.point(tile);
    let size = vec3(1.0 + squash, 1.0 + squash, 1.0 - squash) * presence;
    let hopping = placed(at + STAR_OFFSET + Vec3::Z * lift, turn, size);
    match cell {
        Cell::Floor => {}
        Cell::Wall => {
            let width = (presence * 2.0).min(1.0) * 0.25 + 0.75;
            let base = at - Vec3::Z * 0.02 * (1.0 - presence).max(0.0);
            let paint = tint(diorama, diorama.tints.wall, Vec3::splat(0.36));
            diorama.put(WALL, placed(base, 0.0, vec3(width, width, presence)), paint);
        }
        Cell::Goop => draw_goop(diorama, tile, melts, motion, size),
        Cell::Star => diorama.put(STAR, hopping, star_tint(diorama)),
        Cell::Goal => {
            diorama.put(PAD, placed(at, 0.0, Vec3::splat(presence.min(1.0))), diorama.tints.goal);
            diorama.put(HEART, hopping, tint(diorama, diorama.tints.goal, vec3(0.82, 0.15, 0.4)));
        }
    }
}

fn draw_goop(diorama: &mut Diorama, tile: Pos, melts: bool, motion: PieceMotion, size: Vec3) {
    let at = diorama.place.point(tile);
    let paint = match melts {
        true => tint(diorama, diorama.tints.melting_goop, vec3(0.1, 0.55, 0.85)),
        false => tint(diorama, diorama.tints.goop, vec3(0.1, 0.62, 0.45)),
    };
    // No two neighbouring puddles lie the same way.
    let turn = motion.turn + f32::from((tile.0 + 2 * tile.1) % 4) * FRAC_PI_2;
    if melts {
        // It has run: lower, smaller, and with drops all round.
        diorama.put(GOOP, placed(at, turn, size * vec3(0.8, 0.8, 0.7)), paint);
        diorama.put(GOOP_DRIPS, placed(at, turn, size.min(Vec3::ONE) * (1.0 - motion.grip)), paint);
    } else {
        diorama.put(GOOP, placed(at, turn, size.min(vec3(1.15, 1.15, 2.0))), paint);
    }
    let spread = (motion.presence * (0.6 + 0.4 * motion.grip)).min(1.0);
    diorama.put(GOOP_GRIP, placed(at, 0.0, vec3(spread, spread, size.z * motion.grip)), paint);
}

/// An arrow that is seen over `at`.
pub fn draw_arrow(diorama: &mut Diorama, at: Vec3, dir: Dir, size: f32, tint: Vec3) {
    let turn = heading(dir).truncate().to_angle();
    diorama.put(ARROW, placed(diorama.place.above_all(at), turn, Vec3::splat(size)), tint);
}

/// An outline that is seen around `tile`.
pub fn draw_frame(diorama: &mut Diorama, tile: Pos, tint: Vec3) {
    let at = diorama.place.above_all(diorama.place.point(tile)) - Vec3::Z * 0.01;
    diorama.put(FRAME, placed(at, 0.0, Vec3::ONE), tint);
}

/// Marks a star or a goal that cannot be reached.
pub fn draw_cross(diorama: &mut Diorama, tile: Pos) {
    let at = diorama.place.above_all(diorama.place.point(tile) + Vec3::Z * 0.1);
    diorama.put(CROSS, placed(at, 0.0, Vec3::splat(1.3)), Color::hex(0x8E1F45).rgb());
}
