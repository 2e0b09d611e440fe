//! What to draw, as plain data. The view builds a whole scene each frame and the renderer
//! works out what changed.
//!
//! Board space is in tiles: x to the right, y up the board, z out of it. Screen space is in
//! physical pixels from the top left.

use glam::{Affine3A, UVec2, Vec2, Vec3, vec2, vec3};

/// The projection: screen x per board y, then screen height per board y and per board z.
pub const SHEAR: Vec3 = vec3(-0.09, 0.88, 0.45);
/// How far a shadow falls for each unit of height.
pub const SHADOW_SLOPE: Vec2 = vec2(0.55, -0.3);
/// The height of the backdrop, on which everything stands.
pub const GROUND: f32 = -0.22;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub size: UVec2,
    pub backdrop: Color,
    /// What mostly stands still. It takes the shadows of both layers.
    pub board: Layer,
    /// What moves about in front of the board, so that the board need not be drawn again.
    pub actors: Layer,
    /// Drawn over both, in order.
    pub overlay: Vec<Flat>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    pub models: Vec<Model>,
    pub shadows: Vec<Shadow>,
}

/// Red, green and blue in sRGB, and opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Color = Color::hex(0xFFFFFF);
    pub const BLACK: Color = Color::hex(0);
    pub const CLEAR: Color = Color([0; 4]);

    pub const fn hex(rgb: u32) -> Color {
        Color((rgb << 8 | 0xFF).to_be_bytes())
    }

    pub fn faded(self, opacity: f32) -> Color {
        let Color([r, g, b, a]) = self;
        Color([r, g, b, (f32::from(a) * opacity).round() as u8])
    }

    pub fn mix(self, other: Color, share: f32) -> Color {
        let blend = |i: usize| f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share;
        Color(std::array::from_fn(|i| blend(i).round() as u8))
    }

    pub fn rgb(self) -> Vec3 {
        vec3(self.0[0].into(), self.0[1].into(), self.0[2].into()) / 255.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    pub fn around(center: Vec2, size: Vec2) -> Rect {
        Rect { min: center - size / 2.0, max: center + size / 2.0 }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn width(self) -> f32 {
        self.size().x
    }

    pub fn height(self) -> f32 {
        self.size().y
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Smaller by `margin` on every side.
    pub fn inset(self, margin: Vec2) -> Rect {
        Rect { min: self.min + margin, max: self.max - margin }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// The `index`th of `count` equal columns.
    pub fn column(self, index: usize, count: usize) -> Rect {
        let width = self.width() / count as f32;
        Rect::new(self.min.x + width * index as f32, self.min.y, width, self.height())
    }

    /// Removes a strip from the top and returns it.
    pub fn cut_top(&mut self, height: f32) -> Rect {
        self.min.y += height;
        Rect::new(self.min.x, self.min.y - height, self.width(), height)
    }

    pub fn cut_bottom(&mut self, height: f32) -> Rect {
        self.max.y -= height;
        Rect::new(self.min.x, self.max.y, self.width(), height)
    }

    pub fn cut_left(&mut self, width: f32) -> Rect {
        self.min.x += width;
        Rect::new(self.min.x - width, self.min.y, width, self.height())
    }

    pub fn cut_right(&mut self, width: f32) -> Rect {
        self.max.x -= width;
        Rect::new(self.max.x, self.min.y, width, self.height())
    }
}

/// Where a board's origin is on the screen, and how many pixels wide a tile is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub origin: Vec2,
    pub scale: f32,
}

impl Camera {
    /// The same as `project` in shaders/common.wgsl.
    pub fn project(self, point: Vec3) -> Vec2 {
        self.origin + self.offset(point)
    }

    /// How far on the screen a step in board space goes.
    pub fn offset(self, step: Vec3) -> Vec2 {
        vec2(step.x + SHEAR.x * step.y, -(SHEAR.y * step.y + SHEAR.z * step.z)) * self.scale
    }

    /// The point at height `z` that is seen at `pixel`.
    pub fn unproject(self, pixel: Vec2, z: f32) -> Vec3 {
        let flat = (pixel - self.origin) / self.scale;
        let y = (-flat.y - SHEAR.z * z) / SHEAR.y;
        vec3(flat.x - SHEAR.x * y, y, z)
    }

    /// The pixels covered by a box with this centre and these three half-edges.
    pub fn bounds(self, center: Vec3, half_edges: [Vec3; 3]) -> Rect {
        let reach: Vec2 = half_edges.into_iter().map(|edge| self.offset(edge).abs()).sum();
        Rect::around(self.project(center), reach * 2.0)
    }
}

/// An object in an OBJ file. One that no file holds is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshName {
    pub file: &'static str,
    pub object: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    pub mesh: MeshName,
    pub camera: Camera,
    pub transform: Affine3A,
    /// Multiplies the mesh's colours at board x = 0.
    pub tint: Vec3,
    /// How the tint changes with board x, so that a gradient crosses pieces without a seam.
    pub tint_slope: Vec3,
    pub gloss: f32,
}

/// An upright rounded box that shades whatever is lower than its top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    pub camera: Camera,
    pub center: Vec2,
    pub half_size: Vec2,
    pub radius: f32,
    pub bottom: f32,
    pub top: f32,
    /// The height of the lowest surface that the shadow falls on.
    pub floor: f32,
    pub strength: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flat {
    Panel(Panel),
    Label(Label),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Panel {
    pub rect: Rect,
    pub radius: f32,
    pub fill: Color,
    pub border: Color,
    pub border_width: f32,
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// The left end of the baseline.
    pub origin: Vec2,
    /// Pixels to the em, in whole pixels so that glyphs can be cached.
    pub size: u16,
    pub color: Color,
}

impl Label {
    /// How far capitals rise above the baseline, in ems.
    pub const CAP_HEIGHT: f32 = 0.73;
}

/// What layout needs to know of the font.
pub trait Measure {
    /// The width of a line, in ems.
    fn width(&self, text: &str) -> f32;
}
