//! The level editor: the cursor, the strokes, and the solver beside them.

mod collection;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use crate::job::{Job, Latest};
use crate::rules::Pos;
use crate::rules::stickochet::{
    Brush, Cell, Course, Level, MAX_SIDE, OverLimit, Review, Stickochet, hardest_stroke,
};
use crate::session::Deal;
use crate::store::Writer;
use crate::store::draft::{Draft, Recovery};
use crate::store::level_file::{LevelError, LevelFile};
use crate::store::level_list::LevelList;
use crate::store::level_splice::{self, Saved};
use crate::view::editor::EditorShot;
use crate::view::{Chip, Edit};
use collection::{Collection, MAX_ADDED};

const MIN_SIDE: u8 = 2;
/// A file of more levels takes long enough to save that the window must not wait for it.
const MOST_SAVED_AT_ONCE: usize = 50_000;

/// A search for the hardest stroke. Dropping it stops the search.
struct Hardening {
    job: Job<Option<(Pos, Brush)>>,
    _wanted: Arc<()>,
}

pub struct Editor {
    path: Option<PathBuf>,
    draft: Option<Draft>,
    is_draft_stale: bool,
    levels: Collection,
    /// The current level, unpacked.
    deal: Deal<Stickochet>,
    cursor: Pos,
    pub(super) brush: Brush,
    /// Whether the pointer's present drag has its step in the history already.
    is_stroke_open: bool,
    review: Latest<Review>,
    hardening: Option<Hardening>,
    /// The levels stay as they are until it is done.
    saving: Option<Job<io::Result<Saved>>>,
    /// What to tell the player, and whether it is a problem.
    pub(super) messages: Vec<(String, bool)>,
}

impl Editor {
    /// Opens `path`, which need not exist yet, and brings back what was left unsaved in it.
    pub fn open(path: Option<PathBuf>, data_folder: Option<&Path>) -> Result<Editor, LevelError> {
        let path = path.or_else(|| Some(data_folder?.join("levels.txt")));
        let in_file = match &path {
            Some(path) if path.exists() => LevelFile::read(path)?.levels,
            _ => LevelList::default(),
        };
        let (draft, recovery) =
            path.as_deref().zip(data_folder).map(|(path, data)| Draft::open(path, data)).unzip();
        let Recovery { changes, is_open_elsewhere, problems } = recovery.unwrap_or_default();
        let is_draft_stale = !changes.is_empty();
        let levels = Collection::new(in_file, changes);
        let mut editor = Editor {
            path,
            draft,
            is_draft_stale,
            deal: levels.deal(),
            levels,
            cursor: Pos(1, 1),
            brush: Brush::Cell(Cell::Wall),
            is_stroke_open: false,
            review: Latest::default(),
            hardening: None,
            saving: None,
            messages: Vec::new(),
        };
        if editor.is_unsaved() {
            editor.tell("Your unsaved work is back.");
        }
        if is_open_elsewhere {
            editor.warn(
                "Another copy of Wobbot is editing this file. Each keeps its own unsaved work, and saving here keeps what the other has saved.",
            );
        }
        for problem in problems {
            editor.warn(problem);
        }
        editor.show_level();
        Ok(editor)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(super) fn deal(&self) -> &Deal<Stickochet> {
        &self.deal
    }

    fn level(&self) -> &Level {
        &self.deal().level
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.levels.is_unsaved()
    }

    pub(super) fn draft_in_use(&self) -> Option<&Path> {
        self.draft.as_ref().map(Draft::path).filter(|_| self.is_unsaved())
    }

    pub(super) fn file_name(&self) -> String {
        self.path.as_ref().map(|path| path.display().to_string()).unwrap_or_default()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.review.is_busy() || self.hardening.is_some() || self.saving.is_some()
    }

    pub(super) fn wait(&mut self) {
        self.review.wait();
    }

    pub(super) fn shot<'a>(&'a self, chips: &'a [Chip]) -> EditorShot<'a> {
        EditorShot {
            level: self.level(),
            code: self.deal().code(),
            review: self.review.answer(),
            is_hardening: self.hardening.is_some(),
            cursor: self.cursor,
            brush: self.brush,
            position: (self.levels.current() + 1, self.levels.count()),
            is_saved: !self.levels.is_current_unsaved(),
            is_removed: self.levels.is_current_removed(),
            chips,
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        if !matches!(edit, Edit::Cursor(_) | Edit::Choose(_)) {
            self.finish_saving();
        }
        self.is_stroke_open = false;
        let Level { width, height, .. } = *self.level();
        match edit {
            Edit::Cursor(dir) => self.cursor = self.cursor.step(dir).clamped(width, height),
            Edit::Choose(brush) => self.brush = brush,
            Edit::Paint(brush) => self.paint(brush.unwrap_or(self.brush)),
            Edit::Resize(dir) => {
                let side =
                    |side: u8, change| side.saturating_add_signed(change).clamp(MIN_SIDE, MAX_SIDE);
                let resized =
                    self.level().resized(side(width, dir.delta().0), side(height, dir.delta().1));
                self.change(Ok(resized));
            }
            Edit::ToggleMelting => {
                self.change(self.level().clone().with_melting(!self.level().melts()))
            }
            Edit::Undo => {
                self.levels.history().undo();
                self.note_change();
            }
            Edit::Redo => {
                self.levels.history().redo();
                self.note_change();
            }
            Edit::Harder if self.hardening.is_none() => {
                let (level, wanted) = (self.level().clone(), Arc::new(()));
                let watch: Weak<()> = Arc::downgrade(&wanted);
                let job = Job::start(move || hardest_stroke(&level, || watch.strong_count() > 0));
                self.hardening = Some(Hardening { job, _wanted: wanted });
            }
            Edit::Save if self.levels.count() > MOST_SAVED_AT_ONCE => {
                self.tell("Saving…");
                self.start_saving();
            }
            Edit::Save => _ = self.save(),
            Edit::Turn(step) => {
                self.levels.turn(step.into());
                self.show_level();
            }
            Edit::Remove => {
                self.levels.history().is_removed ^= true;
                self.note_change();
            }
            Edit::NewLevel => {
                self.levels.add_starter();
                self.note_change();
            }
            Edit::Harder | Edit::Test => {}
        }
    }

    /// Moves the cursor with the pointer, and paints if a button is down. A drag undoes as one.
    pub(super) fn point_at(&mut self, tile: Pos, brush: Option<Brush>) {
        if self.level().contains(tile) {
            self.cursor = tile;
            if let Some(brush) = brush {
                self.paint(brush);
            }
        }
    }

    pub(super) fn end_stroke(&mut self) {
        self.is_stroke_open = false;
    }

    pub(super) fn add(&mut self, levels: &LevelList) {
        self.finish_saving();
        if self.levels.add(levels) {
            self.is_stroke_open = false;
            self.note_change();
        } else {
            self.warn(format!("At most {MAX_ADDED} levels can be added between two saves."));
        }
    }

    fn paint(&mut self, brush: Brush) {
        self.finish_saving();
        self.change(self.level().painted(self.cursor, brush));
    }

    fn change(&mut self, level: Result<Level, OverLimit>) {
        match level {
            Err(limit) => self.tell(format!("No room: {limit}.")),
            Ok(level) if level == *self.level() => {}
            Ok(level) => {
                let deal = Deal::custom(level, self.deal.keys);
                if self.is_stroke_open {
                    self.levels.history().amend(deal);
                } else {
                    self.levels.history().push(deal);
                }
                self.is_stroke_open = true;
                self.note_change();
            }
        }
    }

    fn note_change(&mut self) {
        self.is_draft_stale = true;
        self.show_level();
    }

    fn show_level(&mut self) {
        self.deal = self.levels.deal();
        let level = self.level().clone();
        self.cursor = self.cursor.clamped(level.width, level.height);
        self.hardening = None;
        if Course::new(&level).is_slow_to_search() {
            self.review.ask(move || Review::of(&level));
        } else {
            self.review.set(Some(Review::of(&level)));
        }
    }

    /// Takes in what the solver has found, and keeps the draft up to date.
    pub(super) fn poll(&mut self, writer: &mut Writer) {
        self.review.poll();
        if self.saving.as_ref().is_some_and(Job::is_done) {
            self.finish_saving();
        }
        match self
            .hardening
            .take_if(|hardening| hardening.job.is_done())
            .map(|hardening| hardening.job.wait())
        {
            Some(Some((tile, brush))) => {
                self.cursor = tile;
                self.edit(Edit::Paint(Some(brush)));
            }
            Some(None) => self.tell("No single change makes it harder."),
            None => {}
        }
        if std::mem::take(&mut self.is_draft_stale)
            && let Some(draft) = &self.draft
        {
            draft.keep(writer, self.levels.unsaved_changes());
        }
    }

    /// Saves every unsaved level, and tells whether that worked.
    pub(super) fn save(&mut self) -> bool {
        self.finish_saving();
        self.start_saving();
        self.finish_saving()
    }

    fn start_saving(&mut self) {
        let Some(path) = self.path.clone() else {
            return self.warn("There is no folder to save in; copy the level's code instead.");
        };
        let changes = self.levels.changes_to_save();
        self.saving = Some(Job::start(move || level_splice::save(&path, &changes)));
        self.hardening = None;
    }

    /// Waits for the save under way, and tells whether there was one and it worked.
    pub(super) fn finish_saving(&mut self) -> bool {
        let Some(job) = self.saving.take() else { return false };
        let has_no_par = !self.levels.is_current_removed()
            && self.review.answer().is_some_and(|review| review.solution.is_none());
        let outcome = job.wait().map(|saved| {
            let has_conflict = saved.has_conflict;
            self.levels.take_saved(saved);
            has_conflict
        });
        self.is_stroke_open = false;
        self.note_change();
        let path = self.file_name();
        match &outcome {
            Err(error) => self.warn(format!("Cannot save in {path}: {error}. Your changes are still here.")),
            Ok(true) => self.warn(format!(
                "Saved in {path}. Someone else had changed the same level, so theirs stays, and any edit of yours is at the end."
            )),
            Ok(false) if has_no_par => {
                self.tell(format!("Saved in {path}. Play skips this level until it has a par."))
            }
            Ok(false) => self.tell(format!("Saved in {path}")),
        }
        outcome.is_ok()
    }

    /// Forgets the unsaved work for good.
    pub(super) fn discard(self, writer: &mut Writer) {
        if let Some(draft) = &self.draft {
            draft.keep(writer, Vec::new());
        }
    }

    fn tell(&mut self, news: impl ToString) {
        self.messages.push((news.to_string(), false));
    }

    fn warn(&mut self, problem: impl ToString) {
        self.messages.push((problem.to_string(), true));
    }
}
