//! Tells when shaders or meshes under some folders have been saved.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::Context;
use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, Debouncer, RecommendedCache, new_debouncer};

use crate::assets::is_mesh_file;
use crate::assets::look::is_shader_file;

/// An editor's burst of writes is over after this long.
const SETTLING: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub shaders: bool,
    pub meshes: bool,
}

#[derive(Default)]
struct Shared {
    changes: Mutex<Changes>,
    wake: OnceLock<Box<dyn Fn() + Send + Sync>>,
}

pub struct Watch {
    shared: Arc<Shared>,
    _debouncer: Debouncer<RecommendedWatcher, RecommendedCache>,
}

impl Watch {
    /// Folders are watched, not files, since many editors save by replacing the file.
    pub fn new(folders: &[PathBuf]) -> anyhow::Result<Watch> {
        let shared = Arc::new(Shared::default());
        let inbox = shared.clone();
        let hear = move |events: DebounceEventResult| {
            // Our own reads raise events too.
            let writes = events.iter().flatten().filter(|event| !event.kind.is_access());
            for path in writes.flat_map(|event| &event.paths) {
                inbox.note(path);
            }
        };
        let mut debouncer = new_debouncer(SETTLING, None, hear)?;
        for folder in folders {
            let watching = debouncer.watch(folder, RecursiveMode::Recursive);
            watching.with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        Ok(Watch { shared, _debouncer: debouncer })
    }

    /// Has `wake` called, from another thread, whenever there is something to take.
    pub fn on_change(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.shared.wake.get_or_init(|| Box::new(wake));
    }

    pub fn take(&self) -> Changes {
        self.shared.changes.lock().map_or_default(|mut changes| std::mem::take(&mut *changes))
    }
}

impl Shared {
    fn note(&self, path: &std::path::Path) {
        // A whole folder may come or go with no event for the files in it.
        let is_shader = is_shader_file(path) || path.ends_with("shaders");
        let is_mesh = is_mesh_file(path) || path.ends_with("assets");
        if let Ok(mut changes) = self.changes.lock() {
            changes.shaders |= is_shader;
            changes.meshes |= is_mesh;
        }
        if let Some(wake) = self.wake.get().filter(|_| is_shader || is_mesh) {
            wake();
        }
    }
}
