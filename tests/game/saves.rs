//! Saved runs, records and the daily challenge, across starts of the game.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::tempdir;
use wobbot::app::{First, Launch, Request};
use wobbot::rules::{Mode, Wishes};
use wobbot::store::records::{RecordBook, Records};
use wobbot::view::{Action, Page};

use crate::support::{Tester, in_checkout, launch_in};

const RUN: &str = "data/wobbot/runs/stickochet-ramp-4x4.json";

fn start(home: &Path, mode: Mode) -> Tester {
    Tester::new(launch_in(home), First::Game(mode))
}

fn records(home: &Path) -> Records {
    RecordBook::open(&home.join("data/wobbot"), false).0.records
}

fn put(path: &Path, text: &str) {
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
    tester.app.close();
    assert_eq!(start(home.path(), Mode::Stickochet).last()["phase"], "play");
}

#[test]
fn stickochet_resumes_with_its_undo_and_redo_history() {
    let home = tempdir().unwrap();
    let mut first = start(home.path(), Mode::Stickochet);
    let solution = first.win().win().reach_play().solution();
    first.go(&solution[..3]).press("R").go(&solution[..2]).press("Z").app.close();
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
    tester.app.close();

    let mut tester = start(home.path(), Mode::DrunkSim);
    assert_eq!(tester.last()["phase"], "practice");
    let after = tester.reach_play().last();
    assert_eq!(
        ["at", "path", "keys", "streak"].map(|name| &after[name]),
        ["at", "path", "keys", "streak"].map(|name| &before[name])
    );
    tester.fall().app.close();
    let status = start(home.path(), Mode::DrunkSim).last();
    assert_eq!([&status["round"], &status["score"], &status["streak"]], [3, 1, 0]);
}

#[test]
fn other_options_a_seed_and_autoplay_leave_a_run_alone() {
    let home = tempdir().unwrap();
    start(home.path(), Mode::Stickochet).win().app.close();
    let (saved, kept) = (fs::read(home.path().join(RUN)).unwrap(), records(home.path()));
    let with = |launch| Tester::new(launch, First::Game(Mode::Stickochet));
    with(Launch { autoplay: true, ..launch_in(home.path()) }).wait(20.0).app.close();
    assert_eq!(records(home.path()), kept);
    with(Launch { seed: Some(1), ..launch_in(home.path()) }).win().app.close();
    with(Launch {
        wishes: Wishes { size: Some(6), ..Wishes::default() },
        ..launch_in(home.path())
    })
    .win()
    .app
    .close();
    assert_eq!(fs::read(home.path().join(RUN)).unwrap(), saved);
}

#[test]
fn files_of_format_1_open_whole() {
    let home = tempdir().unwrap();
    for name in ["records.json", "runs/stickochet-ramp-4x4.json", "runs/drunk-sim-normal-5x5.json"]
    {
        let sample = fs::read_to_string(in_checkout("tests/samples/v1").join(name)).unwrap();
        put(&home.path().join("data/wobbot").join(name), &sample);
    }
    let figures = |mode| {
        let status = start(home.path(), mode).reach_play().last();
        ["round", "moves", "score", "streak"].map(|name| status[name].as_u64().unwrap())
    };
    assert_eq!(Mode::ALL.map(figures), [[9, 2, 14, 3], [4, 2, 3, 2]]);
    let records = records(home.path());
    assert_eq!(records.best_score(Mode::Stickochet, Mode::Stickochet.default_options()), 31);
    assert_eq!(records.daily(Mode::DrunkSim, jiff::civil::date(2027, 1, 1)).unwrap().len(), 5);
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
        start(home.path(), Mode::Stickochet).sees("set aside").app.close();
        assert_eq!(
            fs::read_to_string(path.with_added_extension(format!("damaged-{number}"))).unwrap(),
            damaged
        );
    }
    put(&path, r#"{"version":2,"unknown":[]}"#);
    start(home.path(), Mode::Stickochet).sees("newer version").win().app.close();
    assert_eq!(fs::read_to_string(path).unwrap(), r#"{"version":2,"unknown":[]}"#);
}

#[test]
fn play_goes_on_where_nothing_can_be_written() {
    let home = tempdir().unwrap();
    put(&home.path().join("data"), "a file in the folder's place");
    let mut tester = start(home.path(), Mode::Stickochet);
    tester.win().win().win().app.close();
    assert_eq!(tester.text().matches("Cannot write").count(), 1);
    assert_eq!(tester.last()["round"], 3);
}

#[test]
fn two_copies_lose_no_record() {
    let home = tempdir().unwrap();
    let mut copies = [(); 2].map(|()| start(home.path(), Mode::DrunkSim));
    for _ in 0..10 {
        copies.iter_mut().for_each(|copy| _ = copy.win());
    }
    copies.iter_mut().for_each(|copy| copy.app.close());
    let tally = records(home.path()).tallies["drunk-sim-normal-5x5"];
    assert_eq!((tally.rounds, tally.best_score), (20, 10));
}

#[test]
fn the_daily_challenge_resumes_and_only_its_first_attempt_is_recorded() {
    let home = tempdir().unwrap();
    let daily = || Tester::new(launch_in(home.path()), First::Daily(Mode::Stickochet));
    daily().win().reach_play().press("Left Down N").app.close();
    let mut tester = daily();
    let third = tester.last()["level"].clone();
    tester.win().win().win().wait(1.5);
    assert_eq!(tester.app.page(), Some(Page::Daily(Mode::Stickochet)));

    tester.click(Action::Daily(Mode::Stickochet)).win().win().reach_play();
    assert_eq!(tester.last()["level"], third, "the levels do not depend on how they are played");
    tester.win().win().win().wait(1.5).press("^C");
    let text = "Wobbot Stickochet 2027-01-02\n⭐❌⭐⭐⭐ 4/5 cleared at par";
    assert_eq!(tester.app.requests, [Request::Copy(text.to_owned())]);
}
