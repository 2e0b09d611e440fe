//! The title screen, around two live boards.

mod demos;
mod layout;

use super::daily_result::DailyResult;
use super::how_to_play::HowToPlay;
use super::options::OptionsMenu;
use super::records::RecordsMenu;
use super::rows::{self, open as open_menu, show};
use super::settings::SettingsMenu;
use super::{Context, Screen, Wake, Widget, editor, game, words};
use crate::input::Intent;
use crate::rules::Mode;
use crate::scene::Scene;
use crate::ui::{BODY, Role};
use demos::Demos;
use layout::{GameCard, Layout};

struct Title(Demos);

pub fn open(context: &mut Context) -> Box<dyn Screen> {
    Box::new(Title(Demos::new(context.fresh_seed())))
}

fn layout(context: &Context) -> Layout {
    Layout::new(&context.viewport(), !context.files.resumable().is_empty())
}

impl Screen for Title {
    fn widgets(&self, context: &Context) -> Widget {
        let layout = layout(context);
        let size = BODY * layout.unit;
        let mut widgets =
            vec![Widget::new("heading", Role::Heading, "Wobbot").at(layout.heading, 4.0 * size)];
        if let Some(&run) = context.files.resumable().first() {
            let resume = show(move |context| {
                context.chosen[run.mode as usize] = run.options;
                game::endless(run.mode, context)
            });
            let label = format!("Continue {}, round {}", run.mode.title(), run.round);
            widgets.push(Widget::button("continue", label, resume).at(layout.resume, size));
        }
        for (mode, card) in Mode::ALL.into_iter().zip(&layout.games) {
            widgets.push(game_card(mode, card, size, context));
        }
        let links = [
            Widget::button("how-to-play", "How to play", open_menu(|_| HowToPlay::from_title())),
            Widget::button("editor", "Editor", show(editor::open)),
            Widget::button("records", "Records", open_menu(RecordsMenu::new)),
            Widget::button("settings", "Settings", open_menu(|_| SettingsMenu)),
            rows::quit(),
        ];
        let count = links.len();
        for (index, link) in links.into_iter().enumerate() {
            widgets.push(link.at(layout.link(index, count), size));
        }
        Widget::group("title", context.viewport().window, widgets)
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        self.0.draw(layout(context).games.map(|card| card.board), context, scene);
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        self.0.rouse();
        let &Intent::Choose(index) = intent else { return false };
        if let Some(&mode) = Mode::ALL.get(index) {
            context.effects.show(move |context| game::endless(mode, context));
        }
        true
    }

    fn advance(&mut self, seconds: f64, context: &mut Context) {
        self.0.advance(seconds, self.is_running(context));
    }

    fn wake(&self, context: &Context) -> Wake {
        self.0.wake(self.is_running(context))
    }

    fn is_running(&self, context: &Context) -> bool {
        let window = context.window();
        window.has_focus
            && !window.has_menu
            && !context.settings().reduced_motion
            && self.0.is_awake()
    }

    fn activity(&self) -> &'static str {
        "showing the title screen"
    }
}

fn game_card(mode: Mode, card: &GameCard, size: f32, context: &Context) -> Widget {
    let id = |part: &str| format!("{part}-{}", mode.name());
    let date = context.today();
    let daily = match context.files.records().daily(mode, date) {
        Some(_) => Widget::button(
            id("daily"),
            "Daily ✓",
            open_menu(move |_| DailyResult { mode, date, played: None }),
        ),
        None => Widget::button(
            id("daily"),
            "Daily",
            show(move |context| game::daily(mode, context.today(), context)),
        ),
    };
    let board = Widget { id: id("board"), role: Role::Board, ..rows::play(mode) };
    let widgets = vec![
        board.at(card.board, size),
        Widget::new(id("caption"), Role::Caption, caption(mode, context)).at(card.caption, size),
        rows::play(mode).at(card.play, size),
        daily.at(card.daily, size),
        Widget::button(id("options"), "Options", open_menu(move |_| OptionsMenu(mode)))
            .at(card.options, size),
    ];
    Widget::group(mode.name(), card.whole, widgets)
}

/// The options chosen, and the best score with them.
fn caption(mode: Mode, context: &Context) -> String {
    let options = context.chosen[mode as usize];
    let about = match mode {
        _ if options != mode.default_options() => words::options(options, ", "),
        Mode::Stickochet => "Slide, stick, and stop on the stars".to_owned(),
        Mode::DrunkSim => "Walk the path with scrambled keys".to_owned(),
    };
    match context.files.records().best_score(mode, options) {
        0 => about,
        best => format!("{about}  ·  Best {best}"),
    }
}
