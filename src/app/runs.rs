//! Starting, resuming and leaving runs, and keeping what comes of them.

use std::path::PathBuf;

use jiff::civil::Date;

use super::player::Resumable;
use super::stage::{AnyStage, Driver, News, Outbox, Stage};
use super::{App, Screen};
use crate::rules::Mode;
use crate::rules::stickochet::Stickochet;
use crate::session::{self, Deal, Opening, Plan, Playlist, Run, Session, Snapshot, Start};
use crate::store::level_file::skipped_warning;
use crate::store::records::Feat;
use crate::store::saves::LoadError;
use crate::view::{GameView, Page};
use crate::with_game;

/// The last round's ending is shown for this many seconds before the result.
const LAST_LOOK: f64 = 1.0;

/// What kind of run is being played.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Endless,
    Daily(Date),
    List(Playlist),
    /// A test from the editor.
    Test,
}

pub struct Sitting {
    pub stage: Box<dyn AnyStage>,
    pub origin: Origin,
    /// Where the run is saved, unless it is not.
    save: Option<PathBuf>,
    /// Seconds since the last round of a list or a daily challenge ended.
    over_for: Option<f64>,
}

impl Sitting {
    pub fn is_over(&self) -> bool {
        self.over_for.is_some()
    }

    pub fn advance(&mut self, seconds: f64, is_running: bool, outbox: &mut Outbox) {
        self.stage.advance(seconds, is_running, outbox);
        self.over_for = self.over_for.map(|so_far| so_far + seconds);
    }
}

impl App {
    pub(super) fn fresh_seed(&mut self) -> u64 {
        self.launch.seed.unwrap_or_else(|| self.dice.bits())
    }

    /// Resumes the run with the options chosen for `mode`, or starts one.
    pub(super) fn play(&mut self, mode: Mode) {
        self.play_endless(mode, true);
    }

    pub(super) fn play_endless(&mut self, mode: Mode, resumes: bool) {
        let run = Run::new(self.chosen[mode as usize], Plan::Endless, self.fresh_seed());
        let is_kept = self.launch.seed.is_none();
        with_game!(mode, G => self.start_or_resume::<G>(run, Origin::Endless, is_kept, resumes));
    }

    /// The first attempt is saved, so leaving it neither loses it nor gives another.
    pub(super) fn play_daily(&mut self, mode: Mode) {
        let date = self.launch.today();
        let is_first = self.player.book.records.daily(mode, date).is_none();
        with_game!(mode, G => self.start_or_resume::<G>(Run::daily(mode, date), Origin::Daily(date), is_first, true));
        if !is_first && !self.launch.autoplay {
            self.tell("Today's result is in already; this attempt is just for fun.");
        }
    }

    pub(super) fn play_list(&mut self, playlist: Playlist) {
        let origin = Origin::List(playlist.clone());
        match playlist {
            Playlist::Stickochet(deals) => self.start_list(deals, origin),
            Playlist::DrunkSim(deals) => self.start_list(deals, origin),
        }
    }

    pub(super) fn play_test(&mut self, deal: Deal<Stickochet>) {
        self.start_list(vec![deal], Origin::Test);
    }

    fn start_list<G: GameView>(&mut self, deals: Vec<Deal<G>>, origin: Origin) {
        self.leave_game();
        let options = self.launch.wishes.options(G::MODE);
        let run = Run::new(options, Plan::List { length: deals.len() as u64 }, self.fresh_seed());
        self.start(run.into(), deals, origin, None);
    }

    fn start_or_resume<G: GameView>(
        &mut self,
        run: Run,
        origin: Origin,
        is_kept: bool,
        resumes: bool,
    ) {
        self.leave_game();
        let Some(saves) = self.player.saves.as_ref().filter(|_| is_kept) else {
            self.start::<G>(run.into(), Vec::new(), origin, None);
            return;
        };
        let path = saves.path(G::MODE, &run);
        let is_same_run =
            |saved: &Snapshot<G>| resumes && saved.run.plan == run.plan && !saved.run.is_finished();
        let error = match saves.load::<G>(&path).map(|saved| saved.filter(is_same_run)) {
            Ok(None) => None,
            Ok(Some(saved)) => {
                let is_in_place = saved.run.options == run.options;
                if is_in_place && self.start(saved, Vec::new(), origin.clone(), Some(path.clone()))
                {
                    return;
                }
                Some(LoadError::Damaged(path.clone()).set_aside())
            }
            Err(error) => Some(error.set_aside()),
        };
        let save = error.as_ref().is_none_or(LoadError::is_out_of_the_way).then_some(path);
        self.start::<G>(run.into(), Vec::new(), origin, save);
        error.into_iter().for_each(|error| self.warn(error));
    }

    /// Tells whether the snapshot could be played.
    fn start<G: GameView>(
        &mut self,
        snapshot: Snapshot<G>,
        listed: Vec<Deal<G>>,
        origin: Origin,
        save: Option<PathBuf>,
    ) -> bool {
        let is_newcomer =
            origin == Origin::Endless && save.is_some() && !self.player.book.records.warmed_up;
        let opening = match &self.launch {
            launch if launch.autoplay => Opening::Play,
            _ if self.wants_practice || is_newcomer => Opening::WarmUp,
            launch if launch.is_screenshot => Opening::Play,
            _ => Opening::Usual,
        };
        let practice_ticks = if self.launch.autoplay { 0 } else { self.practice_ticks() };
        let start = Start { snapshot, opening, practice_ticks };
        let Some(session) = Session::new(start.clone(), listed) else { return false };
        if let Some(recorder) = &mut self.outbox.recorder {
            recorder.run(&start, &session.round().deal);
        }
        self.wants_practice = false;
        let mut stage = Stage::boxed(
            session,
            if self.launch.autoplay { Driver::autoplay(0) } else { Driver::Player },
        );
        stage.begin(&mut self.outbox);
        self.show(Screen::Game(Sitting { stage, origin, save, over_for: None }));
        true
    }

    pub(super) fn practice_ticks(&self) -> u32 {
        session::ticks(self.settings().practice_seconds.0)
    }

    /// Books what is left of the run being played, before something else takes its place.
    pub(super) fn leave_game(&mut self) {
        let Screen::Game(sitting) = &self.screen else { return };
        if let Some(recorder) = &mut self.outbox.recorder {
            recorder.tick(sitting.stage.tick());
        }
        self.keep_news();
    }

    /// Acts on what the session has sent out.
    pub(super) fn hear_news(&mut self) {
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

    fn keep_news(&mut self) {
        let (all_news, is_unsaved) =
            (std::mem::take(&mut self.outbox.news), std::mem::take(&mut self.outbox.is_unsaved));
        let Screen::Game(sitting) = &mut self.screen else { return };
        let (mode, run, player) = (sitting.stage.mode(), sitting.stage.run(), &mut self.player);
        for news in all_news.into_iter().filter(|_| !self.launch.autoplay) {
            match (news, &sitting.origin) {
                (News::WarmedUp, _) => player.record(Feat::WarmedUp),
                (News::RoundEnded { grade, score, streak }, Origin::Endless) => {
                    player.record(Feat::Round { mode, options: run.options, grade, score, streak });
                }
                (News::RoundEnded { .. }, _) => {}
                (News::Finished, origin) => {
                    sitting.over_for = Some(0.0);
                    if let Origin::Daily(date) = *origin {
                        player.record(Feat::Daily { mode, date, results: run.results.clone() });
                    }
                }
            }
        }
        if let (true, Some(path), Some(saves)) = (is_unsaved, &sitting.save, &mut player.saves) {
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
