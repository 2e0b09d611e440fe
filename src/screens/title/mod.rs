//! The title screen, around two live boards.

mod demos;
mod layout;

use super::daily::{DailyMenu, Standing};
use super::how_to_play::HowToPlay;
use super::options::OptionsMenu;
use super::pack::{self, PacksMenu};
use super::records::RecordsMenu;
use super::rows::{self, open as open_menu, show};
use super::rush::RushMenu;
use super::settings::SettingsMenu;
use super::{Context, Screen, Wake, Widget, editor, game, words};
use crate::input::Intent;
use crate::rules::Mode;
use crate::scene::Scene;
use crate::store::pack::Pack;
use crate::ui::{BODY, Role};
use demos::Demos;
use layout::{GameCard, Layout};

struct Title(Demos);

pub fn open(context: &mut Context) -> Box<dyn Screen> {
    Box::new(Title(Demos::new(context.fresh_seed())))
}

fn layout(context: &Context) -> Layout {
    Layout::new(&context.viewport())
}

impl Screen for Title {
    fn widgets(&self, context: &Context) -> Widget {
        let layout = layout(context);
        let size = BODY * layout.unit;
        let mut widgets =
            vec![Widget::new("heading", Role::Heading, "Wobbot").at(layout.heading, 4.0 * size)];
        widgets.push(main_button(context).at(layout.main, 1.35 * size));
        for (mode, card) in Mode::ALL.into_iter().zip(&layout.games) {
            widgets.push(game_card(mode, card, size, context));
        }
        let links = [
            Widget::button("levels", "Journey, packs", open_menu(PacksMenu::new)),
            Widget::button("how-to-play", "How to play", open_menu(|_| HowToPlay::from_title())),
            Widget::button("editor", "Editor", show(editor::open)),
            Widget::button("records", "Records", open_menu(RecordsMenu::new)),
            Widget::button("settings", "Settings", open_menu(|_| SettingsMenu)),
            rows::quit(),
        ];
        let rects = layout.links(&links.each_ref().map(|link| link.label.as_str()));
        widgets.extend(links.into_iter().zip(rects).map(|(link, rect)| quiet(link).at(rect, size)));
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

/// A new player is sent on the Journey. Others go on with what they played last.
fn main_button(context: &Context) -> Widget {
    let (records, journey) = (context.files.records(), Pack::journey());
    let run = context.files.resumable().first().copied();
    let next_level =
        journey.next_to_play(records).filter(|_| records.is_on_journey || run.is_none());
    if let Some(place) = next_level {
        let label = match place {
            0 => "Start the Journey".to_owned(),
            _ => format!("Continue the Journey, level {}", place + 1),
        };
        return Widget::button(
            "journey",
            label,
            show(|context| pack::resume(Pack::journey(), context)),
        );
    }
    let Some(run) = run else {
        return Widget { id: "continue".to_owned(), ..rows::play(Mode::Stickochet) };
    };
    let resume = show(move |context| {
        context.chosen[run.mode as usize] = run.options;
        game::endless(run.mode, context)
    });
    Widget::button(
        "continue",
        format!("Continue {}, round {}", run.mode.title(), run.round),
        resume,
    )
}

fn quiet(button: Widget) -> Widget {
    Widget { role: Role::Link, ..button }
}

fn game_card(mode: Mode, card: &GameCard, size: f32, context: &Context) -> Widget {
    let id = |part: &str| format!("{part}-{}", mode.name());
    let daily = format!("Daily{}", Standing::of(mode, context.today(), context).marker());
    let buttons = [
        Widget { label: "Play".to_owned(), ..rows::play(mode) },
        quiet(Widget::button(id("rush"), "Rush", open_menu(move |_| RushMenu(mode)))),
        quiet(Widget::button(
            id("daily"),
            daily,
            open_menu(move |context| DailyMenu::new(mode, context)),
        )),
        quiet(Widget::button(id("options"), "Options", open_menu(move |_| OptionsMenu(mode)))),
    ];
    let board = Widget { id: id("board"), role: Role::Board, ..rows::play(mode) };
    let mut widgets = vec![
        board.at(card.board, size),
        Widget::new(id("caption"), Role::Text, caption(mode, context)).at(card.caption, size),
    ];
    for (button, rect) in buttons.into_iter().zip(card.buttons) {
        let name = format!("{}: {}", mode.title(), button.label);
        widgets.push(button.called(name).at(rect, size));
    }
    Widget::group(mode.name(), card.whole, widgets)
}

/// The options chosen, and the best score with them.
fn caption(mode: Mode, context: &Context) -> String {
    let options = context.chosen[mode as usize];
    let about = match mode {
        _ if options != mode.default_options() => words::options(options, ", "),
        Mode::Stickochet => "slide, and stop on the stars".to_owned(),
        Mode::DrunkSim => "walk with scrambled keys".to_owned(),
    };
    let about = format!("{}: {about}", mode.title());
    match context.files.records().best_score(mode, options) {
        0 => about,
        best => format!("{about}  ·  Best {best}"),
    }
}
