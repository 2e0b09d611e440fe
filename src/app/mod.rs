//! The program around the games: screens, menus and input.
//!
//! [`App`] needs no window and no GPU. It takes input and time, and gives a scene.

mod actions;
mod chips;
mod controls;
mod demos;
mod editor;
mod focus;
mod input;
mod launch;
mod pages;
mod player;
mod pointer;
mod results;
mod runs;
mod screens;
mod stage;
mod tool_link;
mod viewer;

use std::rc::Rc;

use glam::UVec2;
use jiff::civil::Date;

pub use editor::Editor;
pub use input::{Button, Input, KeyPress};
pub use launch::{First, Launch};
pub use stage::Outbox;
pub use viewer::Viewer;

use crate::assets::{Font, Look};
use crate::rules::{Dice, Mode, Options};
use crate::scene::Style;
use crate::session::{Command, Phase};
use crate::store::Writer;
use crate::store::bindings::KeyName;
use crate::store::settings::Settings;
use crate::view::{Action, Hotspot, Page, Placement, Tool};
use demos::Demos;
use player::Player;
use pointer::Pointer;
use runs::Sitting;

/// Of a window, in logical pixels, and of a screenshot.
pub const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
/// How often work on another thread is looked in on, in seconds.
const POLL: f64 = 0.05;

enum Screen {
    /// Only until the first screen is opened.
    Blank,
    Title(Demos),
    Game(Sitting),
    Editor,
    Replay(Viewer),
}

/// What only the window can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Copy(String),
    Paste,
    Quit,
}

/// What time alone will bring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wake {
    /// Something is moving.
    NextFrame,
    /// Nothing changes for this many seconds.
    After(f64),
    Never,
}

impl Wake {
    pub fn sooner(self, other: Wake) -> Wake {
        match (self, other) {
            (Wake::After(a), Wake::After(b)) => Wake::After(a.min(b)),
            (Wake::NextFrame, _) | (_, Wake::Never) => self,
            _ => other,
        }
    }
}

struct Notice {
    text: String,
    is_problem: bool,
    seconds_left: f64,
}

pub struct App {
    launch: Launch,
    /// Seeds new runs.
    dice: Dice,
    /// The next run opens with its warm-up or practice, as `--practice` and the menus can ask.
    wants_practice: bool,
    player: Player,
    screen: Screen,
    /// Menus over the screen, the top one last, each with the focus that it took over from.
    pages: Vec<(Page, Option<Action>)>,
    /// Kept while other screens are shown, so that no work is lost.
    editor: Option<Editor>,
    /// By game: what Play starts or resumes.
    chosen: [Options; Mode::ALL.len()],
    notices: Vec<Notice>,

    look: Look,
    /// `None` for the built-in one.
    style: Option<Style>,
    tools: Vec<Tool>,
    font: Rc<Font>,
    size: UVec2,
    scale_factor: f32,
    /// From the last scene built.
    hotspots: Vec<Hotspot>,
    board: Option<Placement>,
    focus: Option<Action>,
    pointer: Pointer,
    has_window_focus: bool,
    /// Letters that turned out to lie on movement keys in this keyboard layout.
    shadowed_keys: Vec<KeyName>,

    pub outbox: Outbox,
    pub requests: Vec<Request>,
    pub is_muted: bool,
}

impl App {
    pub fn new(launch: Launch, first: First) -> App {
        let (player, mut problems) = Player::open(&launch);
        let wanted = &player.settings.look;
        let look =
            launch.look.clone().map_or_else(|| Look::named(wanted), Ok).unwrap_or_else(|names| {
                problems.push(format!("The settings name the look {wanted:?}, but {names}."));
                Look::default()
            });
        let mut app = App {
            chosen: Mode::ALL.map(|mode| player.first_options(mode, launch.wishes, &first)),
            dice: Dice::new(launch.entropy, 0),
            wants_practice: launch.practice,
            screen: Screen::Blank,
            pages: Vec::new(),
            editor: None,
            notices: Vec::new(),
            look,
            style: None,
            tools: Vec::new(),
            font: Rc::default(),
            size: USUAL_SIZE,
            scale_factor: 1.0,
            hotspots: Vec::new(),
            board: None,
            focus: None,
            pointer: Pointer::default(),
            has_window_focus: true,
            shadowed_keys: Vec::new(),
            outbox: Outbox::new(launch.prints_events, launch.records_replay),
            requests: Vec::new(),
            is_muted: launch.mute,
            player,
            launch,
        };
        match first {
            First::Title => app.show_title(),
            First::Game(mode) => app.play(mode),
            First::Daily(mode) => app.play_daily(mode, app.launch.today()),
            First::Levels(playlist) => app.play_list(playlist),
            First::Editor(editor) => (app.editor, app.screen) = (Some(*editor), Screen::Editor),
            First::Replay(viewer) => app.screen = Screen::Replay(viewer),
        }
        app.hear_editor();
        // After the first screen, whose news would take their place.
        for problem in problems {
            app.warn(problem);
        }
        app.hear_news();
        app
    }

    pub fn settings(&self) -> &Settings {
        &self.player.settings
    }

    /// Changes settings and writes them to their file.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.player.change_settings(change);
    }

    /// Makes `date` today, whatever the system's clock says.
    pub fn set_date(&mut self, date: Date) {
        self.launch.date = Some(date);
    }

    pub fn resize(&mut self, size: UVec2, scale_factor: f32) {
        (self.size, self.scale_factor) = (size.max(UVec2::ONE), scale_factor);
    }

    pub fn page(&self) -> Option<Page> {
        self.pages.last().map(|&(page, _)| page)
    }

    pub fn focus(&self) -> Option<Action> {
        self.focus
    }

    /// The buttons of the last scene built.
    pub fn hotspots(&self) -> &[Hotspot] {
        &self.hotspots
    }

    /// The phase of the game being played.
    pub fn phase(&self) -> Option<Phase> {
        match &self.screen {
            Screen::Game(sitting) => Some(sitting.stage.phase()),
            _ => None,
        }
    }

    /// Whether the board is on show. Game time passes only then, and always then: a path on show
    /// with the clock stopped could be studied for free.
    fn is_watched(&self) -> bool {
        self.has_window_focus || self.launch.autoplay || self.launch.is_hot_reloading
    }

    /// Whether game time is passing.
    pub fn is_running(&self) -> bool {
        let is_watched = self.is_watched();
        match &self.screen {
            Screen::Game(sitting) => self.pages.is_empty() && is_watched && !sitting.is_over(),
            Screen::Replay(viewer) => self.pages.is_empty() && is_watched && viewer.is_playing(),
            Screen::Title(demos) => {
                self.pages.is_empty() && self.has_window_focus && demos.is_playing()
            }
            Screen::Blank | Screen::Editor => false,
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        let is_running = self.is_running();
        match &mut self.screen {
            Screen::Title(demos) => demos.advance(seconds, is_running),
            Screen::Game(sitting) => sitting.advance(seconds, is_running, &mut self.outbox),
            Screen::Replay(viewer) => viewer.advance(seconds, is_running, &mut self.outbox),
            Screen::Blank | Screen::Editor => {}
        }
        self.pointer.refocusing -= seconds;
        self.notices.retain_mut(|notice| {
            notice.seconds_left -= seconds;
            notice.seconds_left > 0.0
        });
        self.hear_editor();
        self.hear_news();
        let in_play = match &self.screen {
            Screen::Game(sitting) => sitting.kept.save(),
            _ => None,
        };
        if let Some(failure) = self.player.hear_writer(in_play) {
            self.warn(failure);
        }
    }

    /// When the picture next changes with no input, leaving notices aside.
    pub fn next_change(&self) -> Wake {
        let is_running = self.is_running();
        match &self.screen {
            Screen::Title(demos) => demos.wake(is_running),
            Screen::Game(sitting) => sitting.stage.wake(is_running),
            Screen::Replay(viewer) => viewer.wake(is_running),
            Screen::Editor if self.editor.as_ref().is_some_and(Editor::is_busy) => Wake::NextFrame,
            Screen::Blank | Screen::Editor => Wake::Never,
        }
    }

    pub fn wake(&self) -> Wake {
        let notices = self.notices.iter().map(|notice| Wake::After(notice.seconds_left));
        notices.fold(self.next_change().sooner(self.wake_for_work()), Wake::sooner)
    }

    /// When work on other threads next needs a look, even if game time stands still.
    pub fn wake_for_work(&self) -> Wake {
        let writer = &self.player.writer;
        if writer.is_busy() || self.editor.as_ref().is_some_and(Editor::is_busy) {
            Wake::After(POLL)
        } else if writer.failures().next().is_some() {
            Wake::After(Writer::RETRY.as_secs_f64())
        } else {
            Wake::Never
        }
    }

    /// Gives a command as a script does: between boards it waits for the next one.
    pub fn script(&mut self, command: Command) {
        while matches!(self.phase(), Some(Phase::Regenerate(_))) && self.is_running() {
            self.advance(crate::session::seconds(1));
        }
        self.perform(Action::Game(command));
        self.hear_news();
    }

    /// Lets time pass until nothing moves, or for as long as any event lasts.
    pub fn settle(&mut self) {
        for _ in 0..3 * crate::session::TICKS_PER_SECOND {
            match &mut self.screen {
                Screen::Game(sitting) => sitting.stage.wait_for_advice(),
                Screen::Title(_) => return,
                _ => self.editor.iter_mut().for_each(Editor::wait),
            }
            if self.next_change() != Wake::NextFrame {
                return;
            }
            self.advance(crate::session::seconds(1));
        }
    }

    /// Saves what is left to save, waits for the disk, and says what did not reach it.
    pub fn close(&mut self) {
        self.leave_game();
        self.finish_saving();
        self.hear_editor();
        self.notices.clear();
        if let Some(outcome) = self.player.close() {
            self.warn(outcome);
        }
        let Some(editor) = self.editor.as_ref().filter(|editor| editor.is_unsaved()) else {
            return;
        };
        match editor.draft_in_use() {
            Some(draft) if !self.player.writer.is_unwritten(draft) => self.warn(format!(
                "Unsaved levels are kept in {}; the editor will bring them back.",
                draft.display()
            )),
            _ => self.warn("The editor's latest unsaved work could not be kept."),
        }
    }

    /// Tells the player something in passing.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notices.clear();
        self.post(text.into(), false);
    }

    /// Tells the player of a problem, in the window and on standard error.
    pub fn warn(&mut self, text: impl ToString) {
        let text = text.to_string();
        if self.notices.iter().all(|notice| notice.text != text) {
            log::warn!("{text}");
        }
        self.notices.retain(|notice| notice.is_problem && notice.text != text);
        self.post(text, true);
    }

    fn post(&mut self, text: String, is_problem: bool) {
        let seconds_left = (2.0 + text.len() as f64 * 0.05).min(12.0);
        self.notices.drain(..self.notices.len().saturating_sub(1));
        self.notices.push(Notice { text, is_problem, seconds_left });
    }
}
