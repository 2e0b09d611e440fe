//! A look's shaders, checked and ready for the renderer, and what the game learns from them.

use naga::compact::{KeepUnused, compact};
use naga::{Expression, Module, TypeInner};

use super::constants::Constants;
use super::reaches::Reaches;
use super::wgsl::{DEEP_FILES, Library, Mistake, Program, Shader};

/// Shows one stage of drawing in place of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugView {
    #[default]
    Off,
    Normals,
    Height,
    Shadow,
    Repainted,
    Overdraw,
}

impl DebugView {
    pub const ALL: [DebugView; 6] = {
        use DebugView::*;
        [Off, Normals, Height, Shadow, Repainted, Overdraw]
    };

    pub fn name(self) -> &'static str {
        match self {
            DebugView::Off => "off",
            DebugView::Normals => "normals",
            DebugView::Height => "height",
            DebugView::Shadow => "shadow",
            DebugView::Repainted => "repainted",
            DebugView::Overdraw => "overdraw",
        }
    }

    pub fn next(self) -> DebugView {
        DebugView::ALL[(self as usize + 1) % DebugView::ALL.len()]
    }

    /// Functions that stand in for the look's.
    fn declarations(self) -> Option<&'static str> {
        match self {
            DebugView::Off | DebugView::Repainted => None,
            DebugView::Normals => Some(include_str!("wgsl/views/normals.wgsl")),
            DebugView::Height => Some(include_str!("wgsl/views/height.wgsl")),
            DebugView::Shadow => Some(include_str!("wgsl/views/shadow.wgsl")),
            DebugView::Overdraw => Some(include_str!("wgsl/views/overdraw.wgsl")),
        }
    }
}

#[derive(Debug)]
pub struct Shaders {
    pub library: Library,
    pub view: DebugView,
    pub constants: Constants,
    pub reaches: Reaches,
    /// In the order of [`Program::ALL`], each with only what its entry points use.
    compiled: Vec<Shader>,
}

impl Shaders {
    /// build.rs compiles them, but does not check the values of their constants.
    pub fn built_in() -> Result<Shaders, Mistake> {
        Shaders::new(&Library::default(), DebugView::Off)
    }

    pub fn new(library: &Library, view: DebugView) -> Result<Shaders, Mistake> {
        let library = library.with_view(view.declarations());
        let constants = Constants::new(&library)?;
        let compiled = Program::ALL.into_iter().map(|program| library.compile(program));
        let mut compiled = compiled.collect::<Result<Vec<_>, _>>()?;
        library.check_hooks()?;

        let reaches = Reaches::new(&library, &compiled)?;
        for shader in &mut compiled {
            compact(&mut shader.module, KeepUnused::No);
        }
        Ok(Shaders { constants, library, view, reaches, compiled })
    }

    pub fn get(&self, program: Program) -> &Shader {
        &self.compiled[program as usize]
    }

    /// Whether each piece is sure to be drawn within reach of its mesh, over a backdrop with no holes.
    pub fn stays_in_bounds(&self) -> bool {
        self.reaches.shape.is_some() && !self.is_beyond_any_reach()
    }

    /// Whether the look may draw anywhere, whatever `SHAPE_REACH` says.
    pub fn is_beyond_any_reach(&self) -> bool {
        let is_edited = |(name, _): &(&str, &str)| self.library.is_edited(name);
        DEEP_FILES.iter().any(is_edited) || self.library.mentions("discard")
    }

    /// Whether each piece is sure to be drawn just as its mesh says.
    pub fn keeps_shapes(&self) -> bool {
        self.stays_in_bounds() && self.reaches.shape == Some(0.0)
    }

    /// Whether passes may be kept to where the pieces are. While overdraw is counted they may not,
    /// since samples that slip past a scissor would count twice.
    pub fn allows_scissors(&self) -> bool {
        self.stays_in_bounds() && self.view != DebugView::Overdraw
    }

    pub fn has_post(&self) -> bool {
        let is_edited = self.library.replaces("post") || self.library.is_edited("filter.wgsl");
        is_edited && self.view.declarations().is_none()
    }

    /// What makes the filter run over all of the window in every frame, if anything does.
    pub fn why_post_runs_everywhere(&self) -> Option<&'static str> {
        if !self.has_post() {
            None
        } else if self.globals_read(Program::Filter).contains(&"time") {
            Some("since it reads the time")
        } else {
            self.reaches.post.is_none().then_some("since no POST_REACH holds it")
        }
    }

    /// The members of `globals` that a program can read.
    pub fn globals_read(&self, program: Program) -> Vec<&str> {
        members_read(&self.get(program).module, "globals")
    }
}

fn members_read<'a>(module: &'a Module, variable: &str) -> Vec<&'a str> {
    let mut variables = module.global_variables.iter();
    let found = variables.find(|(_, found)| found.name.as_deref() == Some(variable));
    let Some((handle, variable)) = found else { return Vec::new() };
    let TypeInner::Struct { members, .. } = &module.types[variable.ty].inner else {
        return Vec::new();
    };

    let mut is_read = vec![false; members.len()];
    let helpers = module.functions.iter().map(|(_, function)| function);
    for function in helpers.chain(module.entry_points.iter().map(|entry| &entry.function)) {
        let is_whole = |base| function.expressions[base] == Expression::GlobalVariable(handle);
        for (_, expression) in function.expressions.iter() {
            match *expression {
                Expression::AccessIndex { base, index } if is_whole(base) => {
                    is_read[index as usize] = true
                }
                Expression::Load { pointer } if is_whole(pointer) => is_read.fill(true),
                _ => {}
            }
        }
    }
    let read = members.iter().zip(is_read).filter(|&(_, is_read)| is_read);
    read.filter_map(|(member, _)| member.name.as_deref()).collect()
}
