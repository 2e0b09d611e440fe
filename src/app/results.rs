//! Keeping what comes of a run: its save, its records, and the marks for any help that it had.

use super::player::Resumable;
use super::runs::{Kept, Origin};
use super::stage::News;
use super::{App, Screen};
use crate::session::{Command, Mark};
use crate::store::level_file::skipped_warning;
use crate::store::records::Feat;
use crate::view::Page;

/// The last round's ending is shown for this many seconds before the result.
const LAST_LOOK: f64 = 1.0;

impl App {
    /// Says that game time is being tampered with. The run being played goes on and is saved, but
    /// sets no more records, and a daily result says so. With no run on show it does nothing.
    pub fn stop_counting_records(&mut self) {
        self.mark(Mark::ClockAltered);
        self.keep_news();
    }

    fn mark(&mut self, mark: Mark) {
        if let Screen::Game(sitting) = &mut self.screen
            && !sitting.stage.has_mark(mark)
        {
            sitting.stage.command(Command::Mark(mark), &mut self.outbox);
        }
    }

    pub(super) fn mark_if_looked_up(&mut self) {
        if let Screen::Game(sitting) = &self.screen
            && sitting.kept != Kept::Nothing
            && let Some(level) = sitting.stage.level_in_play()
            && self.player.looked_up.contains(&level)
        {
            self.mark(Mark::LookedUp);
        }
    }

    /// Notes a level that is on show with free hints or its route, and that could also be part of a
    /// run that counts.
    fn note_looked_up(&mut self) {
        let level = match &self.screen {
            Screen::Editor => self.editor.as_ref().map(|editor| editor.deal().identity()),
            Screen::Game(sitting)
                if sitting.kept == Kept::Nothing && sitting.stage.run().has_known_level() =>
            {
                sitting.stage.level_in_play()
            }
            Screen::Replay(viewer) => viewer.stage.level_given_away(),
            _ => None,
        };
        if let Some(level) = level {
            self.player.looked_up.add(&mut self.player.writer, level);
        }
    }

    /// Acts on what the session has sent out.
    pub(super) fn hear_news(&mut self) {
        self.note_looked_up();
        if let Screen::Game(sitting) = &self.screen
            && self.settings().key_diagram
            && sitting.stage.would_key_diagram_help(self.is_running())
        {
            self.mark(Mark::KeyDiagram);
        }
        self.keep_news();
        let skipped_lines = std::mem::take(&mut self.outbox.skipped_lines);
        if !skipped_lines.is_empty() {
            self.warn(skipped_warning(&skipped_lines));
        }
        let Screen::Game(sitting) = &self.screen else { return };
        if sitting.over_for.is_some_and(|seconds| seconds >= LAST_LOOK) && self.pages.is_empty() {
            match sitting.origin {
                Origin::Daily(_) => self.open(Page::Daily(sitting.stage.mode())),
                Origin::Test => self.show(Screen::Editor),
                _ => self.open(Page::Result),
            }
        }
    }

    pub(super) fn keep_news(&mut self) {
        let all_news = std::mem::take(&mut self.outbox.news);
        let is_unsaved = std::mem::take(&mut self.outbox.is_unsaved);
        let Screen::Game(sitting) = &mut self.screen else { return };
        let (mode, run, player) = (sitting.stage.mode(), sitting.stage.run(), &mut self.player);
        let is_counted = sitting.kept != Kept::Nothing;
        for news in all_news.into_iter().filter(|_| !self.launch.autoplay) {
            match (news, &sitting.origin) {
                (News::WarmedUp, _) => player.record(Feat::WarmedUp),
                (News::RoundEnded { grade, score, streak }, Origin::Endless)
                    if is_counted && !run.marks.has(Mark::ClockAltered) =>
                {
                    let (options, key_diagram) = (run.options, run.marks.has(Mark::KeyDiagram));
                    player.record(Feat::Round { mode, options, key_diagram, grade, score, streak });
                }
                (News::RoundEnded { .. }, _) => {}
                (News::Finished, origin) => {
                    sitting.over_for = Some(0.0);
                    if is_counted && let Origin::Daily(date) = *origin {
                        player.record(Feat::Daily { mode, date, results: run.results.clone() });
                    }
                }
            }
        }
        if is_unsaved
            && let Some(path) = sitting.kept.save()
            && let Some(saves) = &mut player.saves
        {
            saves.save(&mut player.writer, path, sitting.stage.to_save());
            if sitting.origin == Origin::Endless {
                player.resumable.retain(|other| other.mode != mode);
                player
                    .resumable
                    .insert(0, Resumable { mode, options: run.options, round: run.round });
            }
        }
    }
}
