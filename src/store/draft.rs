//! An editor's unsaved changes, kept against a crash.
//!
//! A level file's drafts are numbered. Each open editor locks one number and writes only that
//! draft. A draft that nobody has locked was left behind, and the next editor takes it over.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crc::{CRC_64_XZ, Crc};
use serde::{Deserialize, Serialize};

use super::Writer;
use super::file_lock::FileLock;
use super::level_change::Change;
use super::level_file::LevelFile;
use super::versioned::{self, LoadError, Versioned};
use crate::files::{self, MIB};
use crate::session::upgrades::{self, Upgrade};

/// More than the most levels that an editor holds unsaved.
const MAX_BYTES: u64 = 256 * MIB;

#[derive(Serialize, Deserialize)]
struct Content {
    changes: Vec<Change>,
}

impl Versioned for Content {
    const UPGRADES: &[Upgrade] = &[upgrades::only_adds];
}

/// A draft's file, which no other copy of the game touches meanwhile.
struct DraftFile {
    path: PathBuf,
    /// `None` for a draft of version 0.1.0, which had no locks.
    lock: Option<FileLock>,
}

impl DraftFile {
    /// `None` if another copy has it.
    fn take(path: PathBuf) -> Option<DraftFile> {
        let lock = FileLock::take(path.with_extension("lock")).ok()?;
        Some(DraftFile { path, lock: Some(lock) })
    }

    fn hold(&self) -> io::Result<()> {
        self.lock.as_ref().map_or(Ok(()), FileLock::hold).map_err(io::Error::other)
    }

    fn remove(&self) -> io::Result<()> {
        self.hold()?;
        files::if_present(files::patiently(|| fs::remove_file(&self.path))).map(drop)
    }
}

/// What was found among a level file's drafts.
#[derive(Default)]
pub struct Recovery {
    pub changes: Vec<Change>,
    pub is_open_elsewhere: bool,
    pub problems: Vec<LoadError>,
}

impl Recovery {
    /// Tells whether the draft may now be overwritten.
    fn add(&mut self, changes: Result<Vec<Change>, LoadError>) -> bool {
        match changes.map_err(LoadError::set_aside) {
            Ok(changes) => {
                self.changes.extend(changes);
                true
            }
            Err(problem) => {
                self.problems.push(problem);
                false
            }
        }
    }
}

pub struct Draft {
    own: Arc<DraftFile>,
    /// Drafts whose changes are in this one, until that is on the disk.
    taken_over: Arc<Mutex<Vec<DraftFile>>>,
}

impl Draft {
    pub fn open(level_file: &Path, data_folder: &Path) -> (Draft, Recovery) {
        let folder = data_folder.join("unsaved-levels");
        // A folder that cannot be made is reported when the draft is first written.
        fs::create_dir_all(&folder).ok();
        let as_given = name_for(&std::path::absolute(level_file).unwrap_or_default());
        let name = files::resolve(level_file).map_or(as_given.clone(), |path| name_for(&path));

        let mut recovery = Recovery::default();
        let mut drafts = Vec::new();
        for number in 1.. {
            let path = folder.join(format!("{name}-{number}.json"));
            if !drafts.is_empty() && !path.exists() && !path.with_extension("lock").exists() {
                break;
            }
            match DraftFile::take(path) {
                Some(draft) if recovery.add(read(&draft.path)) => drafts.push(draft),
                Some(_) => {}
                None => recovery.is_open_elsewhere = true,
            }
        }
        // Version 0.1.0 kept plain levels, under the path as it was given.
        let mut old_names = vec![name, as_given];
        old_names.dedup();
        for path in old_names.iter().map(|name| folder.join(format!("{name}.txt"))) {
            if path.exists() && recovery.add(read_plain_levels(&path)) {
                drafts.push(DraftFile { path, lock: None });
            }
        }

        let own = drafts.remove(0);
        drafts.retain(|draft| draft.path.exists());
        (Draft { own: Arc::new(own), taken_over: Arc::new(Mutex::new(drafts)) }, recovery)
    }

    pub fn path(&self) -> &Path {
        &self.own.path
    }

    /// With no changes, there is no draft.
    pub fn keep(&self, writer: &mut Writer, changes: Vec<Change>) {
        let (own, taken_over) = (self.own.clone(), self.taken_over.clone());
        let content = Content { changes };
        writer.replace_with(own.path.clone(), move || {
            if content.changes.is_empty() {
                own.remove()?;
            } else {
                own.hold()?;
                files::replace(&own.path, versioned::to_text(&content).as_bytes())?;
            }
            // Only now, so that a crash loses nothing.
            let mut taken_over = taken_over.lock().expect("only this thread locks them");
            taken_over.iter().try_for_each(DraftFile::remove)?;
            taken_over.clear();
            Ok(())
        });
    }
}

fn name_for(path: &Path) -> String {
    format!("{:016x}", Crc::<u64>::new(&CRC_64_XZ).checksum(path.as_os_str().as_encoded_bytes()))
}

fn read_text(path: &Path) -> Result<String, LoadError> {
    files::read_text(path, MAX_BYTES).map_err(|error| LoadError::Unreadable(path.to_owned(), error))
}

fn read(path: &Path) -> Result<Vec<Change>, LoadError> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    Ok(versioned::from_text::<Content>(&read_text(path)?, path)?.changes)
}

fn read_plain_levels(path: &Path) -> Result<Vec<Change>, LoadError> {
    let file =
        LevelFile::parse(&read_text(path)?, "").or(Err(LoadError::Damaged(path.to_owned())))?;
    Ok(file
        .levels
        .iter()
        .map(|deal| Change { original: None, deal: Some(deal), is_moved: false })
        .collect())
}
