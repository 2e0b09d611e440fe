//! The screens of a pack of levels, which the Journey is too.

mod finale;
mod menu;
mod select;

use std::sync::Arc;

pub use finale::Finale;
pub use menu::PacksMenu;
pub use select::LevelSelect;

use super::rows::show;
use super::{Context, Screen, Widget, editor, game};
use crate::scene::Color;
use crate::session::{Medal, Playlist, share};
use crate::store::pack::{MOST_LEVELS, Pack, Source};
use crate::ui::Role;

/// Plays the next level that has no medal. With none left, the player chooses.
pub fn resume(pack: Arc<Pack>, context: &mut Context) -> Box<dyn Screen> {
    if !pack.is_remembered() || context.launch.is_scripted() || context.launch.is_screenshot {
        return game::pack(pack, 0, context);
    }
    match pack.next_to_play(context.files.records()) {
        Some(place) => game::pack(pack, place, context),
        None => Box::new(LevelSelect::new(pack, context)),
    }
}

/// Plays levels that were named, dropped or pasted.
pub fn play(playlist: Playlist, source: Source, context: &mut Context) -> Box<dyn Screen> {
    match playlist {
        Playlist::Stickochet(deals) if (2..=MOST_LEVELS).contains(&deals.len()) => {
            resume(Arc::new(Pack::new(deals, source)), context)
        }
        other => game::list(other, context),
    }
}

/// Opens the level select, for levels that can have one.
pub fn browse(playlist: Playlist, source: Source, context: &mut Context) -> Box<dyn Screen> {
    match playlist {
        Playlist::Stickochet(deals) if deals.len() <= MOST_LEVELS => {
            Box::new(LevelSelect::new(Arc::new(Pack::new(deals, source)), context))
        }
        other => game::list(other, context),
    }
}

pub fn select_button(pack: &Arc<Pack>) -> Widget {
    let pack = pack.clone();
    let select = show(move |context| Box::new(LevelSelect::new(pack.clone(), context)));
    Widget::button("levels", "Choose a level", select)
}

/// For a pack that is played from the editor.
pub fn editor_button(pack: &Pack) -> Option<Widget> {
    (pack.source == Source::Editor)
        .then(|| Widget::button("editor", "Back to the editor", show(editor::open)))
}

/// For example `Medals for 12 of 64 levels, 5 gold`.
pub fn progress(pack: &Pack, context: &Context) -> String {
    let count = |least| pack.count(least, context.files.records());
    let levels = share::counted(pack.deals.len() as u64, "level");
    match (count(Medal::Bronze), count(Medal::Gold)) {
        (0, _) => format!("{levels}, and no medal yet"),
        (medals, 0) => format!("Medals for {medals} of {levels}"),
        (medals, gold) => format!("Medals for {medals} of {levels}, {gold} gold"),
    }
}

/// Each metal has a sign of its own, for those who cannot tell the colours apart.
fn medal_widget(id: String, medal: Medal) -> Widget {
    let (metal, sign) = match medal {
        Medal::Gold => (0xFFCB45, "★"),
        Medal::Silver => (0xD3D9E6, "◆"),
        Medal::Bronze => (0xE3A577, "✓"),
    };
    Widget::new(id, Role::Medal(Color::hex(metal)), medal.name()).with_value(sign)
}
