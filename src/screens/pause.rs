//! The menu over a game, a replay or the editor.

use super::how_to_play::HowToPlay;
use super::new_run::ConfirmNewRun;
use super::options::OptionsMenu;
use super::records::RecordsMenu;
use super::rows::{self, close, open, pass_down};
use super::settings::SettingsMenu;
use super::{Context, Screen, Widget, words};
use crate::input::{Intent, KeyContext};
use crate::rules::Mode;
use crate::session::Restart;
use crate::ui::Menu;

pub enum Pause {
    Game { mode: Mode, restart: Option<Restart>, has_score: bool },
    Replay,
    Editor,
}

impl Screen for Pause {
    fn widgets(&self, context: &Context) -> Widget {
        let mut rows = vec![Widget::button("resume", "Resume", close())];
        match *self {
            Pause::Game { mode, restart, has_score } => {
                rows.extend(game_rows(mode, restart, has_score))
            }
            Pause::Replay => {}
            Pause::Editor => rows.extend([
                Widget::button("save", "Save", pass_down(Intent::Save)),
                Widget::button(
                    "remove",
                    "Remove this level, or bring it back",
                    pass_down(Intent::RemoveLevel),
                ),
            ]),
        }
        rows.extend([
            Widget::button("settings", "Settings", open(|_| SettingsMenu)),
            rows::title_screen(),
            rows::quit(),
        ]);
        let menu = match self {
            Pause::Game { .. } | Pause::Replay => Menu::new("pause", "Paused", rows),
            Pause::Editor => with_editor_help(Menu::new("pause", "Editor", rows), context),
        };
        menu.lay_out(&context.viewport())
    }
}

fn game_rows(mode: Mode, restart: Option<Restart>, has_score: bool) -> Vec<Widget> {
    let start_over = restart.map(|restart| match restart {
        Restart::NewRun if has_score => {
            Widget::button("start-over", "New run", open(|_| ConfirmNewRun))
        }
        Restart::NewRun => Widget::button("start-over", "New run", pass_down(Intent::StartOver)),
        Restart::SameLevels => {
            Widget::button("start-over", "Start again", pass_down(Intent::StartOver))
        }
    });
    let others = [
        Widget::button("options", "Difficulty and variants", open(move |_| OptionsMenu(mode))),
        rows::play(words::other_game(mode)),
        Widget::button("how-to-play", "How to play", open(move |_| HowToPlay::during(mode))),
        Widget::button("records", "Records", open(RecordsMenu::new)),
    ];
    start_over.into_iter().chain(others).collect()
}

fn with_editor_help<'a, A>(menu: Menu<'a, A>, context: &Context) -> Menu<'a, A> {
    let key = |intent| context.key_for(&intent, KeyContext::Editor);
    let path = context.editor.as_ref().and_then(|editor| editor.path());
    menu.saying(path.map(|path| path.display().to_string()).unwrap_or_default())
        .saying(format!(
            "Arrows move, 1 to 6 or the wheel choose a brush, {} paints and {} erases; or drag with either mouse button.",
            key(Intent::Confirm),
            key(Intent::Erase),
        ))
        .saying(format!(
            "Shift with an arrow resizes, {} makes goop melt, {} adds a level, {} removes one, and Page Up and Page Down turn to the others.",
            key(Intent::ToggleMelting),
            key(Intent::NewLevel),
            key(Intent::RemoveLevel),
        ))
}
