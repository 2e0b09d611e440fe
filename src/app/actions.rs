//! Carries out what buttons and keys ask for.

use super::demos::Demos;
use super::runs::Origin;
use super::{App, Editor, Request, Screen};
use crate::assets::Look;
use crate::rules::{Difficulty, Mode};
use crate::session::{Command, daily};
use crate::store::bindings::Bindings;
use crate::store::level_file::{LevelError, LevelFile, Playable};
use crate::view::{Action, Edit, Field, Page};

impl App {
    pub(super) fn perform(&mut self, action: Action) {
        // News has been read by the next action, and must not hide what that action brings.
        self.notices.retain(|notice| notice.is_problem);
        if action == Action::Quit {
            self.finish_saving();
        }
        match action {
            Action::Game(command) if self.is_running() => self.command(command),
            Action::Game(_) => {}
            Action::Play(mode) => self.play(mode),
            Action::Continue => {
                if let Some(&run) = self.player.resumable.first() {
                    self.chosen[run.mode as usize] = run.options;
                    self.play(run.mode);
                }
            }
            Action::Daily(mode) if self.page() == Some(Page::Daily(mode)) => {
                self.play_daily(mode, self.daily_date(mode));
            }
            Action::Daily(mode) => self.play_daily(mode, self.launch.today()),
            Action::StartOver => self.start_over(),
            Action::WarmUp => {
                let is_in_stickochet = matches!(&self.screen, Screen::Game(sitting)
                    if sitting.stage.mode() == Mode::Stickochet && !sitting.is_over());
                if is_in_stickochet {
                    self.pages.clear();
                    self.command(Command::WarmUp);
                } else {
                    self.wants_practice = true;
                    self.play(Mode::Stickochet);
                }
            }
            Action::Open(page) => self.open(page),
            Action::Back => self.go_back(),
            Action::Title => self.show_title(),
            Action::Quit
                if self.editor.as_ref().is_some_and(Editor::is_unsaved)
                    && self.page() != Some(Page::Unsaved) =>
            {
                self.open(Page::Unsaved);
            }
            Action::Quit => self.requests.push(Request::Quit),
            Action::QuitEditor { save } => self.quit_editor(save),
            Action::Change(field, step) => self.change(field, step),
            Action::ResetKeys => {
                self.change_settings(|settings| settings.keys = Bindings::default())
            }
            Action::CopyCode => self.copy_code(),
            Action::CopyResult(mode) => {
                let date = self.daily_date(mode);
                if let Some(results) = self.player.book.records.daily(mode, date) {
                    self.requests.push(Request::Copy(daily::share_text(mode, date, results)));
                    self.tell("Copied. Paste it to a friend!");
                }
            }
            Action::Paste => self.requests.push(Request::Paste),
            Action::Mute => {
                self.is_muted = !self.is_muted;
                self.tell(if self.is_muted { "Sound off" } else { "Sound on" });
            }
            Action::Tool(tool) => self.tools.push(tool),
            Action::Fullscreen => self.change(Field::Fullscreen, 1),
            Action::OpenEditor => self.open_editor(),
            Action::Edit(edit) => self.edit(edit),
            Action::Playback(playback) => {
                if let Screen::Replay(viewer) = &mut self.screen {
                    viewer.control(playback);
                }
            }
        }
    }

    fn command(&mut self, command: Command) {
        self.mark_if_looked_up();
        if let Screen::Game(sitting) = &mut self.screen {
            sitting.stage.command(command, &mut self.outbox);
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        (self.screen, self.focus, self.board) = (screen, None, None);
        self.pages.clear();
        self.hotspots.clear();
    }

    pub(super) fn show_title(&mut self) {
        self.leave_game();
        let demos = Demos::new(self.fresh_seed(), self.settings().reduced_motion);
        self.show(Screen::Title(demos));
    }

    pub(super) fn open(&mut self, page: Page) {
        // Leafing through records or help replaces the page, so that Back leaves them at once.
        match self.pages.last_mut() {
            Some((top, _)) if std::mem::discriminant(top) == std::mem::discriminant(&page) => {
                *top = page
            }
            _ => self.pages.push((page, self.focus.take())),
        }
        self.hotspots.clear();
    }

    fn go_back(&mut self) {
        self.focus = self.pages.pop().and_then(|(_, focus)| focus);
        self.hotspots.clear();
        match &self.screen {
            Screen::Game(sitting) if sitting.is_over() && self.pages.is_empty() => {
                self.show_title()
            }
            _ if !self.is_in_menus() => self.focus = None,
            _ => {}
        }
    }

    fn start_over(&mut self) {
        let Screen::Game(sitting) = &self.screen else { return };
        match &sitting.origin {
            Origin::List(playlist) => self.play_list(playlist.clone()),
            Origin::Endless => self.restart_endless(),
            Origin::Daily(_) | Origin::Test => {}
        }
    }

    fn change(&mut self, field: Field, step: i8) {
        let by = f64::from(step);
        let cycled =
            |index: usize, count: usize| (index + count).wrapping_add_signed(step.into()) % count;
        match field {
            Field::Difficulty(mode) => {
                let ramp = mode.has_variants().then_some(None);
                let choices: Vec<_> = ramp.into_iter().chain(Difficulty::ALL.map(Some)).collect();
                let chosen = &mut self.chosen[mode as usize].difficulty;
                *chosen = choices
                    [cycled(choices.iter().position(|c| c == chosen).unwrap_or(0), choices.len())];
            }
            Field::Size(mode) => {
                let (size, least) = (&mut self.chosen[mode as usize].size, *mode.sizes().start());
                *size = least + cycled(usize::from(*size - least), mode.sizes().len()) as u8;
            }
            Field::MeltingGoop(mode) => self.chosen[mode as usize].melting_goop ^= true,
            Field::Scrambled(mode) => self.chosen[mode as usize].scrambled ^= true,
            Field::Volume => {
                self.change_settings(|settings| settings.volume.step(10.0 * by));
                self.outbox.cues.push(crate::view::Cue::now(crate::view::Sound::Star));
            }
            Field::PracticeTime => {
                self.change_settings(|settings| settings.practice_seconds.step(by));
                self.command(Command::PracticeTicks(self.practice_ticks()));
            }
            Field::TextSize => self.change_settings(|settings| settings.text_size.step(10.0 * by)),
            Field::Look => {
                let folder =
                    self.launch.look.clone().filter(|look| matches!(look, Look::Folder(_)));
                let looks: Vec<Look> = Look::built_in().chain(folder).collect();
                let index = looks.iter().position(|look| *look == self.look).unwrap_or(0);
                self.look = looks[cycled(index, looks.len())].clone();
                // A folder is chosen on the command line, for this launch only.
                if let Look::BuiltIn(name) = self.look {
                    self.change_settings(|settings| settings.look = name.to_owned());
                }
            }
            Field::Fullscreen => self.change_settings(|settings| settings.fullscreen ^= true),
            Field::Vsync => self.change_settings(|settings| settings.vsync ^= true),
            Field::KeyDiagram => self.change_settings(|settings| settings.key_diagram ^= true),
            Field::ReducedMotion => {
                self.change_settings(|settings| settings.reduced_motion ^= true)
            }
            Field::HighContrast => self.change_settings(|settings| settings.high_contrast ^= true),
        }
    }

    fn copy_code(&mut self) {
        let code = match (&self.screen, &self.editor) {
            (Screen::Game(sitting), _) => sitting.stage.code(),
            (Screen::Replay(viewer), _) => viewer.stage.code(),
            (Screen::Editor, Some(editor)) => Some(editor.deal().code()),
            _ => return,
        };
        let Some(code) = code else {
            return self.tell("There is a code once the level is on the board.");
        };
        self.tell(format!("Copied {code}. A friend can play it with Ctrl-V."));
        self.requests.push(Request::Copy(code));
    }

    /// Plays levels that were pasted or dropped; the editor adds them to its file instead.
    pub(super) fn take_levels(&mut self, file: Result<LevelFile, LevelError>) {
        match (file, &self.screen, &mut self.editor) {
            (Ok(file), Screen::Editor, Some(editor)) if !file.levels.is_empty() => {
                editor.add(&file.levels);
            }
            (file, ..) => match file.and_then(LevelFile::into_playable) {
                Ok(Playable { playlist, warning }) => {
                    self.notices.clear();
                    self.play_list(playlist);
                    if let Some(warning) = warning {
                        self.warn(warning);
                    }
                }
                Err(error) => self.warn(error),
            },
        }
    }

    pub(super) fn open_editor(&mut self) {
        self.leave_game();
        match self
            .editor
            .take()
            .map_or_else(|| Editor::open(None, self.player.data_folder.as_deref()), Ok)
        {
            Ok(editor) => {
                self.editor = Some(editor);
                self.show(Screen::Editor);
            }
            Err(error) => {
                self.show_title();
                self.warn(error);
            }
        }
    }

    fn edit(&mut self, edit: Edit) {
        match (edit, &self.screen, &mut self.editor) {
            (Edit::Test, Screen::Editor, Some(editor)) => {
                let deal = editor.deal().clone();
                self.play_test(deal);
            }
            (Edit::Test, ..) => self.open_editor(),
            (_, Screen::Editor, Some(editor)) => editor.edit(edit),
            _ => {}
        }
    }

    fn quit_editor(&mut self, save: bool) {
        if save && self.editor.as_mut().is_some_and(|editor| !editor.save()) {
            return;
        }
        if let Some(editor) = self.editor.take() {
            editor.discard(&mut self.player.writer);
        }
        self.show_title();
        self.requests.push(Request::Quit);
    }

    pub(super) fn finish_saving(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.finish_saving();
        }
    }

    pub(super) fn hear_editor(&mut self) {
        let Some(editor) = &mut self.editor else { return };
        editor.poll(&mut self.player.writer);
        for (message, is_problem) in std::mem::take(&mut editor.messages) {
            if is_problem { self.warn(message) } else { self.tell(message) }
        }
    }
}
