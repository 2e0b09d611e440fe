//! A route as numbered lines over a board.

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::Context;
use crate::rules::{Dir, Pos};
use crate::scene::{Color, Rect, Scene};
use crate::ui::{Align, Canvas};
use crate::view::{Placement, heading};

/// More lines than this cannot be told apart.
const MOST_LEGS: usize = 40;

// These are in tiles.
const WIDTH: f32 = 0.05;
const BADGE: f32 = 0.25;
/// How far right of the middle a line keeps, by how many have gone the same way before it.
const LANES: [f32; 2] = [0.13, 0.37];
/// A line stops this far short of the middle of each end's tile.
const GAP: f32 = 0.2;

/// Every line has a white edge, so these show on any look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// A move that has been stepped past.
    Spent,
    Plain,
    /// The move that keeps par where the player's lost it.
    Better,
    Slip,
}

impl Ink {
    fn color(self) -> Color {
        Color::hex(match self {
            Ink::Spent => 0x9D96C4,
            Ink::Plain => 0x4B3FA8,
            Ink::Better => 0x14794E,
            Ink::Slip => 0xCF2457,
        })
    }
}

/// One move. A fall ends on the tile that it began on.
pub struct Leg {
    pub number: usize,
    pub from: Pos,
    pub to: Pos,
    pub dir: Dir,
    pub ink: Ink,
}

/// `stops` are the start, and where each move ends.
pub fn legs(stops: &[Pos], moves: &[Dir]) -> impl Iterator<Item = Leg> {
    let leg = |(number, (ends, &dir)): (usize, (&[Pos], &Dir))| Leg {
        number,
        from: ends[0],
        to: ends[1],
        dir,
        ink: Ink::Plain,
    };
    (1..).zip(stops.windows(2).zip(moves)).map(leg)
}

/// A leg on the screen.
struct Line {
    leg: Leg,
    start: Vec2,
    end: Vec2,
    badge: Vec2,
}

/// `deck` is the height that the robot stands at.
pub fn draw(
    scene: &mut Scene,
    context: &Context,
    (place, deck): (Placement, f32),
    legs: impl Iterator<Item = Leg>,
) {
    let mut crossings = FxHashMap::default();
    let mut lines: Vec<Line> =
        legs.take(MOST_LEGS).map(|leg| lay(leg, place, deck, &mut crossings)).collect();
    lines.sort_by_key(|line| line.leg.ink);

    let (mut canvas, tile) = (Canvas::new(context.viewport()), place.camera.scale);
    let (width, edge) = ((WIDTH * tile).max(2.0).round(), (0.02 * tile).max(1.0).round());
    for Line { leg, start, end, .. } in &lines {
        let head = Rect::around(*end, Vec2::splat(tile));
        canvas.stroke(*start, *end, width + 2.0 * edge, Color::WHITE);
        canvas.text(arrowhead(leg.dir), head, 0.27 * tile, Color::WHITE, Align::Center);
        canvas.stroke(*start, *end, width, leg.ink.color());
        canvas.text(arrowhead(leg.dir), head, 0.19 * tile, leg.ink.color(), Align::Center);
    }
    for Line { leg, badge, .. } in &lines {
        let side = (BADGE * tile).max(14.0).min(tile * 0.5);
        let disc = Rect::around(*badge, Vec2::splat(side));
        canvas.outlined(disc, side, leg.ink.color(), Color::WHITE, edge * 0.7);
        let room = disc.inset(Vec2::splat(side * 0.11));
        canvas.text(&leg.number.to_string(), room, side * 0.62, Color::WHITE, Align::Center);
    }
    scene.overlay.extend(canvas.take());
}

/// `crossings` counts the lines that leave each tile in each direction.
fn lay(
    leg: Leg,
    place: Placement,
    deck: f32,
    crossings: &mut FxHashMap<(Pos, Dir), usize>,
) -> Line {
    let length = leg.from.distance(leg.to).max(1);
    let tiles = std::iter::successors(Some(leg.from), |tile| Some(tile.step(leg.dir)));
    let mut lane = 0;
    for tile in tiles.take(length.into()) {
        let count = crossings.entry((tile, leg.dir)).or_insert(0);
        lane = lane.max(*count);
        *count = lane + 1;
    }
    let way = heading(leg.dir);
    let origin =
        place.point(leg.from) + way.cross(Vec3::Z) * LANES[lane % LANES.len()] + Vec3::Z * deck;
    let along = |tiles: f32| place.camera.project(origin + way * tiles);
    // A third line shares the first one's lane, and its number stands further on.
    let badge = 0.42 + (lane / LANES.len() % 3) as f32 * BADGE;
    Line { start: along(GAP), end: along(f32::from(length) - GAP), badge: along(badge), leg }
}

fn arrowhead(dir: Dir) -> &'static str {
    match dir {
        Dir::Up => "▲",
        Dir::Down => "▼",
        Dir::Left => "◀",
        Dir::Right => "▶",
    }
}
