//! One module for each screen or menu, which owns its state and its words.
//!
//! A screen takes intents and time, and gives effects and a widget tree. Drawing changes nothing.

mod context;
mod daily;
mod editor;
mod effects;
mod game;
mod how_to_play;
mod hud;
mod keys;
mod launch;
mod list_result;
mod live;
mod new_run;
mod options;
mod pack;
mod pause;
mod rebind;
mod records;
mod replay;
mod results;
mod review;
mod route;
mod rows;
mod rush;
mod settings;
mod speech;
mod title;
mod unsaved;
mod wake;
mod words;

use std::rc::Rc;

pub use context::{Context, WindowState};
pub use effects::{Effect, Notice, Request, ToolRequest};
pub use launch::{FirstScreen, Launch};
pub use replay::Replay;
pub use speech::READERS_KEYS;
pub use wake::Wake;

use crate::input::{Dragging, Intent, KeyContext};
use crate::scene::Scene;
use crate::session::Phase;

pub type Widget = crate::ui::Widget<Action>;

/// What activating a widget does.
#[derive(Clone)]
pub enum Action {
    /// The same as a key with this intent.
    Intent(Intent),
    Run(Rc<dyn Fn(&mut Context)>),
}

/// The defaults are a menu's, which needs only its widgets.
pub trait Screen {
    fn widgets(&self, context: &Context) -> Widget;

    /// Adds boards and pieces. Only the screen under any menus is asked.
    fn draw(&self, _: &Context, _: &mut Scene) {}

    fn key_context(&self) -> KeyContext {
        KeyContext::Menu
    }

    /// The id of the widget that has the focus until it is moved, if that is not the first. Where
    /// the keys move no focus, it is the one that a screen reader is on.
    fn first_focus(&self, _: &Context) -> Option<String> {
        None
    }

    /// What a drag does that begins on no button.
    fn dragging(&self, _: &Context) -> Dragging {
        Dragging::Nothing
    }

    /// Tells whether the intent meant anything here. If not, it gets its usual meaning.
    fn handle(&mut self, _: &Intent, _: &mut Context) -> bool {
        false
    }

    /// Only for the screen under any menus. It is also called, with no time, after each input.
    fn advance(&mut self, _seconds: f64, _: &mut Context) {}

    /// When the picture next changes with no input.
    fn wake(&self, _: &Context) -> Wake {
        Wake::Never
    }

    /// Whether game time is passing.
    fn is_running(&self, _: &Context) -> bool {
        false
    }

    /// Of the game being played.
    fn phase(&self) -> Option<Phase> {
        None
    }

    fn has_dark_backdrop(&self) -> bool {
        false
    }

    /// Ends the profiler's sentence "The worst frame came while".
    fn activity(&self) -> &'static str {
        "showing a menu"
    }

    /// Waits for what other threads are working out for the picture.
    fn finish_work(&mut self) {}

    /// Called before another screen takes its place, and on quitting.
    fn close(&mut self, _: &mut Context) {}
}

/// The usual meaning of an intent that no screen and no widget has taken.
pub fn handle_anywhere(intent: &Intent, context: &mut Context) {
    match intent {
        Intent::Mute => context.toggle_mute(),
        Intent::Fullscreen => {
            context.change_settings(|settings| settings.fullscreen = !settings.fullscreen)
        }
        Intent::Tool(tool) => context.effects.ask_tools(ToolRequest::Use(*tool)),
        Intent::Paste => context.effects.request(Request::Paste),
        Intent::Import(source) => game::import(source, context),
        Intent::Quit => unsaved::quit(context),
        _ => {}
    }
}
