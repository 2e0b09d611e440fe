//! A board on the screen: its camera, and the pieces and shadows put on it.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::Canvas;
use crate::rules::{Dir, Pos};
use crate::scene::{Camera, GROUND, Layer, MeshName, Model, Rect, SHEAR, Scene, Shadow};

/// A board's measures, in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tray {
    pub columns: u8,
    pub rows: u8,
    pub rim_width: f32,
    pub rim_top: f32,
}

impl Tray {
    fn half_floor(self) -> Vec2 {
        vec2(self.columns.into(), self.rows.into()) / 2.0
    }

    /// Its size as seen, with a tile one pixel wide.
    pub fn outline(self) -> Vec2 {
        let size = (self.half_floor() + self.rim_width) * 2.0;
        vec2(size.x - SHEAR.x * size.y, SHEAR.y * size.y - 2.0 * SHEAR.z * GROUND)
    }
}

/// Where a board is on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub camera: Camera,
    tray: Tray,
}

impl Placement {
    pub fn new(tray: Tray, room: Rect) -> Placement {
        let scale = (room.size() / tray.outline()).min_element().max(0.01);
        Placement { camera: Camera { origin: room.center().round(), scale }, tray }
    }

    /// The middle of a tile, on the floor.
    pub fn point(self, tile: Pos) -> Vec3 {
        let half = self.tray.half_floor();
        vec3(f32::from(tile.0) + 0.5 - half.x, half.y - 0.5 - f32::from(tile.1), 0.0)
    }

    /// The tile seen at `pixel`, if it is on the board.
    pub fn tile_at(self, pixel: Vec2) -> Option<Pos> {
        let (point, half) = (self.camera.unproject(pixel, 0.1), self.tray.half_floor());
        let tile = Pos((point.x + half.x).floor() as i8, (half.y - point.y).floor() as i8);
        tile.is_within(self.tray.columns, self.tray.rows).then_some(tile)
    }

    /// Which way a click at `pixel` lies from `tile`, if it is on the board or just beside it.
    pub fn direction_from(self, tile: Pos, pixel: Vec2) -> Option<Dir> {
        let point = self.camera.unproject(pixel, 0.2).truncate();
        let away = point - self.point(tile).truncate();
        let is_near = point.abs().cmple(self.tray.half_floor() + 0.6).all();
        (is_near && away.abs().max_element() > 0.4).then(|| nearest_direction(away))
    }
}

/// A direction in board space.
pub fn heading(dir: Dir) -> Vec3 {
    vec3(dir.delta().0.into(), (-dir.delta().1).into(), 0.0)
}

/// The direction nearest to `way`, whose y points up.
pub fn nearest_direction(way: Vec2) -> Dir {
    let along = |dir: &Dir| heading(*dir).truncate().dot(way);
    Dir::ALL.into_iter().max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(Dir::Up)
}

pub fn placed(at: Vec3, turn: f32, scale: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_z(turn), at)
}

pub struct Diorama<'a> {
    scene: &'a mut Scene,
    is_in_front: bool,
    /// The OBJ file that the pieces come from.
    file: &'static str,
    pub place: Placement,
    pub high_contrast: bool,
}

impl<'a> Diorama<'a> {
    pub fn new(canvas: &'a mut Canvas, file: &'static str, place: Placement) -> Diorama<'a> {
        Diorama {
            scene: &mut canvas.scene,
            is_in_front: false,
            file,
            place,
            high_contrast: canvas.prefs.high_contrast,
        }
    }

    /// A place for a single piece that is on no board, `scale` pixels to its tile.
    pub fn loose(
        canvas: &'a mut Canvas,
        file: &'static str,
        origin: Vec2,
        scale: f32,
    ) -> Diorama<'a> {
        let tray = Tray { columns: 1, rows: 1, rim_width: 0.0, rim_top: 0.0 };
        Diorama::new(canvas, file, Placement { camera: Camera { origin, scale }, tray })
    }

    /// The same place, for things that move about in front of the board.
    pub fn actors(&mut self) -> Diorama<'_> {
        Diorama { scene: self.scene, is_in_front: true, ..*self }
    }

    pub fn board(&mut self) -> Diorama<'_> {
        Diorama { scene: self.scene, is_in_front: false, ..*self }
    }

    fn layer(&mut self) -> &mut Layer {
        if self.is_in_front { &mut self.scene.actors } else { &mut self.scene.board }
    }

    pub fn put(&mut self, object: &'static str, transform: Affine3A, tint: Vec3, gloss: f32) {
        self.put_graded(object, transform, (tint, Vec3::ZERO), gloss);
    }

    /// A piece whose tint changes from left to right. One that has shrunk to nothing is left out.
    pub fn put_graded(
        &mut self,
        object: &'static str,
        transform: Affine3A,
        tint: (Vec3, Vec3),
        gloss: f32,
    ) {
        if transform.matrix3.determinant() > 1e-6 {
            let (mesh, camera) = (MeshName { file: self.file, object }, self.place.camera);
            self.layer().models.push(Model {
                mesh,
                camera,
                transform,
                tint: tint.0,
                tint_slope: tint.1,
                gloss,
            });
        }
    }

    /// The shadow of a rounded box that stands at `base`, on a surface at height `floor`.
    pub fn shade(
        &mut self,
        base: Vec3,
        half_size: Vec2,
        radius: f32,
        height: f32,
        floor: f32,
        strength: f32,
    ) {
        if base.z + height > floor + 0.01 && half_size.min_element() > 0.01 {
            let (camera, center, bottom, top) =
                (self.place.camera, base.truncate(), base.z, base.z + height);
            self.layer().shadows.push(Shadow {
                camera,
                center,
                half_size,
                radius,
                bottom,
                top,
                floor,
                strength,
            });
        }
    }

    pub fn shade_round(&mut self, base: Vec3, radius: f32, height: f32, floor: f32, strength: f32) {
        self.shade(base, Vec2::splat(radius), radius, height, floor, strength);
    }

    pub fn rim(&mut self, tint: Vec3, shadow: f32) {
        let Tray { rim_width, rim_top, .. } = self.place.tray;
        let half = self.place.tray.half_floor();
        for (side, out) in [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X].into_iter().enumerate() {
            let (turn, along) = (side as f32 * FRAC_PI_2, -out.perp());
            let length = 2.0 * half.dot(along.abs());
            // The sides reach a little into the corners, so that no crack opens.
            self.put(
                "Rim",
                placed((out * half).extend(0.0), turn, vec3(length + 0.01, 1.0, 1.0)),
                tint,
                0.12,
            );
            self.put(
                "Rim-Corner",
                placed(((out + along) * half).extend(0.0), turn, Vec3::ONE),
                tint,
                0.12,
            );
            if shadow > 0.0 {
                let half_size = (along * (length + rim_width * 0.8) + out * rim_width).abs() / 2.0;
                let base = (out * (half + rim_width / 2.0)).extend(GROUND);
                self.shade(base, half_size, rim_width / 2.0, rim_top - GROUND, GROUND, shadow);
            }
        }
    }
}
