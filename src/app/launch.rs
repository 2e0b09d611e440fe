//! How the program was asked to start.

use jiff::civil::Date;

use super::{Editor, Viewer};
use crate::assets::Look;
use crate::rules::{Mode, Wishes};
use crate::session::Playlist;
use crate::store::Folders;

/// The first screen.
pub enum First {
    Title,
    Game(Mode),
    Daily(Mode),
    Levels(Playlist),
    Editor(Box<Editor>),
    Replay(Viewer),
}

#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// With none, nothing is read or kept.
    pub folders: Option<Folders>,
    /// The run is only for a picture: it opens in play and writes nothing.
    pub is_screenshot: bool,
    pub seed: Option<u64>,
    /// Seeds everything else that is random.
    pub entropy: u64,
    /// In place of today's.
    pub date: Option<Date>,
    pub wishes: Wishes,
    pub practice: bool,
    pub autoplay: bool,
    pub has_moves: bool,
    pub prints_events: bool,
    pub records_replay: bool,
    /// The game goes on when the window loses focus, to an editor beside it.
    pub is_hot_reloading: bool,

    // These override the settings for this run only.
    pub practice_seconds: Option<f64>,
    pub fullscreen: bool,
    pub vsync: Option<bool>,
    pub mute: bool,
    pub look: Option<Look>,
}

impl Launch {
    /// Whether the command line chooses the levels or presses the keys. Such a launch leaves saved
    /// runs alone and sets no records.
    pub fn is_scripted(&self) -> bool {
        self.seed.is_some() || self.has_moves || self.autoplay
    }

    /// The UTC date.
    pub fn today(&self) -> Date {
        self.date
            .unwrap_or_else(|| jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date())
    }
}
