//! A row for each declared setting.

use super::keys::KeysMenu;
use super::rows::{self, action, open};
use super::{Action, Context, Request, Screen, Widget};
use crate::input::{Intent, KeyContext};
use crate::store::settings::{SETTINGS, Setting};
use crate::ui::Menu;
use crate::view::{Cue, Sound};

pub struct SettingsMenu;

impl Screen for SettingsMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let stepper = |setting: &'static Setting| {
            let value = (setting.value)(context.settings()).in_menu() + setting.unit;
            Widget::stepper(setting.name, setting.title, value, |by| {
                action(move |context| step(setting, by, context))
            })
        };
        let mut rows: Vec<Widget> = SETTINGS.iter().map(stepper).collect();
        if context.is_muted() {
            let key = context.shortcut_for(&Intent::Mute, KeyContext::Game).unwrap_or_default();
            let unmute =
                Widget::button("unmute", "Turn the sound back on", Action::Intent(Intent::Mute));
            rows.push(unmute.with_value(key));
        }
        rows.extend([Widget::button("keys", "Keys", open(|_| KeysMenu)), rows::back()]);
        // The look, the contrast and the size of text are judged by what is behind the menu.
        Menu::new("settings-menu", "Settings", rows)
            .beside_the_picture()
            .lay_out(&context.viewport())
    }
}

fn step(setting: &Setting, by: i32, context: &mut Context) {
    let volume = context.volume();
    context.change_settings(|settings| (setting.value_mut)(settings).step(by));
    if context.volume() != volume {
        context.effects.request(Request::Sound(Cue::now(Sound::Star)));
    }
}
