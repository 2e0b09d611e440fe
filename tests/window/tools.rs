//! Replays, share codes and profiling, from a real window.

use std::process::Stdio;

use crate::desktop::Desktop;
use crate::game::{Game, OPEN_BOARD, WINDOW};
use crate::process::{Process, output_of, wait_for, wait_until};

#[test]
fn a_recorded_run_verifies_to_its_last_event() {
    for mode in ["stickochet", "drunk-sim"] {
        let desktop = Desktop::new();
        let (game, opening) = Game::playing(&desktop, &format!("{mode} --record run.replay"));
        game.win(&opening);
        game.reach_play();
        let answer = game.answer_to("h Up");
        let last = game.close().events.pop().unwrap_or(answer);
        let verified = output_of(&mut desktop.home.wobbot("replay run.replay --verify"));
        assert_eq!(verified.trim_end(), last.line);
    }
}

fn clipboard(desktop: &Desktop) -> Option<String> {
    let output = desktop.command("xclip", "-selection clipboard -out").output().unwrap();
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

#[test]
fn ctrl_c_copies_the_code_of_the_level_on_show() {
    let desktop = Desktop::new();
    let (game, opening) = Game::playing(&desktop, "stickochet --seed 3");
    game.press("ctrl+c");
    let code = wait_for("a code on the clipboard", || clipboard(&desktop));
    assert_eq!(desktop.home.ask(&format!("solve {code} --json"))["level"], opening.level.unwrap());
}

#[test]
fn ctrl_v_plays_a_code_even_of_the_other_game() {
    let desktop = Desktop::new();
    let shared = desktop.home.ask("generate drunk-sim --seed 3 --json");
    let text = format!(" {}\n", shared["code"].as_str().unwrap().to_lowercase());
    std::fs::write(desktop.home.path("code"), &text).unwrap();
    // With -quiet it stays in the foreground, and so ends with the test.
    let mut xclip = desktop.command("xclip", "-selection clipboard -quiet -in code");
    let _owner = Process::start(xclip.stdout(Stdio::null()).stderr(Stdio::null()));
    wait_until("xclip to offer the code", || clipboard(&desktop).as_ref() == Some(&text));

    let (game, _) = Game::playing(&desktop, OPEN_BOARD);
    game.press("ctrl+v");
    let pasted = game.reach_play().state();
    for field in ["start", "path", "keys"] {
        assert_eq!(pasted[field], shared[field], "{field}");
    }
}

#[test]
fn vsync_off_reports_frame_times_and_the_trace_holds_the_frames() {
    let desktop = Desktop::new();
    let (game, _) = Game::playing(&desktop, "--seed 1 --autoplay --vsync off --profile trace.json");
    assert_eq!(game.reach_play().round, 2);
    let report = game.close().messages;
    let setup = ["(Vulkan)", WINDOW, "look pastel", "repaint changed", "present mode"];
    let figures = ["only what changed", "mean", "median", "99th percentile", "The worst of all"];
    for part in setup.into_iter().chain(figures) {
        assert!(report.contains(part), "no {part} in {report}");
    }
    let count = report.split_once(" frames").and_then(|(before, _)| before.rsplit(' ').next());
    let reported: usize = count.unwrap().parse().unwrap();

    let trace = desktop.home.read_json("trace.json");
    let spans = trace.as_array().unwrap().iter().filter(|span| span["dur"].is_u64());
    let traced = spans.filter(|span| span["name"] == "frame").count();
    assert!(reported > 0 && traced >= reported, "{reported} reported, {traced} traced");
}

/// The trace is written in blocks of several frames.
fn wait_for_frames(desktop: &Desktop, trace: &str) {
    let size = || std::fs::metadata(desktop.home.path(trace)).map_or(0, |file| file.len());
    wait_until("some frames", || size() > 20_000);
}

#[test]
fn vsync_off_on_a_still_board_times_whole_frames_and_says_so() {
    let desktop = Desktop::new();
    let (game, _) =
        Game::playing(&desktop, &format!("{OPEN_BOARD} --vsync off --profile trace.json"));
    wait_for_frames(&desktop, "trace.json");
    let report = game.close().messages;
    assert!(report.contains("frames were whole") && !report.contains("what changed"), "{report}");
}

#[test]
fn the_summary_says_when_a_looks_whole_frames_leave_the_backdrop_alone() {
    let desktop = Desktop::new();
    for (repaint, is_said) in [("changed", true), ("full", false)] {
        let trace = format!("{repaint}.json");
        let options = format!("--vsync off --look jelly --repaint {repaint} --profile {trace}");
        let (game, _) = Game::playing(&desktop, &format!("{OPEN_BOARD} {options}"));
        wait_for_frames(&desktop, &trace);
        let report = game.close().messages;
        assert_eq!(report.contains("add --repaint full"), is_said, "{report}");
    }
}

#[test]
fn quit_after_ends_an_idle_game() {
    let desktop = Desktop::new();
    let printed =
        output_of(&mut Game::command(&desktop, &format!("{OPEN_BOARD} --quit-after 0.3")));
    assert_eq!(printed.lines().count(), 1, "{printed}");
}
