//! Asks what to do with the editor's unsaved levels, on quitting.

use super::rows::{action, close};
use super::{Action, Context, Request, Screen, Widget, title};
use crate::editor::Edit;
use crate::input::Intent;
use crate::ui::Menu;

struct Unsaved;

impl Screen for Unsaved {
    fn widgets(&self, context: &Context) -> Widget {
        let rows = vec![
            Widget::button("save-and-quit", "Save and quit", action(save_and_quit)),
            Widget::button(
                "keep-and-quit",
                "Quit and keep for later",
                Action::Intent(Intent::Quit),
            ),
            Widget::button("discard-and-quit", "Discard and quit", action(discard_and_quit)),
            Widget::button("stay", "Stay", close()),
        ];
        Menu::new("unsaved", "Unsaved levels", rows)
            .saying("The editor holds changes that are not saved.")
            .lay_out(&context.viewport())
    }

    /// Asking twice keeps the work as a draft.
    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        let is_quit = *intent == Intent::Quit;
        if is_quit {
            context.effects.request(Request::Quit);
        }
        is_quit
    }
}

/// Quits, unless there is something to ask first.
pub fn quit(context: &mut Context) {
    if is_unsaved(context) {
        context.effects.open(Unsaved);
    } else {
        context.effects.request(Request::Quit);
    }
}

fn is_unsaved(context: &mut Context) -> bool {
    let Some(editor) = &mut context.editor else { return false };
    editor.finish_edits();
    editor.levels().is_unsaved()
}

fn save_and_quit(context: &mut Context) {
    if let Some(editor) = &mut context.editor {
        editor.edit(Edit::Save);
    }
    if !is_unsaved(context) {
        context.effects.request(Request::Quit);
    }
}

fn discard_and_quit(context: &mut Context) {
    if let Some(editor) = context.editor.take() {
        editor.discard(context.files.writer_mut());
    }
    context.effects.show(title::open);
    context.effects.request(Request::Quit);
}
