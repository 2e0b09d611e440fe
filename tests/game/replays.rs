//! Recording, and playing back.

use wobbot::rules::{Mode, OptionOverrides};
use wobbot::screens::{FirstScreen, Launch, Replay};
use wobbot::session::replay::{ReplayError, parse};

use crate::support::{Tester, launch, launch_in};

pub const SAMPLE: &str = include_str!("../samples/v1/replay.jsonl");
pub const SAMPLE_V2: &str = include_str!("../samples/v2/replay.jsonl");
pub const SAMPLE_V3: &str = include_str!("../samples/v3/replay.jsonl");

pub fn watch(text: &str, frame_seconds: f64) -> Tester {
    let mut viewer = Tester::new(launch(), FirstScreen::Replay(Replay::new(text).unwrap()));
    while viewer.wait(frame_seconds).app.is_running() {}
    viewer
}

#[test]
fn a_replay_gives_the_same_events_at_any_frame_rate() {
    let home = tempfile::tempdir().unwrap();
    let overrides =
        OptionOverrides { melting_goop: true, scrambled: true, ..OptionOverrides::default() };
    // The second time the runs are resumed, not new.
    for _ in 0..2 {
        let mut tester = Tester::new(
            Launch { records_replay: true, overrides, ..launch_in(home.path()) },
            FirstScreen::Game(Mode::Stickochet),
        );
        tester
            .wait(0.3)
            .reach_play()
            .press("Up Left H Z Y N")
            .wait(0.2)
            .press("Down")
            .win()
            .wait(3.0);
        tester.press("Esc").click("settings").click("practice_seconds-less");
        tester.press("Esc Esc").win().wait(9.0).press("Esc").click("play-drunk-sim");
        tester.win().fall().wait(2.0).press("Left").wait(0.4).close();
        let text = tester.replay();
        for frame_seconds in [0.004, 0.37, 1000.0] {
            assert_eq!(watch(&text, frame_seconds).events(), tester.events());
        }
    }
}

#[test]
fn a_replay_of_format_1_plays_its_own_levels() {
    let status = watch(SAMPLE, 1.0).last();
    assert_eq!(
        status,
        serde_json::from_str::<serde_json::Value>(include_str!("../samples/v1/replay-end.json"))
            .unwrap()
    );
    assert_eq!(watch(&SAMPLE.replace('\n', "\r\n"), 1.0).last(), status);
}

#[test]
fn a_hint_after_a_warning_costs_the_streak_in_format_1_and_not_in_format_2() {
    let old = watch(include_str!("../samples/repeated-hint-v1.jsonl"), 1.0).last();
    assert_eq!((&old["score"], &old["streak"]), (&1.into(), &0.into()));
    let new = watch(SAMPLE_V2, 1.0).last();
    assert_eq!((&new["score"], &new["streak"]), (&1.into(), &1.into()));
    assert_eq!(new["marks"], serde_json::json!(["key-diagram"]));
}

#[test]
fn undo_takes_back_a_finishing_move_only_from_format_3_on() {
    // Both press Down, Right, Z, Z, Right and Down on the first of two levels.
    let ends = [include_str!("../samples/undo-after-finish-v1.jsonl"), SAMPLE_V3].map(|text| {
        let status = watch(text, 1.0).last();
        ["round", "score"].map(|name| status[name].as_u64().unwrap())
    });
    assert_eq!(ends, [[2, 0], [1, 1]]);
}

#[test]
fn a_replay_cut_anywhere_plays_up_to_the_cut() {
    let whole = watch(SAMPLE, 1000.0).events();
    let first_run = SAMPLE.match_indices('\n').nth(1).unwrap().0;
    for cut in (first_run..SAMPLE.len()).step_by(13) {
        let played = watch(&SAMPLE[..cut], 1000.0).events();
        assert!(whole.starts_with(&played), "cut at {cut}");
        // Each command of the sample has one line of its own.
        let whole_lines = SAMPLE[..cut].lines().filter(|line| line.ends_with("\"}"));
        let commands =
            whole_lines.filter(|line| line.starts_with("{\"command\"") && line.contains("check"));
        let answers = played.iter().filter(|line| line["event"] != "phase");
        assert_eq!(answers.count(), commands.count(), "cut at {cut}");
    }
}

#[test]
fn an_altered_replay_and_a_stranger_are_refused() {
    let mut lines: Vec<&str> = SAMPLE.lines().collect();
    let error = |text: &str| parse(text).unwrap_err();
    assert_eq!(error(&SAMPLE.replacen("\"banked\":0", "\"banked\":9", 1)), ReplayError::Altered(2));
    lines.remove(4);
    assert_eq!(error(&lines.join("\n")), ReplayError::Altered(5));
    assert_eq!(error("@..*\n...G\n"), ReplayError::NotAReplay);
    assert_eq!(error(&SAMPLE.replacen(":1,", ":99,", 1)), ReplayError::Newer(99));
}

#[test]
fn the_viewer_pauses_and_changes_speed() {
    let mut viewer = Tester::new(launch(), FirstScreen::Replay(Replay::new(SAMPLE).unwrap()));
    viewer.wait(1.0).sees("Replay 0:01").press("Space").wait(5.0).sees("Replay 0:01");
    viewer.press("Space Right").wait(1.0).sees("Replay 0:03");
}
