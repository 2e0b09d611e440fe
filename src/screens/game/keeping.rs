//! What is kept of a run: its save, its records, or only a note that its levels have been seen.

use std::path::PathBuf;

use crate::rules::Game;
use crate::screens::Context;
use crate::session::{Event, Mark, Record, Session};
use crate::store::records::RecordEntry;

/// A running clock is saved after this many ticks, so that killing the game gains next to nothing.
const CLOCK_SAVE_TICKS: u64 = 24;
/// In a long round it is saved after one part in so many, so that an idle game spares the disk.
const CLOCK_SAVE_PARTS: u64 = 50;

#[derive(Clone, Default)]
pub struct Keeping {
    counts: bool,
    save: Option<PathBuf>,
    /// What the round's clock showed at the last save.
    saved_ticks: u64,
}

impl Keeping {
    pub fn nothing() -> Keeping {
        Keeping::default()
    }

    /// For a run that sets records. There is no save if it belongs to another window or cannot be
    /// read, or has no folder.
    pub fn counted(save: Option<PathBuf>) -> Keeping {
        Keeping { counts: true, save, saved_ticks: 0 }
    }

    pub fn has_save(&self) -> bool {
        self.save.is_some()
    }

    pub fn has_lost_its_save(&self, context: &Context) -> bool {
        self.counts && !self.has_save() && context.files.keeps_saves()
    }

    /// Whether the level of a run that counts has also been open where nothing does.
    pub fn was_looked_up<G: Game>(&self, session: &Session<G>, context: &Context) -> bool {
        let round = session.round();
        self.counts && round.grade.is_none() && context.files.was_looked_up(&round.deal.identity())
    }

    /// For the round that a run opens with.
    pub fn begin<G: Game>(&mut self, session: &Session<G>, context: &mut Context) {
        self.keep(session, &[Event::Dealt], context);
    }

    pub fn keep<G: Game>(
        &mut self,
        session: &Session<G>,
        events: &[Event<G>],
        context: &mut Context,
    ) {
        if events.contains(&Event::Dealt) && !self.counts && session.run().has_known_level() {
            context.files.note_looked_up(session.round().deal.identity());
        }
        for entry in events.iter().filter_map(|event| self.record_of(session, event)) {
            context.files.record(entry);
        }
        let ticks = session.round().ticks;
        let is_clock_due =
            ticks.abs_diff(self.saved_ticks) >= CLOCK_SAVE_TICKS.max(ticks / CLOCK_SAVE_PARTS);
        if !events.is_empty() || (G::TIMED && is_clock_due) {
            self.save(session, context);
        }
    }

    pub fn save<G: Game>(&mut self, session: &Session<G>, context: &mut Context) {
        if let Some(path) = &self.save {
            context.files.save(path, &session.snapshot());
            self.saved_ticks = session.round().ticks;
        }
    }

    fn record_of<G: Game>(&self, session: &Session<G>, event: &Event<G>) -> Option<RecordEntry> {
        if *event == Event::WarmedUp {
            return Some(RecordEntry::WarmedUp);
        }
        let (mode, run) = (G::MODE, session.run());
        match run.kind.record().filter(|_| self.counts)? {
            Record::EachRound => {
                let &Event::RoundEnded(grade) = event else { return None };
                let (options, key_diagram) = (run.options, run.marks.has(Mark::KeyDiagram));
                let (score, streak) = (session.score(), run.streak);
                let entry = RecordEntry::Round { mode, options, key_diagram, grade, score, streak };
                Some(entry).filter(|_| !run.marks.has(Mark::ClockAltered))
            }
            Record::DailyResult(date) => (*event == Event::Finished).then(|| RecordEntry::Daily {
                mode,
                date,
                results: run.results.clone(),
            }),
        }
    }
}
