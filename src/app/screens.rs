//! Builds the scene: the screen, then its menu, then notices and the profiler.

use super::controls::command;
use super::runs::{Origin, Sitting};
use super::stage::{AnyStage, Driver, Outbox, Stage};
use super::{App, Screen, Viewer, Wake};
use crate::rules::{Advice, Difficulty, Mode, Options};
use crate::scene::Scene;
use crate::session::{Opening, Phase, Plan, Run, Session, Start};
use crate::store::bindings::Control;
use crate::view::game::Trimmings;
use crate::view::title::Title;
use crate::view::{Action, Canvas, Chip, Edit, Page, Placement, Playback, Prefs, notices};
use crate::with_game;

/// The title's boards play for this many seconds after any input, and then cost nothing.
const DEMO_SECONDS: f64 = 20.0;
/// Ticks between their moves.
const DEMO_PAUSE: u64 = 34;

/// The title screen's two games, playing themselves.
pub struct Demos {
    stages: [Box<dyn AnyStage>; 2],
    seconds_left: f64,
    is_still: bool,
}

impl Demos {
    pub fn new(seed: u64, is_still: bool) -> Demos {
        let stages = Mode::ALL.map(|mode| {
            let options = Options { difficulty: Some(Difficulty::Normal), ..mode.default_options() };
            let run = Run::new(options, Plan::Endless, seed);
            with_game!(mode, G => {
                let start = Start::<G> { snapshot: run.into(), opening: Opening::Play, practice_ticks: 0 };
                Stage::boxed(Session::new(start, Vec::new()).expect("a new run is sound"), Driver::autoplay(DEMO_PAUSE))
            })
        });
        Demos { stages, seconds_left: DEMO_SECONDS, is_still }
    }

    pub fn rouse(&mut self) {
        self.seconds_left = DEMO_SECONDS;
    }

    pub fn is_playing(&self) -> bool {
        self.seconds_left > 0.0 && !self.is_still
    }

    /// A board that is changing finishes doing so, so that none is left empty.
    fn runs(stage: &dyn AnyStage, is_running: bool) -> bool {
        is_running || stage.phase() != Phase::Play
    }

    pub fn advance(&mut self, seconds: f64, is_running: bool) {
        self.seconds_left -= seconds;
        for stage in &mut self.stages {
            stage.advance(seconds, Demos::runs(&**stage, is_running), &mut Outbox::default());
        }
    }

    pub fn wake(&self, is_running: bool) -> Wake {
        self.stages
            .iter()
            .map(|stage| stage.wake(Demos::runs(&**stage, is_running)))
            .fold(Wake::Never, Wake::sooner)
    }
}

impl App {
    pub fn scene(&mut self) -> Scene {
        let settings = self.settings();
        let prefs = Prefs {
            reduced_motion: settings.reduced_motion,
            high_contrast: settings.high_contrast,
            key_diagram: settings.key_diagram,
            text_scale: settings.text_size.0 as f32 / 100.0,
        };
        let is_night = match &self.screen {
            Screen::Game(Sitting { stage, .. }) | Screen::Replay(Viewer { stage, .. }) => {
                stage.is_night()
            }
            _ => false,
        };
        let font = self.font.clone();
        let mut canvas = Canvas::new(self.size, self.scale_factor, is_night, prefs, &*font);
        canvas.focus = self.focus.filter(|_| self.pages.is_empty());
        self.board = self.draw_screen(&mut canvas);
        if let Some(page) = self.page() {
            canvas.focus = self.focus;
            self.menu(page).draw(&mut canvas);
        }
        self.hotspots = std::mem::take(&mut canvas.hotspots);
        // In menus something always has the focus.
        if self.is_in_menus()
            && !self.hotspots.iter().any(|hotspot| Some(hotspot.focus) == self.focus)
            && let Some(first) = self.hotspots.first()
        {
            self.focus = Some(first.focus);
            return self.scene();
        }

        if let Some(report) = &self.report {
            report.draw(&mut canvas);
        }
        let mut room = canvas.window();
        for fault in &self.faults {
            notices::draw(&mut canvas, fault, true, &mut room);
        }
        for notice in &self.notices {
            notices::draw(&mut canvas, &notice.text, notice.is_problem, &mut room);
        }
        canvas.scene
    }

    fn draw_screen(&self, canvas: &mut Canvas) -> Option<Placement> {
        match &self.screen {
            Screen::Title(demos) => {
                let rooms = self.title().draw(canvas);
                demos
                    .stages
                    .iter()
                    .zip(rooms)
                    .for_each(|(stage, room)| stage.draw_board(canvas, room));
                None
            }
            Screen::Game(sitting) => {
                let (stage, records) = (&sitting.stage, &self.player.book.records);
                let is_away = !self.has_window_focus
                    && !self.launch.is_hot_reloading
                    && !self.launch.autoplay;
                let trimmings = Trimmings {
                    chips: &self.game_chips(sitting),
                    best: (sitting.origin == Origin::Endless)
                        .then(|| records.best_score(stage.mode(), stage.run().options)),
                    caption: (sitting.origin == Origin::Test).then_some("Testing your level"),
                    is_paused: (is_away || !self.pages.is_empty()) && !sitting.is_over(),
                };
                Some(stage.draw(canvas, &trimmings))
            }
            Screen::Editor => Some(self.editor.as_ref()?.shot(&self.editor_chips()).draw(canvas)),
            Screen::Replay(viewer) => {
                let chip = |key, label, playback| Chip::new(key, label, Action::Playback(playback));
                let chips = &[
                    chip(
                        "Space",
                        if viewer.is_paused() { "play" } else { "pause" },
                        Playback::Pause,
                    ),
                    chip("←", "slower", Playback::Slower),
                    chip("→", "faster", Playback::Faster),
                    chip("R", "restart", Playback::Restart),
                    self.menu_chip(),
                ];
                let trimmings = Trimmings {
                    chips,
                    best: None,
                    caption: Some(&viewer.caption()),
                    is_paused: false,
                };
                Some(viewer.stage.draw(canvas, &trimmings))
            }
        }
    }

    fn title(&self) -> Title {
        let records = &self.player.book.records;
        let caption = |mode: Mode| {
            let options = self.chosen[mode as usize];
            let about =
                ["Slide, stick, and stop on the stars", "Walk the path with scrambled keys"]
                    [mode as usize];
            let about = if options == mode.default_options() {
                about.to_owned()
            } else {
                options.words().join(", ")
            };
            match records.best_score(mode, options) {
                0 => about,
                best => format!("{about}  ·  Best {best}"),
            }
        };
        Title {
            resumable: self
                .player
                .resumable
                .first()
                .map(|run| format!("{}, round {}", run.mode.title(), run.round)),
            captions: Mode::ALL.map(caption),
            dailies_done: Mode::ALL.map(|mode| records.daily(mode, self.today()).is_some()),
        }
    }

    fn menu_chip(&self) -> Chip {
        Chip::new(self.key_for(Control::Menu), "menu", Action::Open(Page::Pause))
    }

    fn game_chips(&self, sitting: &Sitting) -> Vec<Chip> {
        let stage = &sitting.stage;
        let chip = |control, label| {
            Chip::new(self.key_for(control), label, command(control).map(Action::Game))
        };
        let way_out = |control, label| Chip {
            is_offered: stage.advice() == Some(Advice::Stuck),
            ..chip(control, label)
        };
        let mut chips = match stage.board_phase() {
            _ if self.launch.autoplay => Vec::new(),
            Phase::WARM_UP => {
                vec![
                    Chip::new("Arrows", "slide", None),
                    chip(Control::Undo, "undo"),
                    chip(Control::EndPractice, "skip"),
                ]
            }
            Phase::Practice { .. } => {
                vec![Chip::new("Arrows", "try them", None), chip(Control::EndPractice, "ready")]
            }
            _ if stage.is_forgiving() => vec![
                way_out(Control::Undo, "undo"),
                chip(Control::Redo, "redo"),
                way_out(Control::Reset, "reset"),
                chip(Control::Hint, "hint"),
                way_out(Control::GiveUp, "give up"),
            ],
            _ => vec![Chip::new("Arrows", "walk, scrambled", None)],
        };
        chips.push(match sitting.origin {
            Origin::Test => Chip::new("T", "edit", Action::Edit(Edit::Test)),
            _ => self.menu_chip(),
        });
        chips
    }

    fn editor_chips(&self) -> Vec<Chip> {
        let chip = |key, label, edit| Chip::new(key, label, Action::Edit(edit));
        vec![
            Chip::new("Space", "paint", None),
            chip(self.key_for(Control::Undo), "undo", Edit::Undo),
            chip(self.key_for(Control::Redo), "redo", Edit::Redo),
            chip("T", "test", Edit::Test),
            chip("H", "harder", Edit::Harder),
            chip("Ctrl-S", "save", Edit::Save),
            self.menu_chip(),
        ]
    }
}
