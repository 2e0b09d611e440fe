//! The commands that show something: a game, the editor and a replay.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use super::args::{Moves, PlayArgs, ShellArgs};
use super::tools::LookChoice;
use super::{levels, usage_error};
use crate::app::{App, USUAL_SIZE};
use crate::editor::Editor;
use crate::platform::{self, Outputs, WindowOptions};
use crate::render::Gpu;
use crate::rules::Mode;
use crate::screens::{FirstScreen, Launch, Replay, Request};
use crate::session::{Session, Status, replay};
use crate::store::Folders;
use crate::store::output::{FilesInUse, Kind};
use crate::store::pack::Source;
use crate::store::replay_file::{self, Recording};
use crate::tools::{Headless, Tools};
use crate::with_game;

pub fn game(mut play: PlayArgs, mut shell: ShellArgs) -> anyhow::Result<()> {
    // In `wobbot --hot-reload stickochet` the last word is the game, not a folder.
    if let (None, Some(Some(folder))) = (play.mode, &shell.hot_reload)
        && let Some(mode) =
            Mode::ALL.into_iter().find(|mode| folder == mode.name() && !folder.exists())
    {
        play.mode = Some(mode);
        shell.hot_reload = Some(None);
    }
    let listed = play
        .level
        .as_ref()
        .map(|level| levels::read(level, play.levels.melting_goop)?.into_playable());
    let (playlist, warning) = match listed.transpose()? {
        Some(playable) => (Some(playable.playlist), playable.warning),
        None => (None, None),
    };
    let needs_a_game = play.autoplay
        || play.levels.daily
        || play.levels.journey
        || play.rush
        || play.moves.is_some();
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
        overrides: play.levels.overrides(mode)?,
        seed: play.levels.seed,
        practice: play.practice,
        practice_seconds: play.practice_seconds,
        autoplay: play.autoplay,
        has_moves: play.moves.is_some(),
        records_replay: play.record.is_some(),
        ..launch(&shell)?
    };
    let level_file = play.level.as_deref().map(Path::new).filter(|path| path.exists());
    let first = match (playlist, mode) {
        (Some(mut playlist), _) => {
            if play.levels.scrambled {
                playlist.scramble(launch.seed.unwrap_or(launch.entropy));
            }
            FirstScreen::Levels(playlist, level_file.map_or(Source::Text, Source::file))
        }
        _ if play.levels.journey => FirstScreen::Journey,
        (_, Some(mode)) if play.rush => FirstScreen::Rush(mode),
        (_, Some(mode)) if play.levels.daily => FirstScreen::Daily(mode),
        (_, Some(mode)) => FirstScreen::Game(mode),
        (_, None) => FirstScreen::Title,
    };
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
    show(launch, FirstScreen::Editor(Box::new(editor)), &shell, files, Extras::default())
}

pub fn replay(file: &Path, shell: ShellArgs) -> anyhow::Result<()> {
    let replay = read_replay(file, Replay::new)?;
    let files = FilesInUse::default().with_input(Some(file), "the replay being shown");
    show(launch(&shell)?, FirstScreen::Replay(replay), &shell, files, Extras::default())
}

/// Prints the replay's last `--events` line, or all of them.
pub fn verify(file: &Path, prints_all: bool) -> anyhow::Result<()> {
    let lines = read_replay(file, |text| {
        let mut lines = Vec::new();
        let mut keep = |line| {
            lines.truncate(if prints_all { usize::MAX } else { 0 });
            lines.push(line);
        };
        for run in replay::parse(text)? {
            with_game!(run.mode, G => {
                let (mut session, mut script) = run.open::<G>()?;
                keep(Status::opening_line(&session));
                script.play(&mut session, u64::MAX, &mut |session: &Session<G>, event: crate::session::Event<G>| {
                    if let Some(name) = event.name() {
                        keep(Status::line(session, name));
                    }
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
        keyboard: platform::KEYBOARD,
        ..Launch::default()
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

struct Streams {
    replay: Option<Recording>,
    stdout: io::Result<()>,
    trace: io::Result<()>,
}

impl Outputs for Streams {
    fn write(&mut self, requests: &[Request], app: &mut App) -> bool {
        let mut lines = Vec::new();
        for request in requests {
            match (request, &mut self.replay) {
                (Request::Print(line), _) => lines.push(line.clone()),
                (Request::Record(entry), Some(replay)) => {
                    if let Err(error) = replay.append(entry) {
                        let path = replay.path.display();
                        app.warn(format!("Cannot write {path}: {error}. The replay ends here."));
                        self.replay = None;
                    }
                }
                _ => {}
            }
        }
        if !lines.is_empty() && self.stdout.is_ok() {
            self.stdout = print_lines(lines);
        }
        self.stdout.is_ok()
    }

    fn close(&mut self, mut app: App, tools: Tools) {
        app.close();
        self.write(&app.take_requests(), &mut app);
        self.trace = tools.profiler.finish().map_or(Ok(()), |trace| trace.finish());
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
    first: FirstScreen,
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
    let mut streams = Streams { replay, stdout: Ok(()), trace: Ok(()) };
    let mut app = App::new(Launch { look: choice.look.clone(), ..launch }, first);
    let tools = choice.tools(shell, app.look(), trace)?;
    if let Some(warning) = extras.warning {
        app.warn(warning);
    }
    for intent in &extras.moves.0 {
        app.script(intent);
    }

    if let Some((file, path)) = picture.zip(shell.screenshot.as_ref()) {
        app.settle();
        let size = shell.window.unwrap_or(USUAL_SIZE);
        let mut headless = Headless::new(app, tools, &Gpu::headless()?, size)?;
        file.write_whole(&headless.png()?).with_context(|| cannot_write(path))?;
        let (app, tools) = headless.engine.finish();
        streams.close(app, tools);
    } else {
        let options = WindowOptions {
            size: shell.window,
            is_continuous: shell.vsync == Some(false),
            quit_after: shell.quit_after.map(Duration::from_secs_f64),
        };
        platform::run(app, tools, options, &mut streams)?;
    }
    if let Some(path) = &shell.profile {
        streams.trace.with_context(|| cannot_write(path))?;
    }
    Ok(streams.stdout?)
}
