//! Actions and widgets that several screens have.

use std::rc::Rc;

use super::{Action, Context, Screen, Widget, game, title};
use crate::input::{Intent, KeyContext};
use crate::rules::Mode;
use crate::ui::{Role, Table};

pub fn action(perform: impl Fn(&mut Context) + 'static) -> Action {
    Action::Run(Rc::new(perform))
}

/// Opens a menu over this one.
pub fn open<S: Screen + 'static>(make: impl Fn(&Context) -> S + 'static) -> Action {
    action(move |context| {
        let menu = make(context);
        context.effects.open(menu);
    })
}

/// Leaves every screen for another.
pub fn show(make: impl Fn(&mut Context) -> Box<dyn Screen> + Clone + 'static) -> Action {
    action(move |context| context.effects.show(make.clone()))
}

/// Closes the menus, and gives the intent to the screen under them.
pub fn pass_down(intent: Intent) -> Action {
    action(move |context| context.effects.pass_down(intent.clone()))
}

pub fn close() -> Action {
    action(|context| context.effects.close())
}

pub fn back() -> Widget {
    Widget::button("back", "Back", close())
}

pub fn play(mode: Mode) -> Widget {
    let action = show(move |context| game::endless(mode, context));
    Widget::button(format!("play-{}", mode.name()), format!("Play {}", mode.title()), action)
}

pub fn title_screen() -> Widget {
    Widget::button("title-screen", "Title screen", show(title::open))
}

pub fn copy_code() -> Widget {
    Widget::button("copy-code", "Copy the level's code", pass_down(Intent::Copy))
}

pub fn quit() -> Widget {
    Widget::button("quit", "Quit", Action::Intent(Intent::Quit))
}

/// A key cap that can be clicked too. It shows a key that works on this kind of screen.
pub fn shortcut(
    id: &str,
    label: &str,
    intent: Intent,
    keys: KeyContext,
    context: &Context,
) -> Widget {
    let key = match context.window().uses_pad {
        true => context.button_for(&intent, keys).unwrap_or_default(),
        false => context.key_for(&intent, keys),
    };
    Widget::new(id, Role::Shortcut, label).with_value(key).doing(Action::Intent(intent))
}

/// A key cap that only tells.
pub fn key_hint(key: &str, label: &str) -> Widget {
    Widget::new("key-hint", Role::Shortcut, label).with_value(key)
}

/// For players' own words, which would otherwise shrink until they cannot be read.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

/// For a table too long to show at once.
pub fn more(table: &Table) -> Option<Widget> {
    let shown = table.shown();
    let label = format!("More ({} to {} of {})", shown.start + 1, shown.end, table.len());
    table.scrolls().then(|| Widget::button("more", label, Action::Intent(Intent::Turn(1))))
}

/// Tells whether the intent was one that scrolls.
pub fn scroll(table: &mut Table, intent: &Intent) -> bool {
    match *intent {
        Intent::Scroll(rows) if table.scrolls() => table.scroll(rows),
        Intent::Turn(pages) => table.turn(pages),
        _ => return false,
    }
    true
}
