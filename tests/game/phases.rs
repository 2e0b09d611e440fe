//! The phase machine, with both games wherever they behave alike.

use serde_json::{Value, json};
use wobbot::input::{Input, KeyPress};
use wobbot::rules::{Mode, OptionOverrides};
use wobbot::screens::{FirstScreen, Launch, Wake};

use crate::support::{Tester, launch, levels};

/// Each kind of run that has scrambled keys and practice.
fn scrambled_runs() -> [Tester; 2] {
    let overrides = OptionOverrides { scrambled: true, ..OptionOverrides::default() };
    Mode::ALL.map(|mode| Tester::new(Launch { overrides, ..launch() }, FirstScreen::Game(mode)))
}

fn runs() -> [Tester; 2] {
    Mode::ALL.map(|mode| Tester::new(launch(), FirstScreen::Game(mode)))
}

fn phases(tester: &Tester) -> Value {
    let changes = tester.events().into_iter().filter(|line| line["event"] == "phase");
    changes.map(|line| json!([line["tick"], line["phase"]])).collect()
}

#[test]
fn practice_lasts_exactly_five_seconds_and_space_ends_it_early() {
    for mut tester in scrambled_runs() {
        tester.wait(10.0).win().wait(1.0).press("Space").wait(1.0);
        let expected = json!([
            [0, "practice"],
            [600, "regenerate"],
            [648, "play"],
            [1200, "regenerate"],
            [1272, "practice"],
            [1320, "regenerate"],
            [1368, "play"]
        ]);
        assert_eq!(phases(&tester), expected);
    }
}

#[test]
fn rounds_go_on_and_each_scramble_is_new() {
    for mut tester in scrambled_runs() {
        let mut previous = json!("UDLR");
        for round in 1..=30 {
            let status = tester.reach_play().last();
            assert_eq!((&status["round"], &status["streak"]), (&json!(round), &json!(round - 1)));
            assert!(status["keys"] != previous && status["keys"] != "UDLR");
            previous = status["keys"].clone();
            assert!(tester.win().last()["score"].as_u64() > status["score"].as_u64());
        }
    }
}

#[test]
fn the_winning_move_is_told_before_the_phase_and_later_keys_are_ignored() {
    for mut tester in runs() {
        let events = tester.win().press("Up Down Z R N").wait(0.55).press("Left").events();
        let tail: Vec<_> = events[events.len() - 2..]
            .iter()
            .map(|line| json!([line["event"], line["phase"]]))
            .collect();
        assert_eq!(tail, [json!(["won", "play"]), json!(["phase", "regenerate"])]);
    }
}

#[test]
fn the_game_is_the_same_at_any_frame_rate() {
    for mode in Mode::ALL {
        let play = |frames: u32| {
            let mut tester = Tester::new(
                Launch { autoplay: true, seed: Some(3), ..launch() },
                FirstScreen::Game(mode),
            );
            for _ in 0..frames {
                tester.wait(20.0 / f64::from(frames));
            }
            tester.wait(0.001).events()
        };
        assert!(play(1).last().unwrap()["round"].as_u64() > Some(5));
        for frames in [7, 600, 2880, 19_997] {
            assert_eq!(play(frames), play(1));
        }
    }
}

#[test]
fn clocks_stop_in_the_menu_and_without_focus() {
    for mut tester in scrambled_runs() {
        tester.wait(1.0).press("Esc").wait(60.0).press("Esc").input(Input::Focus(false));
        tester.wait(60.0).input(Input::Focus(true));
        assert_eq!(tester.press("Up").last()["tick"], 120);
    }
}

#[test]
fn key_repeat_is_no_move() {
    for mut tester in runs() {
        let before = tester.reach_play().events().len();
        tester.input(Input::Key(KeyPress { is_repeat: true, ..KeyPress::named("Right") }));
        assert_eq!(tester.events().len(), before);
    }
}

#[test]
fn every_key_changes_the_picture_at_once_and_all_rests_within_a_second_and_a_half() {
    for mut tester in runs() {
        let first = tester.reach_play().solution()[..1].to_owned();
        let before = tester.wait(2.0).app.scene();
        assert_ne!(tester.go(&first).app.scene().models, before.models);
        let resting = tester.wait(1.5).app.scene();
        // Drunk Sim's clock goes on, once a second.
        let has_clock = tester.last()["mode"] == "drunk-sim";
        let wake = tester.app.wake();
        assert!(if has_clock { matches!(wake, Wake::After(_)) } else { wake == Wake::Never });
        let later = tester.wait(30.0).app.scene();
        assert_eq!(later.models, resting.models);
        assert_eq!(later == resting, !has_clock);
    }
}

#[test]
fn stars_cannot_be_farmed() {
    let mut tester = Tester::new(launch(), levels("@..*/..../..../*..G\n\n@..*/..../..../...G"));
    let mut after = |keys| {
        let status = tester.press(keys).last();
        [status["score"].as_u64().unwrap(), status["moves"].as_u64().unwrap()]
    };
    assert_eq!(after("Up"), [0, 0], "a blocked key is no move");
    assert_eq!(after("Right Left Right"), [1, 3]);
    assert_eq!(after("Z Z Z"), [0, 0]);
    assert_eq!(after("Y Y Down"), [2, 3]);
    assert_eq!(after("R"), [0, 0]);
    assert_eq!(after("Z"), [2, 3], "undo works across a reset");
    assert_eq!(after("N"), [0, 3]);
    assert_eq!(
        tester.wait(1.0).press("Z").last()["event"],
        "unchanged",
        "but not into a round that was given up"
    );
}

#[test]
fn the_goal_ends_a_round_with_stars_left_and_only_par_without_a_hint_is_perfect() {
    let mut tester = Tester::new(launch(), levels(&"@..*/..../..../...G\n\n".repeat(5)));
    let mut after = |keys| {
        let status = tester.reach_play().press(keys).last();
        [status["score"].as_u64().unwrap(), status["streak"].as_u64().unwrap()]
    };
    assert_eq!(after("Down Z Right Down"), [1, 1]);
    assert_eq!(after("Down Right"), [1, 0]);
    assert_eq!(after("H Right Down"), [2, 0]);
    assert_eq!(after("Right Left Right Down"), [3, 0]);
}

#[test]
fn each_level_is_built_around_the_robot_and_the_ramp_rises_and_eases() {
    let mut tester = Tester::new(launch(), FirstScreen::Game(Mode::Stickochet));
    let mut seen = Vec::new();
    for round in 0..22 {
        seen.push(tester.last()["difficulty"].as_str().unwrap()[..2].to_owned());
        let stood =
            if round < 13 { tester.win() } else { tester.press("Left Down N") }.last()["at"]
                .clone();
        assert_eq!(tester.reach_play().last()["at"], stood);
    }
    seen.dedup();
    assert_eq!(seen, ["ea", "no", "ha", "ex", "ha", "no", "ea"]);
}

#[test]
fn a_fall_costs_only_the_streak_and_shows_what_the_key_did() {
    let mut tester = Tester::new(launch(), FirstScreen::Game(Mode::DrunkSim));
    let status = tester.win().fall().sees("You fell").last();
    assert_eq!((&status["score"], &status["streak"]), (&json!(1), &json!(0)));
    assert_eq!(tester.wait(1.0).last()["phase"], "practice");
}

#[test]
fn advice_about_a_fall_is_gone_when_the_next_path_shows() {
    for practice_seconds in [Some(5.0), Some(0.0)] {
        let launch = Launch { practice_seconds, ..launch() };
        let mut tester = Tester::new(launch, FirstScreen::Game(Mode::DrunkSim));
        assert_eq!(tester.fall().sees("You fell").wait(10.0).last()["phase"], "play");
        assert!(!tester.text().contains("You fell"));
    }
}

#[test]
fn dead_ends_are_announced_and_hints_follow_the_robot() {
    let mut tester = Tester::new(launch(), levels(".@../..../..../.G.."));
    tester.press("H").sees("Hint: slide down").press("^C Right").sees("out of reach").press("Z");
    assert!(!tester.text().contains("out of reach"));
    let mut tester = Tester::new(launch(), levels(".@../..../..../.*.G"));
    tester.press("Right").sees("not with every star").press("H").sees("Hint: undo");
}
