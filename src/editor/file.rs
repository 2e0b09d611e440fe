//! The editor's file: reading it, saving it on another thread, and its draft.

use std::io;
use std::path::{Path, PathBuf};

use crate::job::Job;
use crate::store::Writer;
use crate::store::draft::{Draft, Recovery};
use crate::store::level_change::Change;
use crate::store::level_file::{LevelError, LevelFile, own_collection};
use crate::store::level_list::LevelList;
use crate::store::level_splice::{self, Saved};

pub struct EditedFile {
    path: Option<PathBuf>,
    draft: Option<Draft>,
    saving: Option<Job<io::Result<Saved>>>,
}

impl EditedFile {
    /// With no path, it is the player's own collection. It need not exist yet.
    pub fn open(
        path: Option<PathBuf>,
        data_folder: Option<&Path>,
    ) -> Result<(EditedFile, LevelList, Recovery), LevelError> {
        let path = path.or_else(|| data_folder.map(own_collection));
        let levels = match &path {
            Some(path) if path.exists() => LevelFile::read(path)?.levels,
            _ => LevelList::default(),
        };
        let opened = path.as_deref().zip(data_folder).map(|(path, data)| Draft::open(path, data));
        let (draft, recovery) = opened.unzip();
        Ok((EditedFile { path, draft, saving: None }, levels, recovery.unwrap_or_default()))
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn draft_path(&self) -> Option<&Path> {
        self.draft.as_ref().map(Draft::path)
    }

    pub fn keep_draft(&self, writer: &mut Writer, changes: Vec<Change>) {
        if let Some(draft) = &self.draft {
            draft.keep(writer, changes);
        }
    }

    pub fn start_saving(&mut self, changes: Vec<Change>) {
        let path = self.path.clone();
        self.saving = Some(Job::start(move || match path {
            Some(path) => level_splice::save(&path, &changes),
            None => Err(io::Error::other("there is no folder for it, so copy the level's code")),
        }));
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub fn has_finished_saving(&self) -> bool {
        self.saving.as_ref().is_some_and(Job::is_done)
    }

    /// Waits for the save under way, if there is one.
    pub fn finish_saving(&mut self) -> Option<io::Result<Saved>> {
        self.saving.take().map(Job::wait)
    }
}
