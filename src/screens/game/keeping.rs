//! What is kept of a run: its save, its records, its medals, or only a note that its levels have been seen.

use std::path::PathBuf;
use std::sync::Arc;

use crate::rules::{Game, Mode};
use crate::screens::Context;
use crate::session::{Event, Mark, Record, RoundResult, Session};
use crate::store::pack::{Pack, Source};
use crate::store::records::{self, RecordEntry, TallyId};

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
    /// A run can finish twice, if its last move is taken back.
    has_finished: bool,
    pack: Option<Arc<Pack>>,
    /// Whether the pack had a level with no medal when this run began.
    can_complete_pack: bool,
    earlier_best_rush: Option<u64>,
}

impl Keeping {
    pub fn nothing() -> Keeping {
        Keeping::default()
    }

    /// For a run that sets records. There is no save if it belongs to another window or cannot be
    /// read, or has no folder.
    pub fn counted(save: Option<PathBuf>) -> Keeping {
        Keeping { counts: true, save, ..Keeping::default() }
    }

    pub fn of_rush(mode: Mode, context: &Context) -> Keeping {
        if context.launch.is_scripted() {
            return Keeping::nothing();
        }
        let earlier_best_rush = Some(context.files.records().best_rush(mode));
        Keeping { earlier_best_rush, ..Keeping::counted(None) }
    }

    pub fn of_pack(pack: Arc<Pack>, context: &Context) -> Keeping {
        let can_complete_pack = pack.is_remembered() && !pack.is_complete(context.files.records());
        Keeping { pack: Some(pack), can_complete_pack, ..Keeping::default() }
    }

    pub fn pack(&self) -> Option<&Arc<Pack>> {
        self.pack.as_ref()
    }

    pub fn has_completed_pack(&self, context: &Context) -> bool {
        let is_complete = |pack: &Arc<Pack>| pack.is_complete(context.files.records());
        self.can_complete_pack && self.pack.as_ref().is_some_and(is_complete)
    }

    /// `None` for a run that cannot set that record.
    pub fn earlier_best_rush(&self) -> Option<u64> {
        self.earlier_best_rush
    }

    pub fn counts(&self) -> bool {
        self.counts
    }

    pub fn has_save(&self) -> bool {
        self.save.is_some()
    }

    pub fn has_lost_its_save(&self, context: &Context) -> bool {
        self.counts && !self.has_save() && context.files.keeps_saves()
    }

    /// Whether the level of a run that counts has also been open where nothing does, or a pack's
    /// level has had its answer shown before this attempt.
    pub fn was_looked_up<G: Game>(&self, session: &Session<G>, context: &Context) -> bool {
        let round = session.round();
        if round.grade.is_some() {
            return false;
        }
        if self.pack.is_some() {
            return !round.hinted && context.shown_answers.contains(&round.deal.identity());
        }
        self.counts && context.files.was_looked_up(&round.deal.identity())
    }

    /// For the round that a run opens with.
    pub fn begin<G: Game>(&mut self, session: &Session<G>, context: &mut Context) {
        self.keep(session, &[Event::Dealt], context);
        let is_plain_run = self.counts && session.run().kind.record() == Some(Record::EachRound);
        if is_plain_run && context.files.records().is_on_journey {
            context.files.record(RecordEntry::LeftJourney);
        }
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
        self.has_finished |= events.contains(&Event::Finished);
        if events.contains(&Event::Hinted) && session.round().hinted {
            context.shown_answers.insert(session.round().deal.identity());
        }
        if !context.launch.is_scripted() {
            for entry in events.iter().filter_map(|event| self.progress_of(session, event)) {
                context.files.record(entry);
            }
        }
        let ticks = session.round().ticks;
        let is_clock_due =
            ticks.abs_diff(self.saved_ticks) >= CLOCK_SAVE_TICKS.max(ticks / CLOCK_SAVE_PARTS);
        if !events.is_empty() || (session.clock().is_some() && is_clock_due) {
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
        let is_unaltered = !run.marks.has(Mark::ClockAltered);
        let tally = TallyId::of(mode, run);
        match (run.kind.record().filter(|_| self.counts)?, *event) {
            (Record::EachRound, Event::RoundEnded(grade)) if is_unaltered => {
                let pace = run.last_result.as_ref().filter(|_| G::TIMED).and_then(records::pace);
                Some(RecordEntry::Round {
                    tally,
                    grade,
                    score: session.score(),
                    streak: run.streak,
                    pace,
                })
            }
            (Record::EachRound, Event::TookBack) if is_unaltered => {
                Some(RecordEntry::RoundTakenBack(tally))
            }
            (Record::DailyResult(date), Event::Finished) if self.has_finished => {
                Some(RecordEntry::AmendedDaily { mode, date, results: run.results.clone() })
            }
            (Record::DailyResult(date), Event::Finished) => {
                Some(RecordEntry::Daily { mode, date, results: run.results.clone() })
            }
            // Each point counts at once, so a Rush that is left keeps what it reached.
            (Record::Rush, Event::RoundEnded(_)) if run.marks.is_empty() => {
                Some(RecordEntry::Rush { mode, score: run.banked })
            }
            _ => None,
        }
    }

    fn progress_of<G: Game>(&self, session: &Session<G>, event: &Event<G>) -> Option<RecordEntry> {
        // The editor has drawn the way through each of its levels.
        let pack = self.pack.as_ref().filter(|pack| pack.source != Source::Editor)?;
        let place = session.place_in_list()?;
        match event {
            Event::Dealt => pack.reached(place),
            Event::RoundEnded(_) => Some(
                pack.won(place, session.run().last_result.as_ref().and_then(RoundResult::medal)?),
            ),
            _ => None,
        }
    }
}
