//! The row of keys under the board, for each screen.

use super::controls::command;
use super::runs::{Origin, Sitting};
use super::{App, Viewer};
use crate::rules::Advice;
use crate::session::Phase;
use crate::store::bindings::Control;
use crate::view::{Action, Chip, Edit, Page, Playback};

impl App {
    pub(super) fn replay_chips(&self, viewer: &Viewer) -> Vec<Chip> {
        let chip = |key, label, playback| Chip::new(key, label, Action::Playback(playback));
        vec![
            Chip::new(&viewer.clock(), &viewer.state(), None),
            chip("Space", if viewer.is_playing() { "pause" } else { "play" }, Playback::Pause),
            chip("←", "slower", Playback::Slower),
            chip("→", "faster", Playback::Faster),
            chip("R", "restart", Playback::Restart),
            self.menu_chip(),
        ]
    }

    fn menu_chip(&self) -> Chip {
        Chip::new(self.key_for(Control::Menu), "menu", Action::Open(Page::Pause))
    }

    pub(super) fn game_chips(&self, sitting: &Sitting) -> Vec<Chip> {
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
            _ => {
                vec![Chip::new("Arrows", "walk, scrambled", None), chip(Control::GiveUp, "give up")]
            }
        };
        chips.push(match sitting.origin {
            Origin::Test => Chip::new("T", "edit", Action::Edit(Edit::Test)),
            _ => self.menu_chip(),
        });
        chips
    }

    pub(super) fn editor_chips(&self) -> Vec<Chip> {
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
