//! The shaders and meshes in use. A file that is broken leaves the last good ones in place.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};

use super::watch::{Changes, Watch};
use crate::assets::wgsl::{Library, Mistake};
use crate::assets::{DebugView, Look, Meshes, Shaders, load_meshes};
use crate::job::Job;
use crate::render::Renderer;

/// A device that is lost twice within this time is taken to be hung by the look.
const RELAPSE: Duration = Duration::from_secs(60);
const HUNG: &str = "the graphics device was lost twice, so the built-in shaders stand in until the \
    look is saved or chosen again. Does one of its loops never end?";

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Shader(Mistake),
    File(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Shader(mistake) => mistake.fmt(f),
            Fault::File(message) => write!(f, "error: {message}"),
        }
    }
}

impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Fault {
        Fault::File(format!("{error:#}"))
    }
}

pub trait MakeRenderer: Fn(Arc<Shaders>, &Meshes) -> Result<Renderer, Mistake> {}
impl<F: Fn(Arc<Shaders>, &Meshes) -> Result<Renderer, Mistake>> MakeRenderer for F {}

/// Why files were read again, and how that went.
#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    ViewChange,
    /// After a save, or the choice of another look.
    Reload,
    FailedReload,
}

impl Update {
    pub fn name(self) -> &'static str {
        match self {
            Update::ViewChange => "view change",
            Update::Reload => "reload",
            Update::FailedReload => "failed reload",
        }
    }
}

/// What was read, and a sentence for each thing that was passed over.
struct Reading<T> {
    result: Result<T, Fault>,
    notes: Vec<String>,
}

/// How the last reading of the shaders, or of the meshes, went.
#[derive(Default)]
struct Outcome {
    fault: Option<Fault>,
    notes: Vec<String>,
    untold_notes: Vec<String>,
}

impl Outcome {
    fn accept<T>(&mut self, Reading { result, notes }: Reading<T>) -> Option<T> {
        self.untold_notes.extend(notes.iter().filter(|note| !self.notes.contains(note)).cloned());
        self.notes = notes;
        self.fault = result.as_ref().err().cloned();
        result.ok()
    }
}

#[derive(Default)]
pub struct Looks {
    look: Look,
    /// The look whose shaders are in use, which is another while those of `look` have never worked.
    drawn: Look,
    view: DebugView,
    /// `--assets`, whose pieces go into every look.
    extra_pieces: Option<PathBuf>,
    watch: Option<Watch>,
    /// The first reading runs while the window and the device open.
    first: Option<Job<(Reading<Shaders>, Reading<Meshes>)>>,
    meshes: Option<Meshes>,
    of_shaders: Outcome,
    of_meshes: Outcome,
    for_next_renderer: Option<Arc<Shaders>>,
    last_device_loss: Option<Instant>,
}

impl Looks {
    /// Starts reading `look`. Saving anything under the `watched` folders reads it again.
    pub fn open(
        look: Look,
        view: DebugView,
        extra_pieces: Option<PathBuf>,
        watched: &[PathBuf],
    ) -> anyhow::Result<Looks> {
        let watch = if watched.is_empty() { None } else { Some(Watch::new(watched)?) };
        if watch.is_none() {
            refuse_if_empty(&look, extra_pieces.as_ref())?;
        }
        let mut looks = Looks {
            look: look.clone(),
            drawn: look.clone(),
            view,
            extra_pieces,
            watch,
            ..Looks::default()
        };
        let folders = looks.mesh_folders();
        looks.first = Some(Job::start(move || (read_shaders(&look, view), read_meshes(&folders))));
        Ok(looks)
    }

    pub fn is_watching(&self) -> bool {
        self.watch.is_some()
    }

    pub fn on_change(&self, wake: impl Fn() + Send + Sync + 'static) {
        if let Some(watch) = &self.watch {
            watch.on_change(wake);
        }
    }

    pub fn view(&self) -> DebugView {
        self.view
    }

    pub fn drawn(&self) -> &Look {
        &self.drawn
    }

    /// With the built-in shaders, if there are no others that work. After a failure it can be asked
    /// again, for another device.
    pub fn renderer(&mut self, make: impl MakeRenderer) -> Result<Renderer, Mistake> {
        if let Some((read_shaders, read_meshes)) = self.first.take().map(Job::wait) {
            self.for_next_renderer = self.of_shaders.accept(read_shaders).map(Arc::new);
            self.meshes = self.of_meshes.accept(read_meshes);
        }
        let meshes = self.meshes.get_or_insert_with(Meshes::built_in);
        let mistake = match self.for_next_renderer.clone().map(|shaders| make(shaders, meshes)) {
            Some(Ok(renderer)) => return Ok(renderer),
            Some(Err(mistake)) => Some(mistake),
            None => None,
        };
        // If these fail too, the device is to blame and not the look.
        let renderer = make(Arc::new(Shaders::built_in()?), meshes)?;
        self.drawn = Look::default();
        if let Some(mistake) = mistake {
            self.of_shaders.fault = Some(Fault::Shader(mistake));
        }
        Ok(renderer)
    }

    /// Windows stops altogether after a few resets of its graphics driver in a row.
    pub fn note_device_loss(&mut self, in_use: Arc<Shaders>) {
        let earlier = self.last_device_loss.replace(Instant::now());
        if earlier.is_some_and(|at| at.elapsed() < RELAPSE) && !in_use.library.is_built_in() {
            self.of_shaders.fault = Some(Fault::File(HUNG.to_owned()));
            self.for_next_renderer = None;
        } else {
            self.for_next_renderer = Some(in_use);
        }
    }

    /// Brings the renderer up to the choice and the files. `None` if nothing had to be read.
    pub fn update(
        &mut self,
        renderer: &mut Renderer,
        look: &Look,
        view: DebugView,
    ) -> Option<Update> {
        let mut changes = self.watch.as_ref().map_or_default(Watch::take);
        if self.look != *look {
            let folders_before = self.mesh_folders();
            self.look = look.clone();
            changes = Changes {
                shaders: true,
                meshes: changes.meshes || folders_before != self.mesh_folders(),
            };
        }
        let has_view_changed = self.view != view;
        self.view = view;

        if changes.shaders || has_view_changed {
            self.reload_shaders(renderer);
        }
        if changes.meshes
            && let Some(meshes) = self.of_meshes.accept(read_meshes(&self.mesh_folders()))
        {
            renderer.set_meshes(self.meshes.insert(meshes));
        }

        let has_failed = (changes.shaders && self.of_shaders.fault.is_some())
            || (changes.meshes && self.of_meshes.fault.is_some());
        if has_failed {
            Some(Update::FailedReload)
        } else if changes.shaders || changes.meshes {
            Some(Update::Reload)
        } else {
            has_view_changed.then_some(Update::ViewChange)
        }
    }

    fn reload_shaders(&mut self, renderer: &mut Renderer) {
        let last_good = renderer.shaders().clone();
        let newest = self.of_shaders.accept(read_shaders(&self.look, self.view)).map(Arc::new);
        if let Some(Err(mistake)) = newest.map(|shaders| renderer.set_shaders(shaders)) {
            self.of_shaders.fault = Some(Fault::Shader(mistake));
        }
        if self.of_shaders.fault.is_none() {
            self.drawn = self.look.clone();
        } else if last_good.view != self.view {
            change_view(renderer, &last_good.library, self.view);
        }
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.of_shaders.fault.iter().chain(&self.of_meshes.fault)
    }

    /// What has been passed over, and was not at the reading before.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.of_shaders
            .untold_notes
            .drain(..)
            .chain(self.of_meshes.untold_notes.drain(..))
            .collect()
    }

    fn mesh_folders(&self) -> Vec<PathBuf> {
        let extra = self.extra_pieces.clone().map(Look::Folder);
        [&self.look].into_iter().chain(&extra).flat_map(Look::mesh_folders).collect()
    }
}

fn read_shaders(look: &Look, view: DebugView) -> Reading<Shaders> {
    let compile = |library: &Library| {
        // A view stands in for some of the look's functions, and must not hide their mistakes.
        if view != DebugView::Off {
            Shaders::new(library, DebugView::Off)?;
        }
        Shaders::new(library, view)
    };
    match look.read_shaders() {
        Ok((library, notes)) => Reading { result: compile(&library).map_err(Fault::Shader), notes },
        Err(error) => Reading { result: Err(error.into()), notes: Vec::new() },
    }
}

fn read_meshes(folders: &[PathBuf]) -> Reading<Meshes> {
    match load_meshes(folders) {
        Ok(loaded) => Reading { result: Ok(loaded.meshes), notes: loaded.notes },
        Err(error) => Reading { result: Err(error.into()), notes: Vec::new() },
    }
}

/// The banner is about the newer files, so a failure here has nothing to add.
fn change_view(renderer: &mut Renderer, library: &Library, view: DebugView) {
    if let Ok(shaders) = Shaders::new(library, view) {
        renderer.set_shaders(Arc::new(shaders)).ok();
    }
}

/// A folder that changes nothing was most likely named by mistake.
fn refuse_if_empty(look: &Look, extra_pieces: Option<&PathBuf>) -> anyhow::Result<()> {
    let refusal = |folder: &PathBuf, what: &str, notes: Vec<String>| {
        [vec![format!("{} holds {what}", folder.display())], notes].concat().join("\n  ")
    };
    if let Some(folder) = extra_pieces {
        std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let loaded = load_meshes(&Look::Folder(folder.clone()).mesh_folders())?;
        ensure!(
            loaded.replaced > 0,
            refusal(folder, "no .obj file with a piece in it", loaded.notes)
        );
    }
    if let Look::Folder(folder) = look {
        let (library, notes) = look.read_shaders()?;
        if library.is_built_in() {
            let loaded = load_meshes(&look.mesh_folders())?;
            if loaded.replaced == 0 {
                let what = "no look: neither a file such as shaders/light.wgsl, nor a piece";
                bail!(refusal(folder, what, [notes, loaded.notes].concat()));
            }
        }
    }
    Ok(())
}
