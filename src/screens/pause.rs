//! The menu over a game, a replay or the editor.

use std::sync::Arc;

use super::editor::{BoardMenu, PackMenu};
use super::how_to_play::HowToPlay;
use super::new_run::ConfirmNewRun;
use super::options::OptionsMenu;
use super::records::RecordsMenu;
use super::rows::{self, close, open, pass_down};
use super::settings::SettingsMenu;
use super::{Context, Screen, Widget, pack, words};
use crate::input::{Intent, KeyContext};
use crate::rules::Mode;
use crate::session::Restart;
use crate::store::pack::Pack;
use crate::ui::Menu;

pub struct PausedGame {
    pub mode: Mode,
    pub restart: Option<Restart>,
    pub has_score: bool,
    pub can_review: bool,
    pub pack: Option<Arc<Pack>>,
}

pub enum Pause {
    Game(PausedGame),
    Replay,
    Editor,
}

impl Screen for Pause {
    fn widgets(&self, context: &Context) -> Widget {
        let mut rows = vec![Widget::button("resume", "Resume", close())];
        match self {
            Pause::Game(game) => rows.extend(game_rows(game)),
            Pause::Replay => rows.push(rows::copy_code()),
            Pause::Editor => rows.extend([
                Widget::button("save", "Save", pass_down(Intent::Save)),
                Widget::button("board-menu", "Level, size, goop and codes", open(|_| BoardMenu)),
                Widget::button("pack", "Name, order, add, play and copy", open(|_| PackMenu)),
            ]),
        }
        rows.extend([
            Widget::button("settings", "Settings", open(|_| SettingsMenu)),
            rows::title_screen(),
            rows::quit(),
        ]);
        let menu = match self {
            Pause::Game(_) | Pause::Replay => Menu::new("pause", "Paused", rows),
            Pause::Editor => with_editor_help(Menu::new("pause", "Editor", rows), context),
        };
        menu.lay_out(&context.viewport())
    }
}

fn game_rows(game: &PausedGame) -> Vec<Widget> {
    let PausedGame { mode, has_score, .. } = *game;
    let mut rows = Vec::new();
    if game.can_review {
        rows.push(Widget::button("review", "Review the last round", pass_down(Intent::Review)));
    }
    let how_to_play =
        Widget::button("how-to-play", "How to play", open(move |_| HowToPlay::during(mode)));
    let start_over = |label, action| Widget::button("start-over", label, action);
    rows.extend(game.restart.map(|restart| match restart {
        Restart::NewRun if has_score => start_over("New run", open(|_| ConfirmNewRun)),
        Restart::NewRun => start_over("New run", pass_down(Intent::StartOver)),
        Restart::NewRush => start_over("New Rush", pass_down(Intent::StartOver)),
        Restart::SameLevels => start_over("Start again", pass_down(Intent::StartOver)),
    }));
    if let Some(pack) = &game.pack {
        rows.insert(0, Widget::button("levels", "Choose a level", pass_down(Intent::Levels)));
        rows.extend(pack::editor_button(pack));
    } else {
        rows.extend([
            Widget::button("options", "Difficulty and variants", open(move |_| OptionsMenu(mode))),
            rows::play(words::other_game(mode)),
        ]);
    }
    rows.extend([
        rows::copy_code(),
        how_to_play,
        Widget::button("records", "Records", open(RecordsMenu::new)),
    ]);
    rows
}

fn with_editor_help<'a, A>(menu: Menu<'a, A>, context: &Context) -> Menu<'a, A> {
    let key = |intent| context.key_for(&intent, KeyContext::Editor);
    let path = context.editor.as_ref().and_then(|editor| editor.path());
    let menu = menu.saying(path.map_or_default(|path| path.display().to_string()));
    if context.window().uses_pad {
        return menu.saying("The D-pad moves, LB and RB choose a brush, A paints and X erases.");
    }
    menu
        .saying(format!(
            "Arrows move, 1 to 6 or the wheel choose a brush, {} paints and {} erases; or drag with either mouse button.",
            key(Intent::Confirm),
            key(Intent::Erase),
        ))
        .saying(format!(
            "Shift with an arrow resizes, {} makes goop melt, {} adds a level, {} removes one, and {} and {} turn to the others.",
            key(Intent::ToggleMelting),
            key(Intent::NewLevel),
            key(Intent::RemoveLevel),
key(Intent::Turn(-1)),
key(Intent::Turn(1)),
        ))
}
