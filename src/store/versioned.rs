//! JSON files that carry a format version, and what happens to one that cannot be read.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::file_lock::open_lock_file;
use crate::files::{self, MIB};
use crate::session::upgrades::{self, Upgrade};

pub const MAX_BYTES: u64 = 16 * MIB;

/// The content of a file, and the history of its format.
pub trait Versioned {
    /// From format 1 to 2, from 2 to 3, and so on.
    const UPGRADES: &[Upgrade];
    const VERSION: u64 = upgrades::newest_version(Self::UPGRADES);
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
    Unreadable(PathBuf, io::Error),
    #[error("{} is damaged.", .0.display())]
    Damaged(PathBuf),
    #[error("A damaged file was set aside as {}.", .0.display())]
    SetAside(PathBuf),
}

impl LoadError {
    /// Moves a damaged file out of the way, under a name that is not in use.
    pub fn set_aside(self) -> LoadError {
        let LoadError::Damaged(path) = self else { return self };
        let mut names =
            (1..).map(|number: u64| path.with_added_extension(format!("damaged-{number}")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        match files::patiently(|| std::fs::rename(&path, &aside)) {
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
        version if version < T::VERSION => {
            let mut json = serde_json::from_str(text).map_err(|_| damaged())?;
            upgrades::apply(T::UPGRADES, version, &mut json).ok_or_else(damaged)?;
            serde_json::from_value(json).map_err(|_| damaged())
        }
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

/// Changes the file as it is at this moment, under a lock, so that two copies of the game lose none
/// of each other's changes. A file that has gone or been damaged starts again from `known`. After an
/// error the change has not been made.
pub fn update<T: Clone + Serialize + DeserializeOwned + Versioned>(
    path: &Path,
    known: &T,
    change: impl FnOnce(&mut T),
) -> io::Result<()> {
    let lock = open_lock_file(&path.with_extension("lock"))?;
    lock.lock()?;
    let mut content = match load(path).map_err(LoadError::set_aside) {
        Ok(content) => content.unwrap_or_else(|| known.clone()),
        Err(error) if error.is_out_of_the_way() => known.clone(),
        Err(error) => return Err(io::Error::other(error)),
    };
    change(&mut content);
    let text = to_text(&content);
    match files::replace(path, text.as_bytes()) {
        // Syncing the folder can fail with the new file in place, and a retry would count twice.
        Err(_) if files::read_text(path, MAX_BYTES).is_ok_and(|found| found == text) => Ok(()),
        result => result,
    }
}
