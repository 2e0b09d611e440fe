//! The path, and the practice lattice, built from five pieces that join without a seam.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Mat3, Vec2, Vec3, vec3};

use crate::rules::drunk_sim::{Board, DrunkSim};
use crate::rules::{Dir, Game, Pos};
use crate::scene::{Kind, Paint};
use crate::view::diorama::{Diorama, Part, Placement, placed};
use crate::view::motion::{ease_out, progress};
use crate::view::{GameMoment, GameView};

/// A straight piece cut to this length stands alone as a square.
const WIDTH: f32 = 0.43;

/// In seconds: how long one place takes to rise or sink, and the rising wave to cross the board.
/// Together they end before play starts.
const MOVING: f32 = 0.06;
const CROSSING: f32 = 0.17;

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

/// How far the ribbon has risen, from 0 to 1. It rises from the robot's side of the board to the
/// far one, and sinks the other way. Each row of tiles is a plane, so that no seam opens.
pub struct Wave {
    /// The way from the robot's side to the far one.
    away: Vec2,
    /// At each line between rows, from the board's near edge to its far one.
    lines: Vec<f32>,
}

impl Wave {
    pub fn risen() -> Wave {
        Wave { away: Vec2::X, lines: vec![1.0; 2] }
    }

    pub fn new(place: Placement, moment: &GameMoment<DrunkSim>) -> Wave {
        let board = moment.board();
        let is_sinking = moment.times.swap_at.is_some();
        let robot = if is_sinking {
            moment.robot()
        } else {
            DrunkSim::robot(board, DrunkSim::start(board))
        };
        let inwards = -place.point(robot).truncate();
        let axis = if inwards.x.abs() >= inwards.y.abs() { Vec2::X } else { Vec2::Y };
        let line = |index: u8| {
            let back = f32::from(index) / f32::from(board.size());
            let risen = progress(moment.age(moment.times.shown_at), CROSSING * back - 0.02, MOVING);
            ease_out(risen) * (1.0 - moment.sunk(1.0 - back, MOVING))
        };
        Wave { away: axis * inwards.signum(), lines: (0..=board.size()).map(line).collect() }
    }

    fn rows(&self) -> usize {
        self.lines.len() - 1
    }

    /// From 0 at the near edge of the board to 1 at the far one.
    pub fn back(&self, point: Vec3) -> f32 {
        self.away.dot(point.truncate()) / self.rows() as f32 + 0.5
    }

    /// Over the row that holds `point`: per x, per y, and at the origin.
    fn plane(&self, point: Vec3) -> Vec3 {
        let rows = self.rows();
        let near_edge = -(rows as f32) / 2.0;
        let row = ((self.back(point) * rows as f32) as usize).min(rows - 1);
        let (near, slope) = (self.lines[row], self.lines[row + 1] - self.lines[row]);
        // A level row must not differ by the sign of a zero, or it would be repainted.
        (self.away * slope + 0.0).extend(near - slope * (near_edge + row as f32))
    }

    pub fn at(&self, point: Vec3) -> f32 {
        self.plane(point).dot(point.with_z(1.0))
    }

    /// At the higher end of the tile whose middle is `point`. What stands there clears the slope.
    pub fn highest(&self, point: Vec3) -> f32 {
        self.at(point) + self.plane(point).truncate().length() / 2.0
    }
}

pub fn draw(diorama: &mut Diorama, board: &Board, wave: &Wave, light: impl Fn(Pos) -> f32) {
    let [left, right] =
        diorama.tints.path.map(|tint| tint * if diorama.high_contrast { 1.12 } else { 1.0 });
    let tint_slope = (right - left) / (f32::from(board.size()) - 0.8);
    for tile in Pos::all(board.size(), board.size()) {
        // An arm towards a tile in the dark would give the next step away.
        let has_arm = |dir: Dir| board.leads(tile, dir) && light(tile.step(dir)) > 0.0;
        let arms = ARMS.iter().rev().fold(0, |arms, &dir| arms << 1 | u8::from(has_arm(dir)));
        let is_walkable = ARMS.iter().any(|&dir| board.leads(tile, dir));
        let Some((name, quarters)) = piece(arms).or(is_walkable.then_some(("I", 0))) else {
            continue;
        };
        let risen = wave.plane(diorama.place.point(tile)) * light(tile);
        if risen == Vec3::ZERO {
            continue;
        }
        // It sinks through the floor, and fades to the floor's black on the way.
        let lift = (risen - Vec3::Z) * DrunkSim::DECK;
        let tilt = Mat3::from_cols(Vec3::X.with_z(lift.x), Vec3::Y.with_z(lift.y), Vec3::Z);
        let sunk = Affine3A::from_mat3_translation(tilt, Vec3::Z * lift.z);
        let size = vec3(1.0, if arms == 0 { WIDTH } else { 1.0 }, 1.0);
        let transform =
            sunk * placed(diorama.place.point(tile), f32::from(quarters) * FRAC_PI_2, size);
        let part = Part::new(name, Kind::Path, 0.0);
        let paint = Paint { tint_slope, fade: risen, ..part.tinted((left + right) / 2.0) };
        diorama.put_painted(part, transform, paint);
    }
}

/// From 1 down to 0 for the tiles ahead on a dark path, once the robot has set out.
pub fn light(moment: &GameMoment<DrunkSim>, tile: Pos) -> f32 {
    let Board::Ribbon(level) = moment.board() else { return 1.0 };
    let place = |wanted: Pos| level.tiles().iter().position(|&tile| tile == wanted).unwrap_or(0);
    let is_behind = || place(tile) <= place(moment.robot());
    if !level.dark
        || moment.session.in_play().moves() == 0
        || is_behind()
        || place(tile) == level.tiles().len() - 1
    {
        return 1.0;
    }
    match (&moment.times.travel, moment.times.swap_at) {
        (Some(last), Some(_)) => progress(moment.age(last.at), 0.0, 0.2),
        _ => 1.0 - progress(moment.age(moment.times.first_step_at), 0.0, 0.3),
    }
}
