//! Asks before a run's score is thrown away.

use super::rows::{close, pass_down};
use super::{Context, Screen, Widget};
use crate::input::Intent;
use crate::ui::Menu;

pub struct ConfirmNewRun;

impl Screen for ConfirmNewRun {
    fn widgets(&self, context: &Context) -> Widget {
        let rows = vec![
            Widget::button("keep", "Keep this run", close()),
            Widget::button("new-run", "Start a new run", pass_down(Intent::StartOver)),
        ];
        Menu::new("confirm-new-run", "New run?", rows)
            .saying("The score starts again from 0. Your records stay.")
            .lay_out(&context.viewport())
    }
}
