//! Practice time passes only while the player can use it.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::desktop::Desktop;
use crate::game::{Game, OPEN_BOARD};
use crate::process::wait_until;

const TICKS_PER_SECOND: u64 = 120;
const ABSENCE: Duration = Duration::from_secs(2);
/// The game takes a moment to notice that it has stopped.
const NOTICING: Duration = Duration::from_millis(750);

fn practising(desktop: &Desktop) -> Game<'_> {
    let game = Game::start(desktop, "drunk-sim --seed 1 --practice-seconds 60");
    assert_eq!(game.next_event().phase, "practice");
    game
}

#[track_caller]
fn assert_clock_stops(game: &Game, leave: impl FnOnce(), come_back: impl FnOnce()) {
    let began = Instant::now();
    let before = game.answer_to("Up");
    leave();
    sleep(ABSENCE);
    come_back();
    let after = game.answer_to("Down");
    let passed = began.elapsed();
    let counted = Duration::from_millis((after.tick - before.tick) * 1000 / TICKS_PER_SECOND);
    assert_eq!(after.phase, "practice");
    assert!(counted + ABSENCE < passed + NOTICING, "{counted:?} of {passed:?} counted");
}

#[test]
fn practice_ends_by_itself_on_the_tick() {
    let desktop = Desktop::new();
    let game = Game::start(&desktop, "drunk-sim --seed 1 --practice-seconds 1");
    let phases = [(); 3].map(|()| game.next_phase());
    assert_eq!(phases.each_ref().map(|event| &event.phase), ["practice", "regenerate", "play"]);
    assert_eq!(phases[1].tick, TICKS_PER_SECOND);
}

#[test]
fn a_stopped_process_loses_no_practice() {
    let desktop = Desktop::new();
    let game = practising(&desktop);
    assert_clock_stops(&game, || game.process.signal("STOP"), || game.process.signal("CONT"));
}

#[test]
fn minimising_stops_the_clock() {
    let desktop = Desktop::with_window_manager();
    let game = practising(&desktop);
    let minimise = || {
        desktop.xdotool(&format!("windowminimize {}", game.window));
        wait_until("the window to go", || !desktop.is_shown(game.window));
    };
    assert_clock_stops(&game, minimise, || desktop.focus(game.window));
    assert_eq!(game.close().messages, "");
}

#[test]
fn another_window_taking_the_focus_stops_the_clock() {
    let desktop = Desktop::with_window_manager();
    let other = Game::start(&desktop, OPEN_BOARD);
    let game = practising(&desktop);
    assert_clock_stops(&game, || desktop.focus(other.window), || desktop.focus(game.window));
}
