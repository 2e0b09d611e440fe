//! Keys, the wheel and the pointer, as players expect them to work.

use glam::{Vec2, Vec3};
use serde_json::json;
use wobbot::input::{
    Bindings, Button, Control, Input, Intent, KeyContext, KeyName, KeyPress, Keymap,
};
use wobbot::rules::{Dice, Dir, Mode};
use wobbot::scene::Model;
use wobbot::screens::{FirstScreen, Replay};
use wobbot::store::settings::Settings;

use crate::replays::SAMPLE;
use crate::support::{Tester, launch, levels};

const OPEN: &str = "@..*/..../..../...G";
/// What the keys from Q to / say, row by row.
const US: &str = "QWERTYUIOPASDFGHJKL;ZXCVBNM,./";
const LAYOUTS: [&str; 4] = [
    US,
    "AZERTYUIOPQSDFGHJKLMWXCVBN,;:!",
    "QWFPGJLUY;ARSTDHNEIOZXCVBKM,./",
    "',.PYFGCRLAOEUIDHTNS;QJKXBMWVZ",
];

/// The key that says `label` in a layout.
fn key_in(layout: &str, label: &str) -> KeyPress {
    let place = layout.find(label).filter(|_| label.len() == 1);
    let key = KeyPress::named(label);
    KeyPress {
        position: place.map_or(key.position.clone(), |at| KeyName::parse(&US[at..=at])),
        ..key
    }
}

#[test]
fn held_undo_and_redo_repeat_and_stop_at_the_ends() {
    let mut tester = Tester::new(launch(), levels(OPEN));
    tester.press("Right Left Down");
    for (key, expected) in [("Z", [2, 1, 0, 0]), ("Y", [1, 2, 3, 3])] {
        let held = Input::Key(KeyPress { is_repeat: true, ..KeyPress::named(key) });
        assert_eq!([(); 4].map(|()| tester.input(held.clone()).last()["moves"].clone()), expected);
    }
}

#[test]
fn the_keypad_moves_in_games_menus_and_the_editor() {
    let two = || Input::Key(KeyPress { keypad_arrow: Some(Dir::Down), ..KeyPress::named("2") });
    let mut tester = Tester::new(launch(), levels(OPEN));
    assert_eq!(tester.input(two()).last()["at"], json!([0, 3]));
    assert_eq!(tester.press("Esc").input(two()).app.focus().unwrap(), "start-over");
    tester.click("title-screen editor").input(two()).press("Space");
    assert_eq!(tester.press("T").last()["level"], "@..#/..../.#.*/#..G");
}

#[test]
fn alt_enter_fills_the_screen_and_other_keys_with_alt_do_nothing() {
    let mut tester = Tester::new(launch(), FirstScreen::Title);
    assert!(tester.press("Alt-Enter").app.settings().fullscreen);
    assert!(tester.press("Alt-Space Alt-1").events().is_empty());
}

#[test]
fn the_wheel_changes_values_and_scrolls_lists() {
    let mut tester = Tester::new(launch(), levels(&"@G/\n".repeat(20)));
    let volume = tester.press("Esc").click("settings").place_of("volume");
    tester.point(volume).input(Input::Wheel(-1.0)).sees("80%");
    // As a touchpad does.
    tester.input(Input::Wheel(0.6)).sees("80%").input(Input::Wheel(0.6)).sees("70%");
    // The menu shrinks from under the pointer, and the wheel keeps to its value.
    let text_size = tester.place_of("text_size");
    tester.point(text_size).input(Input::Wheel(1.0)).input(Input::Wheel(1.0)).sees("80%");
    tester.input(Input::Wheel(-1.0)).input(Input::Wheel(-1.0)).sees("100%");
    tester.press("Esc").point(Vec2::ONE).input(Input::Wheel(-20.5)).input(Input::Wheel(2.5));
    assert_eq!(tester.app.focus().unwrap(), "copy-code");

    tester.press("Esc").win_rounds(20).wait(1.5).sees("1 to 8 of 20");
    tester.input(Input::Wheel(3.0)).sees("4 to 11 of 20").sees("11   perfect");
    tester.press("PageDown").sees("12 to 19").input(Input::Wheel(9.0)).sees("13 to 20");
    tester.click("more").sees("1 to 8");
}

#[test]
fn binding_the_menu_to_h_leaves_the_hint_a_key_that_works() {
    let mut tester = Tester::new(launch(), levels(OPEN));
    tester.press("Esc").click("settings keys key-menu").press("H").sees("“hint” is now J");
    tester.press("H H Esc").sees("J hint").press("J J").sees("Hint: slide");
    tester.press("H").click("title-screen editor").sees("Ctrl-H harder");
}

#[test]
fn on_colemak_r_restarts_a_replay() {
    let mut viewer = Tester::new(launch(), FirstScreen::Replay(Replay::new(SAMPLE).unwrap()));
    viewer.wait(2.0).sees("Replay 0:02").input(Input::Key(key_in(LAYOUTS[2], "R")));
    viewer.sees("Replay 0:00").sees("1×").sees("R restart");
}

/// Whether some key of the layout does what each control asks for.
fn every_control_works(bindings: &Bindings, layout: &str) -> bool {
    let named = "Up Down Left Right Space Backspace Home End Insert Delete PageUp PageDown Tab Enter Esc F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";
    let labels = layout
        .split_inclusive(|_| true)
        .chain("0 1 2 3 4 5 6 7 8 9".split(' '))
        .chain(named.split(' '));
    let keys: Vec<KeyPress> = labels.map(|label| key_in(layout, label)).collect();
    let mut keymap = Keymap::default();
    // The second time round, it has learnt the layout.
    let mut press_all = || -> Vec<_> {
        keys.iter().filter_map(|key| keymap.press(key, bindings, KeyContext::Game)).collect()
    };
    press_all();
    let intents = press_all();
    Control::all().all(|control| intents.contains(control.intent()))
}

#[test]
fn every_control_keeps_a_working_key_through_any_rebinding_on_any_layout() {
    let controls: Vec<Control> = Control::all().collect();
    for (index, layout) in LAYOUTS.into_iter().enumerate() {
        let labels: Vec<&str> =
            layout.split_inclusive(|_| true).chain(["Esc", "Up", "Space", "Home"]).collect();
        let (mut dice, mut bindings) = (Dice::new(13, index as u64), Bindings::default());
        let mut keymap = Keymap::default();
        for step in 0..300 {
            let key = key_in(layout, dice.pick(&labels).unwrap());
            keymap.press(&key, &bindings, KeyContext::Binding);
            bindings.rebind(dice.pick(&controls).unwrap(), &key, &keymap);
            assert!(
                every_control_works(&bindings, layout),
                "step {step} on {layout}: {bindings:?}"
            );
        }
    }
}

#[test]
fn a_file_cannot_leave_a_control_without_a_key() {
    let spares = "H J K L U I P B X V C F E O Q F1 F8 F9 F10 F12 End Insert Delete PageUp PageDown Tab Enter";
    let greedy = format!("mute = {:?}", spares.split(' ').collect::<Vec<_>>());
    let short =
        ["menu = 'H'", "menu = 'H'\nhint = 'Esc'", "hint = []", "hint = 'Z'\nredo = 'Backspace'"];
    for keys in short.into_iter().chain([greedy.as_str()]) {
        let settings = Settings::parse(&format!("[keys]\n{keys}")).unwrap();
        assert!(LAYOUTS.iter().all(|layout| every_control_works(&settings.keys, layout)), "{keys}");
    }
}

fn models(tester: &Tester, object: &str) -> Vec<Model> {
    tester.app.scene().models.into_iter().filter(|model| model.mesh.object == object).collect()
}

/// The pixel that is this many tiles right of and above the robot.
fn beside_robot(tester: &Tester, right: f32, up: f32) -> Vec2 {
    let robot = models(tester, "Player")[0];
    robot.camera.project(Vec3::from(robot.transform.translation) + Vec3::new(right, up, 0.1))
}

#[test]
fn hovering_shows_the_way_and_the_stop_and_a_click_goes_there() {
    let mut tester = Tester::new(launch(), levels("@.~./..../..../...G"));
    let (pointed, stop) = (beside_robot(&tester, 1.0, -0.2), beside_robot(&tester, 2.0, 0.0));
    let arrow = models(tester.point(pointed), "Arrow")[0];
    assert!(arrow.transform.matrix3.x_axis.x > 0.5);
    let frame = models(&tester, "Frame")[0];
    assert!(frame.camera.project(frame.transform.translation.into()).distance(stop) < 12.0);
    assert!(models(tester.press("Up"), "Arrow").is_empty(), "a key puts it away");
    assert_eq!(tester.drag(pointed, pointed).last()["at"], json!([2, 0]));
}

#[test]
fn a_click_or_a_swipe_with_no_clear_direction_does_nothing() {
    let mut tester = Tester::new(launch(), levels(OPEN));
    let [on_robot, diagonal] = [0.1, 2.0].map(|far| beside_robot(&tester, far, -0.9 * far));
    for pixel in [on_robot, diagonal] {
        assert!(models(tester.point(pixel), "Arrow").is_empty());
        tester.drag(pixel, pixel);
    }
    let right = beside_robot(&tester, 2.0, 0.0);
    assert_eq!(tester.drag(right - 40.0, right).events().len(), 1);
}

#[test]
fn hovering_gives_no_scramble_away() {
    let mut tester = Tester::new(launch(), FirstScreen::Game(Mode::DrunkSim));
    let pixel = beside_robot(&tester, 0.7, 0.0);
    assert!(models(tester.point(pixel), "Arrow").is_empty());
    assert_eq!(tester.app.widgets().find("aim").unwrap().value, "→");
    // In practice, a key that has been tried is known.
    let pixel = beside_robot(tester.press("Right").wait(1.5), 0.7, 0.0);
    assert_eq!(models(tester.point(pixel), "Arrow").len(), 1);
    let pixel = beside_robot(tester.reach_play().wait(1.5), 0.7, 0.0);
    assert!(models(tester.point(pixel), "Arrow").is_empty() && models(&tester, "Frame").is_empty());
    assert!(tester.app.widgets().find("aim").is_some());
}

#[test]
fn escape_just_after_the_last_level_shows_the_result() {
    for first in [levels(OPEN), FirstScreen::Daily(Mode::Stickochet)] {
        let mut tester = Tester::new(launch(), first);
        while tester.win().app.is_running() {}
        tester.press("Esc").sees("cleared at par").wait(5.0).press("Esc").sees("Wobbot");
        assert_eq!(tester.dialog(), None);
    }
}

#[test]
fn a_press_does_not_outlive_the_screen_on_which_it_began() {
    let mut tester = Tester::new(launch(), levels(OPEN));
    let button = tester.press("Esc").place_of("title-screen");
    tester.press("Esc").point(button).input(Input::Pressed(Button::Primary));
    tester.press("Esc").input(Input::Released);
    assert!(tester.app.widgets().find("title-screen").is_some());
}

#[test]
fn in_the_editor_bound_moves_come_before_its_letters_and_its_keys_work_with_ctrl() {
    let settings = Settings::parse("[keys]\nleft = 'H'\nundo = 'N'\nmute = 'Delete'").unwrap();
    let mut keymap = Keymap::default();
    for (key, intent) in [
        ("H", Intent::Move(Dir::Left)),
        ("N", Intent::Undo),
        ("Ctrl-H", Intent::Harder),
        ("Ctrl-Delete", Intent::Erase),
    ] {
        let found = keymap.press(&KeyPress::named(key), &settings.keys, KeyContext::Editor);
        assert_eq!(found, Some(intent), "{key}");
    }
}
