//! An editor's unsaved changes, kept against a crash.
//!
//! A level file's drafts are numbered. Each open editor locks one number and writes only that
//! draft. A draft that nobody has locked was left behind, and the next editor takes it over.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crc::{CRC_64_XZ, Crc};
use serde::{Deserialize, Serialize};

use super::Writer;
use super::file_lock::FileLock;
use super::files::{self, MIB};
use super::level_change::Change;
use super::level_file::LevelFile;
use super::versioned::{self, LoadError, Versioned};
use crate::session::upgrades::Upgrade;

/// More than the most levels that an editor holds unsaved.
const MAX_BYTES: u64 = 256 * MIB;

#[derive(Serialize, Deserialize)]
struct Content {
    changes: Vec<Change>,
}

impl Versioned for Content {
    const UPGRADES: &[Upgrade] = &[];
}

/// A draft's file, which no other copy of the game touches meanwhile.
struct DraftFile {
    path: PathBuf,
    /// `None` for a draft of version 0.1.0, which had no locks.
    _lock: Option<FileLock>,
}

impl DraftFile {
    /// `None` if another copy has it.
    fn take(path: PathBuf) -> Option<DraftFile> {
        let lock = FileLock::take(path.with_extension("lock")).ok()?;
        Some(DraftFile { path, _lock: Some(lock) })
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
    own: DraftFile,
    /// Drafts whose changes are in this one, until that is on the disk.
    taken_over: Vec<DraftFile>,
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
                drafts.push(DraftFile { path, _lock: None });
            }
        }

        let own = drafts.remove(0);
        drafts.retain(|draft| draft.path.exists());
        let mut draft = Draft { own, taken_over: drafts };
        if !draft.taken_over.is_empty() && draft.gather(&recovery.changes).is_ok() {
            draft.taken_over.clear();
        }
        (draft, recovery)
    }

    pub fn path(&self) -> &Path {
        &self.own.path
    }

    /// With no changes, there is no draft.
    pub fn keep(&self, writer: &mut Writer, changes: Vec<Change>) {
        if !changes.is_empty() {
            return writer.replace(self.own.path.clone(), versioned::to_text(&Content { changes }));
        }
        for draft in self.taken_over.iter().chain([&self.own]) {
            writer.remove(draft.path.clone());
        }
    }

    /// Writes the one draft before it removes the others, so that a crash loses nothing.
    fn gather(&self, changes: &[Change]) -> io::Result<()> {
        let text = versioned::to_text(&Content { changes: changes.to_vec() });
        files::replace(&self.own.path, text.as_bytes())?;
        self.taken_over.iter().try_for_each(|draft| fs::remove_file(&draft.path))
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
    Ok(file.levels.iter().map(|deal| Change { original: None, deal: Some(deal) }).collect())
}
