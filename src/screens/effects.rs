//! What screens ask of the app, and through it of the tools and the system.

use super::{Context, Screen};
use crate::input::{Intent, Tool};
use crate::session::replay::ReplayEntry;
use crate::view::Cue;

type MakeScreen = Box<dyn FnOnce(&mut Context) -> Box<dyn Screen>>;

pub enum Effect {
    /// Opens a menu over whatever is on show.
    Open(Box<dyn Screen>),
    /// Opens a screen that hides the others, which wait until it is closed.
    Cover(Box<dyn Screen>),
    /// Closes the top menu or cover.
    Close,
    CloseMenus,
    /// For the screen under the menus, once they are closed.
    PassDown(Intent),
    /// Closes every screen, and only then makes the next, which may open the same save.
    Show(MakeScreen),
    Notice(Notice),
    /// Takes down the notices that begin with these words.
    Retract(&'static str),
    /// For a screen reader.
    Say(String),
    Request(Request),
    Tools(ToolRequest),
}

impl Effect {
    pub fn changes_screen(&self) -> bool {
        matches!(
            self,
            Effect::Open(_)
                | Effect::Cover(_)
                | Effect::Close
                | Effect::CloseMenus
                | Effect::PassDown(_)
                | Effect::Show(_)
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    /// A problem is also told on standard error, and outlasts the next key.
    pub is_problem: bool,
}

/// What only the world outside the app can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Sound(Cue),
    Copy(String),
    Paste,
    /// A line of `--events`.
    Print(String),
    Record(ReplayEntry),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToolRequest {
    Use(Tool),
    /// A marker in the trace.
    Mark(&'static str),
}

#[derive(Default)]
pub struct Effects {
    list: Vec<Effect>,
    prints_events: bool,
    records_replay: bool,
    pub(super) has_reader: bool,
}

impl Effects {
    pub fn new(prints_events: bool, records_replay: bool) -> Effects {
        Effects { list: Vec::new(), prints_events, records_replay, has_reader: false }
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.list)
    }

    pub fn open(&mut self, menu: impl Screen + 'static) {
        self.list.push(Effect::Open(Box::new(menu)));
    }

    pub fn cover(&mut self, screen: Box<dyn Screen>) {
        self.list.push(Effect::Cover(screen));
    }

    pub fn close(&mut self) {
        self.list.push(Effect::Close);
    }

    pub fn close_menus(&mut self) {
        self.list.push(Effect::CloseMenus);
    }

    pub fn pass_down(&mut self, intent: Intent) {
        self.list.push(Effect::PassDown(intent));
    }

    pub fn show(&mut self, make: impl FnOnce(&mut Context) -> Box<dyn Screen> + 'static) {
        self.list.push(Effect::Show(Box::new(make)));
    }

    pub fn tell(&mut self, news: impl ToString) {
        self.list.push(Effect::Notice(Notice { text: news.to_string(), is_problem: false }));
    }

    pub fn warn(&mut self, problem: impl ToString) {
        self.list.push(Effect::Notice(Notice { text: problem.to_string(), is_problem: true }));
    }

    pub fn retract(&mut self, beginning: &'static str) {
        self.list.push(Effect::Retract(beginning));
    }

    pub fn request(&mut self, request: Request) {
        self.list.push(Effect::Request(request));
    }

    pub fn ask_tools(&mut self, request: ToolRequest) {
        self.list.push(Effect::Tools(request));
    }

    /// The line is made only if it is wanted.
    pub fn print(&mut self, line: impl FnOnce() -> String) {
        if self.prints_events {
            self.request(Request::Print(line()));
        }
    }

    /// For a screen reader. The words are made only if one is running.
    pub fn say(&mut self, words: impl FnOnce() -> Option<String>) {
        if self.has_reader
            && let Some(words) = words()
        {
            self.list.push(Effect::Say(words));
        }
    }

    pub fn record(&mut self, entry: impl FnOnce() -> ReplayEntry) {
        if self.records_replay {
            self.request(Request::Record(entry()));
        }
    }

    pub fn copy_result(&mut self, text: String) {
        self.request(Request::Copy(text));
        self.tell("Copied. Paste it to a friend!");
    }
}
