//! Files that the command line asks for. None replaces a file of another kind, and none is
//! emptied before there is something to write.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::files;
use crate::session::replay::{self, ReplayError};

/// A file's kind is told from this many bytes at its start.
const HEAD: u64 = 256;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Picture,
    Replay,
    Trace,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Kind::Picture => "a PNG picture",
            Kind::Replay => "a Wobbot replay",
            Kind::Trace => "a Wobbot trace",
        }
    }

    fn starts_like(self, head: &[u8]) -> bool {
        let text = files::decode(head);
        match self {
            Kind::Picture => head.starts_with(b"\x89PNG"),
            Kind::Replay => replay::parse(&text).err() != Some(ReplayError::NotAReplay),
            Kind::Trace => {
                text.starts_with('[')
                    && text.contains(r#""process_name""#)
                    && text.contains("wobbot")
            }
        }
    }
}

/// The files that one command reads and writes.
#[derive(Default)]
pub struct FilesInUse(Vec<(PathBuf, String)>);

impl FilesInUse {
    /// Keeps outputs away from `path`. `role` is such as "the file being edited".
    pub fn with_input(mut self, path: Option<&Path>, role: &str) -> FilesInUse {
        self.0.extend(path.map(|path| (path.to_owned(), role.to_owned())));
        self
    }

    /// Opens an output, and leaves what it holds as it is.
    pub fn open(&mut self, path: &Path, kind: Kind) -> io::Result<OutputFile> {
        let is_new = !path.exists();
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        let is_regular = file.metadata().is_ok_and(|metadata| metadata.is_file());
        let mut output = OutputFile { file, is_stale: is_regular, place: None };
        // Pipes and devices hold nothing to lose.
        if !is_regular {
            return Ok(output);
        }
        // Now that the file exists, the system can tell which other names lead to it.
        let resolved = files::resolve(path)?;
        output.place = Some(Place { path: resolved.clone(), is_placeholder: is_new });
        let is_same = |other: &Path| files::resolve(other).is_ok_and(|other| other == resolved);
        if let Some((_, role)) = self.0.iter().find(|(other, _)| is_same(other)) {
            return Err(io::Error::other(format!("it is {role}; choose another name")));
        }
        files::check_writable(path)?;
        if output.file.metadata()?.len() > 0 && !kind.starts_like(&head(path)?) {
            let message = format!("it exists and is not {}; choose another name", kind.name());
            return Err(io::Error::other(message));
        }
        self.0.push((path.to_owned(), format!("also the file for {}", kind.name())));
        Ok(output)
    }
}

fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(HEAD).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The first write replaces what the file held.
pub struct OutputFile {
    file: File,
    is_stale: bool,
    /// `None` for a pipe or a device.
    place: Option<Place>,
}

struct Place {
    path: PathBuf,
    /// Whether the file was made for this output and is still empty.
    is_placeholder: bool,
}

impl OutputFile {
    /// Writes all that the file is to hold. If that fails, it holds what it did before.
    pub fn write_whole(mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(place) = self.place else { return self.file.write_all(bytes) };
        // Windows may refuse to replace a file that is open.
        drop(self.file);
        files::replace(&place.path, bytes)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_stale {
            self.file.set_len(0)?;
            self.is_stale = false;
        }
        let count = self.file.write(bytes)?;
        if let Some(place) = &mut self.place {
            place.is_placeholder = false;
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        // Another copy of the game may have written to it meanwhile.
        if self.is_placeholder && fs::metadata(&self.path).is_ok_and(|metadata| metadata.len() == 0)
        {
            fs::remove_file(&self.path).ok();
        }
    }
}
