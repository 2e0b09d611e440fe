//! How a list of levels went.

use std::sync::Arc;

use super::results::Results;
use super::rows::{self, pass_down};
use super::{Context, Screen, Widget, pack, title};
use crate::input::Intent;
use crate::rules::Mode;
use crate::session::{Run, share};
use crate::store::pack::Pack;
use crate::ui::Menu;

pub struct ListResult {
    mode: Mode,
    summary: String,
    results: Results,
    pack: Option<Arc<Pack>>,
}

impl ListResult {
    pub fn new(mode: Mode, run: &Run, pack: Option<Arc<Pack>>) -> ListResult {
        let results = Results::of(run, pack.as_deref());
        ListResult { mode, summary: share::summary(mode, &run.results), results, pack }
    }
}

impl Screen for ListResult {
    fn widgets(&self, context: &Context) -> Widget {
        let mut rows = Vec::new();
        rows.extend(self.pack.as_ref().map(pack::select_button));
        rows.push(Widget::button("start-over", "Play again", pass_down(Intent::StartOver)));
        rows.extend(self.results.more());
        rows.push(
            self.pack.as_deref().and_then(pack::editor_button).unwrap_or(rows::play(self.mode)),
        );
        rows.push(rows::title_screen());
        let has_more =
            self.pack.as_ref().is_some_and(|pack| !pack.is_complete(context.files.records()));
        let title = if has_more { "That was the last level" } else { "Finished" };
        let mut menu = Menu::new("list-result", title, rows).saying(&self.summary);
        if let Some(pack) = &self.pack {
            menu = menu.saying(pack::progress(pack, context));
        }
        self.results.add_to(menu).lay_out(&context.viewport())
    }

    fn handle(&mut self, intent: &Intent, context: &mut Context) -> bool {
        match intent {
            Intent::Menu => context.effects.show(title::open),
            Intent::Undo => context.effects.pass_down(Intent::Undo),
            _ => return self.results.handle(intent, context),
        }
        true
    }
}
