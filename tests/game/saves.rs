//! Saved runs, records and the daily challenge, across starts of the game.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::tempdir;
use wobbot::rules::{Difficulty, Mode, OptionOverrides};
use wobbot::screens::{FirstScreen, Launch, Request};
use wobbot::store::record_book::RecordBook;
use wobbot::store::records::Records;

use crate::support::{PAR_21, Tester, in_checkout, launch_in, levels};

pub const RUN: &str = "data/wobbot/runs/stickochet-ramp-4x4.json";

pub fn daily(home: &Path, mode: Mode) -> Tester {
    Tester::new(launch_in(home), FirstScreen::Daily(mode))
}

pub fn start(home: &Path, mode: Mode) -> Tester {
    Tester::new(launch_in(home), FirstScreen::Game(mode))
}

pub fn records(home: &Path) -> Records {
    RecordBook::open(&home.join("data/wobbot"), false).0.records().clone()
}

pub fn put(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[test]
fn the_warm_up_teaches_by_doing_and_is_shown_once() {
    let home = tempdir().unwrap();
    let mut tester = start(home.path(), Mode::Stickochet);
    tester
        .sees("slides until")
        .press("Right")
        .sees("goop")
        .press("Down")
        .sees("only if you stop")
        .press("Left");
    assert_eq!(tester.sees("heart").press("Down").wait(1.0).last()["score"], 0);
    tester.close();
    assert_eq!(start(home.path(), Mode::Stickochet).last()["phase"], "play");
}

#[test]
fn stickochet_resumes_with_its_undo_and_redo_history() {
    let home = tempdir().unwrap();
    let mut first = start(home.path(), Mode::Stickochet);
    let solution = first.win().win().reach_play().solution();
    first.go(&solution[..3]).press("R").go(&solution[..2]).press("Z").close();
    let mut second = start(home.path(), Mode::Stickochet);
    for key in ["Y", "Z", "Z", "Z", "Z"] {
        let [mut a, mut b] = [first.press(key).last(), second.press(key).last()];
        (a["tick"], b["tick"]) = (json!(0), json!(0));
        assert_eq!(a, b);
    }
    assert_eq!((&second.last()["moves"], &second.last()["streak"]), (&json!(2), &json!(2)));
}

#[test]
fn drunk_sim_resumes_with_practice_and_a_fall_cannot_be_dodged() {
    let home = tempdir().unwrap();
    let mut tester = start(home.path(), Mode::DrunkSim);
    let solution = tester.win().reach_play().solution();
    let before = tester.go(&solution[..2]).last();
    tester.close();

    let mut tester = start(home.path(), Mode::DrunkSim);
    assert_eq!(tester.last()["phase"], "practice");
    let after = tester.reach_play().last();
    assert_eq!(
        ["at", "path", "keys", "streak"].map(|name| &after[name]),
        ["at", "path", "keys", "streak"].map(|name| &before[name])
    );
    tester.fall().close();
    let status = start(home.path(), Mode::DrunkSim).last();
    assert_eq!([&status["round"], &status["score"], &status["streak"]], [3, 1, 0]);
}

#[test]
fn other_options_a_seed_and_autoplay_leave_a_run_alone() {
    let home = tempdir().unwrap();
    start(home.path(), Mode::Stickochet).win().close();
    let (saved, kept) = (fs::read(home.path().join(RUN)).unwrap(), records(home.path()));
    let with = |launch| Tester::new(launch, FirstScreen::Game(Mode::Stickochet));
    with(Launch { autoplay: true, ..launch_in(home.path()) }).wait(20.0).close();
    assert_eq!(records(home.path()), kept);
    with(Launch { seed: Some(1), ..launch_in(home.path()) }).win().close();
    with(Launch {
        overrides: OptionOverrides { size: Some(6), ..OptionOverrides::default() },
        ..launch_in(home.path())
    })
    .win()
    .close();
    assert_eq!(fs::read(home.path().join(RUN)).unwrap(), saved);
}

#[test]
fn options_for_one_game_leave_the_other_games_run_in_its_place() {
    let home = tempdir().unwrap();
    let with =
        |overrides, first| Tester::new(Launch { overrides, ..launch_in(home.path()) }, first);
    let none = OptionOverrides::default();
    for mode in Mode::ALL {
        with(OptionOverrides { size: Some(6), ..none }, FirstScreen::Game(mode)).win().reach_play();
    }
    let melting = OptionOverrides { melting_goop: true, ..none };
    assert_eq!(with(melting, FirstScreen::Title).press("2").last()["round"], 2);
    let expert = OptionOverrides { difficulty: Some(Difficulty::Expert), ..none };
    assert_eq!(
        with(expert, FirstScreen::Game(Mode::DrunkSim)).leave().press("1").last()["round"],
        2
    );
    assert_eq!(with(melting, levels(PAR_21)).leave().press("1").last()["round"], 2);
    assert_eq!(with(expert, FirstScreen::Title).press("1").last()["difficulty"], "expert");
}

/// Puts the saves and records of a format in `home`.
fn install(format: &str, home: &Path) {
    for name in ["records.json", "runs/stickochet-ramp-4x4.json", "runs/drunk-sim-normal-5x5.json"]
    {
        let sample = in_checkout("tests/samples").join(format).join(name);
        put(&home.join("data/wobbot").join(name), &fs::read_to_string(sample).unwrap());
    }
}

#[test]
fn files_of_every_format_open_whole_and_are_written_in_the_newest() {
    for format in ["v1", "v2", "v3"] {
        let home = tempdir().unwrap();
        install(format, home.path());
        let figures = |mode| {
            let status = start(home.path(), mode).reach_play().last();
            ["round", "moves", "score", "streak"].map(|name| status[name].as_u64().unwrap())
        };
        assert_eq!(Mode::ALL.map(figures), [[9, 2, 14, 3], [4, 2, 3, 2]]);
        start(home.path(), Mode::Stickochet).press("N");
        let records = records(home.path());
        let tally = records.tallies["stickochet-ramp-4x4"];
        assert_eq!(
            [tally.best_score, tally.best_streak, tally.perfects, tally.rounds],
            [31, 5, 11, 25]
        );
        assert_eq!(records.daily(Mode::DrunkSim, jiff::civil::date(2027, 1, 1)).unwrap().len(), 5);
        for name in [RUN, "data/wobbot/records.json"] {
            assert!(
                fs::read_to_string(home.path().join(name)).unwrap().starts_with(r#"{"version":3,"#)
            );
        }
    }
}

#[test]
fn an_older_run_keeps_its_difficulty_on_the_longer_ramp() {
    let sample = include_str!("../samples/v2/runs/stickochet-ramp-4x4.json");
    for (heat, difficulty) in
        [(1, "easy"), (2, "normal"), (6, "normal"), (7, "hard"), (13, "hard"), (14, "expert")]
    {
        let home = tempdir().unwrap();
        let mut saved: serde_json::Value = serde_json::from_str(sample).unwrap();
        saved["run"]["heat"] = heat.into();
        saved["round"].take();
        put(&home.path().join(RUN), &saved.to_string());
        assert_eq!(
            start(home.path(), Mode::Stickochet).reach_play().last()["difficulty"],
            difficulty
        );
    }
}

#[test]
fn the_medals_rushes_and_routes_of_format_3_are_read() {
    let home = tempdir().unwrap();
    install("v3", home.path());
    let records = records(home.path());
    assert_eq!((records.best_rush(Mode::DrunkSim), records.recent_packs.len()), (9, 1));
    assert_eq!(records.tallies["stickochet-ramp-4x4"].best_pace, None);
    let mut tester = Tester::new(launch_in(home.path()), FirstScreen::Title);
    tester.sees("Continue the Journey, level 2").press("1 V").sees("Move 2 lost par");
}

#[test]
fn the_marks_of_format_2_are_read() {
    let home = tempdir().unwrap();
    install("v2", home.path());
    let mut tester = start(home.path(), Mode::DrunkSim);
    tester.sees("with the key diagram and a looked").sees("Best 8");
}

#[test]
fn a_daily_saved_between_rounds_in_format_1_resumes_with_its_results() {
    let home = tempdir().unwrap();
    let saved = include_str!("../samples/daily-stickochet-v1.json");
    put(&home.path().join("data/wobbot/runs/daily-stickochet.json"), saved);
    daily(home.path(), Mode::Stickochet).win_rounds(4).wait(1.5).sees("1   gave up");
}

#[test]
fn a_damaged_save_is_reported_when_no_option_names_it() {
    let sample = include_str!("../samples/v1/runs/stickochet-ramp-4x4.json");
    let cases = [
        ("stickochet-hard-5x5.json", &sample[..90], "set aside"),
        ("stickochet-hard-4x4.json", sample, "set aside"),
        ("stickochet-ramp-4x4.json", &sample.replace("UR0ULD", "UUUUUU"), "set aside"),
        ("daily-drunk-sim.json", r#"{"version":1,"run":7}"#, "set aside"),
        ("drunk-sim-hard-5x5.json", r#"{"version":99}"#, "newer version"),
    ];
    for (name, text, words) in cases {
        for first in [FirstScreen::Title, FirstScreen::Game(Mode::Stickochet)] {
            let home = tempdir().unwrap();
            put(&home.path().join("data/wobbot/runs").join(name), text);
            Tester::new(launch_in(home.path()), first).sees(words);
        }
    }
}

#[test]
fn a_damaged_save_is_set_aside_and_a_newer_one_left_alone() {
    let sample =
        fs::read_to_string(in_checkout("tests/samples/v1/runs/stickochet-ramp-4x4.json")).unwrap();
    let home = tempdir().unwrap();
    let path = home.path().join(RUN);
    for (number, damaged) in
        (1..).zip(["", &sample[..90], &sample.replace("\"undone\":1", "\"undone\":99")])
    {
        put(&path, damaged);
        start(home.path(), Mode::Stickochet).sees("set aside").close();
        assert_eq!(
            fs::read_to_string(path.with_added_extension(format!("damaged-{number}"))).unwrap(),
            damaged
        );
    }
    put(&path, r#"{"version":99,"unknown":[]}"#);
    start(home.path(), Mode::Stickochet).sees("newer version").win().close();
    assert_eq!(fs::read_to_string(path).unwrap(), r#"{"version":99,"unknown":[]}"#);
}

#[test]
fn the_daily_challenge_resumes_and_only_its_first_attempt_is_recorded() {
    let home = tempdir().unwrap();
    let daily = || daily(home.path(), Mode::Stickochet);
    daily().win().reach_play().press("Left Down N").close();
    let mut tester = daily();
    let third = tester.last()["level"].clone();
    tester.win().win().win().wait(1.5);
    assert_eq!(tester.dialog().unwrap(), "daily-result");

    tester.click("play-again").win().win().reach_play();
    assert_eq!(tester.last()["level"], third, "the levels do not depend on how they are played");
    tester.win().win().win().wait(1.5).press("^C");
    let text = "Wobbot Stickochet 2027-01-02\n⭐❌⭐⭐⭐ 4/5 cleared at par, 0:01, 0 undos";
    assert_eq!(tester.requests(), [Request::Copy(text.to_owned())]);
}
