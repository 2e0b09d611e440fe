//! Words for what the editor has to tell, which it may do on any screen.

use crate::editor::{Editor, Message};
use crate::screens::effects::Effects;
use crate::store::Writer;

const NOT_SAVED: &str = "Cannot save";

pub fn tell(message: Message, editor: &Editor, effects: &mut Effects) {
    let path = editor.path().map_or("a file".to_owned(), |path| path.display().to_string());
    if matches!(message, Message::Saved { .. }) {
        effects.retract(NOT_SAVED);
    }
    match message {
        Message::Recovered => effects.tell("Your unsaved work is back."),
        Message::OpenElsewhere => effects.warn(
            "Another copy of Wobbot is editing this file. Each keeps its own unsaved work, and saving here keeps what the other has saved.",
        ),
        Message::Problem(problem) => effects.warn(problem),
        Message::NoRoom(limit) => effects.tell(format!("No room: {limit}.")),
        Message::TooManyAdded { most } => effects.warn(format!("At most {most} levels can be added between two saves.")),
        Message::NothingIsHarder => effects.tell("No single change makes it harder."),
        Message::Saved { has_conflict: true, .. } => effects.warn(format!(
            "Saved in {path}. Someone else had changed the same level, so theirs stays, and any edit of yours is at the end."
        )),
        Message::Saved { has_par: false, .. } => effects.tell(format!("Saved in {path}. Play skips this level until it has a par.")),
        Message::Saved { .. } => effects.tell(format!("Saved in {path}")),
        Message::NotSaved(error) => effects.warn(format!("{NOT_SAVED} in {path}: {error}. Your changes are still here.")),
    }
}

/// On quitting, once the writer has finished.
pub fn tell_of_unsaved_work(editor: &Editor, writer: &Writer, effects: &mut Effects) {
    if !editor.levels().is_unsaved() {
        return;
    }
    effects.warn(match editor.draft_path().filter(|draft| !writer.is_unwritten(draft)) {
        Some(draft) => format!(
            "Unsaved levels are kept in {}; the editor will bring them back.",
            draft.display()
        ),
        None => "The editor's latest unsaved work could not be kept.".to_owned(),
    });
}
