//! Drives the app as a player would, with a clock of the test's own.

use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::Vec2;
use jiff::civil::date;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use wobbot::app::App;
use wobbot::input::{Button, Input, KeyPress};
use wobbot::rules::stickochet::{Course, Level, Solver};
use wobbot::rules::{Dir, Keys, letters};
use wobbot::scene::Flat;
use wobbot::screens::{FirstScreen, Launch, Request, Wake};
use wobbot::session::replay::Recorder;
use wobbot::session::{Deal, Playlist};
use wobbot::store::Folders;
use wobbot::store::level_file::LevelFile;
use wobbot::store::pack::Source;
use wobbot::ui::Role;
use wobbot::view::Sound;

pub const PAR_17: &str = "@.G./#.~./.~##/..~*";
pub const PAR_21: &str = ".~*#/G@#*/~#../.~.#";

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

/// A count that a longer run can raise through the environment.
pub fn amount(variable: &str, usual: u32) -> u32 {
    std::env::var(variable).map_or(usual, |text| text.parse().unwrap())
}

pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Text as editors save it: UTF-8 with and without a byte-order mark, UTF-16, and Windows-1252.
pub const ENCODINGS: [fn(&str) -> Vec<u8>; 5] = [
    |text| text.into(),
    |text| format!("\u{feff}{text}").into(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
];

pub fn make_read_only(path: &Path) {
    let mut permissions = std::fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
}

pub fn level(drawing: &str) -> Level {
    drawing.parse().unwrap()
}

pub fn dirs(letters: &str) -> Vec<Dir> {
    letters.chars().map(|letter| Dir::from_letter(letter).unwrap()).collect()
}

pub fn solve(level: &Level) -> Option<String> {
    Solver::default().solve(&Course::new(level)).map(|moves| letters(&moves))
}

pub fn launch() -> Launch {
    Launch { prints_events: true, entropy: 7, date: Some(date(2027, 1, 2)), ..Launch::default() }
}

pub fn launch_in(home: &Path) -> Launch {
    Launch { folders: Some(Folders::under(home)), ..launch() }
}

pub fn levels(text: &str) -> FirstScreen {
    FirstScreen::Levels(
        LevelFile::parse(text, "test").unwrap().into_playable().unwrap().playlist,
        Source::Text,
    )
}

/// Twice over, whether or not it has a par.
pub fn any_level(drawing: &str) -> FirstScreen {
    FirstScreen::Levels(
        Playlist::Stickochet(vec![Deal::custom(level(drawing), Keys::PLAIN); 2]),
        Source::Text,
    )
}

/// Plays the part of the window: it gives the app input, and takes what the app asks for.
pub struct Tester {
    pub app: App,
    lines: Vec<String>,
    recorder: Recorder,
    /// Those that are not lines.
    requests: Vec<Request>,
}

impl Tester {
    pub fn new(launch: Launch, first: FirstScreen) -> Tester {
        Tester::of(App::new(launch, first))
    }

    pub fn of(app: App) -> Tester {
        let mut tester =
            Tester { app, lines: Vec::new(), recorder: Recorder::default(), requests: Vec::new() };
        tester.serve();
        tester
    }

    fn serve(&mut self) -> &mut Tester {
        for request in self.app.take_requests() {
            match request {
                Request::Print(line) => self.lines.push(line),
                Request::Record(entry) => self.recorder.add(&entry),
                other => self.requests.push(other),
            }
        }
        self
    }

    pub fn input(&mut self, input: Input) -> &mut Tester {
        self.app.input(input);
        self.serve()
    }

    /// Names of keys with spaces between them; `^` in front holds Ctrl, and `+` holds Shift. Each
    /// waits for any save that the one before it began.
    pub fn press(&mut self, keys: &str) -> &mut Tester {
        for key in keys.split_whitespace() {
            self.app.input(Input::Key(KeyPress::named(
                &key.replace('^', "Ctrl-").replace('+', "Shift-"),
            )));
            if key == "^S" {
                self.app.finish_work();
            }
        }
        self.serve()
    }

    pub fn close(&mut self) -> &mut Tester {
        self.app.close();
        self.serve()
    }

    /// What was asked of the window since the last call, leaving sounds aside.
    pub fn requests(&mut self) -> Vec<Request> {
        self.serve()
            .requests
            .drain(..)
            .filter(|request| !matches!(request, Request::Sound(_)))
            .collect()
    }

    pub fn sounds(&mut self) -> Vec<Sound> {
        let sound =
            |request| if let Request::Sound(cue) = request { Some(cue.sound) } else { None };
        self.serve().requests.drain(..).filter_map(sound).collect()
    }

    /// The text on the clipboard after Ctrl-C.
    #[track_caller]
    pub fn copied(&mut self) -> String {
        match self.press("^C").requests().pop() {
            Some(Request::Copy(text)) => text,
            other => panic!("nothing was copied, but {other:?}"),
        }
    }

    /// What `--record` would have written since the last call.
    pub fn replay(&mut self) -> String {
        self.serve().recorder.take_text()
    }

    /// The id of the menu that is open.
    pub fn dialog(&self) -> Option<String> {
        self.app
            .widgets()
            .all()
            .find(|widget| widget.role == Role::Dialog)
            .map(|dialog| dialog.id.clone())
    }

    /// Where the widget with this id is, of those that do something.
    #[track_caller]
    pub fn place_of(&self, id: &str) -> Vec2 {
        let tree = self.app.widgets();
        let found = tree.all().find(|widget| widget.id == id && widget.action.is_some());
        found.unwrap_or_else(|| panic!("no button is called {id}")).rect.center()
    }

    /// The pointer comes from nearby, as a real one does.
    pub fn point(&mut self, at: Vec2) -> &mut Tester {
        self.input(Input::PointerMoved(at + 0.5)).input(Input::PointerMoved(at))
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Tester {
        self.app.advance(seconds);
        self.serve()
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Tester {
        self.point(from).input(Input::Pressed(Button::Primary));
        self.input(Input::PointerMoved(to)).input(Input::Released)
    }

    /// The ids of widgets, with spaces between them.
    #[track_caller]
    pub fn click(&mut self, ids: &str) -> &mut Tester {
        for id in ids.split(' ') {
            let middle = self.place_of(id);
            self.drag(middle, middle);
        }
        self
    }

    pub fn events(&self) -> Vec<Value> {
        self.lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn last(&self) -> Value {
        serde_json::from_str(self.lines.last().unwrap()).unwrap()
    }

    /// All the text on the screen.
    pub fn text(&mut self) -> String {
        let words = |flat| if let Flat::Label(label) = flat { Some(label.text) } else { None };
        self.app.scene().overlay.into_iter().filter_map(words).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Tester {
        let text = self.text();
        assert!(text.contains(words), "{words:?} is not in {text:?}");
        self
    }

    /// Skips practice and waits until there is a board to play.
    pub fn reach_play(&mut self) -> &mut Tester {
        for _ in 0..8 {
            match self.last()["phase"].as_str().unwrap() {
                "play" => return self,
                "practice" => self.press("Space"),
                _ => self.wait(1.0),
            };
        }
        panic!("play never began");
    }

    /// Presses the keys that go in these directions.
    pub fn go(&mut self, directions: &str) -> &mut Tester {
        let keys: Keys = serde_json::from_value(self.last()["keys"].clone()).unwrap();
        for dir in dirs(directions) {
            self.press(keys.key(dir).name());
        }
        self
    }

    /// A shortest solution from the start of the round in play.
    pub fn solution(&self) -> String {
        let status = self.last();
        match status["path"].as_str() {
            Some(path) => path.to_owned(),
            None => solve(&serde_json::from_value(status).unwrap()).unwrap(),
        }
    }

    pub fn win(&mut self) -> &mut Tester {
        let solution = self.reach_play().solution();
        self.go(&solution)
    }

    pub fn win_rounds(&mut self, rounds: usize) -> &mut Tester {
        for _ in 0..rounds {
            self.win();
        }
        self
    }

    /// Goes to the title screen.
    pub fn leave(&mut self) -> &mut Tester {
        self.press("Esc").click("title-screen")
    }

    /// Lets the game hear from its other threads until `holds`, with no game time passing.
    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&mut Tester) -> bool) -> &mut Tester {
        for _ in 0..6000 {
            if holds(self.wait(0.0)) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("it never happened");
    }

    /// Once animations and notices are over, only a write keeps the game awake.
    pub fn wait_for_disk(&mut self) -> &mut Tester {
        self.wait_until(|tester| tester.wait(30.0).app.wake() == Wake::Never)
    }

    /// In Drunk Sim: walks straight on until the ribbon ends.
    pub fn fall(&mut self) -> &mut Tester {
        let first = self.reach_play().solution()[..1].to_owned();
        while self.last()["phase"] == "play" {
            self.go(&first);
        }
        self
    }
}
