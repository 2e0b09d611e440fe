//! The records' file, which several copies of the game may add to at once.

use std::path::{Path, PathBuf};

use super::Writer;
use super::records::{RecordEntry, Records};
use super::versioned::{self, LoadError};

#[derive(Default)]
pub struct RecordBook {
    records: Records,
    /// `None` if the file must not be written.
    path: Option<PathBuf>,
}

impl RecordBook {
    /// With `may_write` off, the disk is only read.
    pub fn open(data: &Path, may_write: bool) -> (RecordBook, Option<LoadError>) {
        let path = data.join("records.json");
        let (records, error) = match versioned::load::<Records>(&path) {
            Ok(records) => (records.unwrap_or_default(), None),
            Err(error) => (Records::default(), may_write.then(|| error.set_aside())),
        };
        let may_write = may_write && error.as_ref().is_none_or(LoadError::is_out_of_the_way);
        (RecordBook { records, path: may_write.then_some(path) }, error)
    }

    pub fn records(&self) -> &Records {
        &self.records
    }

    pub fn add(&mut self, writer: &mut Writer, entry: RecordEntry) {
        let known = self.records.clone();
        self.records.add(entry.clone());
        if let Some(path) = self.path.clone() {
            writer.update(path.clone(), move || {
                versioned::update(&path, &known, |records| records.add(entry.clone()))
            });
        }
    }

    /// Takes in the daily results that other copies of the game have recorded since.
    pub fn read_dailies(&mut self) {
        let Some(path) = &self.path else { return };
        let Ok(Some(on_disk)) = versioned::load::<Records>(path) else { return };
        for (date, day) in on_disk.dailies {
            self.records.dailies.entry(date).or_default().extend(day);
        }
    }
}
