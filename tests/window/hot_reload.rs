//! Saved shaders and meshes show in an idle window, and broken ones do no harm.

use std::fs;
use std::path::PathBuf;

use crate::desktop::Desktop;
use crate::game::{Game, OPEN_BOARD};
use crate::picture::{Picture, Primary};

/// A watched file, with the built-in text that it was given.
struct Source {
    path: PathBuf,
    original: String,
}

impl Source {
    fn open(desktop: &Desktop, name: &str) -> Source {
        let path = desktop.home.path("work").join(name);
        Source { original: fs::read_to_string(&path).unwrap(), path }
    }

    fn save(&self, text: &str) {
        fs::write(&self.path, text).unwrap();
    }

    fn save_by_renaming(&self, text: &str) {
        let draft = self.path.with_extension("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, &self.path).unwrap();
    }

    #[track_caller]
    fn with(&self, old: &str, new: &str) -> String {
        assert!(self.original.contains(old), "{} no longer has {old:?}", self.path.display());
        self.original.replace(old, new)
    }

    #[track_caller]
    fn line_of(&self, text: &str) -> usize {
        1 + self.original.lines().position(|line| line.contains(text)).unwrap()
    }

    fn line_after_the_last(&self) -> usize {
        self.original.lines().count() + 1
    }
}

/// A game at rest with the robot moved, and its picture.
fn watching(desktop: &Desktop) -> (Game<'_>, Picture) {
    let (game, _) = Game::playing(desktop, &format!("{OPEN_BOARD} --hot-reload work"));
    game.answer_to("Down");
    let plain = Picture::expected(&format!("{OPEN_BOARD} --moves D"));
    game.wait_to_look_like(&plain);
    (game, plain)
}

fn painted_shader(mesh_shader: &Source, primary: Primary) -> String {
    mesh_shader.with("vertex.color", &format!("vec3f({})", primary.channels().join(", ")))
}

fn painted_meshes(obj: &Source, primary: Primary) -> String {
    let paint = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", x, y, z, ..] => format!("v {x} {y} {z} {}\n", primary.channels().join(" ")),
        _ => format!("{line}\n"),
    };
    obj.original.lines().map(paint).collect()
}

#[track_caller]
fn wait_for_paint(game: &Game, primary: Primary) {
    game.wait_for_picture(&format!("{primary:?} pieces"), |shown| shown.is_painted(primary));
}

/// Leaves the game as [`watching`] did.
#[track_caller]
fn assert_state_is_untouched(game: &Game) {
    let states = ["z", "y"].map(|key| game.answer_to(key)).map(|event| (event.moves, event.at));
    assert_eq!(states, [(0, [0, 0]), (1, [0, 3])]);
}

#[test]
fn a_shader_shows_however_it_is_saved() {
    let desktop = Desktop::new();
    let (game, plain) = watching(&desktop);
    let shader = Source::open(&desktop, "shaders/mesh.wgsl");

    shader.save_by_renaming(&painted_shader(&shader, Primary::Red));
    wait_for_paint(&game, Primary::Red);
    shader.save(&painted_shader(&shader, Primary::Green));
    wait_for_paint(&game, Primary::Green);
    for _ in 0..25 {
        shader.save("");
        shader.save_by_renaming(&painted_shader(&shader, Primary::Red));
    }
    shader.save(&painted_shader(&shader, Primary::Blue));
    wait_for_paint(&game, Primary::Blue);

    shader.save(&shader.original);
    game.wait_to_look_like(&plain);
    assert_state_is_untouched(&game);
}

#[test]
fn the_shared_file_is_reloaded_and_blamed_under_its_own_name() {
    let desktop = Desktop::new();
    let (game, plain) = watching(&desktop);
    let common = Source::open(&desktop, "shaders/common.wgsl");

    common.save(&common.with("globals.shear.x", "(-globals.shear.x)"));
    game.wait_for_picture("the board to lean back", |shown| !shown.looks_like(&plain));
    common.save(&format!("{}fn 1", common.original));
    game.message_with(&format!("common.wgsl:{}: ", common.line_after_the_last()));
    common.save(&common.original);
    game.wait_to_look_like(&plain);
}

#[test]
fn a_broken_shader_is_named_with_its_line_and_the_last_good_one_stays() {
    let desktop = Desktop::new();
    let (game, plain) = watching(&desktop);
    let shader = Source::open(&desktop, "shaders/mesh.wgsl");
    shader.save(&painted_shader(&shader, Primary::Red));
    wait_for_paint(&game, Primary::Red);

    let breakages = [
        (Some(shader.with("@fragment", "@fragment fn 1")), shader.line_of("@fragment"), "expected"),
        (Some(String::new()), 1, "the file is empty"),
        (None, 1, "No such file"),
        (Some(shader.with("fn fragment(", "fn other(")), 1, "the entry point `fragment`"),
    ];
    for (text, line, complaint) in breakages {
        match text {
            Some(text) => shader.save_by_renaming(&text),
            None => fs::remove_file(&shader.path).unwrap(),
        }
        let message = game.message_with(complaint);
        assert!(message.contains(&format!("{}:{line}: ", shader.path.display())), "{message}");
        assert_state_is_untouched(&game);
        wait_for_paint(&game, Primary::Red);
    }
    shader.save(&shader.original);
    game.wait_to_look_like(&plain);
}

#[test]
fn a_changed_binding_in_the_text_shader_is_told_in_the_window() {
    let desktop = Desktop::new();
    let (game, plain) = watching(&desktop);
    let shader = Source::open(&desktop, "shaders/overlay.wgsl");

    shader.save_by_renaming(&shader.with("@binding(0)", "@binding(5)"));
    game.message_with(&format!("overlay.wgsl:{}: ", shader.line_of("@binding(0)")));
    game.wait_for_picture("the message", |shown| !shown.looks_like(&plain));
    assert_state_is_untouched(&game);
    shader.save(&shader.original);
    game.wait_to_look_like(&plain);
}

#[test]
fn meshes_are_reloaded_and_a_broken_file_keeps_the_last_good_ones() {
    let desktop = Desktop::new();
    let (game, plain) = watching(&desktop);
    let obj = Source::open(&desktop, "assets/stickochet.obj");

    obj.save(&painted_meshes(&obj, Primary::Green));
    wait_for_paint(&game, Primary::Green);
    obj.save_by_renaming(&format!("{}f 1 2 99999999\n", obj.original));
    game.message_with(&obj.path.display().to_string());
    assert_state_is_untouched(&game);
    wait_for_paint(&game, Primary::Green);
    obj.save(&obj.original);
    game.wait_to_look_like(&plain);
}
