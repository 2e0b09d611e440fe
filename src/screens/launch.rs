//! How the program was asked to start.

use jiff::civil::Date;

use super::{Context, Replay, Screen, editor, game, pack, title};
use crate::assets::Look;
use crate::editor::Editor;
use crate::input::Keyboard;
use crate::rules::{Mode, OptionOverrides, Options};
use crate::session::Playlist;
use crate::store::Folders;
use crate::store::pack::{Pack, Source};
use crate::store::player_files::{Access, Resumable};
use crate::store::settings::Settings;

pub enum FirstScreen {
    Title,
    Game(Mode),
    Daily(Mode),
    Rush(Mode),
    Journey,
    Levels(Playlist, Source),
    Editor(Box<Editor>),
    Replay(Replay),
}

impl FirstScreen {
    pub(super) fn open(self, context: &mut Context) -> Box<dyn Screen> {
        match self {
            FirstScreen::Title => title::open(context),
            FirstScreen::Game(mode) => game::endless(mode, context),
            FirstScreen::Daily(mode) => game::daily(mode, context.today(), context),
            FirstScreen::Rush(mode) => game::rush(mode, context),
            FirstScreen::Journey => pack::resume(Pack::journey(), context),
            FirstScreen::Levels(playlist, source) => pack::play(playlist, source, context),
            FirstScreen::Editor(opened) => {
                context.editor = Some(*opened);
                editor::open(context)
            }
            FirstScreen::Replay(replay) => Box::new(replay),
        }
    }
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
    pub overrides: OptionOverrides,
    /// The first run opens with its warm-up or practice.
    pub practice: bool,
    pub autoplay: bool,
    pub has_moves: bool,
    pub prints_events: bool,
    pub records_replay: bool,
    /// The game goes on when the window loses focus, to an editor beside it.
    pub is_hot_reloading: bool,
    pub keyboard: Keyboard,

    // These override the settings for this launch only.
    pub practice_seconds: Option<f64>,
    pub fullscreen: bool,
    pub vsync: Option<bool>,
    pub mute: bool,
    pub look: Option<Look>,
}

impl Launch {
    /// Whether the command line chooses the levels or presses the keys. Such a launch leaves saved
    /// runs alone and sets no records.
    pub(super) fn is_scripted(&self) -> bool {
        self.seed.is_some() || self.has_moves || self.autoplay
    }

    pub(super) fn access(&self) -> Access {
        if self.is_screenshot {
            Access::ReadOnly
        } else if self.autoplay {
            Access::Settings
        } else if self.is_scripted() {
            // That the warm-up was seen is a record too.
            Access::Records
        } else {
            Access::Saves
        }
    }

    pub(super) fn override_settings(&self, settings: &mut Settings) {
        if let Some(seconds) = self.practice_seconds {
            settings.practice_seconds.0 = seconds;
        }
        if let Some(look) = &self.look {
            settings.look.choose(look.clone());
        }
        settings.vsync = self.vsync.unwrap_or(settings.vsync);
        settings.fullscreen |= self.fullscreen;
    }

    /// Those of the command line if they are meant for `mode`, or else those of its last run.
    pub(super) fn first_options(
        &self,
        mode: Mode,
        first: &FirstScreen,
        resumable: &[Resumable],
    ) -> Options {
        let is_meant = match first {
            FirstScreen::Game(named) => *named == mode,
            FirstScreen::Title => true,
            FirstScreen::Daily(_)
            | FirstScreen::Rush(_)
            | FirstScreen::Journey
            | FirstScreen::Levels(..)
            | FirstScreen::Editor(_)
            | FirstScreen::Replay(_) => false,
        };
        if is_meant && self.overrides.apply_to(mode) {
            return self.overrides.options(mode);
        }
        let last = resumable.iter().find(|run| run.mode == mode);
        last.map_or(mode.default_options(), |run| run.options)
    }
}
