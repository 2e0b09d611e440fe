//! A board on the screen: its camera, and the pieces put on it.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use crate::rules::{Dir, Pos};
use crate::scene::{Camera, Kind, MeshName, Model, Paint, Rect, Scene, Style, Tints};

/// The height of the backdrop, on which the trays stand.
pub const GROUND: f32 = -0.22;
/// Nothing on a board stands higher, and marks are drawn up here.
const TALLEST: f32 = 1.25;
pub const FLOOR: Part = Part::new("Floor", Kind::Floor, 0.0);
const RIM: Part = Part::new("Rim", Kind::Rim, 0.12);
const RIM_CORNER: Part = Part::new("Rim-Corner", Kind::Rim, 0.12);

/// The settings that change the picture, and the look's style.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    pub reduced_motion: bool,
    pub high_contrast: bool,
    pub style: Style,
}

/// A mesh, and what shaders are told of it.
#[derive(Clone, Copy)]
pub struct Part {
    object: &'static str,
    kind: Kind,
    gloss: f32,
}

impl Part {
    pub const fn new(object: &'static str, kind: Kind, gloss: f32) -> Part {
        Part { object, kind, gloss }
    }

    /// Evenly, and at full brightness.
    pub fn tinted(self, tint: Vec3) -> Paint {
        Paint { tint, tint_slope: Vec3::ZERO, fade: Vec3::Z, gloss: self.gloss }
    }
}

/// A board's measures, in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tray {
    pub columns: u8,
    pub rows: u8,
    pub rim_width: f32,
    /// The lowest height on which shadows can be seen.
    pub ground: f32,
}

impl Tray {
    pub fn half_floor(self) -> Vec2 {
        vec2(self.columns.into(), self.rows.into()) / 2.0
    }

    /// The share of its tiles that are nearer to `center` than `tile` is. A wave that is timed by
    /// this passes them at an even rate.
    pub fn share_nearer(self, center: Pos, tile: Pos) -> f32 {
        let away = |Pos(x, y)| i32::from(x - center.0).pow(2) + i32::from(y - center.1).pow(2);
        let own = away(tile);
        let nearer = Pos::all(self.columns, self.rows).filter(|&other| away(other) < own);
        nearer.count() as f32 / (f32::from(self.columns) * f32::from(self.rows))
    }

    /// Its size as seen, with a tile one pixel wide.
    pub fn outline(self, style: &Style) -> Vec2 {
        let (size, shear) = ((self.half_floor() + self.rim_width) * 2.0, style.shear.abs());
        // What stands in the top row may reach a little above the rim, into the margin.
        let overhang = (shear.z * TALLEST - shear.y * 0.5 - 0.3).max(-shear.z * GROUND);
        vec2(size.x + shear.x * size.y, shear.y * size.y + 2.0 * overhang)
    }
}

/// Where a board is on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub camera: Camera,
    tray: Tray,
}

impl Placement {
    pub fn new(tray: Tray, room: Rect, style: &Style) -> Placement {
        let scale = (room.size() / tray.outline(style)).min_element().max(0.01);
        let camera = Camera {
            origin: room.center().round(),
            scale,
            shear: style.shear,
            ground: tray.ground,
        };
        Placement { camera, tray }
    }

    /// The middle of a tile, on the floor.
    pub fn point(self, tile: Pos) -> Vec3 {
        let half = self.tray.half_floor();
        vec3(f32::from(tile.0) + 0.5 - half.x, half.y - 0.5 - f32::from(tile.1), 0.0)
    }

    /// Where a mark is seen over `point`, clear of every piece.
    pub fn above_all(self, point: Vec3) -> Vec3 {
        self.camera.raised(point, TALLEST)
    }

    /// The tile seen at `pixel`, if it is on the board.
    pub fn tile_at(self, pixel: Vec2) -> Option<Pos> {
        let (point, half) = (self.camera.unproject(pixel, 0.1), self.tray.half_floor());
        let tile = Pos((point.x + half.x).floor() as i8, (half.y - point.y).floor() as i8);
        tile.is_within(self.tray.columns, self.tray.rows).then_some(tile)
    }

    /// From the robot on `tile` to what is seen at `pixel`, in tiles, if that is clear of the robot
    /// and on the board or just beside it. `deck` is the height that the robot stands at.
    pub fn step_from(self, tile: Pos, deck: f32, pixel: Vec2) -> Option<Vec2> {
        let point = self.camera.unproject(pixel, deck + 0.1).truncate();
        let step = point - self.point(tile).truncate();
        let is_near = point.abs().cmple(self.tray.half_floor() + 0.6).all();
        (is_near && step.abs().max_element() > 0.4).then_some(step)
    }
}

/// A direction in board space.
pub fn heading(dir: Dir) -> Vec3 {
    vec3(dir.delta().0.into(), (-dir.delta().1).into(), 0.0)
}

pub fn placed(at: Vec3, turn: f32, scale: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_z(turn), at)
}

pub struct Diorama<'a> {
    scene: &'a mut Scene,
    /// The OBJ file that the pieces come from.
    file: &'static str,
    pub place: Placement,
    pub tints: Tints,
    pub high_contrast: bool,
}

impl<'a> Diorama<'a> {
    pub fn new(
        scene: &'a mut Scene,
        preferences: &Preferences,
        file: &'static str,
        place: Placement,
    ) -> Diorama<'a> {
        Diorama {
            scene,
            file,
            place,
            tints: preferences.style.tints,
            high_contrast: preferences.high_contrast,
        }
    }

    /// A place for a single piece that is on no board, `scale` pixels to its tile.
    pub fn loose(
        scene: &'a mut Scene,
        preferences: &Preferences,
        file: &'static str,
        origin: Vec2,
        scale: f32,
    ) -> Diorama<'a> {
        let tray = Tray { columns: 1, rows: 1, rim_width: 0.0, ground: GROUND };
        let camera = Camera { origin, scale, shear: preferences.style.shear, ground: GROUND };
        Diorama::new(scene, preferences, file, Placement { camera, tray })
    }

    pub fn put(&mut self, part: Part, transform: Affine3A, tint: Vec3) {
        self.put_painted(part, transform, part.tinted(tint));
    }

    /// A piece that has shrunk to nothing is left out.
    pub fn put_painted(&mut self, part: Part, transform: Affine3A, paint: Paint) {
        if transform.matrix3.determinant() > 1e-6 {
            self.scene.models.push(self.model(part, transform, paint));
        }
    }

    fn model(&self, part: Part, transform: Affine3A, paint: Paint) -> Model {
        let mesh = MeshName { file: self.file, object: part.object };
        Model {
            mesh,
            kind: part.kind,
            camera: self.place.camera,
            transform,
            paint,
            half_floor: None,
        }
    }

    pub fn floor(&mut self, tint: impl Fn(Pos) -> Vec3) {
        let tray = self.place.tray;
        for tile in Pos::all(tray.columns, tray.rows) {
            let transform = Affine3A::from_translation(self.place.point(tile));
            let model = self.model(FLOOR, transform, FLOOR.tinted(tint(tile)));
            self.scene.models.push(Model { half_floor: Some(tray.half_floor()), ..model });
        }
    }

    /// Tells shaders where the robot is, if this is a board and no other is larger.
    pub fn note_robot(&mut self, at: Vec3) {
        if self.place.camera.scale == self.scene.tile {
            self.scene.robot = self.place.camera.project(at);
        }
    }

    pub fn rim(&mut self, tint: Vec3) {
        self.scene.tile = self.scene.tile.max(self.place.camera.scale);
        let half = self.place.tray.half_floor();
        for (side, out) in [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X].into_iter().enumerate() {
            let (turn, along) = (side as f32 * FRAC_PI_2, -out.perp());
            // The sides reach a little into the corners, so that no crack opens.
            let length = 2.0 * half.dot(along.abs()) + 0.01;
            self.put(RIM, placed((out * half).extend(0.0), turn, vec3(length, 1.0, 1.0)), tint);
            self.put(RIM_CORNER, placed(((out + along) * half).extend(0.0), turn, Vec3::ONE), tint);
        }
    }
}
