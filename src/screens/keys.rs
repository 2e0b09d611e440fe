//! Lists each control's keys.

use super::rebind::{Rebind, title_of};
use super::rows::{self, action, open};
use super::{Context, Screen, Widget};
use crate::input::{Bindings, Control, KeyName};
use crate::ui::Menu;

pub struct KeysMenu;

impl Screen for KeysMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let row = |control: Control| {
            let keys: Vec<&str> =
                context.settings().keys.keys(control).iter().map(KeyName::as_str).collect();
            let id = format!("key-{}", control.name());
            Widget::button(id, title_of(control), open(move |_| Rebind(control)))
                .with_value(keys.join(", "))
        };
        let restore = action(|context| {
            context.change_settings(|settings| settings.keys = Bindings::default())
        });
        let mut rows: Vec<Widget> = Control::all().map(row).collect();
        rows.extend([Widget::button("restore", "Restore the defaults", restore), rows::back()]);
        Menu::new("keys-menu", "Keys", rows).lay_out(&context.viewport())
    }
}
