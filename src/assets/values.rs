//! Reads the values of a compiled program's constants.

use glam::Vec3;
use naga::{Expression, Handle, Literal, Module};

use super::wgsl::{Library, Mistake, Program};

pub struct Values<'a> {
    pub module: &'a Module,
    pub program: Program,
    pub library: &'a Library,
}

impl Values<'_> {
    pub fn number(&self, name: &str) -> Result<f32, Mistake> {
        self.numbers(name).map(|[number]| number)
    }

    pub fn vector(&self, name: &str) -> Result<Vec3, Mistake> {
        self.numbers(name).map(Vec3::from)
    }

    pub fn numbers<const N: usize>(&self, name: &str) -> Result<[f32; N], Mistake> {
        let mut constants = self.module.constants.iter().map(|(_, constant)| constant);
        let constant = constants.find(|constant| constant.name.as_deref() == Some(name));
        let numbers = constant.map_or_default(|constant| self.flatten(constant.init));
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

    pub fn mistake(&self, name: &str, complaint: &str) -> Mistake {
        self.library.mistake_at(self.program, name, format!("`{name}` {complaint}"))
    }
}
