//! Waits for a control's new key.

use super::rows::close;
use super::{Context, Screen, Widget};
use crate::input::{Control, Intent, KeyContext};
use crate::ui::Menu;

pub struct Rebind(pub Control);

pub fn title_of(control: Control) -> String {
    control.name().replace('_', " ")
}

impl Screen for Rebind {
    fn widgets(&self, context: &Context) -> Widget {
        let rows = vec![Widget::button("cancel", "Cancel", close()).with_value(
            context.button_for(&Intent::Menu, KeyContext::Binding).unwrap_or("Esc".to_owned()),
        )];
        Menu::new("rebind", "Press a key", rows)
            .saying(format!("It becomes the key for “{}”.", title_of(self.0)))
            .lay_out(&context.viewport())
    }

    fn key_context(&self) -> KeyContext {
        KeyContext::Binding
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        let Intent::Bind(key) = intent else { return false };
        let losers = context.rebind(self.0, key);
        // A key with no name, such as Shift, may be on the way to another.
        if losers.is_some() || key.name() == "Esc" {
            context.effects.close();
        }
        for loser in losers.unwrap_or_default() {
            let key = context.settings().keys.keys(loser)[0].as_str();
            let news = format!("That key was in use, so “{}” is now {key}.", title_of(loser));
            context.effects.tell(news);
        }
        true
    }
}
