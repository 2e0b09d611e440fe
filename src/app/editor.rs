//! The level editor: the levels of one file, their undo histories, and the solver beside them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use crate::job::{Job, Latest};
use crate::rules::stickochet::{
    Brush, Cell, Course, Level, MAX_SIDE, OverLimit, Review, Stickochet, hardest_stroke,
};
use crate::rules::{Keys, Pos};
use crate::session::Deal;
use crate::store::Writer;
use crate::store::level_file::{LevelError, LevelFile, drawing};
use crate::store::level_splice::{self, Change};
use crate::store::saves::LoadError;
use crate::view::editor::EditorShot;
use crate::view::{Chip, Edit};

const STARTER: &str = "@..#/..../.~.*/#..G";
const MIN_SIDE: u8 = 2;

/// One level and its history.
struct Sheet {
    /// Its place in the file, and what stands there.
    saved: Option<(usize, Deal<Stickochet>)>,
    versions: Vec<Deal<Stickochet>>,
    now: usize,
    /// The starter level is nobody's work until it is changed.
    is_starter: bool,
    is_removed: bool,
}

impl Sheet {
    fn new(deal: Deal<Stickochet>, place: Option<usize>) -> Sheet {
        Sheet {
            saved: place.map(|place| (place, deal.clone())),
            versions: vec![deal],
            now: 0,
            is_starter: false,
            is_removed: false,
        }
    }

    fn starter() -> Sheet {
        let level = STARTER.parse().expect("the starter is a level");
        Sheet { is_starter: true, ..Sheet::new(Deal::custom(level, Keys::PLAIN), None) }
    }

    fn deal(&self) -> &Deal<Stickochet> {
        &self.versions[self.now]
    }

    fn is_unsaved(&self) -> bool {
        match &self.saved {
            _ if self.is_removed => self.saved.is_some(),
            Some((_, saved)) => self.versions.len() > 1 && saved != self.deal(),
            None => !self.is_starter || self.now > 0,
        }
    }
}

/// A search for the hardest stroke. Dropping it stops the search.
struct Hardening {
    job: Job<Option<(Pos, Brush)>>,
    _wanted: Arc<()>,
}

pub struct Editor {
    path: Option<PathBuf>,
    /// Unsaved levels are copied here after each change, against a crash.
    draft: Option<PathBuf>,
    is_draft_stale: bool,
    sheets: Vec<Sheet>,
    current: usize,
    cursor: Pos,
    pub(super) brush: Brush,
    /// Whether the pointer's present drag has its step in the history already.
    is_stroke_open: bool,
    review: Latest<Review>,
    hardening: Option<Hardening>,
    /// What to tell the player, and whether it is a problem.
    pub(super) messages: Vec<(String, bool)>,
}

impl Editor {
    /// Opens `path`, which need not exist yet, and brings back what was left unsaved in it.
    pub fn open(path: Option<PathBuf>, data_folder: Option<&Path>) -> Result<Editor, LevelError> {
        let read = |path: &Option<PathBuf>| {
            let file =
                path.as_deref().filter(|path| path.exists()).map(LevelFile::read).transpose()?;
            Ok(file.unwrap_or_default().entries.into_iter().map(|entry| entry.deal))
        };
        let path = path.or_else(|| Some(data_folder?.join("levels.txt")));
        let draft = path.as_deref().zip(data_folder).map(|(path, data)| {
            let whole = std::path::absolute(path).unwrap_or_default();
            let name = crc::Crc::<u64>::new(&crc::CRC_64_XZ)
                .checksum(whole.as_os_str().as_encoded_bytes());
            data.join(format!("unsaved-levels/{name:016x}.txt"))
        });
        let mut sheets: Vec<Sheet> =
            read(&path)?.enumerate().map(|(place, deal)| Sheet::new(deal, Some(place))).collect();
        let in_file = sheets.len();
        let mut messages = Vec::new();
        match (read(&draft), &draft) {
            (Ok(deals), _) => sheets.extend(deals.map(|deal| Sheet::new(deal, None))),
            (Err(_), damaged) => messages.extend(
                damaged
                    .clone()
                    .map(|path| (LoadError::Damaged(path).set_aside().to_string(), true)),
            ),
        }
        let is_restored = sheets.len() > in_file;
        sheets.extend(sheets.is_empty().then(Sheet::starter));
        if is_restored {
            messages.push((
                "Your unsaved work is back, after the file's own levels.".to_owned(),
                false,
            ));
        }
        let mut editor = Editor {
            path,
            draft,
            is_draft_stale: false,
            sheets,
            current: if is_restored { in_file } else { 0 },
            cursor: Pos(1, 1),
            brush: Brush::Cell(Cell::Wall),
            is_stroke_open: false,
            review: Latest::default(),
            hardening: None,
            messages,
        };
        editor.review_level();
        Ok(editor)
    }

    pub(super) fn deal(&self) -> &Deal<Stickochet> {
        self.sheets[self.current].deal()
    }

    fn level(&self) -> &Level {
        &self.deal().level
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.sheets.iter().any(Sheet::is_unsaved)
    }

    pub(super) fn draft_in_use(&self) -> Option<&Path> {
        self.draft.as_deref().filter(|_| self.is_unsaved())
    }

    pub(super) fn file_name(&self) -> String {
        self.path.as_ref().map(|path| path.display().to_string()).unwrap_or_default()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.review.is_busy() || self.hardening.is_some()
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
            position: (self.current + 1, self.sheets.len()),
            is_saved: !self.sheets[self.current].is_unsaved(),
            is_removed: self.sheets[self.current].is_removed,
            chips,
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.is_stroke_open = false;
        let Level { width, height, .. } = *self.level();
        let sheet = &mut self.sheets[self.current];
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
            Edit::Undo | Edit::Redo => {
                let step = if edit == Edit::Undo { -1 } else { 1 };
                sheet.now = sheet.now.saturating_add_signed(step).min(sheet.versions.len() - 1);
                self.note_change();
            }
            Edit::Harder if self.hardening.is_none() => {
                let (level, wanted) = (self.level().clone(), Arc::new(()));
                let watch: Weak<()> = Arc::downgrade(&wanted);
                let job = Job::start(move || hardest_stroke(&level, || watch.strong_count() > 0));
                self.hardening = Some(Hardening { job, _wanted: wanted });
            }
            Edit::Save => _ = self.save(),
            Edit::Turn(step) => {
                self.current = (self.current as isize + isize::from(step))
                    .rem_euclid(self.sheets.len() as isize) as usize;
                self.review_level();
            }
            Edit::Remove => {
                sheet.is_removed ^= true;
                self.note_change();
            }
            Edit::NewLevel => self.add_sheets([Sheet::starter()]),
            Edit::Harder | Edit::Test => {}
        }
    }

    /// Moves the cursor with the pointer, and paints if a button is down. A drag undoes as one.
    pub(super) fn point_at(&mut self, tile: Pos, brush: Option<Brush>) {
        if self.level().contains(tile) {
            self.cursor = tile;
            brush.into_iter().for_each(|brush| self.paint(brush));
        }
    }

    pub(super) fn end_stroke(&mut self) {
        self.is_stroke_open = false;
    }

    pub(super) fn add(&mut self, deals: Vec<Deal<Stickochet>>) {
        self.add_sheets(deals.into_iter().map(|deal| Sheet::new(deal, None)));
    }

    fn add_sheets(&mut self, sheets: impl IntoIterator<Item = Sheet>) {
        (self.current, self.is_stroke_open) = (self.sheets.len(), false);
        self.sheets.extend(sheets);
        self.note_change();
    }

    fn paint(&mut self, brush: Brush) {
        self.change(self.level().painted(self.cursor, brush));
    }

    fn change(&mut self, level: Result<Level, OverLimit>) {
        match level {
            Err(limit) => self.messages.push((format!("No room: {limit}."), false)),
            Ok(level) if level == *self.level() => {}
            Ok(level) => {
                let deal = Deal::custom(level, self.deal().keys);
                let sheet = &mut self.sheets[self.current];
                sheet.now += usize::from(!std::mem::replace(&mut self.is_stroke_open, true));
                sheet.versions.truncate(sheet.now);
                sheet.versions.push(deal);
                self.note_change();
            }
        }
    }

    fn note_change(&mut self) {
        self.is_draft_stale = true;
        self.review_level();
    }

    fn review_level(&mut self) {
        let level = self.level().clone();
        (self.cursor, self.hardening) = (self.cursor.clamped(level.width, level.height), None);
        if Course::new(&level).is_slow_to_search() {
            self.review.ask(move || Review::of(&level));
        } else {
            self.review.set(Some(Review::of(&level)));
        }
    }

    /// Takes in what the solver has found, and keeps the draft up to date.
    pub(super) fn poll(&mut self, writer: &mut Writer) {
        self.review.poll();
        match self
            .hardening
            .take_if(|hardening| hardening.job.is_done())
            .map(|hardening| hardening.job.wait())
        {
            Some(Some((tile, brush))) => {
                self.cursor = tile;
                self.edit(Edit::Paint(Some(brush)));
            }
            Some(None) => {
                self.messages.push(("No single change makes it harder.".to_owned(), false))
            }
            None => {}
        }
        if let (true, Some(draft)) = (std::mem::take(&mut self.is_draft_stale), self.draft.clone())
        {
            let unsaved =
                self.sheets.iter().filter(|sheet| sheet.is_unsaved() && !sheet.is_removed);
            match unsaved.map(|sheet| drawing(sheet.deal())).collect::<Vec<_>>().join("\n") {
                text if text.is_empty() => writer.remove(draft),
                text => writer.replace(draft, text),
            }
        }
    }

    /// Saves every unsaved level, and tells whether that worked.
    pub(super) fn save(&mut self) -> bool {
        let Some(path) = &self.path else {
            self.messages.push((
                "There is no folder to save in; copy the level's code instead.".to_owned(),
                true,
            ));
            return false;
        };
        self.sheets[self.current].is_starter = false;
        let unsaved: Vec<&mut Sheet> =
            self.sheets.iter_mut().filter(|sheet| sheet.is_unsaved()).collect();
        let change = |sheet: &&mut Sheet| Change {
            replaces: sheet.saved.clone(),
            deal: (!sheet.is_removed).then(|| sheet.deal().clone()),
        };
        let saved = level_splice::save(path, &unsaved.iter().map(change).collect::<Vec<_>>());
        let places = match saved {
            Ok(places) => places,
            Err(error) => {
                self.messages.push((format!("Cannot save in {}: {error}", path.display()), true));
                return false;
            }
        };
        for (sheet, place) in unsaved.into_iter().zip(places) {
            sheet.saved = place.map(|place| (place, sheet.deal().clone()));
        }
        let has_no_par = !self.sheets[self.current].is_removed
            && self.review.answer().is_some_and(|review| review.solution.is_none());
        let caveat = if has_no_par {
            ", but the file cannot be played until this level has a par."
        } else {
            ""
        };
        self.messages.push((format!("Saved in {}{caveat}", path.display()), false));
        let removed_before =
            self.sheets[..self.current].iter().filter(|sheet| sheet.is_removed).count();
        self.sheets.retain(|sheet| !sheet.is_removed);
        self.sheets.extend(self.sheets.is_empty().then(Sheet::starter));
        self.current = (self.current - removed_before).min(self.sheets.len() - 1);
        self.note_change();
        true
    }

    /// Forgets the unsaved work for good.
    pub(super) fn discard(self, writer: &mut Writer) {
        self.draft.into_iter().for_each(|draft| writer.remove(draft));
    }
}
