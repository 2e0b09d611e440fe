//! The level editor's work: a file of levels, and the edits made to it. Its screen is elsewhere.

mod analysis;
mod collection;
mod file;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use crate::rules::stickochet::{Assessment, Brush, Cell, Level, MAX_SIDE, OverLimit, Stickochet};
use crate::rules::{Dir, Pos};
use crate::session::Deal;
use crate::store::Writer;
use crate::store::level_file::LevelError;
use crate::store::level_list::LevelList;
use analysis::{Analysis, Found};
use collection::{Collection, MAX_ADDED};
use file::EditedFile;

const MIN_SIDE: u8 = 2;

pub enum Edit {
    /// One that `continues` a stroke is undone with the rest of it.
    Paint {
        tile: Pos,
        brush: Brush,
        continues: bool,
    },
    EndStroke,
    /// Moves the right or the bottom edge in this direction.
    Resize(Dir),
    ToggleMelting,
    /// Makes the single stroke that raises par most.
    Harder,
    Undo,
    Redo,
    /// To a later or an earlier level of the file.
    Turn(i32),
    /// Takes the level to a later or an earlier place.
    Move(i32),
    Rename(String),
    NewLevel,
    Add(LevelList),
    /// Marks the level for removal from the file, or takes the mark back.
    ToggleRemoved,
    Save,
}

/// What the player should be told.
pub enum Message {
    Recovered,
    OpenElsewhere,
    Problem(String),
    NoRoom(OverLimit),
    TooManyAdded { most: usize },
    NothingIsHarder,
    Saved { has_conflict: bool, has_par: bool },
    NotSaved(std::io::Error),
}

pub struct Editor {
    file: EditedFile,
    levels: Collection,
    /// The current level, unpacked.
    deal: Deal<Stickochet>,
    cursor: Pos,
    brush: Brush,
    analysis: Analysis,
    /// Edits wait here while a save is under way, so that the window never waits.
    waiting: VecDeque<Edit>,
    /// Whether the present stroke has its step in the history already.
    is_stroke_open: bool,
    is_draft_stale: bool,
    messages: Vec<Message>,
}

impl Editor {
    /// Opens `path`, or the player's own collection, and brings back what was left unsaved in it.
    pub fn open(path: Option<PathBuf>, data_folder: Option<&Path>) -> Result<Editor, LevelError> {
        let (file, in_file, recovery) = EditedFile::open(path, data_folder)?;
        let is_draft_stale = !recovery.changes.is_empty();
        let levels = Collection::new(in_file, recovery.changes);
        let mut messages = Vec::new();
        if levels.is_unsaved() {
            messages.push(Message::Recovered);
        }
        if recovery.is_open_elsewhere {
            messages.push(Message::OpenElsewhere);
        }
        messages.extend(recovery.problems.iter().map(|error| Message::Problem(error.to_string())));
        let mut editor = Editor {
            file,
            deal: levels.deal(),
            levels,
            cursor: Pos(1, 1),
            brush: Brush::Cell(Cell::Wall),
            analysis: Analysis::default(),
            waiting: VecDeque::new(),
            is_stroke_open: false,
            is_draft_stale,
            messages,
        };
        editor.show_level();
        Ok(editor)
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.path()
    }

    pub fn draft_path(&self) -> Option<&Path> {
        self.file.draft_path()
    }

    pub fn deal(&self) -> &Deal<Stickochet> {
        &self.deal
    }

    pub fn level(&self) -> &Level {
        &self.deal.level
    }

    pub fn levels(&self) -> &Collection {
        &self.levels
    }

    pub fn cursor(&self) -> Pos {
        self.cursor
    }

    /// To the nearest tile of the board.
    pub fn move_cursor(&mut self, to: Pos) {
        self.cursor = to.clamped(self.level().width, self.level().height);
    }

    pub fn brush(&self) -> Brush {
        self.brush
    }

    pub fn choose(&mut self, brush: Brush) {
        self.brush = brush;
    }

    /// `None` while the solver is at work.
    pub fn assessment(&self) -> Option<&Assessment> {
        self.analysis.assessment()
    }

    pub fn is_searching(&self) -> bool {
        self.analysis.is_searching()
    }

    pub fn is_saving(&self) -> bool {
        self.file.is_saving()
    }

    pub fn is_busy(&self) -> bool {
        self.analysis.is_busy() || self.is_saving()
    }

    pub fn edit(&mut self, edit: Edit) {
        self.waiting.push_back(edit);
        self.catch_up();
    }

    /// Hears from other threads, keeps the draft up to date, and gives what there is to tell.
    pub fn poll(&mut self, writer: &mut Writer) -> Vec<Message> {
        if self.file.has_finished_saving() {
            self.finish_saving();
        }
        match self.analysis.poll() {
            Some(Found::Stroke(tile, brush)) => {
                self.move_cursor(tile);
                self.edit(Edit::Paint { tile, brush, continues: false });
            }
            Some(Found::Nothing) => self.messages.push(Message::NothingIsHarder),
            None => {}
        }
        if self.is_draft_stale {
            self.is_draft_stale = false;
            self.file.keep_draft(writer, self.levels.unsaved_changes());
        }
        std::mem::take(&mut self.messages)
    }

    /// Waits until every edit so far is made, and every save is on the disk.
    pub fn finish_edits(&mut self) {
        while self.is_saving() {
            self.finish_saving();
        }
    }

    pub fn wait_for_assessment(&mut self) {
        self.analysis.wait_for_assessment();
    }

    /// Forgets the unsaved work for good.
    pub fn discard(self, writer: &mut Writer) {
        self.file.keep_draft(writer, Vec::new());
    }

    fn catch_up(&mut self) {
        while !self.is_saving()
            && let Some(edit) = self.waiting.pop_front()
        {
            self.apply(edit);
        }
    }

    fn apply(&mut self, edit: Edit) {
        if !matches!(edit, Edit::Paint { continues: true, .. }) {
            self.is_stroke_open = false;
        }
        let level = self.level().clone();
        match edit {
            Edit::Paint { tile, brush, .. } if level.contains(tile) => {
                self.change(level.painted(tile, brush))
            }
            Edit::Paint { .. } | Edit::EndStroke => {}
            Edit::Resize(dir) => {
                let side = |side: u8, by| side.saturating_add_signed(by).clamp(MIN_SIDE, MAX_SIDE);
                let (wider, taller) = dir.delta();
                self.change(
                    Ok(level.resized(side(level.width, wider), side(level.height, taller))),
                );
            }
            Edit::ToggleMelting => self.change(level.with_melting(!self.level().melts())),
            Edit::Harder => self.analysis.search_for_hardest_stroke(level),
            Edit::Undo => {
                self.levels.timeline().undo();
                self.note_change();
            }
            Edit::Redo => {
                self.levels.timeline().redo();
                self.note_change();
            }
            Edit::Turn(by) => {
                self.levels.turn(by as isize);
                self.show_level();
            }
            Edit::Move(by) => {
                self.levels.move_current(by as isize);
                self.note_change();
            }
            Edit::Rename(title) => {
                let renamed = self.deal.clone().titled(&title);
                if renamed != self.deal {
                    self.levels.timeline().push(renamed);
                    self.note_change();
                }
            }
            Edit::NewLevel => {
                self.levels.add_starter();
                self.note_change();
            }
            Edit::Add(levels) if self.levels.has_room_for(&levels) => {
                self.levels.add(&levels);
                self.note_change();
            }
            Edit::Add(_) => self.messages.push(Message::TooManyAdded { most: MAX_ADDED }),
            Edit::ToggleRemoved => {
                self.levels.toggle_removed();
                self.note_change();
            }
            Edit::Save => {
                // Its stroke would wait behind edits that may turn to another level.
                self.analysis.cancel_search();
                self.file.start_saving(self.levels.changes_to_save());
            }
        }
    }

    fn change(&mut self, level: Result<Level, OverLimit>) {
        match level {
            Err(limit) => self.messages.push(Message::NoRoom(limit)),
            Ok(level) if level == *self.level() => {}
            Ok(level) => {
                let deal = Deal { level, ..self.deal.clone() };
                if self.is_stroke_open {
                    self.levels.timeline().amend(deal);
                } else {
                    self.levels.timeline().push(deal);
                }
                self.is_stroke_open = true;
                self.note_change();
            }
        }
    }

    fn finish_saving(&mut self) {
        let has_par = self.levels.is_current_removed()
            || self.assessment().is_none_or(|assessment| assessment.solution.is_some());
        match self.file.finish_saving() {
            Some(Ok(saved)) => {
                self.messages.push(Message::Saved { has_conflict: saved.has_conflict, has_par });
                self.levels.take_saved(saved);
            }
            Some(Err(error)) => self.messages.push(Message::NotSaved(error)),
            None => return,
        }
        self.note_change();
        self.catch_up();
    }

    fn note_change(&mut self) {
        self.is_draft_stale = true;
        self.show_level();
    }

    fn show_level(&mut self) {
        self.deal = self.levels.deal();
        self.move_cursor(self.cursor);
        self.analysis.restart(self.level().clone());
    }
}
