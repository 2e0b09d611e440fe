//! The built-in files, and a look's files that replace some of their declarations.

use std::sync::{Arc, LazyLock};

use super::file::{Declaration, File};

macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => {
        [$(($name, include_str!(concat!($folder, $name)))),*]
    };
}

/// What a new look starts with.
pub const SMALL_FILES: [(&str, &str); 5] = embedded!(
    "../../../shaders/": "style.wgsl", "shape.wgsl", "light.wgsl", "backdrop.wgsl", "post.wgsl"
);
/// The pipelines' own shaders, which a look may change too.
pub const DEEP_FILES: [(&str, &str); 10] = embedded!(
    "../../../shaders/": "prelude.wgsl", "projection.wgsl", "instance.wgsl", "casters.wgsl",
    "blur.wgsl", "ground.wgsl", "pieces.wgsl", "compose.wgsl", "filter.wgsl", "hud.wgsl"
);
/// No look changes these, so that none can differ between backends.
const FIXED_FILES: [(&str, &str); 4] =
    embedded!("./": "read_back.wgsl", "scene_samples.wgsl", "scene_resolved.wgsl", "window.wgsl");

static BUILT_IN: LazyLock<Vec<File>> = LazyLock::new(|| {
    let all = SMALL_FILES.iter().chain(&DEEP_FILES).chain(&FIXED_FILES);
    all.map(|(name, text)| File::new(name, format!("<built-in>/{name}"), text)).collect()
});

#[derive(Clone, Debug, Default)]
pub struct Library {
    own: Arc<[File]>,
    /// A debug view. It replaces the built-in declarations of its names, in whichever file.
    view: Option<Arc<File>>,
}

impl Library {
    /// Whether a look's file of this name would be used.
    pub fn takes(name: &str) -> bool {
        SMALL_FILES.iter().chain(&DEEP_FILES).any(|(known, _)| *known == name)
    }

    pub fn new(own: Vec<File>) -> Library {
        Library { own: own.into(), view: None }
    }

    pub fn is_built_in(&self) -> bool {
        self.own.is_empty()
    }

    pub fn with_view(&self, text: Option<&str>) -> Library {
        let view = text.map(|text| Arc::new(File::new("view", "<debug view>".to_owned(), text)));
        Library { own: self.own.clone(), view }
    }

    pub(super) fn built_in_file(name: &str) -> &'static File {
        BUILT_IN.iter().find(|file| file.name == name).expect("programs name only built-in files")
    }

    /// The built-in file that declares `name`, if a look can change that file.
    pub fn home_of(name: &str) -> Option<&'static str> {
        let file =
            BUILT_IN.iter().find(|file| Library::takes(&file.name) && file.find(name).is_some())?;
        Some(&file.name)
    }

    pub(super) fn own_file(&self, name: &str) -> Option<&File> {
        self.own.iter().find(|file| file.name == name)
    }

    /// What a file holds: the look's declarations, and the built-in ones that it lacks.
    pub(super) fn declarations(&self, name: &str) -> Vec<Declaration<'_>> {
        let own = self.own_file(name);
        let is_kept = |built_in: &Declaration| {
            own.zip(built_in.name()).is_none_or(|(own, name)| own.find(name).is_none())
        };
        let kept = Library::built_in_file(name).declarations().filter(is_kept);
        let all = own.into_iter().flat_map(File::declarations).chain(kept);
        all.map(|usual| self.in_view(usual).unwrap_or(usual)).collect()
    }

    fn in_view(&self, declaration: Declaration) -> Option<Declaration<'_>> {
        // A look's own helper may happen to have one of a view's names.
        self.view.as_ref()?.find(Library::replaced_by(declaration)?.name()?)
    }

    /// The built-in declaration that the look's `own` takes the place of.
    pub(super) fn replaced_by(own: Declaration) -> Option<Declaration<'static>> {
        let file = BUILT_IN.iter().find(|file| file.name == own.file.name)?;
        file.find(own.name()?)
    }

    /// Whether `declaration` is the look's, and no mere copy of a built-in one.
    pub(super) fn is_new(&self, declaration: Declaration) -> bool {
        let is_own = self.own.iter().any(|file| std::ptr::eq(file, declaration.file));
        is_own
            && Library::replaced_by(declaration)
                .is_none_or(|old| !old.says_the_same_as(declaration))
    }

    /// Whether the look has changed what a built-in file does.
    pub fn is_edited(&self, name: &str) -> bool {
        let mut own = self.own_file(name).into_iter().flat_map(File::declarations);
        own.any(|own| Library::replaced_by(own).is_some_and(|old| !old.says_the_same_as(own)))
    }

    /// Whether the look has changed the built-in declaration of this name.
    pub fn replaces(&self, name: &str) -> bool {
        let own = Library::home_of(name).and_then(|home| self.own_file(home)?.find(name));
        own.is_some_and(|own| self.is_new(own))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.own.iter().flat_map(File::declarations).any(|own| own.mentions(word))
    }

    /// The look's declarations that replace nothing and that nothing mentions: often a misspelling.
    pub fn unused(&self) -> impl Iterator<Item = Declaration<'_>> {
        let all = || self.own.iter().flat_map(File::declarations);
        let mut mentions = std::collections::HashMap::<&str, usize>::new();
        for token in all().flat_map(Declaration::tokens) {
            *mentions.entry(token).or_default() += 1;
        }
        all().filter(move |own| {
            Library::replaced_by(*own).is_none()
                && own.name().is_some_and(|name| mentions[name] == 1)
        })
    }
}
