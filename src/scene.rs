//! What to draw, as plain data. The view builds a whole scene each frame and the renderer
//! works out what changed.
//!
//! Board space is in tiles: x to the right, y up the board, z out of it. Screen space is in
//! physical pixels from the top left.

use glam::{Affine3A, UVec2, Vec2, Vec3, vec2, vec3};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub size: UVec2,
    pub backdrop: Color,
    pub models: Vec<Model>,
    /// Drawn over the models, in order.
    pub overlay: Vec<Flat>,
    /// Drawn over everything, and by no shader that a look can change.
    pub cards: Vec<Card>,

    // These are for shaders to read; shaders/prelude.wgsl tells what they mean.
    pub time: f32,
    pub pointer: Vec2,
    pub robot: Vec2,
    pub tile: f32,
    pub streak: u64,
    pub game: GameId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameId {
    #[default]
    None,
    Stickochet,
    DrunkSim,
}

impl GameId {
    pub const ALL: [GameId; 3] = [GameId::None, GameId::Stickochet, GameId::DrunkSim];

    /// Its name in WGSL.
    pub fn constant(self) -> &'static str {
        match self {
            GameId::None => "NO_GAME",
            GameId::Stickochet => "STICKOCHET",
            GameId::DrunkSim => "DRUNK_SIM",
        }
    }
}

/// What a shader is told that a model is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Robot,
    Star,
    Goal,
    Goop,
    Wall,
    Floor,
    Path,
    Rim,
    Mark,
}

impl Kind {
    pub const ALL: [Kind; 9] = {
        use Kind::*;
        [Robot, Star, Goal, Goop, Wall, Floor, Path, Rim, Mark]
    };

    /// Its name in WGSL.
    pub fn constant(self) -> &'static str {
        match self {
            Kind::Robot => "ROBOT",
            Kind::Star => "STAR",
            Kind::Goal => "GOAL",
            Kind::Goop => "GOOP",
            Kind::Wall => "WALL",
            Kind::Floor => "FLOOR",
            Kind::Path => "PATH",
            Kind::Rim => "RIM",
            Kind::Mark => "MARK",
        }
    }

    pub fn casts_shadows(self) -> bool {
        !matches!(self, Kind::Floor | Kind::Mark)
    }
}

/// What the view needs of a look's style.wgsl.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub shear: Vec3,
    pub inks: Inks,
    pub drunk_inks: Inks,
    pub tints: Tints,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inks {
    pub backdrop: Color,
    pub text: Color,
    pub label: Color,
}

/// What each mesh's own colours are multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tints {
    pub robot: Vec3,
    pub star: Vec3,
    pub rim: Vec3,
    pub floor: [Vec3; 2],
    pub wall: Vec3,
    pub goop: Vec3,
    pub melting_goop: Vec3,
    pub goal: Vec3,
    pub mark: Vec3,
    pub drunk_rim: Vec3,
    /// At the left and at the right.
    pub path: [Vec3; 2],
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

    pub fn from_rgb(rgb: Vec3) -> Color {
        Color(rgb.extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8))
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

/// Where a board's origin is on the screen, how many pixels wide a tile is, and the style's shear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub origin: Vec2,
    pub scale: f32,
    pub shear: Vec3,
    /// The lowest height on which shadows can be seen. What is lower casts none.
    pub ground: f32,
}

impl Camera {
    /// The same as `project` in shaders/projection.wgsl.
    pub fn project(self, point: Vec3) -> Vec2 {
        self.origin + self.offset(point)
    }

    /// How far on the screen a step in board space goes.
    pub fn offset(self, step: Vec3) -> Vec2 {
        let shear = self.shear;
        vec2(step.x + shear.x * step.y, -(shear.y * step.y + shear.z * step.z)) * self.scale
    }

    /// The point at height `z` that is seen at `pixel`.
    pub fn unproject(self, pixel: Vec2, z: f32) -> Vec3 {
        let flat = (pixel - self.origin) / self.scale;
        let y = (-flat.y - self.shear.z * z) / self.shear.y;
        vec3(flat.x - self.shear.x * y, y, z)
    }

    /// The point at height `z` that is seen where `point` is.
    pub fn raised(self, point: Vec3, z: f32) -> Vec3 {
        self.unproject(self.project(point), z)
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
    pub kind: Kind,
    pub camera: Camera,
    pub transform: Affine3A,
    pub paint: Paint,
    /// For a tile of a board's floor: half the size of that floor, in tiles.
    pub half_floor: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// Multiplies the mesh's colours at board x = 0.
    pub tint: Vec3,
    /// How the tint changes with board x, so that a gradient crosses pieces without a seam.
    pub tint_slope: Vec3,
    /// Brightness from 0 to 1, as a plane over the board: per x, per y, and at the origin.
    pub fade: Vec3,
    pub gloss: f32,
}

/// An opaque rectangle. Its panels have square corners and no borders.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub rect: Rect,
    pub ground: Color,
    pub content: Vec<Flat>,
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
    /// It leans around its middle: this many pixels to the right for each pixel down.
    pub slant: f32,
}

impl Panel {
    /// Around it as it leans.
    pub fn bounds(&self) -> Rect {
        self.rect.inset(vec2(-self.slant.abs() * self.rect.height() / 2.0, 0.0))
    }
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
    /// Breaks `text` into lines of at most `width` ems.
    fn wrap(&self, text: &str, width: f32) -> Vec<String>;
}
