//! Opens the Journey, the player's own collection or a recent pack.

use std::path::{Path, PathBuf};

use super::{LevelSelect, browse};
use crate::input::Intent;
use crate::screens::rows::{self, action, show};
use crate::screens::{Action, Context, Screen, Widget, game};
use crate::session::Medal;
use crate::store::level_file::{LevelFile, own_collection};
use crate::store::pack::{Pack, Source, name_of_file};
use crate::ui::Menu;

pub struct PacksMenu {
    collection: Option<PathBuf>,
    /// Those that are still there.
    recent: Vec<PathBuf>,
}

impl PacksMenu {
    pub fn new(context: &Context) -> PacksMenu {
        let collection = context.data_folder().map(own_collection).filter(|path| path.exists());
        let recent =
            context.files.records().recent_packs.iter().map(|pack| PathBuf::from(&pack.path));
        let recent =
            recent.filter(|path| path.exists() && Some(path) != collection.as_ref()).collect();
        PacksMenu { collection, recent }
    }
}

impl Screen for PacksMenu {
    fn widgets(&self, context: &Context) -> Widget {
        let journey = Pack::journey();
        let medals = journey.count(Medal::Bronze, context.files.records());
        let select = show(|context| Box::new(LevelSelect::new(Pack::journey(), context)));
        let mut rows = vec![
            Widget::button("journey", "Journey", select)
                .with_value(format!("{medals}/{}", journey.deals.len())),
        ];
        if let Some(path) = &self.collection {
            rows.push(
                file_button("collection".to_owned(), "Your collection".to_owned(), path)
                    .with_value("from the editor"),
            );
        }
        for (index, path) in self.recent.iter().enumerate() {
            // Two packs may have one name.
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
            let button = file_button(format!("recent-{}", index + 1), name_of_file(path), path);
            rows.push(button.with_value(format!("in {}", folder.display())));
        }
        rows.extend([
            Widget::button("paste", "Play what is on the clipboard", Action::Intent(Intent::Paste)),
            rows::back(),
        ]);
        let advice = match self.collection {
            Some(_) => "Drop a level file on the window to play it.",
            None => "Drop a level file on the window to play it, or make your own in the editor.",
        };
        Menu::new("packs-menu", "Journey and packs", rows).saying("Every star wins bronze. With no help, par wins gold, and two moves more win silver.").saying(advice).lay_out(&context.viewport())
    }
}

fn file_button(id: String, label: String, path: &Path) -> Widget {
    let path = path.to_owned();
    let open = action(move |context| {
        game::show_levels(LevelFile::read(&path), Source::file(&path), browse, context)
    });
    Widget::button(id, label, open)
}
