//! The shaders and meshes in use. A file that is broken leaves the last good ones in place.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::watch::{Changes, Watch};
use crate::assets::wgsl::{Library, Mistake};
use crate::assets::{DebugView, Look, Meshes, Shaders, load_meshes};
use crate::job::Job;
use crate::render::Renderer;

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

/// What was read, and a sentence for each thing that was passed over.
type Reading<T> = Result<(T, Vec<String>), Fault>;

#[derive(Default)]
pub struct Looks {
    /// The look and view that were last asked for.
    chosen: (Look, DebugView),
    /// `--assets`, whose pieces go into every look.
    extra_pieces: Option<PathBuf>,
    watch: Option<Watch>,
    /// The first reading runs while the window and the device open.
    first: Option<Job<(Reading<Shaders>, Reading<Meshes>)>>,
    meshes: Option<Meshes>,
    shader_fault: Option<Fault>,
    mesh_fault: Option<Fault>,
    notes: [Vec<String>; 2],
    untold_notes: Vec<String>,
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
        let mut looks =
            Looks { chosen: (look.clone(), view), extra_pieces, watch, ..Looks::default() };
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
        self.chosen.1
    }

    /// Makes the first renderer with `make`, or another after a device was lost.
    pub fn renderer(
        &mut self,
        earlier: Option<Arc<Shaders>>,
        make: impl Fn(Arc<Shaders>, &Meshes) -> Result<Renderer, Mistake>,
    ) -> Result<Renderer, Mistake> {
        let mut shaders = earlier;
        if let Some((read_shaders, read_meshes)) = self.first.take().map(Job::wait) {
            shaders = self.accept_shaders(read_shaders);
            self.accept_meshes(read_meshes);
        }
        let meshes = self.meshes.get_or_insert_with(Meshes::built_in);
        match shaders.map(|shaders| make(shaders, meshes)) {
            Some(Ok(renderer)) => return Ok(renderer),
            Some(Err(mistake)) => self.shader_fault = Some(Fault::Shader(mistake)),
            None => {}
        }
        make(Arc::new(Shaders::built_in()), meshes)
    }

    /// Brings the renderer up to the choice and the files, and tells whether anything was read.
    pub fn update(&mut self, renderer: &mut Renderer, look: &Look, view: DebugView) -> bool {
        let mut changes = self.watch.as_ref().map(Watch::take).unwrap_or_default();
        if self.chosen.0 != *look {
            let folders_before = self.mesh_folders();
            self.chosen.0 = look.clone();
            changes = Changes {
                shaders: true,
                meshes: changes.meshes || folders_before != self.mesh_folders(),
            };
        }
        changes.shaders |= self.chosen.1 != view;
        self.chosen.1 = view;

        if changes.shaders {
            let last_good = renderer.shaders().clone();
            let newest = self.accept_shaders(read_shaders(look, view));
            if let Some(Err(mistake)) = newest.map(|shaders| renderer.set_shaders(shaders)) {
                self.shader_fault = Some(Fault::Shader(mistake));
            }
            if self.shader_fault.is_some() && last_good.view != view {
                change_view(renderer, &last_good.library, view);
            }
        }
        if changes.meshes
            && let Some(meshes) = self.accept_meshes(read_meshes(&self.mesh_folders()))
        {
            renderer.set_meshes(meshes);
        }
        changes.shaders || changes.meshes
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.shader_fault.iter().chain(&self.mesh_fault)
    }

    /// What has been passed over, and was not at the reading before.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.untold_notes)
    }

    fn mesh_folders(&self) -> Vec<PathBuf> {
        let extra = self.extra_pieces.clone().map(Look::Folder);
        [&self.chosen.0].into_iter().chain(&extra).flat_map(Look::mesh_folders).collect()
    }

    fn accept_shaders(&mut self, reading: Reading<Shaders>) -> Option<Arc<Shaders>> {
        self.shader_fault = reading.as_ref().err().cloned();
        let (shaders, notes) = reading.ok()?;
        self.note(0, notes);
        Some(Arc::new(shaders))
    }

    fn accept_meshes(&mut self, reading: Reading<Meshes>) -> Option<&Meshes> {
        self.mesh_fault = reading.as_ref().err().cloned();
        let (meshes, notes) = reading.ok()?;
        self.note(1, notes);
        Some(self.meshes.insert(meshes))
    }

    fn note(&mut self, topic: usize, notes: Vec<String>) {
        let known = &mut self.notes[topic];
        self.untold_notes.extend(notes.iter().filter(|note| !known.contains(note)).cloned());
        *known = notes;
    }
}

fn read_shaders(look: &Look, view: DebugView) -> Reading<Shaders> {
    let (library, notes) = look.read_shaders()?;
    // A view stands in for some of the look's functions, and must not hide their mistakes.
    if view != DebugView::Off {
        Shaders::new(&library, DebugView::Off).map_err(Fault::Shader)?;
    }
    Ok((Shaders::new(&library, view).map_err(Fault::Shader)?, notes))
}

fn read_meshes(folders: &[PathBuf]) -> Reading<Meshes> {
    let loaded = load_meshes(folders)?;
    Ok((loaded.meshes, loaded.notes))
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
