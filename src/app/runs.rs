//! Starting, resuming and leaving runs.

use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::stage::{AnyStage, Driver, Outbox, Stage};
use super::{App, Screen};
use crate::rules::Mode;
use crate::rules::stickochet::Stickochet;
use crate::session::{self, Deal, Opening, Plan, Playlist, Run, Session, Snapshot, Start};
use crate::store::records::Feat;
use crate::store::saves::{InUse, LoadError};
use crate::view::GameView;
use crate::with_game;

/// What kind of run is being played.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Endless,
    Daily(Date),
    List(Playlist),
    /// A test from the editor.
    Test,
}

/// What is kept of a run.
#[derive(Clone, PartialEq)]
pub enum Kept {
    SaveAndRecords(PathBuf),
    /// Its save belongs to another window or cannot be read, or there is no folder for one.
    Records,
    Nothing,
}

impl Kept {
    pub fn save(&self) -> Option<&Path> {
        match self {
            Kept::SaveAndRecords(path) => Some(path),
            Kept::Records | Kept::Nothing => None,
        }
    }
}

pub struct Sitting {
    pub stage: Box<dyn AnyStage>,
    pub origin: Origin,
    pub kept: Kept,
    /// Seconds since the last round of a list or a daily challenge ended.
    pub over_for: Option<f64>,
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

/// What the save of a run holds, and whether it may be written.
struct Opened<G: GameView> {
    saved: Option<Snapshot<G>>,
    kept: Kept,
}

impl App {
    pub(super) fn fresh_seed(&mut self) -> u64 {
        self.launch.seed.unwrap_or_else(|| self.dice.bits())
    }

    /// Resumes the run with the options chosen for `mode`, or starts one.
    pub(super) fn play(&mut self, mode: Mode) {
        self.leave_game();
        with_game!(mode, G => self.start_endless::<G>());
    }

    fn start_endless<G: GameView>(&mut self) {
        let run = Run::new(self.chosen[G::MODE as usize], Plan::Endless, self.fresh_seed());
        let Opened { saved, kept } = self.open_save::<G>(&run).unwrap_or_else(|InUse| {
            self.warn(format!(
                "Another window has this {} run open. Here is a new one, which is not saved.",
                G::MODE.title()
            ));
            Opened { saved: None, kept: Kept::Records }
        });
        self.start(saved.unwrap_or(run.into()), Vec::new(), Origin::Endless, kept);
    }

    /// Puts a new run in the place of the endless one being played. An unsaved run stays unsaved,
    /// so that it never replaces a run that the player has not seen here.
    pub(super) fn restart_endless(&mut self) {
        self.leave_game();
        let seed = self.fresh_seed();
        let Screen::Game(Sitting { stage, kept, .. }) = &self.screen else { return };
        let (mode, options, kept) = (stage.mode(), stage.run().options, kept.clone());
        self.chosen[mode as usize] = options;
        let run = Run::new(options, Plan::Endless, seed);
        with_game!(mode, G => self.start::<G>(run.into(), Vec::new(), Origin::Endless, kept));
    }

    /// The first attempt is saved, so leaving it neither loses it nor gives another.
    pub(super) fn play_daily(&mut self, mode: Mode, date: Date) {
        self.leave_game();
        with_game!(mode, G => self.start_daily::<G>(date));
    }

    fn start_daily<G: GameView>(&mut self, date: Date) {
        let (mode, run) = (G::MODE, Run::daily(G::MODE, date));
        let mut opened = self.open_save::<G>(&run);
        // Only after the claim, or another window could finish the attempt in between.
        self.player.book.read_dailies();
        if let Ok(Opened { saved, .. }) = &mut opened
            && let Some(finished) = saved.take_if(|saved| saved.run.is_finished())
            && self.player.book.records.daily(mode, date).is_none()
        {
            // The save reached the disk, and the result did not.
            self.player.record(Feat::Daily { mode, date, results: finished.run.results });
        }
        if self.player.book.records.daily(mode, date).is_some() {
            self.start::<G>(run.into(), Vec::new(), Origin::Daily(date), Kept::Nothing);
            if !self.launch.autoplay {
                self.tell(format!("The result of {date} is in; this attempt is just for fun."));
            }
        } else if let Ok(Opened { saved, kept }) = opened {
            self.start(saved.unwrap_or(run.into()), Vec::new(), Origin::Daily(date), kept);
        } else {
            self.show_title();
            self.warn(format!(
                "Another window has the daily {} challenge open. Play on there, or close it first.",
                mode.title()
            ));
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
        self.start(run.into(), deals, origin, Kept::Nothing);
    }

    /// Claims and reads the save that `run` would go in.
    fn open_save<G: GameView>(&mut self, run: &Run) -> Result<Opened<G>, InUse> {
        if self.launch.is_scripted() {
            return Ok(Opened { saved: None, kept: Kept::Nothing });
        }
        let Some(saves) = &mut self.player.saves else {
            return Ok(Opened { saved: None, kept: Kept::Records });
        };
        let path = saves.path(G::MODE, run);
        saves.claim(&path)?;
        match saves.load::<G>(&path).map_err(LoadError::set_aside) {
            Ok(saved) => Ok(Opened {
                saved: saved.filter(|saved| saved.run.plan == run.plan),
                kept: Kept::SaveAndRecords(path),
            }),
            Err(error) => {
                self.warn(&error);
                let is_free = error.is_out_of_the_way();
                let kept = if is_free { Kept::SaveAndRecords(path) } else { Kept::Records };
                Ok(Opened { saved: None, kept })
            }
        }
    }

    fn start<G: GameView>(
        &mut self,
        snapshot: Snapshot<G>,
        listed: Vec<Deal<G>>,
        origin: Origin,
        kept: Kept,
    ) {
        let is_newcomer = origin == Origin::Endless
            && kept.save().is_some()
            && !self.player.book.records.warmed_up;
        let opening = match &self.launch {
            launch if launch.autoplay => Opening::Play,
            _ if self.wants_practice || is_newcomer => Opening::WarmUp,
            launch if launch.is_screenshot => Opening::Play,
            _ => Opening::Usual,
        };
        let practice_ticks = if self.launch.autoplay { 0 } else { self.practice_ticks() };
        let start = Start { snapshot, opening, practice_ticks };
        let session = Session::new(start.clone(), listed).expect("new and loaded runs are sound");
        if let Some(recorder) = &mut self.outbox.recorder {
            recorder.run(&start, &session.round().deal);
        }
        self.wants_practice = false;
        let mut stage = Stage::boxed(
            session,
            if self.launch.autoplay { Driver::autoplay(0) } else { Driver::Player },
        );
        stage.begin(&mut self.outbox);
        self.show(Screen::Game(Sitting { stage, origin, kept, over_for: None }));
        self.mark_if_looked_up();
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
        // The round's clock has run on since the last event.
        self.outbox.is_unsaved = true;
        self.keep_news();
    }

    /// What the message line says of the run when it has nothing else to say.
    pub(super) fn caption(&self, sitting: &Sitting) -> Option<&'static str> {
        if sitting.origin == Origin::Test {
            Some("Testing your level")
        } else if sitting.kept == Kept::Records && self.player.saves.is_some() {
            Some("This run is not saved")
        } else {
            None
        }
    }
}
