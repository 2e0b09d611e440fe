//! Saved shaders and meshes show in an idle window, and broken ones do no harm.

use std::fs;
use std::path::PathBuf;

use crate::desktop::Desktop;
use crate::game::{Game, OPEN_BOARD};
use crate::picture::{Picture, Primary};

/// A file in the watched folder.
struct Source(PathBuf);

impl Source {
    fn new(desktop: &Desktop, name: &str) -> Source {
        Source(desktop.home.path("work").join(name))
    }

    fn save(&self, text: &str) {
        fs::create_dir_all(self.0.parent().unwrap()).unwrap();
        fs::write(&self.0, text).unwrap();
    }

    fn save_by_renaming(&self, text: &str) {
        let draft = self.0.with_extension("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, &self.0).unwrap();
    }

    fn delete(&self) {
        fs::remove_file(&self.0).unwrap();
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

fn painted_shader(primary: Primary) -> String {
    let color = primary.channels().join(", ");
    format!("fn light(surface: Surface) -> vec3f {{\n    return vec3f({color});\n}}\n")
}

fn painted_floor(primary: Primary) -> String {
    let color = primary.channels().join(" ");
    let corners = ["-0.5 0 0.5", "0.5 0 0.5", "0.5 0 -0.5", "-0.5 0 -0.5"];
    format!("o Floor\n{}f 1 2 3 4\n", corners.map(|at| format!("v {at} {color}\n")).concat())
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
    let shader = Source::new(&desktop, "shaders/light.wgsl");

    shader.save_by_renaming(&painted_shader(Primary::Red));
    wait_for_paint(&game, Primary::Red);
    shader.save(&painted_shader(Primary::Green));
    wait_for_paint(&game, Primary::Green);
    for _ in 0..25 {
        shader.save("");
        shader.save_by_renaming(&painted_shader(Primary::Red));
    }
    shader.save(&painted_shader(Primary::Blue));
    wait_for_paint(&game, Primary::Blue);

    shader.delete();
    game.wait_to_look_like(&plain);
    assert_state_is_untouched(&game);
}

#[test]
fn an_edited_look_is_the_same_in_the_window_as_in_a_screenshot() {
    let desktop = Desktop::new();
    let (game, _) = watching(&desktop);
    let edits = [
        ("style", "const SHEAR = vec3f(0.4, 0.7, 0.6);"),
        ("shape", "fn shape(piece: Piece, point: vec3f) -> vec3f { return point * 0.8; }"),
        ("post", "fn post(uv: vec2f) -> vec3f { return picture(uv.yx); }"),
    ];
    let folder = desktop.home.path("work");
    for (name, text) in edits {
        Source::new(&desktop, &format!("shaders/{name}.wgsl")).save(text);
        let arguments = format!("{OPEN_BOARD} --moves D --look {}", folder.display());
        game.wait_to_look_like(&Picture::expected(&arguments));
    }
}

#[test]
fn an_edit_shows_while_time_is_frozen() {
    let desktop = Desktop::new();
    let (game, plain) = watching(&desktop);
    game.press("F5");
    game.wait_for_picture("word that time is frozen", |shown| !shown.looks_like(&plain));
    Source::new(&desktop, "shaders/light.wgsl").save(&painted_shader(Primary::Red));
    wait_for_paint(&game, Primary::Red);
}

#[test]
fn a_broken_shader_is_named_with_its_line_and_the_last_good_one_stays() {
    let desktop = Desktop::new();
    let (game, plain) = watching(&desktop);
    let shader = Source::new(&desktop, "shaders/light.wgsl");
    let red = painted_shader(Primary::Red);
    shader.save(&red);
    wait_for_paint(&game, Primary::Red);

    for (old, new, place) in [("return", "return return", "2:19"), ("fn light", "fn lamp", "1:4")] {
        shader.save_by_renaming(&red.replace(old, new));
        game.message_with(&format!("work/shaders/light.wgsl:{place}"));
        assert_state_is_untouched(&game);
        wait_for_paint(&game, Primary::Red);
    }
    shader.delete();
    game.wait_to_look_like(&plain);
}

#[test]
fn the_banner_shows_even_when_the_look_paints_over_everything() {
    let desktop = Desktop::new();
    let (game, _) = watching(&desktop);
    let red = "@fragment fn fragment() -> @location(0) vec4f { return vec4f(1.0, 0.0, 0.0, 1.0); }";
    let shader = Source::new(&desktop, "shaders/hud.wgsl");
    Source::new(&desktop, "shaders/filter.wgsl").save(red);
    shader.save(red);
    let count = |shown: &Picture, color| shown.0.iter().filter(|&&pixel| pixel == color).count();
    game.wait_for_picture("all red", |shown| count(shown, [255, 0, 0]) == shown.0.len());

    shader.save(&format!("{red}\nfn 1"));
    game.message_with("work/shaders/hud.wgsl:2:");
    let is_pale = |pixel: &&[u8; 3]| pixel[1] > 100;
    game.wait_for_picture("the message", |shown| shown.0.iter().filter(is_pale).count() > 100);
}

#[test]
fn meshes_are_reloaded_and_a_broken_file_keeps_the_last_good_ones() {
    let desktop = Desktop::new();
    let (game, plain) = watching(&desktop);
    let obj = Source::new(&desktop, "assets/stickochet.obj");

    obj.save(&painted_floor(Primary::Green));
    wait_for_paint(&game, Primary::Green);
    obj.save_by_renaming(&format!("{}f 1 2 99999999\n", painted_floor(Primary::Red)));
    game.message_with("work/assets/stickochet.obj");
    assert_state_is_untouched(&game);
    wait_for_paint(&game, Primary::Green);
    obj.delete();
    game.wait_to_look_like(&plain);
}

#[test]
fn the_profiler_tells_what_was_reloaded_and_names_the_look_that_draws() {
    let desktop = Desktop::new();
    let shader = Source::new(&desktop, "shaders/light.wgsl");
    shader.save("fn light(");
    let arguments = format!("{OPEN_BOARD} --hot-reload work --vsync off --profile trace.json");
    let (game, _) = Game::playing(&desktop, &arguments);
    game.message_with("look pastel");

    game.answer_to("Down");
    shader.save_by_renaming(&painted_shader(Primary::Red));
    wait_for_paint(&game, Primary::Red);
    shader.save_by_renaming("fn light(surface: Misspelt) {}");
    game.message_with("Misspelt");
    game.press("F4");
    game.answer_to("z y");
    let report = game.close().messages;
    assert!(report.contains("work, repaint changed, reload 1, view"), "{report}");

    let trace = desktop.home.read_json("trace.json");
    let marks = trace.as_array().unwrap().iter().filter(|event| event["ph"] == "i");
    let names: Vec<&str> = marks.filter_map(|mark| mark["name"].as_str()).collect();
    let count = |name: &str| names.iter().filter(|found| **found == name).count();
    let counts = ["reload", "failed reload", "view change", "undo, redo or reset"].map(count);
    assert_eq!(counts, [1, 1, 1, 2], "{names:?}");
}
