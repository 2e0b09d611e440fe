//! What cannot be written is tried again. A file in a folder's place stands for the full disk.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::tempdir;
use wobbot::rules::Mode;
use wobbot::screens::{FirstScreen, Wake};

use crate::saves::{put, records, start};
use crate::support::{Tester, launch_in};

fn fill(home: &Path) -> PathBuf {
    put(&home.join("data"), "a file in the folder's place");
    home.join("data")
}

fn has_failed(tester: &mut Tester) -> bool {
    tester.text().contains("Cannot write")
}

#[test]
fn play_goes_on_and_the_exit_message_names_what_was_never_written() {
    let home = tempdir().unwrap();
    fill(home.path());
    let mut tester = start(home.path(), Mode::Stickochet);
    tester.wait_until(has_failed).wait(20.0).win_rounds(3);
    assert!(!has_failed(&mut tester), "the player is told once");
    assert_eq!(tester.last()["round"], 3);
    tester.close();
    tester.sees("changes are lost").sees("records.json").sees("4x4.json");
}

#[test]
fn rounds_and_a_daily_won_on_a_full_disk_are_written_once_on_quitting() {
    let home = tempdir().unwrap();
    let filler = fill(home.path());
    let mut tester = start(home.path(), Mode::DrunkSim);
    tester.wait_until(has_failed).win_rounds(3);
    tester.leave().click("daily-drunk-sim today").win_rounds(5);
    fs::remove_file(filler).unwrap();
    tester.close();
    tester.sees("Everything was written");
    let records = records(home.path());
    assert_eq!((records.tallies["drunk-sim-normal-5x5"].rounds, records.dailies.len()), (3, 1));
    assert_eq!(start(home.path(), Mode::DrunkSim).last()["score"], 3);
}

#[test]
fn a_failed_write_is_tried_again_with_no_input_and_then_the_game_rests() {
    let home = tempdir().unwrap();
    let filler = fill(home.path());
    let mut tester = start(home.path(), Mode::Stickochet);
    tester.win().reach_play().wait_until(has_failed);
    fs::remove_file(filler).unwrap();
    assert_eq!(tester.wait_for_disk().app.wake(), Wake::Never);
    assert_eq!(records(home.path()).tallies["stickochet-ramp-4x4"].rounds, 1);
}

#[test]
fn the_exit_message_promises_the_editors_draft_only_if_it_was_written() {
    for is_freed in [false, true] {
        let home = tempdir().unwrap();
        let mut tester = Tester::new(launch_in(home.path()), FirstScreen::Title);
        let filler = fill(home.path());
        tester.click("editor").press("Space").wait_until(has_failed);
        if is_freed {
            fs::remove_file(filler).unwrap();
        }
        tester.close();
        let text = tester.text();
        assert_eq!(text.contains("Unsaved levels are kept"), is_freed, "{text}");
        assert_eq!(text.contains("could not be kept"), !is_freed, "{text}");
    }
}
