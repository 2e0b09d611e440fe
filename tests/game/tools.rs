//! The keys for working on a look, the profiler and the benchmark.

use serde_json::Value;
use wobbot::app::App;
use wobbot::assets::{DebugView, Look};
use wobbot::input::{Input, KeyPress};
use wobbot::render::{FrameKind, Gpu, Repaint};
use wobbot::rules::Mode;
use wobbot::screens::{FirstScreen, Launch, Wake};
use wobbot::store::output::{FilesInUse, Kind};
use wobbot::tools::Headless;
use wobbot::tools::profiler::Trace;

use crate::cli::Shell;
use crate::picture::{Picture, SIZE, headless, look_of, write_shaders};
use crate::saves::records;
use crate::support::{PAR_21, Tester, launch, launch_in, levels};

fn open(launch: Launch, first: FirstScreen) -> Headless {
    headless(App::new(launch, first), &Gpu::headless().unwrap(), Repaint::Changed)
}

fn press(game: &mut Headless, key: &str) {
    game.engine.app.input(Input::Key(KeyPress::named(key)));
}

fn play(game: &mut Headless, frames: usize) {
    for _ in 0..frames {
        game.engine.advance(1.0 / 60.0);
        game.frame();
    }
}

#[test]
fn time_can_be_frozen_stepped_and_slowed() {
    let clock = "fn backdrop(uv: vec2f) -> vec3f { return vec3f(globals.time * 60.0 / 255.0); }";
    let (_folder, look) = look_of(&[("backdrop", clock)]);
    let mut game = open(Launch { look: Some(look), ..launch() }, levels(PAR_21));
    // In sixtieths of a second, after a key and a third of a second.
    let mut time_after = |key: &str| {
        press(&mut game, key);
        game.engine.advance(20.0 / 60.0);
        (Picture::of(&mut game).pixels.last().unwrap()[0], game.engine.wake())
    };
    assert_eq!(time_after("Up"), (20, Wake::NextFrame));
    assert_eq!(time_after("F5"), (20, Wake::Never));
    assert_eq!(time_after("F6"), (21, Wake::Never));
    assert_eq!(time_after("F5").0, 41);
    assert_eq!([(); 3].map(|()| time_after("F7").0), [46, 47, 67]);
}

#[test]
fn altering_time_sets_no_record_and_the_other_tools_do_no_harm() {
    for (key, counts) in [("F5", false), ("F6", false), ("F7", false), ("F3", true)] {
        let home = tempfile::tempdir().unwrap();
        let mut game = open(launch_in(home.path()), FirstScreen::Game(Mode::DrunkSim));
        press(&mut game, key);
        play(&mut game, 2);
        let mut tester = Tester::of(game.engine.finish().0);
        tester.win().close();
        let has_file = home.path().join("data/wobbot/records.json").exists();
        let has_round = has_file && records(home.path()).tallies.values().any(|t| t.rounds > 0);
        assert_eq!(has_round, counts, "{key}");
    }
}

#[test]
fn each_debug_view_shows_something_of_its_own_and_the_last_leads_back() {
    let mut game = open(launch(), levels(PAR_21));
    let mut seen = vec![Picture::of(&mut game)];
    for view in &DebugView::ALL[1..] {
        press(&mut game, "F4");
        let picture = Picture::of(&mut game);
        let is_new = |other: &Picture| picture.differing_pixels(other, 8) > 20_000;
        assert!(seen.iter().all(is_new), "{view:?}");
        seen.push(picture);
    }
    press(&mut game, "F4");
    assert!(Picture::of(&mut game) == seen[0]);
}

#[test]
fn the_screenshot_key_saves_the_picture_without_the_tools_and_replaces_none() {
    let home = tempfile::tempdir().unwrap();
    let mut game = open(launch_in(home.path()), levels(PAR_21));
    let plain = Picture::of(&mut game);
    for key in ["F2", "F3", "F2"] {
        press(&mut game, key);
        game.frame();
    }
    let files = std::fs::read_dir(home.path().join("data/wobbot/screenshots")).unwrap();
    let saved: Vec<Picture> = files.map(|file| Picture::read(&file.unwrap().path())).collect();
    assert!(saved.len() == 2 && saved.iter().all(|picture| *picture == plain));
}

fn autoplay() -> Headless {
    open(Launch { autoplay: true, seed: Some(1), ..launch() }, FirstScreen::Game(Mode::Stickochet))
}

#[test]
fn frames_that_draw_nothing_count_nowhere() {
    let mut game = open(launch(), levels(PAR_21));
    play(&mut game, 20);
    assert_eq!(game.engine.tools.profiler.take_recent().len(), 0);
    press(&mut game, "Up");
    play(&mut game, 200);
    let frames = game.engine.tools.profiler.take_recent();
    assert!((10..100).contains(&frames.len()), "{}", frames.len());
    assert!(frames.iter().all(|frame| frame.work.draw_calls > 0));
}

#[test]
fn a_still_boards_frames_are_kept_apart_from_those_that_a_look_makes_whole() {
    let night = Launch { look: Some(Look::named("night").unwrap()), ..launch() };
    let mut game = open(night, levels(PAR_21));
    game.engine.tools.profiler.is_continuous = true;
    press(&mut game, "Up");
    play(&mut game, 3);
    game.engine.advance(1.0 / 60.0);
    let moving = game.frame().unwrap();
    assert!(moving.kind == FrameKind::Whole && moving.repainted < 1.0, "{moving:?}");
    game.engine.advance(5.0);
    game.frame();
    std::thread::sleep(std::time::Duration::from_millis(50));
    let still = game.frame().unwrap();
    assert_eq!((still.kind, still.repainted), (FrameKind::Still, 1.0));
}

#[test]
fn the_panels_rows_cover_the_same_frames_and_not_the_panel_itself() {
    let [mut plain, mut watched] = [(); 2].map(|()| autoplay());
    press(&mut watched, "F3");
    for _ in 0..40 {
        let [without, with] = [&mut plain, &mut watched].map(|game| {
            game.engine.advance(1.0 / 60.0);
            game.frame().map(|work| (work.passes, work.draw_calls, work.triangles, work.repainted))
        });
        assert_eq!(with, without);
    }
    let profiler = &watched.engine.tools.profiler;
    std::thread::sleep(profiler.next_refresh().unwrap_or_default());
    watched.frame();
    let rows = &watched.engine.tools.profiler.report().unwrap().rows;
    let total = |start: &str| -> f64 {
        let rows = rows.iter().filter(|(name, value)| name.starts_with(start) && value != "–");
        let number = |value: &str| value.trim_end_matches(" ms").parse::<f64>().unwrap_or(0.0);
        rows.map(|(_, value)| number(value)).sum()
    };
    assert!((total("CPU") - total("frame")).abs() < 0.1, "{rows:?}");
    assert!(total("GPU") > 0.0 && total("GPU") <= total("frame"), "{rows:?}");
    assert!(["passes", "copies", "draw calls"].iter().all(|name| total(name) >= 1.0), "{rows:?}");
    assert!(rows.iter().any(|(name, _)| name == "GPU memory"));
}

#[test]
fn the_trace_has_each_frames_passes_on_the_gpus_track_and_marks_what_happened() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.json");
    let mut game = open(Launch { autoplay: true, ..launch() }, FirstScreen::Game(Mode::Stickochet));
    let file = FilesInUse::default().open(&path, Kind::Trace).unwrap();
    game.engine.tools.profiler.trace = Some(Trace::new(file));
    play(&mut game, 150);
    let adapter = game.engine.gpu().name();
    game.engine.finish().1.profiler.finish().unwrap().finish().unwrap();

    let events: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let named = |name: &'static str| events.iter().filter(move |event| event["name"] == name);
    let setup = &named("setup").next().unwrap()["args"];
    assert_eq!((&setup["adapter"], &setup["width"]), (&adapter.into(), &SIZE.x.into()));
    for marker in ["move", "board change"] {
        assert!(named(marker).any(|event| event["ph"] == "i"), "no {marker}");
    }
    let gpu = &named("thread_name").find(|track| track["args"]["name"] == "GPU").unwrap()["tid"];
    let span = |slice: &Value| {
        let start = slice["ts"].as_u64().unwrap();
        start..start + slice["dur"].as_u64().unwrap()
    };
    for (frame, work) in named("frame").zip(named("work")) {
        let is_own = |e: &&Value| e["tid"] == *gpu && e["args"]["frame"] == frame["args"]["frame"];
        let passes: Vec<&Value> = events.iter().filter(is_own).collect();
        assert_eq!(work["args"]["passes"], passes.len());
        let is_within = |pass: &&Value| span(frame).contains(&span(pass).start);
        assert!(passes.iter().all(is_within), "{frame} {passes:?}");
    }
    assert!(named("frame").count() > 100);
}

#[test]
fn bench_reports_both_ways_of_repainting_for_both_games() {
    let cases = Shell::new().json("bench --json --window 320x240 --seconds 0.5", "");
    let repaints: Vec<_> = cases.iter().map(|case| case["repaint"].as_str().unwrap()).collect();
    assert_eq!(repaints, ["changed", "full", "changed", "full"]);
    assert!(cases[0]["repainted"].as_f64() < cases[1]["repainted"].as_f64());
    for case in &cases {
        assert_eq!(case["look"], Look::default().to_string());
        assert!((1..=6).contains(&case["passes"].as_u64().unwrap()), "{case}");
        assert!((1..=3).contains(&case["copies"].as_u64().unwrap()), "{case}");
    }
}

#[test]
fn bench_sets_a_look_beside_the_built_in_one_pass_by_pass() {
    let shell = Shell::new();
    let dim = "fn post(uv: vec2f) -> vec3f { return picture(uv) * 0.5; }";
    write_shaders(&shell.0.path().join("dim"), &[("post", dim)]);
    let arguments = "bench --look dim --window 160x120 --seconds 1.2";
    let lines = shell.json(&format!("{arguments} --json"), "");
    let looks: Vec<_> = lines.iter().map(|line| line["look"].as_str().unwrap()).collect();
    assert_eq!(looks, ["pastel", "dim"].repeat(4));
    let rows = &lines[3]["against_built_in"];
    assert!(
        rows["post"]["built_in_ms"] == 0.0 && rows["post"]["ms"].as_f64() > Some(0.0),
        "{rows}"
    );
    assert!(rows["frame"]["spread_ms"].is_f64() && rows["pieces"]["spread_ms"].is_f64(), "{rows}");
    let table = shell.run(arguments, "").1;
    assert!(table.contains("a new pass") && table.contains('±'), "{table}");
    assert!(table.contains("no POST_REACH"), "{table}");
}

#[test]
fn bench_asks_for_no_reach_where_one_would_save_nothing() {
    let shell = Shell::new();
    let post = "fn post(uv: vec2f) -> vec3f { return picture(uv + sin(globals.time)); }";
    let shape = "fn shape(piece: Piece, point: vec3f) -> vec3f { return point * 2.0; }";
    let light =
        "fn light(s: Surface) -> vec3f { if globals.time < 0.0 { discard; } return vec3f(); }";
    let files = [("post", post), ("shape", shape), ("light", light)];
    write_shaders(&shell.0.path().join("wild"), &files);
    let table = shell.run("bench --look wild --window 160x120 --seconds 0.1", "").1;
    assert!(table.contains("may draw anywhere") && table.contains("it reads the time"), "{table}");
    assert!(!table.contains("_REACH"), "{table}");
}
