//! settings.toml and key bindings.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use wobbot::input::KeyName;
use wobbot::input::{Input, KeyPress};
use wobbot::screens::FirstScreen;
use wobbot::store::settings::Settings;

use crate::support::{ENCODINGS, Tester, launch, launch_in, levels, make_read_only};

/// A home whose settings are yet to be written, and their path.
fn new_home() -> (TempDir, PathBuf) {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("config/wobbot/settings.toml");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    (home, path)
}

/// Changes the volume and the key for hints in the menus, and gives the first screen's text.
fn change_two_settings(home: &TempDir) -> String {
    let mut tester = Tester::new(launch_in(home.path()), FirstScreen::Title);
    let first_screen = tester.text();
    tester.click("settings").click("volume-less");
    tester.click("keys").click("key-hint").press("Q");
    tester.close();
    first_screen
}

#[test]
fn a_new_file_holds_the_defaults_and_one_of_format_1_opens() {
    assert_eq!(Settings::parse(&Settings::template()), Ok(Settings::default()));
    let settings = Settings::parse(include_str!("../samples/v1/settings.toml")).unwrap();
    assert_eq!(
        (settings.volume.0, settings.practice_seconds.0, settings.high_contrast),
        (40.0, 7.5, true)
    );
}

#[test]
fn changes_keep_the_players_comments_encoding_and_line_endings() {
    let before = "# café\nvolume = 40 # très bas\n";
    let after = "# café\nvolume = 30 # très bas\n\n[keys]\nhint = [\"Q\"]\n";
    let with_no_notice = change_two_settings(&new_home().0);
    for encode in ENCODINGS {
        for newline in ["\n", "\r\n"] {
            let (home, path) = new_home();
            fs::write(&path, encode(&before.replace('\n', newline))).unwrap();
            assert_eq!(change_two_settings(&home), with_no_notice);
            assert_eq!(fs::read(path).unwrap(), encode(&after.replace('\n', newline)));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_is_written_through() {
    let (home, path) = new_home();
    std::os::unix::fs::symlink("../../dotfiles/wobbot.toml", &path).unwrap();
    change_two_settings(&home);
    assert!(path.is_symlink());
    let target = fs::read_to_string(home.path().join("dotfiles/wobbot.toml")).unwrap();
    assert!(target.contains("volume = 60"));
}

#[test]
fn read_only_settings_stay_as_they_are() {
    let (home, path) = new_home();
    fs::write(&path, "volume = 40\n").unwrap();
    make_read_only(&path);
    change_two_settings(&home);
    assert_eq!(fs::read_to_string(path).unwrap(), "volume = 40\n");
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
        let (home, path) = new_home();
        fs::write(&path, &text).unwrap();
        assert!(change_two_settings(&home).contains("line 3:"), "{mistake}");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn on_azerty_moves_go_by_position_and_the_rest_by_letter() {
    let key = |position, label| {
        Input::Key(KeyPress { position: KeyName::parse(position), ..KeyPress::named(label) })
    };
    let mut tester = Tester::new(launch(), levels("..G/.../.@."));
    tester.input(key("W", "Z"));
    assert_eq!(tester.last()["at"], serde_json::json!([1, 0]));
    assert_eq!(tester.sees("Backspace undo").press("Backspace").last()["moves"], 0);
    tester.input(key(";", "M"));
    assert_eq!(tester.app.volume(), 0.0);
}
