//! Reading text with a limit, and writing so that a crash leaves the old file or the new.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// On Windows, a virus scanner or an indexer holds a file for a moment after it is written.
const SCANNER_PAUSES: [Duration; 4] = [
    Duration::from_millis(10),
    Duration::from_millis(50),
    Duration::from_millis(200),
    Duration::from_millis(700),
];

pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large(limit));
    }
    read_stream(file, limit)
}

/// For pipes and devices, which have no size to check first.
pub fn read_stream(stream: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

pub fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    read_bytes(path, limit).map(|bytes| decode(&bytes).into_owned())
}

/// UTF-8, or what a byte-order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Lines with their endings, which may be LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').flat_map(|piece| {
        // CR CR LF is one ending, in a file that was converted to CRLF twice.
        let body = if piece.ends_with('\n') { without_ending(piece) } else { piece };
        let (earlier, last) = piece.split_at(body.rfind('\r').map_or(0, |at| at + 1));
        earlier.split_inclusive('\r').chain(Some(last).filter(|last| !last.is_empty()))
    })
}

pub fn without_ending(line: &str) -> &str {
    line.trim_end_matches(['\r', '\n'])
}

fn too_large(limit: u64) -> io::Error {
    io::Error::new(
        ErrorKind::FileTooLarge,
        format!("the file is larger than the limit of {} MiB", limit / MIB),
    )
}

/// The one name of a file that may not exist yet: absolute, and with no links.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let missing = match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => error,
        other => return other,
    };
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Err(missing) };
    match fs::read_link(&path) {
        Ok(target) => resolve(&folder.join(target)),
        Err(_) => Ok(resolve(folder)?.join(name)),
    }
}

/// Renaming over a file needs no leave to write to it, and an administrator always has that leave.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let Some(metadata) = if_present(fs::metadata(path))? else { return Ok(()) };
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    match File::options().write(true).open(path) {
        Err(error) if is_held_by_another(&error) => Ok(()),
        opened => opened.map(drop),
    }
}

/// Replaces a file in one step, making its folder if need be. A link is followed, not replaced,
/// and a read-only file is left alone.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = resolve(path)?;
    check_writable(&path)?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_and_rename(&path, bytes)
}

#[cfg(unix)]
fn write_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// atomic-write-file renames only once, and leaves its file behind if that fails.
#[cfg(windows)]
fn write_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    let written = file.into_temp_path();
    patiently(|| fs::rename(&written, path))
}

/// Tries again for a second, while another program holds the file.
pub fn patiently(attempt: impl Fn() -> io::Result<()>) -> io::Result<()> {
    for pause in SCANNER_PAUSES {
        match attempt() {
            Err(error) if is_held_by_another(&error) => std::thread::sleep(pause),
            done => return done,
        }
    }
    attempt()
}

/// Access denied, or a sharing violation.
fn is_held_by_another(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32))
}

/// `None` for a file that does not exist, or whose folder cannot.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}
