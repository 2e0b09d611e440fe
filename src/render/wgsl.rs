//! Assembles and checks shaders with no GPU. build.rs and hot reload share this file.

use std::error::Error;
use std::fmt;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Module, Span, TypeInner};

/// Goes in front of every program.
pub const COMMON: &str = "common.wgsl";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Program {
    pub file: &'static str,
    entry_points: &'static [&'static str],
    pub input: Input,
}

/// What is bound in group 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Nothing,
    Texture,
    Samples,
}

const fn program(file: &'static str, input: Input) -> Program {
    Program { file, entry_points: &["vertex", "fragment"], input }
}

pub const MESH: Program = program("mesh.wgsl", Input::Nothing);
pub const RESOLVE: Program = program("resolve.wgsl", Input::Samples);
pub const PLACE: Program = program("place.wgsl", Input::Texture);
pub const SHADOW: Program = program("shadow.wgsl", Input::Texture);
pub const OVERLAY: Program = program("overlay.wgsl", Input::Texture);
pub const SHOW: Program = Program {
    entry_points: &["vertex", "fragment", "fragment_linear"],
    ..program("show.wgsl", Input::Texture)
};
pub const PROGRAMS: [Program; 6] = [MESH, RESOLVE, PLACE, SHADOW, OVERLAY, SHOW];

/// Each member of `Globals` with its offset, as the renderer fills them.
pub const GLOBALS: [(&str, u32); 4] =
    [("shear", 0), ("size", 16), ("shadow_slope", 24), ("heights", 32)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderError {
    pub file: &'static str,
    pub line: usize,
    pub message: String,
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.message)
    }
}

impl Error for ShaderError {}

/// The common file and a program's own, as one text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub program: Program,
    pub text: String,
    own_start: usize,
}

impl Program {
    /// Reads the program's files and checks that they make a module that the renderer can bind.
    pub fn assemble(
        self,
        read: &impl Fn(&str) -> Result<String, String>,
    ) -> Result<Source, ShaderError> {
        let source = self.join(read)?;
        source.check()?;
        Ok(source)
    }

    pub fn join(
        self,
        read: &impl Fn(&str) -> Result<String, String>,
    ) -> Result<Source, ShaderError> {
        let read = |file| match read(file) {
            Ok(text) if text.trim().is_empty() => Err((file, "the file is empty".to_owned())),
            other => other.map_err(|message| (file, message)),
        };
        let texts = read(COMMON).and_then(|common| Ok((common + "\n", read(self.file)?)));
        let (common, own) =
            texts.map_err(|(file, message)| ShaderError { file, line: 1, message })?;
        Ok(Source { program: self, own_start: common.len(), text: common + &own })
    }
}

impl Source {
    /// An error at a byte of the joined text, told as the file and line that it came from.
    pub fn error_at(&self, offset: Option<usize>, message: String) -> ShaderError {
        let offset = offset.unwrap_or(self.own_start);
        let (file, start) =
            if offset < self.own_start { (COMMON, 0) } else { (self.program.file, self.own_start) };
        let line =
            self.text.get(start..offset).map_or(0, |before| before.matches('\n').count()) + 1;
        ShaderError { file, line, message }
    }

    fn error(&self, span: Option<Span>, message: String) -> ShaderError {
        self.error_at(span.and_then(Span::to_range).map(|range| range.start), message)
    }

    fn check(&self) -> Result<(), ShaderError> {
        let module = naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            self.error(error.labels().next().map(|(span, _)| span), error.message().to_owned())
        })?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        validator.validate(&module).map_err(|error| {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn Error), |&e| e.source());
            let message = causes.map(|cause| cause.to_string()).collect::<Vec<_>>().join(": ");
            self.error(error.spans().last().map(|&(span, _)| span), message)
        })?;
        for name in self.program.entry_points {
            if !module.entry_points.iter().any(|entry| entry.name == *name) {
                return Err(self.error(None, format!("the entry point `{name}` is missing")));
            }
        }
        self.check_bindings(&module)
    }

    fn check_bindings(&self, module: &Module) -> Result<(), ShaderError> {
        for (handle, variable) in module.global_variables.iter() {
            let Some(binding) = &variable.binding else { continue };
            let problem = match (binding.group, binding.binding, &module.types[variable.ty].inner) {
                (0, 0, TypeInner::Struct { members, .. })
                    if variable.space == AddressSpace::Uniform =>
                {
                    let offsets = members.iter().map(|member| member.offset);
                    if offsets.eq(GLOBALS.map(|(_, offset)| offset)) {
                        continue;
                    }
                    format!(
                        "the game fills the globals with {}",
                        GLOBALS.map(|(name, _)| name).join(", ")
                    )
                }
                (1, 0, TypeInner::Image { class, .. })
                    if self.program.input
                        == if class.is_multisampled() {
                            Input::Samples
                        } else {
                            Input::Texture
                        } =>
                {
                    continue;
                }
                (group, binding, _) => {
                    format!(
                        "the game binds nothing of this type at @group({group}) @binding({binding})"
                    )
                }
            };
            return Err(self.error(Some(module.global_variables.get_span(handle)), problem));
        }
        Ok(())
    }
}
