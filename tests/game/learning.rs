//! What a miss teaches: taking it back, the review, hints and the ramp.

use serde_json::{Value, json};
use tempfile::tempdir;
use wobbot::input::{Input, KeyPress};
use wobbot::rules::Mode;
use wobbot::screens::{FirstScreen, Launch};

use crate::replays::watch;
use crate::saves::records;
use crate::support::{PAR_17, Tester, launch, launch_in, levels};

/// `RD` is perfect, `DR` leaves the star, and `RLRD` is two over par.
const CORNER: &str = "@..*/..../..../...G";

fn corner_then_par_17() -> Tester {
    Tester::new(Launch { records_replay: true, ..launch() }, levels(&format!("{CORNER}\n{PAR_17}")))
}

fn figures(tester: &Tester) -> Value {
    let status = tester.last();
    json!(["phase", "round", "at", "moves", "score"].map(|name| &status[name]))
}

/// Finishes the round in play with every star, but not at par.
fn win_with_a_hint(tester: &mut Tester) -> &mut Tester {
    tester.reach_play().press("H").win()
}

#[test]
fn undo_takes_back_a_finishing_move_at_any_time_before_the_next_move() {
    // Before the boards are swapped, after that, and in the next round.
    for seconds in [0.0, 0.5, 30.0] {
        let mut tester = corner_then_par_17();
        tester.go("RLRD").wait(seconds).press("Z");
        assert_eq!(figures(&tester), json!(["play", 1, [3, 0], 3, 1]), "after {seconds} s");
        tester.press("Z Z").go("D");
        assert_eq!((&tester.last()["score"], &tester.last()["streak"]), (&json!(1), &json!(1)));
        assert_eq!(tester.reach_play().last()["level"], PAR_17);
        tester.go("R").close();
        assert_eq!(watch(&tester.replay(), 0.1).events(), tester.events());
    }
}

#[test]
fn a_perfect_round_a_given_up_one_and_one_before_a_move_or_a_hint_stay_over() {
    for (first, then) in
        [("Right Down", ""), ("N", ""), ("Down Right", "Right Z"), ("Down Right", "H")]
    {
        let mut tester = corner_then_par_17();
        tester.press(first).reach_play().press(then).press("Z");
        assert_eq!(
            (&tester.last()["round"], &tester.last()["event"]),
            (&json!(2), &json!("unchanged"))
        );
    }
    // A blocked key is no move.
    assert_eq!(corner_then_par_17().go("DR").reach_play().press("Up Z").last()["round"], 1);
}

#[test]
fn the_move_that_ends_a_list_can_be_taken_back_from_its_result() {
    let mut tester = Tester::new(launch(), levels(CORNER));
    assert_eq!(tester.go("DR").wait(2.0).dialog().as_deref(), Some("list-result"));
    assert_eq!(tester.press("Z").wait(2.0).dialog(), None);
    tester.press("Z").go("RD").wait(2.0).sees("1/1 cleared at par");
}

#[test]
fn taking_back_survives_quitting_and_counts_the_round_once() {
    let home = tempdir().unwrap();
    let start = || Tester::new(launch_in(home.path()), FirstScreen::Game(Mode::Stickochet));
    let mut tester = start();
    let solution = tester.win().reach_play().solution();
    win_with_a_hint(&mut tester).wait(1.0).close();

    let mut tester = start();
    assert_eq!(tester.last()["streak"], 0);
    let status = tester.press("Z").last();
    assert_eq!((&status["round"], &status["streak"]), (&json!(2), &json!(1)));
    tester.go(&solution[solution.len() - 1..]).close();
    assert_eq!(records(home.path()).tallies["stickochet-ramp-4x4"].rounds, 2);
}

#[test]
fn a_held_undo_stops_at_the_start_of_the_round() {
    let mut tester = corner_then_par_17();
    tester.go("DR").reach_play().go("R");
    for _ in 0..5 {
        tester.input(Input::Key(KeyPress { is_repeat: true, ..KeyPress::named("Z") }));
    }
    assert_eq!(figures(&tester), json!(["play", 2, [0, 0], 0, 0]));
}

#[test]
fn a_review_names_the_move_that_lost_par_and_steps_through_both_routes() {
    let mut tester = corner_then_par_17();
    tester.press("V").sees("once a round is over");
    // What was undone is no part of the route.
    tester.go("D").press("Z").go("RLRD").press("V");
    tester.sees("Move 2 lost par: you slid left, where down would have kept it.");
    tester.sees("Your route: 4 moves").sees("Shortest: 2 moves").sees("1 3 4 2");
    tester.press("Right Right Right").sees("Your route: move 3 of 4").sees("Shortest: move 2 of 2");
    tester.press("Enter").sees("Your route: move 1 of 4");
    assert_eq!(tester.press("Esc").reach_play().last()["level"], PAR_17);
}

#[test]
fn a_review_follows_the_shortest_route_that_the_player_was_on() {
    let two_ways = "@../.#./..G";
    for (moves, next) in [("R", "down"), ("D", "right")] {
        let back = if moves == "R" { "L" } else { "U" };
        let mut tester = Tester::new(launch(), levels(&format!("{two_ways}\n{PAR_17}")));
        tester
            .go(moves)
            .go(back)
            .press("N V")
            .sees("Move 2 lost par")
            .sees(&format!("where {next} would"));
    }
    corner_then_par_17().go("R").press("N V").sees("still on par");
    corner_then_par_17().go("RD").press("V").sees("Your route is a shortest one");
}

#[test]
fn a_review_of_a_fall_names_the_keys() {
    let mut tester = Tester::new(launch(), FirstScreen::Game(Mode::DrunkSim));
    tester.fall().press("V").sees("was the fall: the").sees("it took the");
}

#[test]
fn a_retry_counts_for_nothing_and_leaves_the_run_and_its_replay_as_they_were() {
    let home = tempdir().unwrap();
    let launch = Launch { records_replay: true, ..launch_in(home.path()) };
    let mut tester = Tester::new(launch, FirstScreen::Game(Mode::Stickochet));
    let solution = tester.reach_play().solution();
    let before = tester.press("N").reach_play().last();
    tester.press("V R").sees("nothing counts").go(&solution).wait(0.5).sees("Perfect");
    tester.wait(1.0).sees("Your route").press("Esc");
    assert_eq!(tester.last(), before);
    tester.win().close();
    assert_eq!(records(home.path()).tallies["stickochet-ramp-4x4"].rounds, 2);
    assert_eq!(watch(&tester.replay(), 0.1).events(), tester.events());
}

#[test]
fn a_round_that_was_reviewed_and_taken_back_is_not_perfect() {
    let home = tempdir().unwrap();
    let mut tester = Tester::new(launch_in(home.path()), FirstScreen::Game(Mode::Stickochet));
    win_with_a_hint(&mut tester).press("V Esc Z R");
    assert_eq!(tester.last()["marks"], json!(["looked-up"]));
}

#[test]
fn a_row_of_a_result_page_opens_its_review() {
    let mut tester = corner_then_par_17();
    tester.go("RLRD").win().wait(2.0).click("row-0").sees("Move 2 lost par");
    assert_eq!(tester.press("Esc").dialog().as_deref(), Some("list-result"));
    tester.press("Down Enter").sees("Your route: 17 moves");
}

#[test]
fn a_first_hint_names_the_star_and_only_the_second_gives_the_move() {
    let mut tester = corner_then_par_17();
    tester.press("H").sees("the star in row 1, column 4").sees("HINT USED");
    assert!(!tester.text().contains("slide"));
    assert!(!tester.app.scene().models.iter().any(|model| model.mesh.object == "Arrow"));
    tester.press("H").sees("Hint: slide right.");
    // Only the heart is left to name.
    tester.go("R").press("H").sees("Hint: slide down.");
}

#[test]
fn the_count_of_moves_says_when_par_is_lost_and_no_sooner() {
    let mut tester = corner_then_par_17();
    assert!(!tester.go("D").text().contains("PAR LOST"));
    tester.go("U").sees("PAR LOST");
    assert!(!tester.press("Z Z").go("RD").text().contains("PAR LOST"));
}

#[test]
fn the_ramp_rises_a_move_at_a_time_and_announces_each_promotion() {
    let mut tester = Tester::new(launch(), FirstScreen::Game(Mode::Stickochet));
    let (mut pars, mut news) = (Vec::new(), Vec::new());
    for _ in 0..13 {
        let status = tester.reach_play().wait(2.0).last();
        pars.push(status["par"].as_u64().unwrap());
        if tester.text().contains(&format!("Up to {}!", status["difficulty"].as_str().unwrap())) {
            news.push(status["round"].clone());
        }
        tester.win();
    }
    assert_eq!(pars[..12], Vec::from_iter(4..16));
    assert_eq!(news, [4, 8, 13]);
    tester.reach_play().press("N").reach_play().wait(2.0).sees("Back to hard");
}

#[test]
fn a_new_players_first_practice_waits_for_a_key_unless_the_run_is_scripted() {
    let home = tempdir().unwrap();
    let start = |seed| {
        Tester::new(
            Launch { seed, records_replay: true, ..launch_in(home.path()) },
            FirstScreen::Game(Mode::DrunkSim),
        )
    };
    assert_eq!(start(Some(1)).wait(6.0).last()["phase"], "play");
    let mut tester = start(None);
    assert_eq!(
        tester.wait(60.0).sees("with your first key").press("Up").wait(4.9).last()["phase"],
        "practice"
    );
    assert_eq!(tester.wait(0.2).last()["phase"], "regenerate");
    assert_eq!(tester.win().wait(7.0).last()["phase"], "play");
    tester.close();
    assert_eq!(watch(&tester.replay(), 1.0).events(), tester.events());
    assert_eq!(start(None).wait(6.0).last()["phase"], "play");
}

#[test]
fn drunk_sims_clock_ticks_while_the_player_thinks() {
    let mut tester = Tester::new(launch(), FirstScreen::Game(Mode::DrunkSim));
    tester.press("Space").wait(0.4 + 2.25).sees("TIME 2 s");
    assert!(
        matches!(tester.app.wake(), wobbot::screens::Wake::After(wait) if (wait - 0.75).abs() < 0.01)
    );
    tester.wait(0.75).sees("TIME 3 s");
}
