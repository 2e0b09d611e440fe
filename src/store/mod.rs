//! Settings, saves, records and level files on disk.

pub mod draft;
mod file_lock;
pub mod level_change;
pub mod level_file;
mod level_lines;
pub mod level_list;
mod level_message;
pub mod level_splice;
pub mod level_text;
pub mod looked_up;
pub mod output;
pub mod pack;
pub mod player_files;
pub mod record_book;
pub mod records;
pub mod replay_file;
pub mod saves;
pub mod setting_values;
pub mod settings;
mod settings_file;
mod text;
mod versioned;
pub mod window_place;
mod writer;

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use writer::Writer;

/// Where the player's files are.
#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// The platform's usual folders. `None` for a user with no home.
    pub fn usual() -> Option<Folders> {
        let base = etcetera::base_strategy::choose_native_strategy().ok()?;
        // The preferences folder of macOS is for its own property lists.
        let config = if cfg!(target_os = "macos") { base.data_dir() } else { base.config_dir() };
        Some(Folders { config: config.join("wobbot"), data: base.data_dir().join("wobbot") })
    }

    pub fn under(root: &Path) -> Folders {
        Folders { config: root.join("config/wobbot"), data: root.join("data/wobbot") }
    }
}
