//! Plays levels that were pasted, dropped or chosen from a menu.

use crate::input::LevelSource;
use crate::screens::{Context, Screen, pack};
use crate::session::Playlist;
use crate::store::level_file::{LevelError, LevelFile, Playable};
use crate::store::pack::Source;

pub fn import(source: &LevelSource, context: &mut Context) {
    let origin = match source {
        LevelSource::Text(_) => Source::Text,
        LevelSource::File(path) => Source::file(path),
    };
    show_levels(read_levels(source), origin, pack::play, context);
}

pub fn read_levels(source: &LevelSource) -> Result<LevelFile, LevelError> {
    match source {
        LevelSource::Text(text) => LevelFile::parse_typed(text, "The clipboard"),
        LevelSource::File(path) => LevelFile::read(path),
    }
}

/// Shows the screen that `open` makes of the levels, or says why they cannot be played.
pub fn show_levels(
    file: Result<LevelFile, LevelError>,
    source: Source,
    open: fn(Playlist, Source, &mut Context) -> Box<dyn Screen>,
    context: &mut Context,
) {
    match file.and_then(LevelFile::into_playable) {
        Ok(Playable { playlist, warning }) => context.effects.show(move |context| {
            if let Some(warning) = warning {
                context.effects.warn(warning);
            }
            open(playlist, source, context)
        }),
        Err(error) => context.effects.warn(error),
    }
}
