//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};
use glam::UVec2;

use super::usage_error;
use crate::assets::wgsl::{DEEP_FILES, SMALL_FILES};
use crate::assets::{DebugView, Look};
use crate::input::Intent;
use crate::render::Repaint;
use crate::rules::{Difficulty, Dir, Mode, OptionOverrides};

const MAX_WINDOW_SIDE: u32 = 8192;

const AFTER_HELP: &str = "\
Keys: arrows or WASD move, Z undoes, Y redoes, R resets, H hints, N gives up, V reviews the last
round, Space ends practice, Esc opens the menu, M mutes, F3 shows the profiler, F11 fills the
screen, and Ctrl-C and Ctrl-V copy and play level codes. F2 saves a screenshot, F4 shows debug
views, F5 freezes time, F6 steps a frame and F7 slows time. On a Mac, Cmd stands for Ctrl; Cmd-I
shows the profiler and Cmd-F fills the screen.

Examples:
  wobbot                                          the title screen
  wobbot stickochet --difficulty hard --size 5    a game, resuming its saved run
  wobbot --journey                                named levels, in chapters
  wobbot stickochet --rush                        three minutes, three strikes
  wobbot drunk-sim --daily                        today's five rounds
  wobbot --level '@.G./#.~./.~##/..~*'            one level, drawn on a line
  wobbot --vsync off --autoplay --quit-after 10   frame times
  wobbot --hot-reload mine                        make a look, in mine/shaders
  wobbot bench --look mine                        what it costs
  wobbot generate stickochet --count 9 > mine.txt
  wobbot edit mine.txt";

/// Two perpetual puzzle games: slide a robot to the stars in Stickochet, or walk a narrow path
/// with scrambled keys in Drunk Sim.
#[derive(Parser)]
#[command(name = "wobbot", version, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
#[command(max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub shell: ShellArgs,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Print new levels
    Generate(GenerateArgs),
    /// Print the par, the forks and a shortest solution of each level
    Solve(SolveArgs),
    /// Paint Stickochet levels
    Edit {
        /// A level file, new or not [default: your own collection]
        file: Option<PathBuf>,
        #[command(flatten)]
        shell: ShellArgs,
    },
    /// Show a run recorded with --record
    Replay {
        /// The replay
        file: PathBuf,
        /// Run it with no display, and print its last --events line
        #[arg(long)]
        verify: bool,
        #[command(flatten)]
        shell: ShellArgs,
    },
    /// Time fixed runs of both games, with no display
    Bench(BenchArgs),
    /// Print the man page, shell completions or a built-in shader
    #[command(subcommand)]
    Manual(Manual),
}

#[derive(clap::Subcommand)]
pub enum Manual {
    /// The man page
    Man,
    /// Completions for a shell
    Completions { shell: clap_complete::Shell },
    /// A built-in shader, to read or to copy into a look
    Shader {
        #[arg(value_name = "FILE", value_parser = shader_text())]
        text: &'static str,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub struct LevelArgs {
    /// Make the same levels every time; the saved run and the records are left alone
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Fix the difficulty; otherwise a Stickochet run ramps, and all else is normal
    #[arg(long, value_parser = one_of(&Difficulty::ALL, Difficulty::name))]
    pub difficulty: Option<Difficulty>,
    /// An N×N board: 4 to 8 for Stickochet, 3 to 9 for Drunk Sim
    #[arg(long, value_name = "N", value_parser = size, allow_negative_numbers = true)]
    pub size: Option<u8>,
    /// Stickochet: goop becomes floor when the robot leaves it
    #[arg(long)]
    pub melting_goop: bool,
    /// Stickochet: scramble the keys each round, with practice first
    #[arg(long)]
    pub scrambled: bool,
    /// Today's five rounds, the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "difficulty", "size", "melting_goop", "scrambled"])]
    pub daily: bool,
    /// Stickochet: the Journey's named levels, from where you left off
    #[arg(long, conflicts_with_all = ["daily", "difficulty", "size", "melting_goop", "scrambled"])]
    pub journey: bool,
}

impl LevelArgs {
    /// Refuses what `mode` does not have.
    pub fn overrides(&self, mode: Option<Mode>) -> anyhow::Result<OptionOverrides> {
        let LevelArgs { difficulty, size, melting_goop, scrambled, .. } = *self;
        match (mode, size) {
            (Some(mode), Some(size)) if !mode.sizes().contains(&size) => {
                let (name, (least, most)) = (mode.name(), mode.sizes().into_inner());
                Err(usage_error(format!(
                    "invalid value '{size}' for '--size <N>': {name} takes {least} to {most}"
                )))
            }
            (Some(mode), _) if (melting_goop || scrambled) && !mode.has_variants() => {
                Err(usage_error(
                    "'--melting-goop' and '--scrambled' are for stickochet only".to_owned(),
                ))
            }
            (Some(Mode::DrunkSim), _) if self.journey => {
                Err(usage_error("'--journey' is for stickochet only".to_owned()))
            }
            _ => Ok(OptionOverrides { difficulty, size, melting_goop, scrambled }),
        }
    }
}

#[derive(Args)]
pub struct PlayArgs {
    /// The game to play; with none, the title screen
    #[arg(value_parser = one_of(&Mode::ALL, Mode::name))]
    pub mode: Option<Mode>,
    #[command(flatten)]
    pub levels: LevelArgs,
    /// Play a level file, - for standard input, a one-line drawing or a share code
    #[arg(long, conflicts_with_all = ["daily", "journey", "difficulty", "size"])]
    pub level: Option<String>,
    /// Three minutes and three strikes, with rising difficulty
    #[arg(long, conflicts_with_all = ["daily", "journey", "level", "difficulty", "size", "melting_goop", "scrambled"])]
    pub rush: bool,
    /// Open with Stickochet's warm-up, or with practice in a screenshot
    #[arg(long)]
    pub practice: bool,
    /// The length of practice, 0 to 60 [default: 5, or as in the settings]
    #[arg(long, value_name = "S", value_parser = seconds(60.0), allow_negative_numbers = true)]
    pub practice_seconds: Option<f64>,
    /// Play shortest solutions for ever
    #[arg(long, help_heading = "Scripting")]
    pub autoplay: bool,
    /// Press these at the start: U, D, L, R; Z undo, Y redo, X reset, H hint, N give up, V review, S end practice.
    /// The saved run and the records are left alone
    #[arg(long, value_name = "UDLR…", value_parser = moves, conflicts_with = "autoplay", help_heading = "Scripting")]
    pub moves: Option<Moves>,
    /// Record a replay
    #[arg(long, value_name = "FILE", help_heading = "Scripting")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct ShellArgs {
    /// The window's size in physical pixels [default: as it was left]
    #[arg(long, value_name = "WxH", value_parser = window_size, help_heading = "Window")]
    pub window: Option<UVec2>,
    /// Fill the screen
    #[arg(long, help_heading = "Window")]
    pub fullscreen: bool,
    /// With off, draw continuously and uncapped, and print frame times on exit
    #[arg(long, value_parser = one_of(&[true, false], |on| if on { "on" } else { "off" }), help_heading = "Window")]
    pub vsync: Option<bool>,
    /// Start with the sound off
    #[arg(long, help_heading = "Window")]
    pub mute: bool,
    /// A look's folder, or pastel, jelly, night, tipsy or toon [default: as in the settings]
    #[arg(long, value_parser = Look::find, help_heading = "Window")]
    pub look: Option<Look>,

    /// Reload a look's files as they are saved. A new DIR starts as a copy of --look; with no DIR,
    /// that look's own folder or the checkout is watched
    #[arg(long, value_name = "DIR", help_heading = "Development")]
    pub hot_reload: Option<Option<PathBuf>>,
    /// Replace meshes, by object name, with those in DIR's OBJ files
    #[arg(long, value_name = "DIR", help_heading = "Development")]
    pub assets: Option<PathBuf>,
    /// Write a Chrome trace, for Perfetto
    #[arg(long, value_name = "FILE", help_heading = "Development")]
    pub profile: Option<PathBuf>,
    /// Repaint what changed, or whole frames
    #[arg(long, value_parser = one_of(&Repaint::ALL, Repaint::name), default_value = "changed", help_heading = "Development")]
    pub repaint: Repaint,
    /// Show one stage of drawing in place of the picture
    #[arg(long, value_parser = one_of(&DebugView::ALL, DebugView::name), default_value = "off", help_heading = "Development")]
    pub view: DebugView,

    /// Quit after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds(1e7), allow_negative_numbers = true, help_heading = "Scripting")]
    pub quit_after: Option<f64>,
    /// Print a line of JSON at each change of phase and after each command
    #[arg(long, help_heading = "Scripting")]
    pub events: bool,
    /// Write a picture once all is at rest, and exit; needs no display
    #[arg(long, value_name = "FILE.png", value_parser = png_file, help_heading = "Scripting")]
    pub screenshot: Option<PathBuf>,
}

#[derive(Args)]
pub struct GenerateArgs {
    /// The game to make levels for
    #[arg(value_parser = one_of(&Mode::ALL, Mode::name))]
    pub mode: Mode,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["daily", "journey"])]
    #[arg(value_parser = clap::value_parser!(u64).range(0..=1_000_000_000), allow_negative_numbers = true)]
    pub count: u64,
    /// Print a line of JSON for each
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub levels: LevelArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    /// A level file, - for standard input, a one-line drawing or a share code
    pub level: String,
    /// Print a line of JSON for each level
    #[arg(long)]
    pub json: bool,
    /// Goop becomes floor when the robot leaves it
    #[arg(long)]
    pub melting_goop: bool,
}

#[derive(Args)]
pub struct BenchArgs {
    /// Print a line of JSON for each case
    #[arg(long)]
    pub json: bool,
    /// Set this look beside the built-in one, pass by pass
    #[arg(long, value_parser = Look::find)]
    pub look: Option<Look>,
    /// Set the pieces in DIR's OBJ files beside the built-in ones
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// The sizes to draw at [default: 640x360,1280x720,1920x1080,3840x2160; 1280x720 to compare]
    #[arg(long, value_name = "WxH", value_parser = window_size, value_delimiter = ',')]
    pub window: Vec<UVec2>,
    /// How much play each case covers
    #[arg(long, value_name = "S", value_parser = seconds(600.0), default_value = "4")]
    pub seconds: f64,
    /// Play on each game's largest board
    #[arg(long)]
    pub largest: bool,
}

#[derive(Clone, Default)]
pub struct Moves(pub Vec<Intent>);

fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |text| {
        values.iter().copied().find(|&value| name(value) == text).ok_or("unknown value")
    })
}

fn shader_text() -> impl TypedValueParser<Value = &'static str> {
    let files = || SMALL_FILES.into_iter().chain(DEEP_FILES);
    PossibleValuesParser::new(files().map(|(name, _)| name)).try_map(move |wanted| {
        files().find(|(name, _)| *name == wanted).map(|(_, text)| text).ok_or("unknown file")
    })
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

fn size(text: &str) -> Result<u8, String> {
    let range = |mode: Mode| {
        format!("{} takes {} to {}", mode.name(), mode.sizes().start(), mode.sizes().end())
    };
    let is_possible = |size: &u8| Mode::ALL.iter().any(|mode| mode.sizes().contains(size));
    text.parse().ok().filter(is_possible).ok_or_else(|| Mode::ALL.map(range).join(", and "))
}

fn seconds(most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let seconds = text.parse().ok().filter(|seconds| (0.0..=most).contains(seconds));
        seconds.ok_or_else(|| format!("expected seconds from 0 to {most}"))
    }
}

fn png_file(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = |path: &PathBuf| {
        path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"))
    };
    Some(PathBuf::from(text))
        .filter(is_png)
        .ok_or("the picture is a PNG, so its name must end in .png")
}

fn window_size(text: &str) -> Result<UVec2, String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_WINDOW_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!("expected a width and a height from 1 to {MAX_WINDOW_SIDE}, such as 1280x720")
    })
}

fn moves(text: &str) -> Result<Moves, String> {
    let intent = |letter: char| {
        match letter.to_ascii_uppercase() {
        'Z' => Ok(Intent::Undo),
        'Y' => Ok(Intent::Redo),
        'X' => Ok(Intent::Reset),
        'H' => Ok(Intent::Hint),
        'N' => Ok(Intent::GiveUp),
        'V' => Ok(Intent::Review),
        'S' => Ok(Intent::EndPractice),
        upper => Dir::from_letter(upper).map(Intent::Move).ok_or_else(|| {
            format!("{letter:?} is not a move; use U, D, L and R, or Z, Y, X, H, N, V and S for the other keys")
        }),
    }
    };
    text.chars()
        .filter(|&c| !c.is_whitespace() && c != ',')
        .map(intent)
        .collect::<Result<_, _>>()
        .map(Moves)
}
