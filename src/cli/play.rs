//! The commands that show something: a game, the editor and a replay.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use super::args::{Moves, PlayArgs, ShellArgs};
use super::tools::LookChoice;
use super::{levels, usage_error};
use crate::app::{App, Editor, First, Launch, USUAL_SIZE, Viewer};
use crate::platform::{self, WindowOptions};
use crate::render::Gpu;
use crate::rules::Mode;
use crate::session::{Session, Status, replay};
use crate::store::Folders;
use crate::store::output::{FilesInUse, Kind};
use crate::store::replay_file::{self, Recording};
use crate::tools::Headless;
use crate::with_game;

pub fn game(mut play: PlayArgs, mut shell: ShellArgs) -> anyhow::Result<()> {
    // In `wobbot --hot-reload stickochet` the last word is the game, not a folder.
    if let (None, Some(Some(folder))) = (play.mode, &shell.hot_reload)
        && let Some(mode) =
            Mode::ALL.into_iter().find(|mode| folder == mode.name() && !folder.exists())
    {
        (play.mode, shell.hot_reload) = (Some(mode), Some(None));
    }
    let listed = play
        .level
        .as_ref()
        .map(|level| levels::read(level, play.levels.melting_goop)?.into_playable());
    let (playlist, warning) = match listed.transpose()? {
        Some(playable) => (Some(playable.playlist), playable.warning),
        None => (None, None),
    };
    let needs_a_game = play.autoplay || play.levels.daily || play.moves.is_some();
    let mode = playlist
        .as_ref()
        .map(|list| list.mode())
        .or(play.mode)
        .or(needs_a_game.then_some(Mode::Stickochet));
    if let (Some(asked), Some(found)) = (play.mode, mode.filter(|&mode| Some(mode) != play.mode)) {
        return Err(usage_error(format!(
            "that level is for {}, not {}",
            found.name(),
            asked.name()
        )));
    }
    let launch = Launch {
        wishes: play.levels.wishes(mode)?,
        seed: play.levels.seed,
        practice: play.practice,
        practice_seconds: play.practice_seconds,
        autoplay: play.autoplay,
        has_moves: play.moves.is_some(),
        records_replay: play.record.is_some(),
        ..launch(&shell)?
    };
    let first = match (playlist, mode) {
        (Some(mut playlist), _) => {
            if play.levels.scrambled {
                playlist.scramble(launch.seed.unwrap_or(launch.entropy));
            }
            First::Levels(playlist)
        }
        (_, Some(mode)) if play.levels.daily => First::Daily(mode),
        (_, Some(mode)) => First::Game(mode),
        (_, None) => First::Title,
    };
    let level_file = play.level.as_deref().map(Path::new).filter(|path| path.exists());
    let files = FilesInUse::default().with_input(level_file, "the file being played");
    let extras = Extras { moves: play.moves.unwrap_or_default(), record: play.record, warning };
    show(launch, first, &shell, files, extras)
}

pub fn edit(file: Option<PathBuf>, shell: ShellArgs) -> anyhow::Result<()> {
    let launch = launch(&shell)?;
    let data = launch
        .folders
        .as_ref()
        .filter(|_| !launch.is_screenshot)
        .map(|folders| folders.data.as_path());
    let editor = Editor::open(file, data)?;
    let files = FilesInUse::default().with_input(editor.path(), "the file being edited");
    show(launch, First::Editor(Box::new(editor)), &shell, files, Extras::default())
}

pub fn replay(file: &Path, shell: ShellArgs) -> anyhow::Result<()> {
    let viewer = read_replay(file, Viewer::new)?;
    let files = FilesInUse::default().with_input(Some(file), "the replay being shown");
    show(launch(&shell)?, First::Replay(viewer), &shell, files, Extras::default())
}

/// Prints the replay's last `--events` line, or all of them.
pub fn verify(file: &Path, prints_all: bool) -> anyhow::Result<()> {
    let lines = read_replay(file, |text| {
        let mut lines = Vec::new();
        let mut keep = |line| {
            lines.truncate(if prints_all { usize::MAX } else { 0 });
            lines.push(line);
        };
        for take in replay::parse(text)? {
            with_game!(take.mode, G => {
                let (mut session, mut script) = take.open::<G>()?;
                keep(Status::opening_line(&session));
                script.play(&mut session, u64::MAX, &mut |session: &Session<G>, event: crate::session::Event<G>| {
                    event.name().into_iter().for_each(|name| keep(Status::line(session, name)));
                });
            });
        }
        Ok(lines)
    })?;
    Ok(print_lines(lines)?)
}

fn read_replay<T>(
    file: &Path,
    parse: impl FnOnce(&str) -> Result<T, replay::ReplayError>,
) -> anyhow::Result<T> {
    let parsed =
        replay_file::read(file).map_err(anyhow::Error::new).and_then(|text| Ok(parse(&text)?));
    parsed.with_context(|| file.display().to_string())
}

fn print_lines(lines: Vec<String>) -> io::Result<()> {
    io::stdout()
        .write_all(lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().as_bytes())
}

fn launch(shell: &ShellArgs) -> anyhow::Result<Launch> {
    Ok(Launch {
        folders: Folders::usual(),
        is_screenshot: shell.screenshot.is_some(),
        entropy: levels::entropy()?,
        prints_events: shell.events,
        is_hot_reloading: shell.hot_reload.is_some(),
        fullscreen: shell.fullscreen,
        vsync: shell.vsync,
        mute: shell.mute,
        ..Launch::default()
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Where `--events` and `--record` go.
struct Outlets {
    replay: Option<Recording>,
    stdout: io::Result<()>,
}

impl Outlets {
    /// Tells whether standard output is still open.
    fn deliver(&mut self, app: &mut App) -> bool {
        let text =
            app.outbox.recorder.as_mut().map(|recorder| recorder.take_text()).unwrap_or_default();
        if let Some(replay) = &mut self.replay
            && let Err(error) = replay.append(&text)
        {
            app.warn(format!(
                "Cannot write {}: {error}. The replay ends here.",
                replay.path.display()
            ));
            self.replay = None;
        }
        if let Some(lines) =
            app.outbox.events.as_mut().filter(|lines| !lines.is_empty() && self.stdout.is_ok())
        {
            self.stdout = print_lines(std::mem::take(lines));
        }
        self.stdout.is_ok()
    }
}

/// What only a game can be started with.
#[derive(Default)]
struct Extras {
    moves: Moves,
    record: Option<PathBuf>,
    warning: Option<String>,
}

fn show(
    launch: Launch,
    first: First,
    shell: &ShellArgs,
    mut files: FilesInUse,
    extras: Extras,
) -> anyhow::Result<()> {
    let mut open = |path: &Option<PathBuf>, kind| {
        path.as_ref()
            .map(|path| files.open(path, kind).with_context(|| cannot_write(path)))
            .transpose()
    };
    let trace = open(&shell.profile, Kind::Trace)?;
    let replay = open(&extras.record, Kind::Replay)?;
    let picture = open(&shell.screenshot, Kind::Picture)?;

    let choice = LookChoice::new(shell)?;
    let replay = extras.record.zip(replay).map(|(path, file)| Recording::new(&path, file));
    let mut outlets = Outlets { replay, stdout: Ok(()) };
    let mut app = App::new(Launch { look: choice.look.clone(), ..launch }, first);
    let tools = choice.tools(shell, app.look(), trace)?;
    if let Some(warning) = extras.warning {
        app.warn(warning);
    }
    extras.moves.0.into_iter().for_each(|command| app.script(command));

    let tools = if let Some((file, path)) = picture.zip(shell.screenshot.as_ref()) {
        app.settle();
        let size = shell.window.unwrap_or(USUAL_SIZE);
        let mut headless = Headless::new(app, tools, &Gpu::headless()?, size)?;
        file.write_whole(&headless.png()?).with_context(|| cannot_write(path))?;
        let (mut app, tools) = headless.engine.finish();
        app.close();
        outlets.deliver(&mut app);
        tools
    } else {
        let options = WindowOptions {
            size: shell.window,
            is_continuous: shell.vsync == Some(false),
            quit_after: shell.quit_after.map(Duration::from_secs_f64),
        };
        platform::run(app, tools, options, &mut |app| outlets.deliver(app))?
    };
    if let Some((trace, path)) = tools.profiler.finish().zip(shell.profile.as_ref()) {
        trace.finish().with_context(|| cannot_write(path))?;
    }
    Ok(outlets.stdout?)
}
