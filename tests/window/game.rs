//! One running copy of the game, as a player and a script see it.

use std::process::{Command, Stdio};
use std::sync::mpsc::Receiver;
use std::time::Instant;

use serde::Deserialize;
use serde_json::Value;
use x11rb::protocol::xproto::Window;

use crate::desktop::Desktop;
use crate::picture::Picture;
use crate::process::{PATIENCE, Process, lines_of, wait_until};

/// Small, since the processor does the drawing.
pub const WINDOW: &str = "480x360";
/// The robot slides from corner to corner, and can never rest on the goal while it only goes
/// right, left, or down and up the left edge.
pub const OPEN_BOARD: &str = "--level @..*/..../..../...G";

/// A line of `--events`.
#[derive(Clone, Debug, Deserialize)]
pub struct Event {
    pub tick: u64,
    pub mode: String,
    #[serde(rename = "event")]
    pub name: String,
    pub phase: String,
    pub round: u64,
    pub at: [u8; 2],
    pub moves: u32,
    pub score: u64,
    pub streak: u64,
    pub level: Option<String>,
    pub path: Option<String>,
    pub keys: Option<String>,
    #[serde(skip)]
    pub line: String,
    #[serde(skip, default = "Instant::now")]
    pub arrived: Instant,
}

impl Event {
    fn parse(line: String) -> Event {
        let event = serde_json::from_str(&line).unwrap_or_else(|error| panic!("{line}: {error}"));
        Event { line, ..event }
    }

    /// All that a resumed run must have as it was.
    pub fn state(&self) -> Value {
        let mut fields: serde_json::Map<_, _> = serde_json::from_str(&self.line).unwrap();
        fields.retain(|name, _| name != "tick" && name != "event");
        fields.into()
    }

    /// The keys that take the robot in these directions under this round's scramble.
    pub fn keys_for(&self, directions: &str) -> String {
        let keys = self.keys.as_ref().expect("an event from play");
        arrows(
            &directions
                .chars()
                .map(|to| &"UDLR"[keys.find(to).unwrap()..][..1])
                .collect::<String>(),
        )
    }
}

/// xdotool's names for the arrow keys with these initials.
pub fn arrows(letters: &str) -> String {
    let name = |letter| ["Up", "Down", "Left", "Right"]["UDLR".find(letter).unwrap()];
    letters.chars().map(name).collect::<Vec<_>>().join(" ")
}

pub struct Game<'a> {
    pub process: Process,
    pub window: Window,
    desktop: &'a Desktop,
    events: Receiver<Event>,
    messages: Receiver<String>,
}

/// What was still unread when the game ended.
pub struct Remains {
    pub events: Vec<Event>,
    pub messages: String,
}

impl<'a> Game<'a> {
    pub fn command(desktop: &Desktop, arguments: &str) -> Command {
        let arguments = format!("{arguments} --events --mute --window {WINDOW}");
        desktop.command(env!("CARGO_BIN_EXE_wobbot"), &arguments)
    }

    pub fn start(desktop: &'a Desktop, arguments: &str) -> Game<'a> {
        Game::start_command(desktop, &mut Game::command(desktop, arguments))
    }

    pub fn start_command(desktop: &'a Desktop, command: &mut Command) -> Game<'a> {
        let mut process = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
        let events = lines_of(process.0.stdout.take(), Event::parse);
        let messages = lines_of(process.0.stderr.take(), |line| {
            eprintln!("{line}");
            line
        });
        let window = desktop.window_of(&process);
        desktop.focus(window);
        Game { process, window, desktop, events, messages }
    }

    /// Starts a game and waits for play, with the event that began it.
    pub fn playing(desktop: &'a Desktop, arguments: &str) -> (Game<'a>, Event) {
        let game = Game::start(desktop, arguments);
        let opening = game.reach_play();
        (game, opening)
    }

    /// Spaces separate the keys.
    pub fn press(&self, keys: &str) {
        self.desktop.xdotool(&format!("key --delay 0 {keys}"));
    }

    /// Presses keys that each make one event, and gives the last.
    #[track_caller]
    pub fn answer_to(&self, keys: &str) -> Event {
        self.press(keys);
        keys.split(' ').map(|_| self.next_event()).reduce(|_, later| later).unwrap()
    }

    #[track_caller]
    pub fn next_event(&self) -> Event {
        self.events.recv_timeout(PATIENCE).expect("no event came")
    }

    #[track_caller]
    pub fn next_phase(&self) -> Event {
        loop {
            let event = self.next_event();
            if event.name == "phase" {
                return event;
            }
        }
    }

    /// Waits for play to begin, cutting any practice short.
    #[track_caller]
    pub fn reach_play(&self) -> Event {
        loop {
            let event = self.next_phase();
            match event.phase.as_str() {
                "play" => return event,
                "practice" => self.press("space"),
                _ => {}
            }
        }
    }

    /// Plays a shortest solution of the round that `opening` began, and gives the winning move.
    #[track_caller]
    pub fn win(&self, opening: &Event) -> Event {
        let solution = opening.path.clone().unwrap_or_else(|| {
            let level = opening.level.as_ref().unwrap();
            let solved = self.desktop.home.ask(&format!("solve {level} --json"));
            solved["solution"].as_str().unwrap().to_owned()
        });
        let last = self.answer_to(&opening.keys_for(&solution));
        assert_eq!((last.name.as_str(), last.moves as usize), ("won", solution.len()));
        last
    }

    /// The next line of standard error that contains `text`.
    #[track_caller]
    pub fn message_with(&self, text: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.messages.recv_timeout(PATIENCE).ok());
        let found = lines.find(|line| line.contains(text));
        found.unwrap_or_else(|| panic!("no message contained {text:?}"))
    }

    #[track_caller]
    pub fn wait_for_picture(&self, what: &str, fits: impl Fn(&Picture) -> bool) {
        wait_until(what, || fits(&self.desktop.capture(self.window)));
    }

    #[track_caller]
    pub fn wait_to_look_like(&self, expected: &Picture) {
        self.wait_for_picture("the expected picture", |shown| shown.looks_like(expected));
    }

    /// Closes the window, which must end the game cleanly.
    #[track_caller]
    pub fn close(self) -> Remains {
        self.desktop.ask_to_close(self.window);
        self.ends_cleanly()
    }

    #[track_caller]
    pub fn ends_cleanly(mut self) -> Remains {
        let status = self.process.wait();
        assert!(status.success(), "the game ended with {status}");
        self.remains()
    }

    /// Sends SIGKILL.
    pub fn kill(mut self) -> Remains {
        self.process.0.kill().unwrap();
        self.remains()
    }

    fn remains(self) -> Remains {
        let messages = self.messages.iter().collect::<Vec<_>>().join("\n");
        Remains { events: self.events.iter().collect(), messages }
    }
}
