//! Replays on disk.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::{self, MIB};

const MAX_BYTES: u64 = 64 * MIB;

pub fn read(path: &Path) -> io::Result<String> {
    files::read_text(path, MAX_BYTES)
}

/// A replay being recorded. Each line goes straight to the file, so a crash loses none.
pub struct Recording {
    pub path: PathBuf,
    file: File,
    written: u64,
}

impl Recording {
    /// What the file holds stays until there is something to put in its place.
    pub fn open(path: &Path) -> io::Result<Recording> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        Ok(Recording { path: path.to_owned(), file, written: 0 })
    }

    pub fn append(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if self.written == 0 && self.file.metadata()?.is_file() {
            self.file.set_len(0)?;
        }
        self.written += text.len() as u64;
        if self.written > MAX_BYTES {
            return Err(io::Error::other(format!(
                "a replay holds at most {} MiB",
                MAX_BYTES / MIB
            )));
        }
        self.file.write_all(text.as_bytes())
    }
}
