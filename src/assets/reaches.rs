//! How far a look's `shape` and `post` can carry a change.

use naga::{Expression, Function, Module};

use super::values::Values;
use super::wgsl::{Library, Mistake, Program, Shader};

/// The one function of filter.wgsl that is meant to use these variables.
const GUARD: &str = "composed_within_reach";
const GUARDED: [&str; 2] = ["composed", "uv_being_filtered"];

/// In tiles. `None` is no limit.
#[derive(Clone, Copy, Debug)]
pub struct Reaches {
    /// How far from its place in the mesh a vertex may be drawn.
    pub shape: Option<f32>,
    /// How far from its own pixel the filter may read.
    pub post: Option<f32>,
}

impl Reaches {
    /// `compiled` is in the order of [`Program::ALL`], and must still have its unused constants.
    pub fn new(library: &Library, compiled: &[Shader]) -> Result<Reaches, Mistake> {
        let values_in =
            |program| Values { module: &compiled[program as usize].module, program, library };
        let (casters, filter) = (values_in(Program::Casters), values_in(Program::Filter));
        let shape = declared(&casters, "SHAPE_REACH")?;
        let post = declared(&filter, "POST_REACH")?;
        Ok(Reaches {
            shape: if library.replaces("shape") { shape } else { Some(0.0) },
            post: if goes_around_guard(filter.module) { None } else { post },
        })
    }
}

fn declared(values: &Values, name: &str) -> Result<Option<f32>, Mistake> {
    let reach = values.number(&format!("GAME_{name}"))?;
    if reach < 0.0 {
        return Err(values.mistake(name, "is a distance, so it must not be negative"));
    }
    Ok((reach < values.number("UNLIMITED_REACH")?).then_some(reach))
}

/// A filter that reads the texture itself is not held to its reach.
fn goes_around_guard(filter: &Module) -> bool {
    let is_guarded = |expression: &Expression| match *expression {
        Expression::GlobalVariable(handle) => filter.global_variables[handle]
            .name
            .as_deref()
            .is_some_and(|name| GUARDED.contains(&name)),
        _ => false,
    };
    let uses_guarded =
        |function: &Function| function.expressions.iter().any(|(_, found)| is_guarded(found));
    let mut functions = filter.functions.iter().map(|(_, function)| function);
    functions.any(|function| function.name.as_deref() != Some(GUARD) && uses_guarded(function))
}
