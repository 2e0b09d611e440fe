//! Replays on disk.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::OutputFile;
use crate::files::{self, MIB};

const MAX_BYTES: u64 = 64 * MIB;

pub fn read(path: &Path) -> io::Result<String> {
    files::read_text(path, MAX_BYTES)
}

/// A replay being recorded. Each line goes straight to the file, so a crash loses none.
pub struct Recording {
    pub path: PathBuf,
    file: OutputFile,
    unwritten: String,
    written: u64,
}

impl Recording {
    pub fn new(path: &Path, file: OutputFile) -> Recording {
        Recording { path: path.to_owned(), file, unwritten: String::new(), written: 0 }
    }

    pub fn append(&mut self, text: &str) -> io::Result<()> {
        self.unwritten.push_str(text);
        // The header alone is no replay, and must not replace an older one.
        if self.written == 0 && self.unwritten.lines().count() < 2 {
            return Ok(());
        }
        let text = std::mem::take(&mut self.unwritten);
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
