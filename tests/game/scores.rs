//! The game offers no short cut to a record, and marks the help that it does offer.

use std::fs;
use std::path::Path;

use jiff::civil::date;
use tempfile::tempdir;
use wobbot::editor::Editor;
use wobbot::input::Input;
use wobbot::input::Intent;
use wobbot::rules::{Difficulty, Dir, Mode, OptionOverrides};
use wobbot::screens::{FirstScreen, Launch, Replay};

use crate::replays::watch;
use crate::saves::{RUN, daily, records, start};
use crate::support::{PAR_21, Tester, launch, launch_in, levels};

fn paste<'a>(tester: &'a mut Tester, code: &str) -> &'a mut Tester {
    tester.input(Input::Pasted(code.to_owned()));
    tester
}

fn alter_clock(tester: &mut Tester) {
    tester.app.set_clock_altered(true);
    tester.wait(0.0).app.set_clock_altered(false);
}

fn switch_key_diagram(tester: &mut Tester) -> &mut Tester {
    tester.press("Esc").click("settings");
    tester.click("key_diagram-more").press("Esc Esc")
}

/// Wins the rest of a daily challenge, and gives the result as it is shared.
fn finish_daily(tester: &mut Tester, rounds: usize) -> String {
    tester.win_rounds(rounds).wait(1.5).copied()
}

#[test]
fn a_level_pasted_in_the_same_window_is_marked_in_its_run() {
    for mode in Mode::ALL {
        let home = tempdir().unwrap();
        let mut tester = start(home.path(), mode);
        let code = tester.win().reach_play().copied();
        paste(&mut tester, &code).reach_play().press("H").leave().click("continue");
        assert_eq!(tester.sees("looked-up level").win().last()["streak"], 0);
        assert!(!tester.reach_play().text().contains("looked-up"));
        assert_eq!(tester.win().last()["streak"], 1);
        tester.close();
        let tally = *records(home.path()).tallies.values().next().unwrap();
        assert_eq!((tally.rounds, tally.perfects, tally.best_streak), (3, 2, 1));
    }
}

#[test]
fn a_daily_level_opened_in_another_window_is_marked_however_it_is_opened() {
    let ways: [fn(&Path, &str) -> Tester; 4] = [
        |home, code| Tester::new(launch_in(home), levels(code)),
        |home, code| {
            let mut other = Tester::new(launch_in(home), FirstScreen::Title);
            paste(&mut other, code);
            other
        },
        |home, code| {
            let mut other = Tester::new(launch_in(home), FirstScreen::Title);
            paste(other.click("editor"), code).sees("Shortest");
            other
        },
        |home, code| {
            fs::write(home.join("level.txt"), code).unwrap();
            let editor = Editor::open(Some(home.join("level.txt")), None).unwrap();
            Tester::new(launch_in(home), FirstScreen::Editor(Box::new(editor)))
        },
    ];
    for open in ways {
        let home = tempdir().unwrap();
        let mut tester = daily(home.path(), Mode::Stickochet);
        open(home.path(), &tester.win().reach_play().copied()).close();
        let result = finish_daily(&mut tester, 4);
        assert!(
            result
                .ends_with("⭐✅⭐⭐⭐ 5/5 cleared at par, 0:01, 0 undos, with a looked-up level"),
            "{result}"
        );
    }
}

#[test]
fn a_dark_path_looked_up_while_the_game_is_closed_is_marked() {
    let home = tempdir().unwrap();
    let overrides =
        OptionOverrides { difficulty: Some(Difficulty::Expert), ..OptionOverrides::default() };
    let expert = || {
        Tester::new(
            Launch { overrides, ..launch_in(home.path()) },
            FirstScreen::Game(Mode::DrunkSim),
        )
    };
    let code = expert().win().reach_play().copied();
    Tester::new(launch_in(home.path()), levels(&code)).close();
    assert_eq!(expert().sees("looked-up level").win().last()["streak"], 0);
}

#[test]
fn sharing_a_code_costs_neither_friend_anything() {
    let (home, friends_home) = (tempdir().unwrap(), tempdir().unwrap());
    let mut tester = start(home.path(), Mode::Stickochet);
    let code = tester.reach_play().copied();
    let mut friend = Tester::new(launch_in(friends_home.path()), FirstScreen::Title);
    paste(&mut friend, &code).press("H H").sees("Hint: slide").close();
    assert_eq!(friend.last()["level"], tester.last()["level"]);
    Tester::new(launch_in(home.path()), levels(PAR_21)).close();
    assert_eq!(tester.win().last()["streak"], 1);
}

#[test]
fn leaving_quitting_and_being_killed_do_not_rewind_the_clock() {
    type ComeBack = fn(Tester, &Path) -> Tester;
    let ways: [(ComeBack, f64); 3] = [
        (
            |mut tester, _| {
                tester.leave().click("daily-drunk-sim today");
                tester
            },
            0.0,
        ),
        (
            |mut tester, home| {
                tester.close();
                daily(home, Mode::DrunkSim)
            },
            0.0,
        ),
        (
            |killed, home| {
                drop(killed);
                daily(home, Mode::DrunkSim)
            },
            0.25,
        ),
    ];
    for (come_back, most_gained) in ways {
        let recorded_seconds = |frames| {
            let home = tempdir().unwrap();
            let mut tester = daily(home.path(), Mode::DrunkSim);
            tester.reach_play();
            for _ in 0..frames {
                tester.wait(0.1);
            }
            come_back(tester, home.path()).win_rounds(5).close();
            let ticks =
                records(home.path()).daily(Mode::DrunkSim, date(2027, 1, 2)).unwrap()[0].ticks;
            wobbot::session::seconds(ticks)
        };
        let counted = recorded_seconds(97) - recorded_seconds(0);
        assert!((9.699 - most_gained..9.701).contains(&counted), "{counted} s of 9.7 counted");
    }
}

#[test]
fn a_seed_or_moves_set_no_record_and_leave_the_saved_run_alone() {
    let home = tempdir().unwrap();
    start(home.path(), Mode::Stickochet).win().reach_play().close();
    let (saved, kept) = (fs::read(home.path().join(RUN)).unwrap(), records(home.path()));
    let seeded = Launch { seed: Some(1), ..launch_in(home.path()) };
    let moving = Launch { has_moves: true, ..launch_in(home.path()) };
    for launch in [seeded, moving] {
        let mut tester = Tester::new(launch, FirstScreen::Game(Mode::Stickochet));
        for letter in tester.solution().chars() {
            tester.app.script(&Intent::Move(Dir::from_letter(letter).unwrap()));
        }
        assert_eq!(tester.wait(0.0).win().last()["streak"], 2);
        tester.leave().click("daily-stickochet today").win_rounds(5).wait(1.5);
        tester.sees("5/5 cleared").sees("is not recorded").close();
        assert_eq!(records(home.path()), kept);
        assert_eq!(fs::read(home.path().join(RUN)).unwrap(), saved);
    }
    let result = finish_daily(&mut daily(home.path(), Mode::Stickochet), 5);
    assert!(result.contains("✅✅✅✅✅"), "the rehearsal is not marked in {result}");
}

#[test]
fn the_key_diagram_marks_the_hud_the_save_the_result_and_the_replay() {
    let home = tempdir().unwrap();
    let recording = Launch { records_replay: true, ..launch_in(home.path()) };
    let mut tester = Tester::new(recording, FirstScreen::Daily(Mode::DrunkSim));
    assert!(!tester.win().reach_play().text().contains("key diagram"));
    switch_key_diagram(&mut tester).sees("KEYS GO").sees("with the key diagram");
    switch_key_diagram(&mut tester).close();
    let replay = tester.replay();
    watch(&replay, 1.0).sees("with the key diagram");

    let mut tester = daily(home.path(), Mode::DrunkSim);
    assert!(finish_daily(&mut tester, 4).ends_with(" s, with the key diagram"));
    tester.sees("2   perfect ★, with the key diagram");
    assert!(!tester.text().contains("3   perfect ★,"));
}

#[test]
fn the_key_diagram_has_records_of_its_own_and_marks_nothing_where_it_adds_nothing() {
    let home = tempdir().unwrap();
    let mut tester = start(home.path(), Mode::DrunkSim);
    switch_key_diagram(tester.win().reach_play()).win_rounds(2);
    tester.press("Esc").click("records");
    tester.sees("normal 5×5 1 1 1 1").sees("normal 5×5, key diagram 3 3 2 2").close();

    let overrides =
        OptionOverrides { difficulty: Some(Difficulty::Easy), ..OptionOverrides::default() };
    for mode in Mode::ALL {
        let mut easy =
            Tester::new(Launch { overrides, ..launch_in(home.path()) }, FirstScreen::Game(mode));
        assert!(easy.app.settings().key_diagram && !easy.win().text().contains("key diagram"));
    }
}

#[test]
fn a_hint_that_repeats_a_warning_is_free_and_any_other_costs_the_streak() {
    let cases = [
        (".@../..../..../.G..", "Right H Z Down", 1),
        (".@../..../..../.*.G", "Right H Z Down Right", 1),
        (".@../..../..../.*.G", "Right Z H Down Right", 0),
    ];
    for (level, keys, streak) in cases {
        let mut tester = Tester::new(Launch { records_replay: true, ..launch() }, levels(level));
        assert_eq!(tester.press(keys).last()["streak"], streak, "{keys}");
        let replay = tester.replay();
        assert_eq!(watch(&replay, 1.0).events(), tester.events());
    }
}

#[test]
fn a_run_whose_clock_was_altered_is_kept_and_sets_no_more_records() {
    let home = tempdir().unwrap();
    let mut tester = start(home.path(), Mode::DrunkSim);
    alter_clock(tester.win().reach_play());
    tester.sees("altered clock").win().close();
    let mut tester = start(home.path(), Mode::DrunkSim);
    assert_eq!(tester.win().sees("altered clock").last()["score"], 3);
    tester.press("Esc").click("start-over new-run");
    tester.win().close();
    let tally = records(home.path()).tallies["drunk-sim-normal-5x5"];
    assert_eq!((tally.rounds, tally.best_score), (2, 1));
}

#[test]
fn a_daily_attempt_whose_clock_was_altered_says_so_and_stands() {
    let home = tempdir().unwrap();
    let mut tester = daily(home.path(), Mode::DrunkSim);
    // Between two rounds, so that the mark has to carry over.
    alter_clock(tester.win());
    drop(tester);
    let result = finish_daily(&mut daily(home.path(), Mode::DrunkSim), 4);
    assert!(result.ends_with("with an altered clock"), "{result}");
    assert_eq!(finish_daily(daily(home.path(), Mode::DrunkSim).sees("just for fun"), 5), result);
}

#[test]
fn playing_a_daily_again_after_midnight_leaves_the_new_days_attempt() {
    for is_from_title in [false, true] {
        let home = tempdir().unwrap();
        let mut tester = daily(home.path(), Mode::Stickochet);
        let first_level = tester.last()["level"].clone();
        tester.win_rounds(5).wait(1.5);
        if is_from_title {
            tester.click("title-screen").click("daily-stickochet today");
        }
        tester.app.set_date(date(2027, 1, 3));
        tester.sees("2027-01-02").click("play-again");
        assert_eq!(tester.last()["level"], first_level);
        tester.win_rounds(5).wait(1.5).click("title-screen").click("daily-stickochet today");
        assert!(tester.last()["level"] != first_level && !tester.text().contains("for fun"));
        tester.close();
        assert_eq!(records(home.path()).dailies.len(), 1);
    }
}

#[test]
fn a_window_left_under_hot_reload_shows_the_path_only_while_the_clock_runs() {
    let watching = Launch { is_hot_reloading: true, ..launch() };
    let mut tester = Tester::new(watching, FirstScreen::Game(Mode::DrunkSim));
    let first_step = tester.reach_play().solution()[..1].to_owned();
    let before = tester.wait(2.0).app.scene();
    tester.input(Input::Focus(false));
    assert_eq!(tester.wait(60.0).app.scene().models, before.models);
    tester.input(Input::Focus(true));
    tester.go(&first_step).sees("TIME 62 s");
}

#[test]
fn a_replay_marks_the_levels_that_it_gives_away_and_no_others() {
    // The replay wins the first round, and only shows the second.
    let cases = [(Mode::Stickochet, [true, false]), (Mode::DrunkSim, [true, true])];
    for (mode, are_given_away) in cases {
        let mut friend =
            Tester::new(Launch { records_replay: true, ..launch() }, FirstScreen::Daily(mode));
        friend.win().reach_play().close();
        let replay = friend.replay();

        let home = tempdir().unwrap();
        let first = FirstScreen::Replay(Replay::new(&replay).unwrap());
        let mut viewer = Tester::new(launch_in(home.path()), first);
        while viewer.wait(0.02).app.is_running() {}
        viewer.close();

        let mut tester = daily(home.path(), mode);
        for is_given_away in are_given_away {
            assert_eq!(tester.win().last()["marks"][0] == "looked-up", is_given_away, "{mode:?}");
        }
        assert_eq!(tester.win().last()["marks"], serde_json::Value::Null);
    }
}

#[test]
fn a_level_is_looked_up_under_any_rule_and_by_the_days_seed() {
    let home = tempdir().unwrap();
    let mut tester = start(home.path(), Mode::Stickochet);
    let code = tester.win().reach_play().copied();
    Tester::new(launch_in(home.path()), levels(&format!("; rules: melting-goop\n{code}"))).close();
    assert_eq!(tester.win().last()["streak"], 0);

    let overrides =
        OptionOverrides { difficulty: Some(Difficulty::Easy), ..OptionOverrides::default() };
    let seeded = Launch { seed: Some(20270102), overrides, ..launch_in(home.path()) };
    Tester::new(seeded, FirstScreen::Game(Mode::Stickochet)).close();
    daily(home.path(), Mode::Stickochet).sees("looked-up level");
}
