//! Three minutes and three strikes.

use serde_json::json;
use tempfile::tempdir;
use wobbot::rules::stickochet::{Course, Level};
use wobbot::rules::{Dice, Dir, Mode};
use wobbot::screens::{FirstScreen, Launch};

use crate::replays::watch;
use crate::saves::records;
use crate::support::{Tester, launch, launch_in};

fn rush(launch: Launch, mode: Mode) -> Tester {
    Tester::new(Launch { records_replay: true, ..launch }, FirstScreen::Rush(mode))
}

/// Makes a move from the start and undoes it, so many times.
fn waste_moves(tester: &mut Tester, count: usize) -> &mut Tester {
    let level: Level = serde_json::from_value(tester.reach_play().last()).unwrap();
    let course = Course::new(&level);
    let dir =
        Dir::ALL.into_iter().find(|&dir| course.slide(course.start(), dir).is_some()).unwrap();
    for _ in 0..count {
        tester.press(dir.name()).press("Z");
    }
    tester
}

#[test]
fn a_round_scores_within_two_moves_of_par_and_undone_moves_count() {
    let mut tester = rush(launch(), Mode::Stickochet);
    let status = waste_moves(&mut tester, 2).win().last();
    assert_eq!((&status["score"], &status["strikes"]), (&json!(1), &json!(0)));
    // Nor can the finishing move be taken back.
    assert_eq!(tester.press("Z").last(), status);

    let solution = waste_moves(&mut tester, 3).solution();
    let status = tester.go(&solution[..solution.len() - 1]).last();
    assert_eq!((&status["score"], &status["strikes"]), (&json!(1), &json!(1)));
    assert_eq!(tester.reach_play().press("H").last()["event"], "unchanged");
}

#[test]
fn three_strikes_end_it_on_a_result_with_the_best_the_misses_and_a_line_to_share() {
    let home = tempdir().unwrap();
    let mut tester = rush(launch_in(home.path()), Mode::DrunkSim);
    tester.win().fall().win().fall().fall().wait(2.5);
    tester
        .sees("Three strikes: 2 points")
        .sees("first personal best")
        .sees("2   fell")
        .sees("5   fell");
    assert_eq!(tester.copied(), "Wobbot Drunk Sim Rush: 2\n⭐❌⭐❌❌");
    tester.click("row-1").sees("was the fall").press("Esc");
    tester.click("start-rush").win_rounds(3).fall().fall().fall().wait(2.5).sees("up from 2");
    tester.click("start-rush").fall().fall().fall().wait(2.5).sees("personal best is 3").close();
    assert_eq!(records(home.path()).best_rush(Mode::DrunkSim), 3);
    assert_eq!(watch(&tester.replay(), 0.3).events(), tester.events());
}

#[test]
fn it_ends_after_three_minutes_which_a_pause_stops_with_the_board_hidden() {
    let mut tester = rush(launch(), Mode::Stickochet);
    tester.win().wait(100.0).sees("1:20").press("Esc").wait(500.0);
    let on_board =
        |tester: &Tester| tester.app.scene().models.iter().any(|model| model.mesh.object == "Wall");
    assert!(!on_board(&tester));
    assert!(on_board(tester.press("Esc").wait(79.9)) && tester.app.is_running());
    assert_eq!(tester.wait(0.2).last()["event"], "time-up");
    assert_eq!(tester.press("Up Down Left Right").last()["event"], "time-up");
    assert_eq!(tester.wait(1.5).press("Space").wait(1.5).dialog(), None);
    tester
        .wait(0.5)
        .sees("Time is up: 1 point")
        .sees("2   out of time")
        .press("V")
        .sees("time ran out")
        .close();
    assert_eq!(watch(&tester.replay(), 7.0).events(), tester.events());
}

#[test]
fn levels_get_harder_paths_grow_and_practice_shrinks() {
    for mode in Mode::ALL {
        let mut tester = rush(launch(), mode);
        let pars: Vec<u64> = tester
            .win_rounds(12)
            .events()
            .iter()
            .filter(|event| event["event"] == "won")
            .map(|won| won["moves"].as_u64().unwrap())
            .collect();
        assert!(pars.is_sorted() && pars[11] >= pars[0] + 5, "{pars:?}");
    }
    let practice_ticks = |rounds| {
        let mut tester = rush(launch(), Mode::DrunkSim);
        let events = tester.win_rounds(rounds).wait(7.0).events();
        let began = events.iter().rposition(|event| event["phase"] == "practice").unwrap();
        events[began + 1]["tick"].as_u64().unwrap() - events[began]["tick"].as_u64().unwrap()
    };
    assert_eq!([0, 4, 20].map(practice_ticks), [600, 480, 180]);
}

#[test]
fn random_keys_score_next_to_nothing() {
    for mode in Mode::ALL {
        let score = |seed: u64| {
            let (mut tester, mut dice) =
                (rush(Launch { seed: Some(seed), ..launch() }, mode), Dice::new(seed, 99));
            while tester.app.is_running() {
                tester.press(Dir::ALL[dice.below(4)].name()).wait(0.1);
            }
            tester.last()["score"].as_u64().unwrap()
        };
        let total: u64 = (0..40).map(score).sum();
        assert!(total <= 8, "{total} points in 40 tries at {mode:?}");
    }
}

#[test]
fn a_scripted_or_helped_rush_sets_no_record() {
    let home = tempdir().unwrap();
    rush(Launch { seed: Some(1), ..launch_in(home.path()) }, Mode::DrunkSim).win().close();
    let mut tester = rush(launch_in(home.path()), Mode::DrunkSim);
    tester.app.change_settings(|settings| settings.key_diagram = true);
    tester.win().fall().fall().fall().wait(2.5).sees("sets no record");
    assert!(tester.copied().contains("1, with the key diagram"));
    tester.close();
    assert_eq!(records(home.path()).best_rush(Mode::DrunkSim), 0);
}
