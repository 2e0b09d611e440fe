//! Where the window was when the game last closed.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Writer;
use super::versioned::{self, LoadError, Versioned};
use crate::files;
use crate::session::upgrades::Upgrade;

const FILE: &str = "window.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowPlace {
    /// In logical pixels, when it is not maximised.
    pub size: [u32; 2],
    /// In physical pixels. Wayland does not tell it.
    pub corner: Option<[i32; 2]>,
    pub is_maximized: bool,
}

impl Versioned for WindowPlace {
    const UPGRADES: &[Upgrade] = &[];
}

impl WindowPlace {
    /// A damaged file holds nothing worth a message.
    pub fn load(data_folder: &Path) -> Option<WindowPlace> {
        versioned::load(&data_folder.join(FILE)).ok()?
    }

    pub fn save(self, data_folder: &Path, writer: &mut Writer) {
        let path = data_folder.join(FILE);
        writer.replace_with(path.clone(), move || match versioned::load::<WindowPlace>(&path) {
            Err(LoadError::Newer(_)) => Ok(()),
            Ok(Some(old)) if old == self => Ok(()),
            _ => files::replace(&path, versioned::to_text(&self).as_bytes()),
        });
    }
}
