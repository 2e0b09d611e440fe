//! Joins WGSL files into programs and checks them, with no GPU. build.rs shares this folder.

mod explain;
mod file;
mod library;
mod mistake;
mod source;

pub use explain::with_short_types;
pub use file::File;
pub use library::{DEEP_FILES, Library, SMALL_FILES};
pub use mistake::{Excerpt, Mistake, Place};

use source::Source;

/// Each small file with the function that the game calls in it.
const HOOKS: [(&str, &str); 4] = [
    ("shape.wgsl", "shape"),
    ("light.wgsl", "light"),
    ("backdrop.wgsl", "backdrop"),
    ("post.wgsl", "post"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    /// No pipeline: the style alone, so that it is blamed before anything made from it.
    Style,
    /// No pipeline: the constants that the game reads.
    Constants,
    Casters,
    Blur,
    Ground,
    Pieces,
    ComposeSamples,
    ComposeResolved,
    Filter,
    Hud,
    Window,
}

impl Program {
    pub const ALL: [Program; 11] = {
        use Program::*;
        [
            Style,
            Constants,
            Casters,
            Blur,
            Ground,
            Pieces,
            ComposeSamples,
            ComposeResolved,
            Filter,
            Hud,
            Window,
        ]
    };

    fn own_files(self) -> &'static [&'static str] {
        match self {
            Program::Style => &["read_back.wgsl"],
            Program::Constants => &["read_back.wgsl", "scene_samples.wgsl"],
            Program::Casters => &["shape.wgsl", "instance.wgsl", "casters.wgsl"],
            Program::Blur => &["blur.wgsl"],
            Program::Ground => &["backdrop.wgsl", "ground.wgsl"],
            Program::Pieces => &["shape.wgsl", "light.wgsl", "instance.wgsl", "pieces.wgsl"],
            Program::ComposeSamples => &["scene_samples.wgsl", "compose.wgsl"],
            Program::ComposeResolved => &["scene_resolved.wgsl", "compose.wgsl"],
            Program::Filter => &["post.wgsl", "filter.wgsl"],
            Program::Hud => &["hud.wgsl"],
            Program::Window => &["window.wgsl"],
        }
    }
}

/// A program that naga has found valid.
#[derive(Debug)]
pub struct Shader {
    /// Only what its entry points reach, so that no other edit rebuilds its pipelines.
    pub text: String,
    pub module: naga::Module,
}

impl Library {
    pub fn compile(&self, program: Program) -> Result<Shader, Mistake> {
        let source = self.source(program);
        Ok(Shader { module: source.compile()?, text: source.reachable_text() })
    }

    /// A mistake at the declaration called `name` in `program`.
    pub fn mistake_at(&self, program: Program, name: &str, message: impl Into<String>) -> Mistake {
        self.source(program).mistake_at(name, message)
    }

    /// A small file that has an idle function, and lacks the one that the game calls, has misspelt it.
    pub fn check_hooks(&self) -> Result<(), Mistake> {
        for unused in self.unused().filter(|unused| unused.mentions("fn")) {
            let hook = HOOKS.iter().find(|(file, _)| *file == unused.file.name);
            if let Some((file, hook)) = hook
                && unused.file.find(hook).is_none()
            {
                let message = format!("{file} has no `fn {hook}`, and nothing calls this function");
                return Err(Mistake::new(message, source::at_name(unused)));
            }
        }
        Ok(())
    }

    fn source(&self, program: Program) -> Source<'_> {
        let common: &[&str] = match program {
            Program::Window => &[],
            Program::Style => &["prelude.wgsl", "style.wgsl"],
            _ => &["prelude.wgsl", "style.wgsl", "projection.wgsl"],
        };
        Source::new(self, common.iter().chain(program.own_files()).copied())
    }
}
