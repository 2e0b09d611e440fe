//! Starts or resumes each kind of run.

use std::sync::Arc;

use jiff::civil::Date;

use super::GameScreen;
use super::keeping::Keeping;
use crate::rules::stickochet::Stickochet;
use crate::rules::{Mode, Options};
use crate::screens::daily::Standing;
use crate::screens::hud::GameWords;
use crate::screens::live::{AnyLiveSession, Driver, LiveSession};
use crate::screens::{Context, Screen, title};
use crate::session::replay::ReplayEntry;
use crate::session::{
    self, Deal, Dealer, Opening, Playlist, Run, RunKind, Session, Snapshot, Start,
};
use crate::store::pack::{Pack, Source};
use crate::store::player_files::OpenedSave;
use crate::store::records::RecordEntry;
use crate::store::saves::InUse;
use crate::with_game;

/// With so many, the Journey has taught all that the warm-up does.
const MEDALS_THAT_TEACH: usize = 10;

/// Resumes the run with the options chosen for `mode`, or starts one.
pub fn endless(mode: Mode, context: &mut Context) -> Box<dyn Screen> {
    let run = Run::new(context.chosen[mode as usize], RunKind::Endless, context.fresh_seed());
    with_game!(mode, G => {
        let (saved, keeping) = open_save::<G>(&run, context).unwrap_or_else(|InUse| {
            let game = mode.title();
            context.effects.warn(format!("Another window has this {game} run open. Here is a new one, which is not saved."));
            (None, Keeping::counted(None))
        });
        start(saved.unwrap_or(run.into()), Dealer::generating(), keeping, context)
    })
}

/// It is kept as the run before it was, so it never replaces a save that the player has not seen.
pub(super) fn new_run<G: GameWords>(
    options: Options,
    kind: RunKind,
    keeping: Keeping,
    context: &mut Context,
) -> Box<dyn Screen> {
    context.chosen[G::MODE as usize] = options;
    let run = Run::new(options, kind, context.fresh_seed());
    start::<G>(run.into(), Dealer::generating(), keeping, context)
}

/// The first attempt is saved, so leaving it neither loses it nor gives another.
pub fn daily(mode: Mode, date: Date, context: &mut Context) -> Box<dyn Screen> {
    with_game!(mode, G => daily_of::<G>(date, context))
}

fn daily_of<G: GameWords>(date: Date, context: &mut Context) -> Box<dyn Screen> {
    let (mode, run) = (G::MODE, Run::daily(G::MODE, date));
    if date != context.today() && !matches!(Standing::of(mode, date, context), Standing::Begun(_)) {
        context.effects.tell(format!("The challenge of {date} is just for fun."));
        return start::<G>(run.into(), Dealer::generating(), Keeping::nothing(), context);
    }
    let mut opened = open_save::<G>(&run, context);
    // Only after the claim, or another window could finish the attempt in between.
    context.files.read_dailies();
    if let Ok((saved, _)) = &mut opened
        && let Some(finished) = saved.take_if(|saved| saved.run.is_finished())
        && context.files.records().daily(mode, date).is_none()
    {
        // The save reached the disk, and the result did not.
        context.files.record(RecordEntry::Daily { mode, date, results: finished.run.results });
    }
    if context.files.records().daily(mode, date).is_some() {
        if !context.launch.autoplay {
            context
                .effects
                .tell(format!("The result of {date} is in; this attempt is just for fun."));
        }
        return start::<G>(run.into(), Dealer::generating(), Keeping::nothing(), context);
    }
    let Ok((saved, keeping)) = opened else {
        let game = mode.title();
        context.effects.warn(format!(
            "Another window has the daily {game} challenge open. Play on there, or close it first."
        ));
        return title::open(context);
    };
    start(saved.unwrap_or(run.into()), Dealer::generating(), keeping, context)
}

pub fn rush(mode: Mode, context: &mut Context) -> Box<dyn Screen> {
    let run = Run::new(mode.default_options(), RunKind::Rush, context.fresh_seed());
    let keeping = Keeping::of_rush(mode, context);
    with_game!(mode, G => start::<G>(run.into(), Dealer::generating(), keeping, context))
}

/// From the level at `place` on.
pub fn pack(pack: Arc<Pack>, place: usize, context: &mut Context) -> Box<dyn Screen> {
    let kind = RunKind::List { length: pack.deals.len() as u64 };
    let run = listed_run(Mode::Stickochet, kind, context).starting_at(place);
    let dealer = Dealer::listing(pack.deals.clone(), place);
    start(run.into(), dealer, Keeping::of_pack(pack, context), context)
}

/// With no level select and no medals.
pub fn list(playlist: Playlist, context: &mut Context) -> Box<dyn Screen> {
    match playlist {
        Playlist::Stickochet(deals) => listed(Arc::new(deals), context),
        Playlist::DrunkSim(deals) => listed(Arc::new(deals), context),
    }
}

pub(super) fn listed<G: GameWords>(
    deals: Arc<Vec<Deal<G>>>,
    context: &mut Context,
) -> Box<dyn Screen> {
    unkept(RunKind::List { length: deals.len() as u64 }, deals, context)
}

pub fn test(deal: Deal<Stickochet>, context: &mut Context) -> Box<dyn Screen> {
    unkept(RunKind::Test, Arc::new(vec![deal]), context)
}

pub fn retry<G: GameWords>(deal: Deal<G>, context: &mut Context) -> Box<dyn Screen> {
    unkept(RunKind::Retry, Arc::new(vec![deal]), context)
}

fn unkept<G: GameWords>(
    kind: RunKind,
    deals: Arc<Vec<Deal<G>>>,
    context: &mut Context,
) -> Box<dyn Screen> {
    let run = listed_run(G::MODE, kind, context);
    start(run.into(), Dealer::listing(deals, 0), Keeping::nothing(), context)
}

/// Its options and seed serve only autoplay, after the last level.
fn listed_run(mode: Mode, kind: RunKind, context: &mut Context) -> Run {
    Run::new(context.launch.overrides.options(mode), kind, context.fresh_seed())
}

fn open_save<G: GameWords>(
    run: &Run,
    context: &mut Context,
) -> Result<(Option<Snapshot<G>>, Keeping), InUse> {
    if context.launch.is_scripted() {
        return Ok((None, Keeping::nothing()));
    }
    let OpenedSave { saved, path, problem } = context.files.open_save(run)?;
    if let Some(problem) = problem {
        context.effects.warn(problem);
    }
    Ok((saved, Keeping::counted(path)))
}

fn start<G: GameWords>(
    snapshot: Snapshot<G>,
    dealer: Dealer<G>,
    keeping: Keeping,
    context: &mut Context,
) -> Box<dyn Screen> {
    let (launch, records) = (&mut context.launch, context.files.records());
    let teaches = snapshot.run.kind.teaches_newcomers() && keeping.has_save();
    let is_newcomer = teaches && !records.warmed_up && records.medals.len() < MEDALS_THAT_TEACH;
    let is_journey = keeping.pack().is_some_and(|pack| pack.source == Source::Journey);
    // With no records there is no telling who is new.
    let is_a_players_own = keeping.counts() && launch.folders.is_some();
    let practice_waits = (is_a_players_own && G::TIMED && !records.has_played(G::MODE))
        || (is_journey && !launch.is_scripted());
    let opening = if launch.autoplay {
        Opening::Play
    } else if launch.practice || is_newcomer {
        Opening::WarmUp
    } else if launch.is_screenshot {
        Opening::Play
    } else {
        Opening::Usual
    };
    launch.practice = false;
    let driver = if launch.autoplay { Driver::autoplay(0) } else { Driver::Player };

    let start =
        Start { snapshot, opening, practice_ticks: practice_ticks(context), practice_waits };
    let session = Session::new(start.clone(), dealer).expect("new and loaded runs are sound");
    let mut screen = GameScreen {
        live: LiveSession::new(session, driver),
        keeping,
        over_for: None,
        explored: None,
    };
    if !start.snapshot.run.kind.is_an_aside() {
        context.effects.record(|| ReplayEntry::run(&start, &screen.live.session().round().deal));
        screen.live.announce(&mut context.effects);
    }
    screen.keeping.begin(screen.live.session(), context);
    screen.mark_if_looked_up(context);
    screen.describe(context);
    Box::new(screen)
}

pub(super) fn practice_ticks(context: &Context) -> u32 {
    if context.launch.autoplay { 0 } else { session::ticks(context.settings().practice_seconds.0) }
}
