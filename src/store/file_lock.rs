//! The lock that gives a saved run or an editor's draft to one copy of the game. The system frees it
//! after a crash.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[derive(Debug, thiserror::Error)]
#[error("another window has it open")]
pub struct InUse;

pub struct FileLock {
    path: PathBuf,
    /// Once it is known. A copy that lost never wins later, when its data would be the older.
    outcome: OnceLock<Result<File, InUse>>,
}

impl FileLock {
    pub fn take(path: PathBuf) -> Result<FileLock, InUse> {
        let lock = FileLock { path, outcome: OnceLock::new() };
        lock.hold()?;
        Ok(lock)
    }

    /// A full or read-only disk may have no room for the lock's file. That must not stop play or
    /// editing, so it is no error, and this can be called again before each write.
    pub fn hold(&self) -> Result<(), InUse> {
        if self.outcome.get().is_none()
            && let Ok(file) = open_lock_file(&self.path)
        {
            self.outcome.get_or_init(|| match file.try_lock() {
                Err(TryLockError::WouldBlock) => Err(InUse),
                _ => Ok(file),
            });
        }
        match self.outcome.get() {
            Some(Err(InUse)) => Err(InUse),
            _ => Ok(()),
        }
    }
}

pub fn open_lock_file(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    File::options().write(true).create(true).truncate(false).open(path)
}

impl Drop for FileLock {
    /// Closing the file frees the lock too, but on Windows not at once, and not while a child
    /// process shares the file.
    fn drop(&mut self) {
        if let Some(Ok(file)) = self.outcome.get() {
            file.unlock().ok();
        }
    }
}
