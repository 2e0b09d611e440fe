//! Takes a level's title.

use super::edit;
use crate::editor::Edit;
use crate::input::{Intent, KeyContext, LevelSource};
use crate::screens::rows::close;
use crate::screens::{Action, Context, Screen, Widget};
use crate::session::Heading;
use crate::ui::{Menu, Role};

pub struct Rename(pub String);

impl Rename {
    fn add(&mut self, text: &str) {
        let room = Heading::MOST_CHARACTERS.saturating_sub(self.0.chars().count());
        self.0.extend(text.chars().take(room));
    }
}

impl Screen for Rename {
    fn widgets(&self, context: &Context) -> Widget {
        let done = || Action::Intent(Intent::Rename);
        let key = |intent| context.key_for(&intent, KeyContext::Typing);
        let rows = vec![
            Widget::new("title", Role::Field, "Title").with_value(&self.0).doing(done()),
            Widget::button("done", "Done", done()).with_value(key(Intent::Confirm)),
            Widget::button("cancel", "Cancel", close()).with_value(key(Intent::Menu)),
        ];
        Menu::new("rename", "Name this level", rows).lay_out(&context.viewport())
    }

    fn key_context(&self) -> KeyContext {
        KeyContext::Typing
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        match intent {
            Intent::Type(text) => self.add(text),
            Intent::Import(LevelSource::Text(pasted)) => self.add(&Heading::line(pasted)),
            Intent::Erase => {
                self.0.pop();
            }
            Intent::Rename | Intent::Save => {
                edit(Edit::Rename(self.0.clone()), context);
                context.effects.close();
                // The editor under this menu does the saving.
                return *intent == Intent::Rename;
            }
            _ => return false,
        }
        true
    }
}
