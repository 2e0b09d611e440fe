//! Starts or resumes each kind of run.

use jiff::civil::Date;

use super::GameScreen;
use super::keeping::Keeping;
use crate::input::LevelSource;
use crate::rules::stickochet::Stickochet;
use crate::rules::{Mode, Options};
use crate::screens::hud::GameWords;
use crate::screens::live::{AnyLiveSession, Driver, LiveSession};
use crate::screens::{Context, Screen, title};
use crate::session::replay::ReplayEntry;
use crate::session::{self, Deal, Opening, Playlist, Run, RunKind, Session, Snapshot, Start};
use crate::store::level_file::{LevelError, LevelFile, Playable};
use crate::store::player_files::OpenedSave;
use crate::store::records::RecordEntry;
use crate::store::saves::InUse;
use crate::with_game;

/// Resumes the run with the options chosen for `mode`, or starts one.
pub fn endless(mode: Mode, context: &mut Context) -> Box<dyn Screen> {
    let run = Run::new(context.chosen[mode as usize], RunKind::Endless, context.fresh_seed());
    with_game!(mode, G => {
        let (saved, keeping) = open_save::<G>(&run, context).unwrap_or_else(|InUse| {
            let game = mode.title();
            context.effects.warn(format!("Another window has this {game} run open. Here is a new one, which is not saved."));
            (None, Keeping::counted(None))
        });
        start(saved.unwrap_or(run.into()), Vec::new(), keeping, context)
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
    start::<G>(run.into(), Vec::new(), keeping, context)
}

/// The first attempt is saved, so leaving it neither loses it nor gives another.
pub fn daily(mode: Mode, date: Date, context: &mut Context) -> Box<dyn Screen> {
    with_game!(mode, G => daily_of::<G>(date, context))
}

fn daily_of<G: GameWords>(date: Date, context: &mut Context) -> Box<dyn Screen> {
    let (mode, run) = (G::MODE, Run::daily(G::MODE, date));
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
        return start::<G>(run.into(), Vec::new(), Keeping::nothing(), context);
    }
    let Ok((saved, keeping)) = opened else {
        let game = mode.title();
        context.effects.warn(format!(
            "Another window has the daily {game} challenge open. Play on there, or close it first."
        ));
        return title::open(context);
    };
    start(saved.unwrap_or(run.into()), Vec::new(), keeping, context)
}

pub fn list(playlist: Playlist, context: &mut Context) -> Box<dyn Screen> {
    match playlist {
        Playlist::Stickochet(deals) => listed(deals, context),
        Playlist::DrunkSim(deals) => listed(deals, context),
    }
}

pub(super) fn listed<G: GameWords>(deals: Vec<Deal<G>>, context: &mut Context) -> Box<dyn Screen> {
    unkept(RunKind::List { length: deals.len() as u64 }, deals, context)
}

pub fn test(deal: Deal<Stickochet>, context: &mut Context) -> Box<dyn Screen> {
    unkept(RunKind::Test, vec![deal], context)
}

/// Plays levels that were pasted or dropped.
pub fn import(source: &LevelSource, context: &mut Context) {
    match read_levels(source).and_then(LevelFile::into_playable) {
        Ok(Playable { playlist, warning }) => context.effects.show(|context| {
            if let Some(warning) = warning {
                context.effects.warn(warning);
            }
            list(playlist, context)
        }),
        Err(error) => context.effects.warn(error),
    }
}

pub fn read_levels(source: &LevelSource) -> Result<LevelFile, LevelError> {
    match source {
        LevelSource::Text(text) => LevelFile::parse_typed(text, "The clipboard"),
        LevelSource::File(path) => LevelFile::read(path),
    }
}

fn unkept<G: GameWords>(
    kind: RunKind,
    deals: Vec<Deal<G>>,
    context: &mut Context,
) -> Box<dyn Screen> {
    let run = Run::new(context.launch.overrides.options(G::MODE), kind, context.fresh_seed());
    start(run.into(), deals, Keeping::nothing(), context)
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
    listed: Vec<Deal<G>>,
    keeping: Keeping,
    context: &mut Context,
) -> Box<dyn Screen> {
    let launch = &mut context.launch;
    let is_newcomer = snapshot.run.kind.teaches_newcomers()
        && keeping.has_save()
        && !context.files.records().warmed_up;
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

    let start = Start { snapshot, opening, practice_ticks: practice_ticks(context) };
    let session =
        Session::new(start.clone(), listed.clone()).expect("new and loaded runs are sound");
    context.effects.record(|| ReplayEntry::run(&start, &session.round().deal));
    let mut screen =
        GameScreen { live: LiveSession::new(session, driver), keeping, listed, over_for: None };
    screen.live.announce(&mut context.effects);
    screen.keeping.begin(screen.live.session(), context);
    screen.mark_if_looked_up(context);
    Box::new(screen)
}

pub(super) fn practice_ticks(context: &Context) -> u32 {
    if context.launch.autoplay { 0 } else { session::ticks(context.settings().practice_seconds.0) }
}
