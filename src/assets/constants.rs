//! The numbers that live in WGSL and that Rust needs too, as naga evaluates them.

use std::sync::LazyLock;

use glam::Vec2;

use super::values::Values;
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
