//! The lock that gives a saved run or an editor's draft to one copy of the game. The system frees it
//! after a crash.

use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::sync::OnceLock;

use super::versioned::open_lock_file;

#[derive(Debug, thiserror::Error)]
#[error("another window has this run open")]
pub struct InUse;

pub struct FileLock {
    path: PathBuf,
    file: OnceLock<File>,
}

impl FileLock {
    pub fn take(path: PathBuf) -> Result<FileLock, InUse> {
        let lock = FileLock { path, file: OnceLock::new() };
        lock.hold()?;
        Ok(lock)
    }

    /// A full or read-only disk may have no room for the lock's file. That must not stop play or
    /// editing, so it is no error, and this can be called again before each write.
    pub fn hold(&self) -> Result<(), InUse> {
        if self.file.get().is_none()
            && let Ok(file) = open_lock_file(&self.path)
        {
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(InUse);
            }
            self.file.set(file).ok();
        }
        Ok(())
    }
}

impl Drop for FileLock {
    /// Closing the file frees the lock too, but on Windows not at once, and not while a child
    /// process shares the file.
    fn drop(&mut self) {
        if let Some(file) = self.file.get() {
            file.unlock().ok();
        }
    }
}
