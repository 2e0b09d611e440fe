//! Builds the scene: the screen, then its menu, then notices.

use super::runs::{Origin, Sitting};
use super::{App, Screen, Viewer};
use crate::assets::{BUILT_IN_STYLE, Font};
use crate::rules::Mode;
use crate::scene::Scene;
use crate::view::game::Trimmings;
use crate::view::title::Title;
use crate::view::{Canvas, Placement, Prefs, notices};

impl App {
    /// An empty canvas for this window and these settings.
    pub fn canvas<'a>(&self, font: &'a Font) -> Canvas<'a> {
        let settings = self.settings();
        let prefs = Prefs {
            reduced_motion: settings.reduced_motion,
            high_contrast: settings.high_contrast,
            key_diagram: settings.key_diagram,
            text_scale: settings.text_size.0 as f32 / 100.0,
            style: self.style.unwrap_or_else(|| *BUILT_IN_STYLE),
        };
        let is_night = match &self.screen {
            Screen::Game(Sitting { stage, .. }) | Screen::Replay(Viewer { stage, .. }) => {
                stage.is_night()
            }
            _ => false,
        };
        Canvas::new(self.size, self.scale_factor, is_night, prefs, font)
    }

    pub fn scene(&mut self) -> Scene {
        let font = self.font.clone();
        let mut canvas = self.canvas(&font);
        canvas.scene.pointer = self.pointer.at;
        canvas.focus = self.focus.filter(|_| self.pages.is_empty());
        canvas.has_notice = !self.notices.is_empty();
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

        let mut room = canvas.window();
        for notice in &self.notices {
            notices::draw(&mut canvas, &notice.text, notice.is_problem, &mut room);
        }
        canvas.scene
    }

    fn draw_screen(&self, canvas: &mut Canvas) -> Option<Placement> {
        match &self.screen {
            Screen::Blank => None,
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
                let is_away = !self.is_watched();
                let trimmings = Trimmings {
                    chips: &self.game_chips(sitting),
                    best: (sitting.origin == Origin::Endless)
                        .then(|| records.score_to_beat(stage.mode(), stage.run())),
                    caption: self.caption(sitting),
                    is_paused: (is_away || !self.pages.is_empty()) && !sitting.is_over(),
                };
                Some(stage.draw(canvas, &trimmings))
            }
            Screen::Editor => Some(self.editor.as_ref()?.shot(&self.editor_chips()).draw(canvas)),
            Screen::Replay(viewer) => {
                let chips = &self.replay_chips(viewer);
                let trimmings = Trimmings { chips, best: None, caption: None, is_paused: false };
                Some(viewer.stage.draw(canvas, &trimmings))
            }
        }
    }

    fn title(&self) -> Title {
        let records = &self.player.book.records;
        let caption = |mode: Mode| {
            let options = self.chosen[mode as usize];
            let about = match mode {
                Mode::Stickochet => "Slide, stick, and stop on the stars",
                Mode::DrunkSim => "Walk the path with scrambled keys",
            };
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
            dailies_done: Mode::ALL.map(|mode| records.daily(mode, self.launch.today()).is_some()),
        }
    }
}
