//! Describes Rust structs, so that the WGSL that reads them can be checked by name, type and offset.

use glam::{Vec2, Vec3};
use naga::common::wgsl::TypeContext;
use naga::{Binding, Handle, Module, Type, TypeInner};
use wgpu::{VertexAttribute, VertexFormat, VertexStepMode};

use crate::assets::wgsl::with_short_types;

#[derive(Clone, Copy, Debug, Hash)]
pub struct Field {
    pub name: &'static str,
    pub offset: usize,
    pub format: VertexFormat,
    wgsl_type: &'static str,
}

pub trait FieldType {
    const FORMAT: VertexFormat;
    const WGSL: &'static str;
}

macro_rules! field_types {
    ($($rust:ty => $format:ident, $wgsl:literal;)*) => {$(
        impl FieldType for $rust {
            const FORMAT: VertexFormat = VertexFormat::$format;
            const WGSL: &'static str = $wgsl;
        }
    )*};
}

field_types! {
    f32 => Float32, "f32";
    u32 => Uint32, "u32";
    Vec2 => Float32x2, "vec2f";
    Vec3 => Float32x3, "vec3f";
    [Vec2; 2] => Float32x4, "vec4f";
    [f32; 4] => Float32x4, "vec4f";
    [u8; 4] => Unorm8x4, "vec4f";
}

impl Field {
    /// `_of` only tells the field's type.
    pub const fn new<S, T: FieldType>(
        name: &'static str,
        offset: usize,
        _of: fn(&S) -> &T,
    ) -> Field {
        Field { name, offset, format: T::FORMAT, wgsl_type: T::WGSL }
    }

    fn declaration(&self) -> String {
        format!("{}: {}", self.name, self.wgsl_type)
    }
}

/// The fields of a struct.
macro_rules! fields {
    ($struct:ty: $($field:ident),* $(,)?) => {
        &[$($crate::render::fields::Field::new(
            stringify!($field),
            std::mem::offset_of!($struct, $field),
            |whole: &$struct| &whole.$field,
        )),*]
    };
}
pub(super) use fields;

/// A vertex buffer.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Stream {
    pub fields: &'static [Field],
    pub stride: u64,
    pub step_mode: VertexStepMode,
}

impl Stream {
    pub const fn of<T>(step_mode: VertexStepMode, fields: &'static [Field]) -> Stream {
        Stream { fields, stride: size_of::<T>() as u64, step_mode }
    }
}

pub fn type_name(module: &Module, ty: Handle<Type>) -> String {
    with_short_types(&module.to_ctx().type_to_string(ty))
}

fn list<'a>(fields: impl IntoIterator<Item = &'a Field>) -> String {
    fields.into_iter().map(Field::declaration).collect::<Vec<_>>().join(", ")
}

/// Checks that a uniform's struct has exactly these fields.
pub fn check_uniform(module: &Module, ty: Handle<Type>, fields: &[Field]) -> Result<(), String> {
    let members = match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => &members[..],
        _ => &[],
    };
    let matches = |(member, field): (&naga::StructMember, &Field)| {
        member.name.as_deref() == Some(field.name)
            && member.offset as usize == field.offset
            && type_name(module, member.ty) == field.wgsl_type
    };
    if members.len() == fields.len() && members.iter().zip(fields).all(matches) {
        return Ok(());
    }
    Err(format!("the game fills this with exactly {}", list(fields)))
}

/// Finds each input of a vertex function among the streams. The shader chooses the locations.
pub fn attributes(
    module: &Module,
    function: &naga::Function,
    streams: &[Stream],
) -> Result<Vec<Vec<VertexAttribute>>, String> {
    let mut inputs = Vec::new();
    for argument in &function.arguments {
        match &module.types[argument.ty].inner {
            TypeInner::Struct { members, .. } => {
                inputs.extend(members.iter().map(|input| (&input.name, input.ty, &input.binding)))
            }
            _ => inputs.push((&argument.name, argument.ty, &argument.binding)),
        }
    }
    let mut attributes = vec![Vec::new(); streams.len()];
    for (name, ty, binding) in inputs {
        let &Some(Binding::Location { location, .. }) = binding else { continue };
        let wanted = format!("{}: {}", name.as_deref().unwrap_or_default(), type_name(module, ty));
        let found = streams.iter().enumerate().find_map(|(slot, stream)| {
            Some((slot, stream.fields.iter().find(|field| field.declaration() == wanted)?))
        });
        let Some((slot, field)) = found else {
            let given = list(streams.iter().flat_map(|stream| stream.fields));
            return Err(format!("the game gives no vertex input `{wanted}`; it gives [{given}]"));
        };
        let (format, offset) = (field.format, field.offset as u64);
        attributes[slot].push(VertexAttribute { format, offset, shader_location: location });
    }
    Ok(attributes)
}
