//! The editor's buttons and keys as a menu, for a gamepad or a screen reader.

use super::{edit, editor};
use crate::editor::Edit;
use crate::input::Intent;
use crate::rules::Dir;
use crate::screens::rows::{self, action, pass_down};
use crate::screens::{Context, Screen, Widget};
use crate::store::setting_values::SettingValue;
use crate::ui::Menu;

pub struct BoardMenu;

impl Screen for BoardMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let (level, levels) = (editor(context).level(), editor(context).levels());
        let stepper = |id, label, value: String, edit_of: fn(i32) -> Edit| {
            Widget::stepper(id, label, value, |by| {
                action(move |context| edit(edit_of(by), context))
            })
        };
        let rows = vec![
            stepper(
                "level",
                "Level",
                format!("{} of {}", levels.current() + 1, levels.count()),
                Edit::Turn,
            ),
            stepper("width", "Width", level.width.to_string(), |by| {
                Edit::Resize(if by > 0 { Dir::Right } else { Dir::Left })
            }),
            stepper("height", "Height", level.height.to_string(), |by| {
                Edit::Resize(if by > 0 { Dir::Down } else { Dir::Up })
            }),
            stepper("melting-goop", "Melting goop", level.melts().in_menu(), |_| {
                Edit::ToggleMelting
            }),
            Widget::button("make-harder", "Make it harder", pass_down(Intent::Harder)),
            rows::copy_code(),
            Widget::button("paste", "Add levels from the clipboard", pass_down(Intent::Paste)),
            rows::back(),
        ];
        Menu::new("board-menu", "The board", rows).beside_the_picture().lay_out(&context.viewport())
    }
}
