//! What outlives any one screen, and is lent to each.

use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use glam::{UVec2, Vec2};
use jiff::civil::Date;

use super::effects::{Effect, Effects, Request};
use super::{FirstScreen, Launch, Screen, Wake, editor};
use crate::assets::{BUILT_IN_STYLE, Font};
use crate::editor::Editor;
use crate::input::{Control, Intent, KeyContext, KeyPress, Keymap, PadButton};
use crate::rules::{Dice, Mode, Options};
use crate::scene::Style;
use crate::session::daily;
use crate::store::Writer;
use crate::store::player_files::PlayerFiles;
use crate::store::settings::Settings;
use crate::store::window_place::WindowPlace;
use crate::ui::Viewport;
use crate::view::Preferences;

/// How often work on another thread is looked in on, in seconds.
const POLL: f64 = 0.05;

/// What the app tells screens of the window.
pub struct WindowState {
    pub size: UVec2,
    pub scale_factor: f32,
    pub font: Rc<Font>,
    /// `None` for the built-in look's.
    pub style: Option<Style>,
    pub has_focus: bool,
    pub has_menu: bool,
    /// Where the player is pointing, unless they have turned to the keys since.
    pub aim: Option<Vec2>,
    /// Whether a gamepad was used more lately than a key or a click.
    pub uses_pad: bool,
    /// Whether the time being given is frozen, stepped or slowed.
    pub is_clock_altered: bool,
}

pub struct Context {
    pub(super) launch: Launch,
    pub(super) files: PlayerFiles,
    pub(super) effects: Effects,
    /// Kept while other screens are shown, so that no work is lost.
    pub(super) editor: Option<Editor>,
    /// By game: what Play starts or resumes.
    pub(super) chosen: [Options; Mode::ALL.len()],
    /// The identities of the levels that were hinted at or reviewed since the game was started.
    pub(super) shown_answers: HashSet<String>,
    window: WindowState,
    keymap: Keymap,
    /// Seeds new runs.
    dice: Dice,
    is_muted: bool,
}

impl Context {
    /// Also makes the first screen.
    pub fn open(
        launch: Launch,
        window: WindowState,
        first: FirstScreen,
    ) -> (Context, Box<dyn Screen>) {
        let opened =
            launch.folders.as_ref().map(|folders| PlayerFiles::open(folders, launch.access()));
        let (mut files, problems) = opened.unwrap_or_default();
        files.override_settings(|settings| launch.override_settings(settings));
        let mut context = Context {
            chosen: Mode::ALL.map(|mode| launch.first_options(mode, &first, files.resumable())),
            effects: Effects::new(launch.prints_events, launch.records_replay),
            editor: None,
            shown_answers: HashSet::new(),
            keymap: Keymap::new(launch.keyboard),
            dice: Dice::new(launch.entropy, 0),
            is_muted: launch.mute,
            window,
            files,
            launch,
        };
        let screen = first.open(&mut context);
        context.poll();
        // After the first screen, whose news would take their place.
        for problem in problems {
            context.effects.warn(problem);
        }
        (context, screen)
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.effects.take()
    }

    pub fn window(&self) -> &WindowState {
        &self.window
    }

    pub fn window_mut(&mut self) -> &mut WindowState {
        &mut self.window
    }

    pub fn viewport(&self) -> Viewport<'_> {
        let WindowState { size, scale_factor, font, .. } = &self.window;
        Viewport::new(*size, *scale_factor, self.settings().text_size.0 as f32 / 100.0, &**font)
    }

    pub fn preferences(&self) -> Preferences {
        let &Settings { reduced_motion, high_contrast, .. } = self.settings();
        let style = self.window.style.unwrap_or_else(|| *BUILT_IN_STYLE);
        Preferences { reduced_motion, high_contrast, style }
    }

    /// Whether a board is on show. Game time passes only then, and always then: a path on show with
    /// the clock stopped could be studied for free.
    pub(super) fn is_watched(&self) -> bool {
        let is_in_view =
            self.window.has_focus || self.launch.autoplay || self.launch.is_hot_reloading;
        is_in_view && !self.window.has_menu
    }

    pub fn settings(&self) -> &Settings {
        self.files.settings()
    }

    pub fn change_settings<T>(&mut self, change: impl FnOnce(&mut Settings) -> T) -> T {
        self.files.change_settings(change)
    }

    pub fn data_folder(&self) -> Option<&Path> {
        self.files.data_folder()
    }

    /// From 0 to 1.
    pub fn volume(&self) -> f32 {
        if self.is_muted { 0.0 } else { self.settings().volume.0 as f32 / 100.0 }
    }

    pub(super) fn is_muted(&self) -> bool {
        self.is_muted
    }

    pub(super) fn toggle_mute(&mut self) {
        self.is_muted.toggle();
        self.effects.tell(if self.is_muted { "Sound off" } else { "Sound on" });
    }

    pub fn intent_of(&mut self, key: &KeyPress, keys: KeyContext) -> Option<Intent> {
        self.keymap.press(key, &self.files.settings().keys, keys)
    }

    /// Gives the controls that lose the key, or `None` if it cannot be this control's.
    pub(super) fn rebind(&mut self, control: Control, key: &KeyPress) -> Option<Vec<Control>> {
        self.files.change_settings(|settings| settings.keys.rebind(control, key, &self.keymap))
    }

    /// The key to name for `intent`, or its button if a gamepad is in use and has one.
    pub fn key_for(&self, intent: &Intent, keys: KeyContext) -> String {
        let key = || self.keymap.key_for(intent, &self.settings().keys, keys);
        self.button_for(intent, keys).or_else(key).unwrap_or_else(|| "–".to_owned())
    }

    /// `None` unless a gamepad is in use.
    pub(super) fn button_for(&self, intent: &Intent, keys: KeyContext) -> Option<String> {
        PadButton::for_intent(intent, keys)
            .filter(|_| self.window.uses_pad)
            .map(|button| button.name().to_owned())
    }

    /// `None` where a gamepad is in use and has no button for it.
    pub(super) fn shortcut_for(&self, intent: &Intent, keys: KeyContext) -> Option<String> {
        if self.window.uses_pad {
            self.button_for(intent, keys)
        } else {
            Some(self.key_for(intent, keys))
        }
    }

    /// What moves the robot.
    pub(super) fn arrows(&self) -> &'static str {
        if self.window.uses_pad { "D-pad" } else { "Arrows" }
    }

    pub fn has_reader(&self) -> bool {
        self.effects.has_reader
    }

    pub fn set_reader(&mut self, is_running: bool) {
        self.effects.has_reader = is_running;
    }

    pub(super) fn copy_code(&mut self, code: Option<String>) {
        let Some(code) = code else {
            return self.effects.tell("There is a code once the level is on the board.");
        };
        self.copy_levels(&code.clone(), code);
    }

    /// `name` says what `text` is.
    pub(super) fn copy_levels(&mut self, name: &str, text: String) {
        let paste = self.key_for(&Intent::Paste, KeyContext::Menu);
        self.effects.tell(format!("Copied {name}. A friend can play it with {paste}."));
        self.effects.request(Request::Copy(text));
    }

    pub fn keep_window_place(&mut self, place: WindowPlace) {
        if let Some(folder) = self.data_folder().map(Path::to_owned) {
            place.save(&folder, self.files.writer_mut());
        }
    }

    pub(super) fn today(&self) -> Date {
        self.launch.date.unwrap_or_else(daily::today)
    }

    /// A date that was set stands at its noon.
    pub(super) fn seconds_to_midnight(&self) -> u64 {
        if self.launch.date.is_some() { 12 * 3600 } else { daily::seconds_to_midnight() }
    }

    pub fn set_date(&mut self, date: Date) {
        self.launch.date = Some(date);
    }

    pub(super) fn fresh_seed(&mut self) -> u64 {
        self.launch.seed.unwrap_or_else(|| self.dice.bits())
    }

    /// Hears from the threads that write and that work for the editor.
    pub fn poll(&mut self) {
        if let Some(editor) = &mut self.editor {
            for message in editor.poll(self.files.writer_mut()) {
                editor::messages::tell(message, editor, &mut self.effects);
            }
        }
        if let Some(failure) = self.files.poll() {
            self.effects.warn(failure);
        }
    }

    /// When those threads next need a look.
    pub fn wake(&self) -> Wake {
        let writer = self.files.writer();
        if writer.is_busy() || self.editor.as_ref().is_some_and(Editor::is_busy) {
            Wake::After(POLL)
        } else if writer.failures().next().is_some() {
            Wake::After(Writer::RETRY.as_secs_f64())
        } else {
            Wake::Never
        }
    }

    /// Waits for the editor's saves and its solver.
    pub fn finish_work(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.finish_edits();
            editor.wait_for_assessment();
        }
        self.poll();
    }

    /// Waits for the disk, and says what did not reach it.
    pub fn close(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.finish_edits();
        }
        self.poll();
        if let Some(outcome) = self.files.close() {
            self.effects.warn(outcome);
        }
        if let Some(editor) = &self.editor {
            editor::messages::tell_of_unsaved_work(editor, self.files.writer(), &mut self.effects);
        }
    }
}
