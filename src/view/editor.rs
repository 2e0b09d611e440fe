//! The level editor's screen.

use glam::{Vec2, Vec3, vec2};
use rustc_hash::FxHashSet;

use super::canvas::{Align, BODY};
use super::diorama::{Diorama, Part, Placement, heading, placed};
use super::layout::Layout;
use super::robot::{Mood, Pose};
use super::stickochet::pieces::{self, MESHES, Stir};
use super::widgets::{Stat, Tone};
use super::{Action, Canvas, Chip, Edit, hud};
use crate::rules::stickochet::{Brush, Level, Review};
use crate::rules::{Dir, Pos};
use crate::scene::{Color, Kind, Rect};

const BRUSH_NAMES: [&str; 6] = ["floor", "wall", "goop", "star", "goal", "robot"];
const CURSOR: Part = Part::new("Frame", Kind::Mark, 0.0);
/// A longer solution is cut short in the message; the board still shows all of it.
const MOST_ARROWS: usize = 60;

pub struct EditorShot<'a> {
    pub level: &'a Level,
    pub code: String,
    /// `None` while the solver is at work.
    pub review: Option<&'a Review>,
    pub is_hardening: bool,
    pub cursor: Pos,
    pub brush: Brush,
    /// This level's number from 1, and how many the file has.
    pub position: (usize, usize),
    pub is_saved: bool,
    /// It will be gone from the file once that is saved.
    pub is_removed: bool,
    pub chips: &'a [Chip],
}

impl EditorShot<'_> {
    pub fn draw(&self, canvas: &mut Canvas) -> Placement {
        let tray = pieces::tray(self.level);
        let layout = Layout::new(canvas, tray.outline(&canvas.prefs.style));
        let place = Placement::new(tray, layout.board, &canvas.prefs.style);
        let ink = canvas.theme.text;
        self.draw_board(&mut Diorama::new(canvas, MESHES, place), ink);
        self.draw_brushes(canvas, layout.score);

        let solution = self.review.map(|review| review.solution.as_ref());
        let par = solution.map_or("…".to_owned(), |moves| {
            moves.map_or("none".to_owned(), |m| m.len().to_string())
        });
        let (number, count) = self.position;
        let stats = [
            Stat::new("PAR", par, ""),
            Stat::new(
                "LEVEL",
                format!("{number}/{count}"),
                if self.is_saved { "" } else { "unsaved" },
            ),
            Stat::new("SIZE", format!("{}×{}", self.level.width, self.level.height), ""),
        ];
        stats.iter().zip(layout.stats).for_each(|(stat, cell)| canvas.stat(stat, cell));
        self.draw_controls(canvas, layout.extra);
        canvas.code(&self.code, layout.code);

        let message = match (self.review, solution.flatten()) {
            _ if self.is_removed => (
                Tone::Alarm,
                "Saving will remove this level and its title. Shift-Delete keeps it.".to_owned(),
            ),
            _ if self.is_hardening => (Tone::Quiet, "Trying every change…".to_owned()),
            (_, Some(moves)) => {
                let mut arrows: Vec<&str> =
                    moves.iter().take(MOST_ARROWS).map(|&dir| hud::arrow(dir)).collect();
                arrows.extend((moves.len() > MOST_ARROWS).then_some("…"));
                (Tone::Quiet, format!("Shortest: {}", arrows.join(" ")))
            }
            (Some(review), None) => {
                (Tone::Alarm, format!("No par: {}.", review.obstacle(self.level)))
            }
            (None, None) => (Tone::Quiet, "Solving…".to_owned()),
        };
        canvas.message(&message, layout.message);
        canvas.chips(self.chips, layout.chips);
        place
    }

    fn draw_board(&self, set: &mut Diorama, ink: Color) {
        pieces::draw_tray(set, self.level);
        for tile in self.level.tiles() {
            let grip = if tile == self.level.robot { 1.0 } else { 0.0 };
            let stir = Stir { grip, ..Stir::REST };
            pieces::draw_piece(set, tile, self.level.cell(tile), self.level.melts(), stir);
        }
        let mut robot = Pose::standing(set.place.point(self.level.robot));
        if let Some(review) = self.review {
            review.unreachable.iter().for_each(|&tile| pieces::draw_cross(set, tile));
            draw_route(set, review);
            robot.mood = if review.solution.is_some() { Mood::Calm } else { Mood::Worried };
        }
        robot.draw(set, 1.0);
        let cursor = set.place.above_all(set.place.point(self.cursor)) + Vec3::Z * 0.01;
        set.put(CURSOR, placed(cursor, 0.0, Vec3::ONE), ink.rgb());
    }

    fn draw_brushes(&self, canvas: &mut Canvas, mut column: Rect) {
        let height = (column.height() / 6.0).min(64.0 * canvas.unit);
        for (index, brush) in Brush::ALL.into_iter().enumerate() {
            let row = column.cut_top(height);
            let mut rest = row;
            let icon = rest.cut_left(height.min(row.width() * 0.33));
            let mut set = Diorama::loose(
                canvas,
                MESHES,
                icon.center() + vec2(0.0, 0.06) * icon.width(),
                icon.width() * 0.8,
            );
            set.put(pieces::FLOOR, placed(Vec3::ZERO, 0.0, Vec3::ONE), set.tints.floor[1]);
            match brush {
                Brush::Cell(cell) => {
                    pieces::draw_piece(&mut set, Pos(0, 0), cell, self.level.melts(), Stir::REST)
                }
                Brush::Robot => Pose::standing(Vec3::ZERO).draw(&mut set, 1.0),
            }
            let is_focused = canvas.hotspot(row, Action::Edit(Edit::Choose(brush)));
            let theme = canvas.theme;
            let (ground, ink) = match (brush == self.brush, is_focused) {
                (true, _) => (theme.accent, theme.on_accent),
                (false, true) => (theme.key, theme.text),
                (false, false) => (Color::CLEAR, theme.text),
            };
            let pill = rest
                .cut_left(rest.width().min(140.0 * canvas.unit))
                .inset(vec2(0.05, 0.16) * icon.width());
            canvas.panel(pill, pill.height() * 0.3, ground);
            let label = format!("{}  {}", index + 1, BRUSH_NAMES[index]);
            canvas.text(
                &label,
                pill.inset(vec2(pill.width() * 0.08, 0.0)),
                BODY * canvas.unit,
                ink,
                Align::Left,
            );
        }
    }

    fn draw_controls(&self, canvas: &mut Canvas, mut room: Rect) {
        let goop = if self.level.melts() { "melting goop: on" } else { "melting goop: off" };
        let lines: [&[(&str, Edit)]; 4] = [
            &[("slimmer", Edit::Resize(Dir::Left)), ("wider", Edit::Resize(Dir::Right))],
            &[("shorter", Edit::Resize(Dir::Up)), ("taller", Edit::Resize(Dir::Down))],
            &[(goop, Edit::ToggleMelting)],
            &[("‹", Edit::Turn(-1)), ("new", Edit::NewLevel), ("›", Edit::Turn(1))],
        ];
        let height = room.height() / lines.len() as f32;
        for buttons in lines {
            let line = room.cut_top(height);
            for (index, &(label, edit)) in buttons.iter().enumerate() {
                let rect = line.column(index, buttons.len()).inset(Vec2::splat(height * 0.06));
                canvas.button(label, rect, 17.0 * canvas.unit, Action::Edit(edit));
            }
        }
    }
}

/// An arrow on each edge between tiles that the solution crosses, keeping to the right.
fn draw_route(set: &mut Diorama, review: &Review) {
    let mut drawn = FxHashSet::default();
    for (leg, &dir) in review.route.windows(2).zip(review.solution.iter().flatten()) {
        let tiles = std::iter::successors(Some(leg[0]), |tile| Some(tile.step(dir)));
        for tile in
            tiles.take_while(|&tile| tile != leg[1]).filter(|&tile| drawn.insert((tile, dir)))
        {
            let way = heading(dir);
            let at = set.place.point(tile) + way * 0.5 + way.cross(Vec3::Z) * 0.13;
            pieces::draw_arrow(set, at, dir, 0.52);
        }
    }
}
