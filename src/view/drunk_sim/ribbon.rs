//! The path, and the practice lattice, built from five pieces that join without a seam.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};

use crate::rules::drunk_sim::{Board, DrunkSim};
use crate::rules::{Dir, Pos};
use crate::scene::Color;
use crate::view::Shot;
use crate::view::diorama::{Diorama, placed};
use crate::view::motion::{progress, smooth};

const LEFT: Color = Color::hex(0xA8E6CF);
const RIGHT: Color = Color::hex(0xCDBDF5);
/// A straight piece cut to this length stands alone as a square.
const WIDTH: f32 = 0.43;

/// Anticlockwise, as the arms of the pieces are numbered.
const ARMS: [Dir; 4] = [Dir::Down, Dir::Right, Dir::Up, Dir::Left];
/// Each piece with a bit for each of its arms.
const PIECES: [(&str, u8); 5] =
    [("End", 0b0001), ("L", 0b0011), ("I", 0b0101), ("T", 0b1011), ("+", 0b1111)];

/// The piece that has these arms, and by how many quarters it is turned.
fn piece(arms: u8) -> Option<(&'static str, u8)> {
    let turned = |own: u8, quarters: u8| (own << quarters | own >> (4 - quarters)) & 0b1111;
    PIECES.iter().find_map(|&(name, own)| Some((name, (0..4).find(|&q| turned(own, q) == arms)?)))
}

pub fn draw(set: &mut Diorama, shot: &Shot<DrunkSim>) {
    let board = shot.board();
    // While it rises or sinks it is an actor, so that the floor under it need not be drawn again.
    let is_moving = Pos::all(board.size(), board.size()).any(|tile| shot.presence(tile) != 1.0);
    let set = if is_moving { &mut set.actors() } else { &mut set.board() };
    let middle = (LEFT.rgb() + RIGHT.rgb()) / 2.0;
    let slope = (RIGHT.rgb() - LEFT.rgb()) / (f32::from(board.size()) - 0.8);
    for tile in Pos::all(board.size(), board.size()) {
        // An arm towards a tile in the dark would give the next step away.
        let has_arm = |dir: Dir| board.leads(tile, dir) && light(shot, tile.step(dir)) > 0.0;
        let arms = ARMS.iter().rev().fold(0, |arms, &dir| arms << 1 | u8::from(has_arm(dir)));
        let is_walkable = ARMS.iter().any(|&dir| board.leads(tile, dir));
        let Some((name, quarters)) = piece(arms).or(is_walkable.then_some(("I", 0))) else {
            continue;
        };
        let (length, height) =
            (if arms == 0 { WIDTH } else { 1.0 }, shot.presence(tile) * light(shot, tile));
        // A sinking piece fades into the black.
        let shade = smooth(height.min(1.0)) * if set.high_contrast { 1.12 } else { 1.0 };
        let at = set.place.point(tile) - Vec3::Z * 0.02 * (1.0 - height).max(0.0);
        let transform = placed(at, f32::from(quarters) * FRAC_PI_2, vec3(1.0, length, height));
        set.put_graded(name, transform, (middle * shade, slope * shade), 0.0);
    }
}

/// From 1 down to 0 for the tiles ahead on a dark path, once the robot has set out.
fn light(shot: &Shot<DrunkSim>, tile: Pos) -> f32 {
    let Board::Ribbon(level) = shot.board() else { return 1.0 };
    let place = |wanted: Pos| level.tiles().iter().position(|&tile| tile == wanted).unwrap_or(0);
    let is_behind = || place(tile) <= place(shot.robot());
    if !level.dark
        || shot.session.table().moves() == 0
        || is_behind()
        || place(tile) == level.tiles().len() - 1
    {
        return 1.0;
    }
    match (&shot.memory.travel, shot.memory.swap_at) {
        (Some(last), Some(_)) => progress(shot.age(last.at), 0.0, 0.2),
        _ => 1.0 - progress(shot.age(shot.memory.first_step_at), 0.0, 0.3),
    }
}
