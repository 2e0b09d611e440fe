//! The stack of screens and their effects.
//!
//! [`App`] needs no window and no GPU. It takes input and time, and gives a scene and requests.

mod narrator;
mod notices;
mod stack;

use std::path::Path;
use std::rc::Rc;

use glam::UVec2;
use jiff::civil::Date;

use crate::assets::{Font, Look};
use crate::input::{
    Button, Dragging, HeldButton, Input, Intent, KeyContext, LevelSource, PadButton, Pointer,
};
use crate::scene::{Scene, Style};
use crate::screens::{
    Context, Effect, FirstScreen, Launch, Notice, READERS_KEYS, Request, ToolRequest, Wake, Widget,
    WindowState,
};
use crate::session::{self, Phase};
use crate::store::settings::Settings;
use crate::store::window_place::WindowPlace;
use crate::ui::{self, Theme, Viewport};
use narrator::Narrator;
pub use narrator::{Narration, News};
use notices::Notices;
use stack::Stack;

/// Of a window, in logical pixels, and of a screenshot.
pub const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
/// The click that brings the focus back can arrive this many seconds after it, and is no move.
const REFOCUSING: f64 = 0.2;

pub struct App {
    context: Context,
    stack: Stack,
    notices: Notices,
    narrator: Narrator,
    pointer: Pointer,
    held_button: HeldButton,
    seconds_of_refocusing: f64,
    requests: Vec<Request>,
    tool_requests: Vec<ToolRequest>,
}

impl App {
    pub fn new(launch: Launch, first: FirstScreen) -> App {
        let window = WindowState {
            size: USUAL_SIZE,
            scale_factor: 1.0,
            font: Rc::default(),
            style: None,
            has_focus: true,
            has_menu: false,
            aim: None,
            uses_pad: false,
            is_clock_altered: false,
        };
        let (context, screen) = Context::open(launch, window, first);
        let mut app = App {
            context,
            stack: Stack::new(screen),
            notices: Notices::default(),
            narrator: Narrator::default(),
            pointer: Pointer::default(),
            held_button: HeldButton::default(),
            seconds_of_refocusing: 0.0,
            requests: Vec::new(),
            tool_requests: Vec::new(),
        };
        app.advance(0.0);
        app
    }

    pub fn input(&mut self, input: Input) {
        match self.intent_of(input) {
            Some(intent) => self.handle(&intent),
            None => self.advance(0.0),
        }
    }

    pub fn handle(&mut self, intent: &Intent) {
        if let Intent::Aim(pixel) = *intent {
            self.context.window_mut().aim = Some(pixel);
        } else {
            // News has been read by now, and must not hide what this intent brings.
            self.notices.dismiss_news();
            self.narrator.interrupt();
        }
        if *intent == Intent::Describe {
            self.narrator.tell_everything();
        }
        self.stack.handle(intent, &mut self.context);
        self.apply_effects();
        self.advance(0.0);
    }

    pub fn advance(&mut self, seconds: f64) {
        self.seconds_of_refocusing -= seconds;
        self.notices.advance(seconds);
        self.narrator.advance(seconds);
        self.stack.base_mut().advance(seconds, &mut self.context);
        self.context.poll();
        self.apply_effects();
        if let Some(repeated) = self.held_button.advance(seconds) {
            self.handle(&repeated);
        }
    }

    /// The whole interface. What lies under a menu does nothing.
    pub fn widgets(&self) -> Widget {
        let mut tree = self.stack.widgets(&self.context);
        self.notices.add_to(&mut tree, &self.viewport());
        tree
    }

    /// The id of the widget that is singled out.
    pub fn focus(&self) -> Option<String> {
        self.stack.focus(&self.widgets(), &self.context).map(|widget| widget.id.clone())
    }

    pub fn has_reader(&self) -> bool {
        self.context.has_reader()
    }

    pub fn narrate(&mut self) -> Narration {
        let (tree, screen) = (self.widgets(), self.stack.top());
        let focus_id = if screen.key_context().has_focus() {
            self.stack.focus(&tree, &self.context).map(|widget| widget.id.clone())
        } else {
            screen.first_focus(&self.context)
        };
        // A menu's ids may also be in use under it.
        let focus = tree.all().filter(|widget| Some(&widget.id) == focus_id.as_ref()).last();
        let news = self.narrator.news(&tree, focus);
        Narration { tree, focus_id, news }
    }

    pub fn scene(&self) -> Scene {
        let (preferences, screen) = (self.context.preferences(), self.stack.base());
        let style = preferences.style;
        let inks = if screen.has_dark_backdrop() { style.drunk_inks } else { style.inks };
        let theme = Theme::new(inks, preferences.high_contrast);
        let tree = self.widgets();
        let focus = self.stack.focus(&tree, &self.context).map(|widget| &*widget.id);
        let mut scene = Scene {
            size: self.size(),
            backdrop: theme.backdrop,
            pointer: self.pointer.at(),
            ..Scene::default()
        };
        screen.draw(&self.context, &mut scene);
        scene.overlay.extend(ui::paint(&tree, focus, theme, self.viewport()));
        scene
    }

    /// What the window, the sound and the outputs should do.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn take_tool_requests(&mut self) -> Vec<ToolRequest> {
        std::mem::take(&mut self.tool_requests)
    }

    /// When the screen's picture next changes with no input, leaving notices aside.
    pub fn next_change(&self) -> Wake {
        self.stack.base().wake(&self.context).sooner(self.stack.top().wake(&self.context))
    }

    pub fn wake(&self) -> Wake {
        let repeat = self.held_button.seconds_to_repeat().map_or(Wake::Never, Wake::After);
        self.next_change().sooner(self.wake_for_work()).sooner(self.notices.wake()).sooner(repeat)
    }

    /// When work on other threads next needs a look, even if game time stands still.
    pub fn wake_for_work(&self) -> Wake {
        self.context.wake()
    }

    /// Whether game time is passing.
    pub fn is_running(&self) -> bool {
        self.stack.base().is_running(&self.context)
    }

    /// Ends the profiler's sentence "The worst frame came while".
    pub fn activity(&self) -> &'static str {
        self.stack.top().activity()
    }

    /// Gives an intent as a script does: between boards it waits for the next one.
    pub fn script(&mut self, intent: &Intent) {
        while matches!(self.stack.base().phase(), Some(Phase::Regenerate(_))) && self.is_running() {
            self.advance(session::seconds(1));
        }
        self.handle(intent);
    }

    /// Waits for the solver and for the editor's saves.
    pub fn finish_work(&mut self) {
        self.stack.base_mut().finish_work();
        self.context.finish_work();
        self.advance(0.0);
    }

    /// Lets a game's time pass until nothing moves, or for as long as any event lasts.
    pub fn settle(&mut self) {
        for _ in 0..3 * session::TICKS_PER_SECOND {
            self.finish_work();
            if self.stack.base().phase().is_none() || self.next_change() != Wake::NextFrame {
                return;
            }
            self.advance(session::seconds(1));
        }
    }

    /// Saves what is left to save, waits for the disk, and says what did not reach it.
    pub fn close(&mut self) {
        self.stack.close_all(&mut self.context);
        self.notices = Notices::default();
        self.context.close();
        self.apply_effects();
    }

    /// Tells the player of a problem, in the window and on standard error.
    pub fn warn(&mut self, text: impl ToString) {
        self.notices.post(Notice { text: text.to_string(), is_problem: true });
    }

    pub fn resize(&mut self, size: UVec2, scale_factor: f32) {
        let window = self.context.window_mut();
        window.size = size.max(UVec2::ONE);
        window.scale_factor = scale_factor;
    }

    /// Layout, picking and colours follow the look's style.
    pub fn set_style(&mut self, style: Style) {
        self.context.window_mut().style = Some(style);
    }

    /// A run that is played while time is frozen, stepped or slowed is marked.
    pub fn set_clock_altered(&mut self, is_altered: bool) {
        self.context.window_mut().is_clock_altered = is_altered;
    }

    /// Makes `date` today, whatever the system's clock says.
    pub fn set_date(&mut self, date: Date) {
        self.context.set_date(date);
    }

    pub fn size(&self) -> UVec2 {
        self.context.window().size
    }

    pub fn viewport(&self) -> Viewport<'_> {
        self.context.viewport()
    }

    pub fn font(&self) -> Rc<Font> {
        self.context.window().font.clone()
    }

    pub fn settings(&self) -> &Settings {
        self.context.settings()
    }

    /// Changes settings and writes them to their file.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.context.change_settings(change);
    }

    pub fn look(&self) -> &Look {
        self.settings().look.current()
    }

    /// From 0 to 1.
    pub fn volume(&self) -> f32 {
        self.context.volume()
    }

    pub fn window_place(&self) -> Option<WindowPlace> {
        WindowPlace::load(self.data_folder()?)
    }

    pub fn keep_window_place(&mut self, place: WindowPlace) {
        self.context.keep_window_place(place);
    }

    pub fn data_folder(&self) -> Option<&Path> {
        self.context.data_folder()
    }

    pub fn key_for(&self, intent: &Intent) -> String {
        self.context.key_for(intent, KeyContext::Game)
    }

    fn intent_of(&mut self, input: Input) -> Option<Intent> {
        let window = self.context.window_mut();
        match input {
            Input::Key(key) => {
                window.has_focus = true;
                window.aim = None;
                window.uses_pad = false;
                let keys = self.stack.top().key_context();
                let explores = self.context.has_reader() && key.shift && keys == KeyContext::Game;
                match self.context.intent_of(&key, keys)? {
                    Intent::Move(dir) if explores => Some(Intent::Explore(dir)),
                    other => Some(other),
                }
            }
            Input::PadPressed(button) => self.press_pad(button),
            Input::PadReleased(button) => {
                self.held_button.release(button);
                None
            }
            Input::PadUnplugged => {
                self.held_button = HeldButton::default();
                let was_in_use = std::mem::take(&mut window.uses_pad);
                // No clock should run while the player looks for batteries.
                (was_in_use && self.stack.top().phase().is_some() && self.is_running())
                    .then_some(Intent::Menu)
            }
            Input::Reader(is_running) => {
                self.context.set_reader(is_running);
                self.narrator = Narrator::default();
                if is_running {
                    self.narrator.say(format!("In a game, {READERS_KEYS}"));
                }
                is_running.then_some(Intent::Describe)
            }
            Input::Widget(id, how) => Some(Intent::Widget(id, how)),
            Input::PressCancelled => {
                self.pointer.cancel_press();
                None
            }
            Input::PointerMoved(to) => self.pointer.move_to(to),
            Input::PointerLeft => {
                window.aim = None;
                None
            }
            Input::Pressed(button) => self.press(button),
            Input::Released => self.pointer.release(),
            Input::Wheel(notches) => self.pointer.turn_wheel(notches),
            Input::Focus(has_focus) => {
                if has_focus && !window.has_focus {
                    self.seconds_of_refocusing = REFOCUSING;
                }
                window.has_focus = has_focus;
                None
            }
            Input::Pasted(text) => Some(Intent::Import(LevelSource::Text(text))),
            Input::Dropped(path) => Some(Intent::Import(LevelSource::File(path))),
            Input::CloseRequested => Some(Intent::Quit),
        }
    }

    /// A pad is heard by every program, and meant for the one that has the focus.
    fn press_pad(&mut self, button: PadButton) -> Option<Intent> {
        let window = self.context.window_mut();
        if !window.has_focus {
            return None;
        }
        window.uses_pad = true;
        window.aim = None;
        self.held_button.press(button, self.stack.top().key_context())
    }

    fn press(&mut self, button: Button) -> Option<Intent> {
        let window = self.context.window_mut();
        let was_away = !window.has_focus || self.seconds_of_refocusing > 0.0;
        window.has_focus = true;
        window.uses_pad = false;
        let screen = self.stack.top();
        if was_away && !screen.key_context().has_focus() {
            return None;
        }
        let is_on_a_button = self.widgets().hit(self.pointer.at()).is_some();
        let dragging =
            if is_on_a_button { Dragging::Nothing } else { screen.dragging(&self.context) };
        self.pointer.press(button, dragging)
    }

    /// One effect may bring others.
    fn apply_effects(&mut self) {
        let mut pending = std::collections::VecDeque::from(self.context.take_effects());
        while let Some(effect) = pending.pop_front() {
            // A press belongs to the screen on which it began.
            if effect.changes_screen() {
                self.pointer.cancel_press();
                self.held_button = HeldButton::default();
            }
            match effect {
                Effect::Open(menu) => self.stack.open(menu, true, &mut self.context),
                Effect::Cover(screen) => self.stack.open(screen, false, &mut self.context),
                Effect::Close => self.stack.close(&mut self.context),
                Effect::CloseMenus => self.stack.close_menus(&mut self.context),
                Effect::PassDown(intent) => self.stack.pass_down(&intent, &mut self.context),
                Effect::Show(make) => self.stack.show(make, &mut self.context),
                Effect::Notice(notice) => self.notices.post(notice),
                Effect::Retract(beginning) => self.notices.retract(beginning),
                Effect::Say(words) => self.narrator.say(words),
                Effect::Request(request) => self.requests.push(request),
                Effect::Tools(request) => self.tool_requests.push(request),
            }
            pending.extend(self.context.take_effects());
        }
    }
}
