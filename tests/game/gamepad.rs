//! What a gamepad's presses do, and the keys of a Mac.

use glam::{Vec2, vec2};
use serde_json::json;
use wobbot::input::{Input, Keyboard, PadButton, Steering};
use wobbot::rules::Dir;
use wobbot::screens::{FirstScreen, Launch, Wake};

use crate::support::{Tester, launch, levels};

const OPEN: &str = "@..*/..../..../...G";

fn tap(tester: &mut Tester, button: PadButton) -> &mut Tester {
    tester.input(Input::PadPressed(button)).input(Input::PadReleased(button))
}

fn presses(places: &[(Vec2, Vec2)]) -> Vec<Dir> {
    let mut steering = Steering::default();
    let changes = places.iter().flat_map(|&(stick, cross)| steering.update(stick, cross));
    changes.filter_map(|(dir, is_pressed)| is_pressed.then_some(dir)).collect()
}

#[test]
fn a_stick_presses_once_for_each_straight_push() {
    let by_stick =
        |places: &[Vec2]| presses(&places.iter().map(|&at| (at, Vec2::ZERO)).collect::<Vec<_>>());
    assert_eq!(by_stick(&[vec2(0.3, 0.1), vec2(-0.5, 0.0), vec2(0.7, 0.7), vec2(0.9, -0.5)]), []);
    assert_eq!(by_stick(&[vec2(0.7, 0.1), vec2(0.6, 0.0), Vec2::X, Vec2::Y]), [Dir::Right]);
    assert_eq!(by_stick(&[vec2(0.7, 0.7), vec2(0.68, 0.2), Vec2::ZERO]), []);
    assert_eq!(by_stick(&[Vec2::X, Vec2::NEG_X]), [Dir::Right, Dir::Left]);
    assert_eq!(by_stick(&[Vec2::Y, Vec2::ZERO, Vec2::Y]), [Dir::Up, Dir::Up]);
}

#[test]
fn a_thumb_that_brushes_a_second_arm_of_the_cross_presses_nothing() {
    let rolled = [Vec2::X, Vec2::ONE, Vec2::X, Vec2::ZERO, Vec2::ONE, Vec2::Y, Vec2::ZERO];
    assert_eq!(presses(&rolled.map(|cross| (Vec2::ZERO, cross))), [Dir::Right]);
}

#[test]
fn labels_show_the_buttons_until_a_key_is_pressed() {
    let mut tester = Tester::new(launch(), levels(OPEN));
    tap(&mut tester, PadButton::Toward(Dir::Right)).sees("B undo");
    assert_eq!(tap(&mut tester, PadButton::B).last()["at"], json!([0, 0]));
    tester.press("Down").sees("Z undo");
}

#[test]
fn a_held_direction_repeats_in_a_menu_but_never_on_a_board() {
    let down = Input::PadPressed(PadButton::Toward(Dir::Down));
    let mut tester = Tester::new(launch(), levels(OPEN));
    let lines = tester.input(down.clone()).events().len();
    assert_eq!(tester.wait(1.0).wait(1.0).events().len(), lines);
    let first = tap(&mut tester, PadButton::Start).input(down).app.focus();
    assert_ne!(tester.wait(0.5).app.focus(), first);
    assert_eq!(tester.input(Input::PadUnplugged).wait(30.0).app.wake(), Wake::Never);
}

#[test]
fn unplugging_the_pad_in_use_pauses_and_a_window_without_focus_ignores_it() {
    let mut tester = Tester::new(launch(), levels(OPEN));
    assert_eq!(tester.input(Input::PadUnplugged).dialog(), None);
    tap(tester.input(Input::Focus(false)), PadButton::Toward(Dir::Down));
    assert_eq!(tester.last()["moves"], 0);
    tap(tester.input(Input::Focus(true)), PadButton::Toward(Dir::Down));
    assert!(tester.input(Input::PadUnplugged).dialog().is_some());
}

#[test]
fn a_mac_is_shown_cmd_and_its_delete_key_erases() {
    let mut tester =
        Tester::new(Launch { keyboard: Keyboard::Mac, ..launch() }, FirstScreen::Title);
    tester.click("how-to-play").sees("Cmd-C").press("Esc").click("editor");
    let before = tester.copied();
    let painted = tester.press("Down 2 Space").copied();
    assert_ne!(painted, before);
    assert_ne!(tester.press("Up Right Space Down Left Backspace").copied(), painted);
    let text = tester.click("pack").sees("Shift-Delete").text();
    assert!(!text.contains("Ctrl") && !text.contains("Page"), "{text}");
}
