//! What can be done with the editor's levels as a whole, and with one's place among them.

use super::new_level::NewLevelMenu;
use super::{edit, editor};
use crate::editor::Edit;
use crate::input::{Intent, KeyContext};
use crate::screens::rows::{self, action, open, pass_down};
use crate::screens::{Context, Screen, Widget};
use crate::ui::Menu;

pub struct PackMenu;

impl Screen for PackMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let levels = editor(context).levels();
        let place = format!("{} of {}", levels.current() + 1, levels.count());
        let row = |id: &str, label: &str, intent: Intent| {
            let key = context.shortcut_for(&intent, KeyContext::Editor).unwrap_or_default();
            Widget::button(id, label, pass_down(intent)).with_value(key)
        };
        let rows = vec![
            row("rename", "Name this level", Intent::Rename),
            Widget::stepper("place", "Move it to place", place, |by| {
                action(move |context| edit(Edit::Move(by), context))
            }),
            row("remove", "Remove it, or bring it back", Intent::RemoveLevel),
            Widget::button("add", "Add a level", open(|_| NewLevelMenu))
                .with_value("blank or generated"),
            row("play-pack", "Play the pack", Intent::PlayPack),
            row("copy-all", "Copy all of it", Intent::CopyAll),
            rows::back(),
        ];
        Menu::new("pack-menu", "The pack", rows).lay_out(&context.viewport())
    }
}
