//! Keys that come fast, are held, or lie elsewhere.

use std::thread::sleep;
use std::time::Duration;

use crate::desktop::Desktop;
use crate::game::{Game, OPEN_BOARD, arrows};

/// X key codes, named after a US keyboard.
const W: &str = "25";
const A: &str = "38";
const S: &str = "39";
const D: &str = "40";
const Y: &str = "29";
const Z: &str = "52";
const KEYPAD_2: &str = "88";
const KEYPAD_8: &str = "80";

#[test]
fn a_thousand_presses_at_full_speed_are_all_moves() {
    let desktop = Desktop::new();
    let (game, _) = Game::playing(&desktop, OPEN_BOARD);
    game.press(&arrows(&"RLDU".repeat(250)));
    for (moves, at) in (1..=1000).zip([[3, 0], [0, 0], [0, 3], [0, 0]].into_iter().cycle()) {
        let event = game.next_event();
        assert_eq!((event.moves, event.at), (moves, at));
    }
    assert!(game.close().events.is_empty());
}

#[test]
fn a_held_key_is_one_move() {
    let desktop = Desktop::new();
    let (game, _) = Game::playing(&desktop, OPEN_BOARD);
    desktop.xdotool("keydown Right");
    assert_eq!(game.next_event().at, [3, 0]);
    // The server repeats after 660 ms, and a repeat taken for a press would be a blocked move.
    sleep(Duration::from_millis(1500));
    desktop.xdotool("keyup Right");
    let next = game.answer_to("Left");
    assert_eq!((next.name.as_str(), next.at), ("moved", [0, 0]));
}

#[test]
fn the_keypad_moves_with_num_lock_on_or_off_and_held_undo_repeats() {
    let desktop = Desktop::new();
    let (game, _) = Game::playing(&desktop, OPEN_BOARD);
    for _ in 0..2 {
        assert_eq!([KEYPAD_2, KEYPAD_8].map(|key| game.answer_to(key).at), [[0, 3], [0, 0]]);
        game.press("Num_Lock");
    }
    desktop.xdotool("keydown z");
    assert_eq!([(); 4].map(|()| game.next_event().moves), [3, 2, 1, 0]);
    desktop.xdotool("keyup z");
}

fn with_layout(layout: &str) -> Desktop {
    let desktop = Desktop::new();
    desktop.run("setxkbmap", layout);
    desktop
}

#[test]
fn on_azerty_movement_goes_by_position() {
    let desktop = with_layout("fr");
    let (game, _) = Game::playing(&desktop, OPEN_BOARD);
    for (key, at) in [(S, [0, 3]), (W, [0, 0]), (D, [3, 0]), (A, [0, 0])] {
        let event = game.answer_to(key);
        assert_eq!((event.name.as_str(), event.at), ("moved", at), "key code {key}");
    }
    // This key shows W, so it neither moves nor undoes.
    game.press(Z);
    let undone = game.answer_to("BackSpace");
    assert_eq!((undone.name.as_str(), undone.moves), ("restored", 3));
    assert!(game.close().events.is_empty());
}

#[test]
fn on_qwertz_undo_and_redo_go_by_the_letter_shown() {
    let desktop = with_layout("de");
    let (game, _) = Game::playing(&desktop, OPEN_BOARD);
    assert_eq!([D, Y, Z].map(|key| game.answer_to(key).moves), [1, 0, 1]);
}
