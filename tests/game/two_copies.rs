//! Two windows that share one player's files.

use std::fs;

use tempfile::tempdir;
use wobbot::rules::Mode;

use crate::saves::{daily, put, records, start};

#[test]
fn the_second_copy_says_that_a_run_is_taken_and_never_writes_its_save() {
    let home = tempdir().unwrap();
    let mut first = start(home.path(), Mode::DrunkSim);
    let mut second = start(home.path(), Mode::DrunkSim);
    first.win_rounds(3).close();
    second.sees("Another window").wait(60.0).win().wait(60.0).sees("not saved");
    second.press("Esc").click("start-over new-run");
    second.press("Up").wait(10.0).close();
    assert_eq!(start(home.path(), Mode::DrunkSim).last()["score"], 3);
}

#[test]
fn a_run_that_one_copy_has_left_passes_to_the_other_and_back() {
    let home = tempdir().unwrap();
    let mut first = start(home.path(), Mode::DrunkSim);
    first.win().leave().wait_for_disk();
    start(home.path(), Mode::DrunkSim).win().close();
    assert_eq!(first.click("continue").last()["score"], 2);
}

#[test]
fn a_run_that_is_still_to_be_written_stays_with_its_copy() {
    let home = tempdir().unwrap();
    let obstacle = home.path().join("data/wobbot/runs");
    put(&obstacle, "a file in the folder's place");
    let mut first = start(home.path(), Mode::DrunkSim);
    first.win().leave().wait_until(|first| first.text().contains("Cannot write"));
    start(home.path(), Mode::DrunkSim).sees("Another window");
    fs::remove_file(obstacle).unwrap();
    first.close();
    assert_eq!(start(home.path(), Mode::DrunkSim).last()["score"], 1);
}

#[test]
fn two_copies_lose_no_record() {
    let home = tempdir().unwrap();
    let mut copies = [(); 2].map(|()| start(home.path(), Mode::DrunkSim));
    for _ in 0..10 {
        for copy in &mut copies {
            copy.win();
        }
    }
    for copy in &mut copies {
        copy.close();
    }
    let tally = records(home.path()).tallies["drunk-sim-normal-5x5"];
    assert_eq!((tally.rounds, tally.best_score), (20, 10));
}

#[test]
fn a_second_window_gives_no_second_daily_attempt() {
    let home = tempdir().unwrap();
    let mut first = daily(home.path(), Mode::Stickochet);
    let mut second = daily(home.path(), Mode::Stickochet);
    assert_eq!(second.sees("Another window").events().len(), 0);

    first.press("N").win_rounds(4).close();
    // The records alone must be enough, though the second window read them before.
    fs::remove_dir_all(home.path().join("data/wobbot/runs")).unwrap();
    second.click("daily-stickochet today").sees("just for fun").win_rounds(5).wait(1.5);
    second.sees("Your first attempt stands: 4/5 cleared at par");
}

#[test]
fn a_daily_whose_result_never_reached_the_records_is_not_given_again() {
    let home = tempdir().unwrap();
    daily(home.path(), Mode::Stickochet).press("N").win_rounds(4).close();
    let before = records(home.path());
    fs::remove_file(home.path().join("data/wobbot/records.json")).unwrap();
    daily(home.path(), Mode::Stickochet).sees("just for fun").close();
    assert_eq!(records(home.path()), before);
}

#[test]
fn of_two_copies_that_had_no_room_for_the_lock_the_loser_never_writes() {
    let home = tempdir().unwrap();
    put(&home.path().join("data"), "a file in the folder's place");
    let mut copies = [1, 2].map(|rounds| {
        let mut copy = start(home.path(), Mode::DrunkSim);
        copy.win_rounds(rounds).wait_until(|copy| copy.text().contains("Cannot write"));
        copy
    });
    fs::remove_file(home.path().join("data")).unwrap();
    let saved = home.path().join("data/wobbot/runs/drunk-sim-normal-5x5.json");
    copies[0].wait_until(|_| saved.exists());
    let scores = copies.each_mut().map(|copy| copy.win_rounds(3).last()["score"].clone());
    // Closing tries every write again, so the loser's turn comes once the lock is free.
    std::thread::sleep(wobbot::store::Writer::RETRY);
    let has_lost = copies.each_mut().map(|copy| {
        copy.close();
        copy.text().contains("another window")
    });
    assert_ne!(has_lost[0], has_lost[1]);
    assert_eq!(
        start(home.path(), Mode::DrunkSim).last()["score"],
        scores[usize::from(has_lost[0])]
    );
}
