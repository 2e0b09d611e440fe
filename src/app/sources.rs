//! Where shaders and meshes come from: the binary, `--assets`, or a folder that is watched.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, bail};
use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, Debouncer, RecommendedCache, new_debouncer};

use crate::assets::{BUILT_IN_MESHES, LoadedMeshes, Meshes, is_mesh_file, load_meshes};
use crate::job::Job;
use crate::render::wgsl::ShaderError;
use crate::render::{BUILT_IN_SHADERS, Shaders};
use crate::store::files::{self, MIB};

pub const MAX_SHADER_BYTES: u64 = MIB;
/// An editor's burst of writes is over after this long.
const SETTLING: Duration = Duration::from_millis(15);

type Waker = Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>;

enum Change {
    Shaders(Result<Shaders, ShaderError>),
    Meshes(anyhow::Result<Meshes>),
}

/// What there is new to use, or to complain of.
#[derive(Default)]
pub struct Reloaded {
    pub shaders: bool,
    pub meshes: bool,
}

struct Watch {
    shader_folder: PathBuf,
    changes: Receiver<Change>,
    _debouncer: Debouncer<RecommendedWatcher, RecommendedCache>,
}

pub struct Sources {
    /// The built-in meshes are parsed while the window and the device open.
    parsing: Option<Job<Meshes>>,
    meshes: Option<Meshes>,
    mesh_fault: Option<String>,
    /// The last that the renderer took, and the newest.
    good_shaders: Option<Shaders>,
    shaders: Option<Result<Shaders, ShaderError>>,
    watch: Option<Watch>,
    waker: Waker,
}

impl Default for Sources {
    fn default() -> Sources {
        Sources {
            parsing: Some(Job::start(Meshes::built_in)),
            meshes: None,
            mesh_fault: None,
            good_shaders: None,
            shaders: None,
            watch: None,
            waker: Waker::default(),
        }
    }
}

impl Sources {
    /// `root` holds the shaders/ and assets/ to watch; `assets` holds meshes to use instead.
    pub fn open(root: Option<&Path>, assets: Option<&Path>) -> anyhow::Result<Sources> {
        let mut sources = Sources::default();
        let absolute = |path: Option<&Path>| path.map(std::path::absolute).transpose();
        let own = absolute(root)?.map(|root| root.join("assets"));
        let folders: Vec<PathBuf> = own.into_iter().chain(absolute(assets)?).collect();
        let Some(root) = absolute(root)? else {
            sources.meshes = assets.map(|_| load_pieces(&folders)).transpose()?;
            return Ok(sources);
        };
        let shader_folder = root.join("shaders");
        seed(&shader_folder, BUILT_IN_SHADERS)?;
        seed(&root.join("assets"), BUILT_IN_MESHES)?;

        let (sender, changes) = channel();
        let watched: Vec<PathBuf> = folders.iter().chain([&shader_folder]).cloned().collect();
        sources.note(Change::Shaders(load_shaders(&shader_folder)));
        sources.note(Change::Meshes(load_pieces(&folders)));
        let (waker, shaders) = (sources.waker.clone(), shader_folder.clone());
        let mut debouncer = new_debouncer(SETTLING, None, move |events: DebounceEventResult| {
            // Our own reads raise events too.
            let writes = events.iter().flatten().filter(|event| !event.kind.is_access());
            let paths: Vec<_> = writes.flat_map(|event| &event.paths).collect();
            let touches = |kinds: &[&str]| {
                paths.iter().any(|path| kinds.iter().any(|kind| has_extension(path, kind)))
            };
            let new_shaders = touches(&["wgsl"]).then(|| Change::Shaders(load_shaders(&shaders)));
            let new_meshes = paths
                .iter()
                .any(|path| is_mesh_file(path))
                .then(|| Change::Meshes(load_pieces(&folders)));
            for change in new_shaders.into_iter().chain(new_meshes) {
                sender.send(change).ok();
                waker.get().inspect(|wake| wake());
            }
        })?;
        // Folders are watched, not files, since many editors save by replacing the file.
        for folder in watched {
            let watching = debouncer.watch(&folder, RecursiveMode::NonRecursive);
            watching.with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        sources.watch = Some(Watch { shader_folder, changes, _debouncer: debouncer });
        Ok(sources)
    }

    /// Has `wake` called, from another thread, whenever there is something to take.
    pub fn on_change(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.waker.get_or_init(|| Box::new(wake));
    }

    pub fn meshes(&mut self) -> &Meshes {
        let parsing = self.parsing.take();
        self.meshes.get_or_insert_with(|| parsing.map_or_else(Meshes::built_in, Job::wait))
    }

    pub fn take_changes(&mut self) -> Reloaded {
        let changes: Vec<Change> =
            self.watch.iter().flat_map(|watch| watch.changes.try_iter()).collect();
        let mut reloaded = Reloaded::default();
        for change in changes {
            reloaded.shaders |= matches!(change, Change::Shaders(_));
            reloaded.meshes |= matches!(change, Change::Meshes(_));
            self.note(change);
        }
        reloaded
    }

    fn note(&mut self, change: Change) {
        match change {
            Change::Shaders(shaders) => self.shaders = Some(shaders),
            Change::Meshes(Ok(meshes)) => (self.meshes, self.mesh_fault) = (Some(meshes), None),
            Change::Meshes(Err(error)) => self.mesh_fault = Some(format!("{error:#}")),
        }
    }

    /// Offers the newest shaders, and the last good ones if those are broken or refused.
    pub fn try_shaders(&mut self, mut take: impl FnMut(&Shaders) -> Result<(), ShaderError>) {
        let Some(newest) = self.shaders.take() else { return };
        match self.shaders.insert(newest.and_then(|shaders| take(&shaders).map(|()| shaders))) {
            Ok(shaders) => self.good_shaders = Some(shaders.clone()),
            Err(_) => drop(self.good_shaders.as_ref().map(take)),
        }
    }

    pub fn faults(&self) -> Vec<String> {
        let shader_fault = match (&self.shaders, &self.watch) {
            (Some(Err(ShaderError { file, line, message })), Some(watch)) => {
                Some(format!("{}:{line}: {message}", watch.shader_folder.join(file).display()))
            }
            _ => None,
        };
        shader_fault.into_iter().chain(self.mesh_fault.clone()).collect()
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Writes the built-in files into `folder` if it has none of them.
fn seed(folder: &Path, built_in: &[(&str, &str)]) -> anyhow::Result<()> {
    if built_in.iter().all(|(name, _)| !folder.join(name).exists()) {
        for (name, text) in built_in {
            let path = folder.join(name);
            files::replace(&path, text.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        log::info!("The built-in files are now in {}", folder.display());
    }
    Ok(())
}

fn load_shaders(folder: &Path) -> Result<Shaders, ShaderError> {
    Shaders::load(|file| {
        files::read_text(&folder.join(file), MAX_SHADER_BYTES).map_err(|error| error.to_string())
    })
}

fn load_pieces(folders: &[PathBuf]) -> anyhow::Result<Meshes> {
    for folder in folders {
        std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    }
    let LoadedMeshes { meshes, notes, replaced } = load_meshes(folders)?;
    if let (0, Some(folder)) = (replaced, folders.last()) {
        let refusal = format!("{} holds no .obj file with a piece in it", folder.display());
        bail!("{}", [vec![refusal], notes].concat().join("\n  "));
    }
    for note in notes {
        log::warn!("{note}");
    }
    Ok(meshes)
}
