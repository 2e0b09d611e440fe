//! The numbers that live in WGSL and that Rust needs too, as naga evaluates them.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use naga::{Expression, Handle, Literal, Module};

use super::wgsl::{Library, Mistake, Program};
use crate::scene::{Color, GameId, Inks, Kind, Style, Tints};

/// With less, the board is too near to a line to be played on.
const LEAST_SHEAR_Y: f32 = 0.01;

#[derive(Clone, Debug)]
pub struct Constants {
    pub style: Style,
    /// On the screen, in tiles: from a point 1 above the ground to its shadow there.
    pub shadow_step: Vec2,
    /// In tiles.
    pub shadow_softness: f32,
    /// In tiles.
    pub lowest_caster: f32,
    /// In texels of the casters' picture.
    pub blur_reach: f32,
    /// Of the scene, for each pixel.
    pub samples: u32,
    kinds: Vec<u32>,
    games: Vec<u32>,
}

pub static BUILT_IN_STYLE: LazyLock<Style> =
    LazyLock::new(|| Constants::new(&Library::default()).expect("a test reads them").style);

impl Constants {
    pub fn new(library: &Library) -> Result<Constants, Mistake> {
        Constants::check_style(library)?;
        let program = Program::Constants;
        let values = Values { module: &library.compile(program)?.module, program, library };
        let tint = |name: &str| values.vector(&format!("{name}_TINT"));
        let inks = |prefix: &str| {
            let color = |name| values.vector(&format!("{prefix}_{name}")).map(Color::from_rgb);
            Ok(Inks { backdrop: color("BACKDROP")?, text: color("TEXT")?, label: color("LABEL")? })
        };
        let style = Style {
            shear: values.vector("GAME_SHEAR")?,
            inks: inks("GAME")?,
            drunk_inks: inks("GAME_DRUNK")?,
            tints: Tints {
                robot: tint("ROBOT")?,
                star: tint("STAR")?,
                rim: tint("RIM")?,
                floor: [tint("OTHER_FLOOR")?, tint("FLOOR")?],
                wall: tint("WALL")?,
                goop: tint("GOOP")?,
                melting_goop: tint("MELTING_GOOP")?,
                goal: tint("GOAL")?,
                mark: tint("MARK")?,
                drunk_rim: tint("DRUNK_RIM")?,
                path: [tint("PATH_LEFT")?, tint("PATH_RIGHT")?],
            },
        };
        let ids = |names: &[&str]| -> Result<Vec<u32>, Mistake> {
            names.iter().map(|name| Ok(values.number(name)? as u32)).collect()
        };
        let constants = Constants {
            style,
            shadow_step: Vec2::from(values.numbers("SHADOW_STEP")?),
            shadow_softness: values.number("GAME_SHADOW_SOFTNESS")?,
            lowest_caster: values.number("LOWEST_CASTER")?,
            blur_reach: values.number("BLUR_REACH")?,
            samples: values.number("SAMPLES")? as u32,
            kinds: ids(&Kind::ALL.map(Kind::constant))?,
            games: ids(&GameId::ALL.map(GameId::constant))?,
        };
        if !(0.05..=1.0).contains(&constants.shadow_softness) {
            return Err(values.mistake("SHADOW_SOFTNESS", "must be from 0.05 to 1"));
        }
        Ok(constants)
    }

    /// Refuses the values that projection.wgsl would divide by.
    fn check_style(library: &Library) -> Result<(), Mistake> {
        let program = Program::Style;
        let values = Values { module: &library.compile(program)?.module, program, library };
        if values.vector("GAME_SHEAR")?.y.abs() < LEAST_SHEAR_Y {
            return Err(
                values.mistake("SHEAR", "must not have a y of 0: the board would be a line")
            );
        }
        if values.vector("GAME_SUN")?.try_normalize().is_none() {
            return Err(values.mistake("SUN", "is a direction, so it must not be zero"));
        }
        Ok(())
    }

    pub fn kind(&self, kind: Kind) -> u32 {
        self.kinds[kind as usize]
    }

    pub fn game(&self, game: GameId) -> u32 {
        self.games[game as usize]
    }
}

/// The limit that a compiled `program` sets with the constant `name`, in tiles.
pub fn reach(
    library: &Library,
    (program, module): (Program, &Module),
    name: &str,
) -> Result<Option<f32>, Mistake> {
    let values = Values { module, program, library };
    let reach = values.number(&format!("GAME_{name}"))?;
    if reach < 0.0 {
        return Err(values.mistake(name, "is a distance, so it must not be negative"));
    }
    Ok((reach < values.number("UNLIMITED_REACH")?).then_some(reach))
}

struct Values<'a> {
    module: &'a Module,
    program: Program,
    library: &'a Library,
}

impl Values<'_> {
    fn number(&self, name: &str) -> Result<f32, Mistake> {
        self.numbers(name).map(|[number]| number)
    }

    fn vector(&self, name: &str) -> Result<Vec3, Mistake> {
        self.numbers(name).map(Vec3::from)
    }

    fn numbers<const N: usize>(&self, name: &str) -> Result<[f32; N], Mistake> {
        let mut constants = self.module.constants.iter().map(|(_, constant)| constant);
        let constant = constants.find(|constant| constant.name.as_deref() == Some(name));
        let numbers = constant.map(|constant| self.flatten(constant.init)).unwrap_or_default();
        let complaint = "must keep its type, since the game reads it";
        numbers.try_into().map_err(|_| self.mistake(name, complaint))
    }

    fn flatten(&self, expression: Handle<Expression>) -> Vec<f32> {
        match self.module.global_expressions[expression] {
            Expression::Literal(Literal::F32(number)) => vec![number],
            Expression::Literal(Literal::U32(number)) => vec![number as f32],
            Expression::Constant(other) => self.flatten(self.module.constants[other].init),
            Expression::Splat { size, value } => self.flatten(value).repeat(size as usize),
            Expression::Compose { ref components, .. } => {
                components.iter().flat_map(|&part| self.flatten(part)).collect()
            }
            Expression::ZeroValue(ty) => {
                let size = self.module.types[ty].inner.vector_size_and_scalar();
                vec![0.0; size.map_or(0, |(size, _)| size.map_or(1, |size| size as usize))]
            }
            _ => Vec::new(),
        }
    }

    fn mistake(&self, name: &str, complaint: &str) -> Mistake {
        self.library.mistake_at(self.program, name, format!("`{name}` {complaint}"))
    }
}
