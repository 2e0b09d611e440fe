//! Replays on disk.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::OutputFile;
use crate::files::{self, MIB};
use crate::session::replay::{Recorder, ReplayEntry};

const MAX_BYTES: u64 = 64 * MIB;

pub fn read(path: &Path) -> io::Result<String> {
    files::read_text(path, MAX_BYTES)
}

/// A replay being recorded. Each line goes straight to the file, so a crash loses none.
pub struct Recording {
    pub path: PathBuf,
    file: OutputFile,
    recorder: Recorder,
    written: u64,
}

impl Recording {
    pub fn new(path: &Path, file: OutputFile) -> Recording {
        Recording { path: path.to_owned(), file, recorder: Recorder::default(), written: 0 }
    }

    /// The header comes with the first entry: alone it is no replay, and must not replace one.
    pub fn append(&mut self, entry: &ReplayEntry) -> io::Result<()> {
        self.recorder.add(entry);
        let text = self.recorder.take_text();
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
