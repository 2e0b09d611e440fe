//! settings.toml and key bindings.

use std::fs;

use wobbot::app::{First, Input, KeyPress};
use wobbot::store::bindings::KeyName;
use wobbot::store::settings::{Settings, TEMPLATE};
use wobbot::view::{Action, Field, Page};

use crate::support::{Tester, launch, launch_in, levels};

/// Changes the volume and the key for hints in the menus, and gives the file afterwards.
fn after_changes(text: &str, expected_notice: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("config/wobbot/settings.toml");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    let mut tester = Tester::new(launch_in(home.path()), First::Title);
    tester
        .sees(expected_notice)
        .click(Action::Open(Page::Settings))
        .click(Action::Change(Field::Volume, -1));
    tester
        .click(Action::Open(Page::Keys))
        .click(Action::Open(Page::Rebind(7)))
        .press("Q")
        .app
        .close();
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_new_file_holds_the_defaults_and_one_of_format_1_opens() {
    assert_eq!(Settings::parse(TEMPLATE), Ok(Settings::default()));
    let settings = Settings::parse(include_str!("../samples/v1/settings.toml")).unwrap();
    assert_eq!(
        (settings.volume.0, settings.practice_seconds.0, settings.high_contrast),
        (40.0, 7.5, true)
    );
}

#[test]
fn changes_keep_the_players_comments() {
    let after = after_changes("# mine\nvolume = 40 # quiet\n", "");
    assert_eq!(after, "# mine\nvolume = 30 # quiet\n\n[keys]\nhint = [\"Q\"]\n");
}

#[test]
fn a_mistake_names_its_line_and_the_file_is_not_overwritten() {
    for mistake in [
        "volume = 400",
        "volume = loud",
        "volumme = 4",
        "version = 2",
        "keys.hint = \"Hyper\"",
        "keys.jump = \"J\"",
    ] {
        let text = format!("# mine\nvsync = false\n{mistake}\n");
        assert_eq!(after_changes(&text, "line 3:"), text);
    }
}

#[test]
fn on_azerty_moves_go_by_position_and_the_rest_by_letter() {
    let key = |position, label| {
        Input::Key(KeyPress { position: KeyName::parse(position), ..KeyPress::named(label) })
    };
    let mut tester = Tester::new(launch(), levels("..G/.../.@."));
    tester.app.input(key("W", "Z"));
    assert_eq!(tester.last()["at"], serde_json::json!([1, 0]));
    assert_eq!(tester.sees("Backspace undo").press("Backspace").last()["moves"], 0);
    tester.app.input(key(";", "M"));
    assert!(tester.app.is_muted);
}
