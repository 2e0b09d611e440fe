//! JSON files that carry a format version, and what happens to one that cannot be read.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{self, MIB};

pub const MAX_BYTES: u64 = 16 * MIB;

/// The content of a file, and the version of its format.
pub trait Versioned {
    const VERSION: u64;
}

#[derive(Serialize)]
struct Stamped<'a, T> {
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

#[derive(Deserialize)]
struct Stamp {
    version: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("{} comes from a newer version of Wobbot. It is left untouched, and this play is not kept in it.", .0.display())]
    Newer(PathBuf),
    #[error("{} cannot be read ({}). It is left untouched, and this play is not kept in it.", .0.display(), .1)]
    Unreadable(PathBuf, std::io::Error),
    #[error("{} is damaged.", .0.display())]
    Damaged(PathBuf),
    #[error("A damaged file was set aside as {}, and a new one begun.", .0.display())]
    SetAside(PathBuf),
}

impl LoadError {
    /// Moves a damaged file out of the way, under a name that is not in use.
    pub fn set_aside(self) -> LoadError {
        let LoadError::Damaged(path) = self else { return self };
        let mut names =
            (1..).map(|number: u64| path.with_added_extension(format!("damaged-{number}")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        match std::fs::rename(&path, &aside) {
            Ok(()) => LoadError::SetAside(aside),
            Err(error) => LoadError::Unreadable(path, error),
        }
    }

    /// Whether a new file may be written in its place.
    pub fn is_out_of_the_way(&self) -> bool {
        matches!(self, LoadError::SetAside(_))
    }
}

pub fn to_text<T: Serialize + Versioned>(content: &T) -> String {
    serde_json::to_string(&Stamped { version: T::VERSION, content }).expect("stored data is plain")
        + "\n"
}

pub fn from_text<T: DeserializeOwned + Versioned>(text: &str, path: &Path) -> Result<T, LoadError> {
    let damaged = || LoadError::Damaged(path.to_owned());
    match serde_json::from_str::<Stamp>(text).map_err(|_| damaged())?.version {
        version if version > T::VERSION => Err(LoadError::Newer(path.to_owned())),
        version if version < T::VERSION => Err(damaged()),
        _ => serde_json::from_str(text).map_err(|_| damaged()),
    }
}

/// `None` if there is no file.
pub fn load<T: DeserializeOwned + Versioned>(path: &Path) -> Result<Option<T>, LoadError> {
    match files::if_present(files::read_text(path, MAX_BYTES)) {
        Ok(text) => text.map(|text| from_text(&text, path)).transpose(),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => {
            Err(LoadError::Damaged(path.to_owned()))
        }
        Err(error) => Err(LoadError::Unreadable(path.to_owned(), error)),
    }
}
