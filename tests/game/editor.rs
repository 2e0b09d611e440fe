//! The level editor.

use std::fs;
use std::path::Path;

use glam::vec2;
use tempfile::TempDir;
use wobbot::editor::Editor;
use wobbot::input::Input;
use wobbot::screens::{FirstScreen, Request, Wake};

use crate::support::{ENCODINGS, Tester, launch_in, make_read_only};

const FILE: &str = "; my levels\n@..*\n....\n....\n...G\n\nSecond\n@ . G\n";

/// B and C are alike.
pub const A_B_C: &str = "A\n@.G\n...\n\nB\n@..G\n....\n\nC\n@..G\n....\n";

pub fn home_with(content: impl AsRef<[u8]>) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("mine.txt"), content).unwrap();
    home
}

pub fn open_as(home: &Path, name: &str) -> Tester {
    let editor = Editor::open(Some(home.join(name)), Some(&home.join("data"))).unwrap();
    Tester::new(launch_in(home), FirstScreen::Editor(Box::new(editor)))
}

pub fn open(home: &Path) -> Tester {
    open_as(home, "mine.txt")
}

pub fn saved(home: &Path) -> String {
    fs::read_to_string(home.join("mine.txt")).unwrap()
}

#[test]
fn strokes_update_par_and_save_beside_the_other_levels() {
    let home = home_with(FILE);
    let mut tester = open(home.path());
    tester.sees("PAR 2").press("4 Space").sees("cannot rest on the star in row 2, column 2");
    tester.press("Z").sees("PAR 2").press("Y 2 Space +Right +Left +Down ^S").sees("Saved in");
    assert_eq!(
        saved(home.path()),
        FILE.replace("@..*\n....", "@..*\n.#..").replace("...G\n", "...G\n....\n")
    );
}

#[test]
fn a_drag_paints_each_tile_and_undoes_as_one() {
    let home = home_with(FILE);
    let mut tester = open(home.path());
    tester.drag(vec2(575.0, 305.0), vec2(835.0, 305.0)).press("^S");
    assert!(saved(home.path()).contains("@..*\n.###\n"));
    tester.press("Z ^S");
    assert_eq!(saved(home.path()), FILE);
}

#[test]
fn one_key_tests_and_returns_and_one_makes_it_harder() {
    let home = home_with(FILE);
    let mut tester = open(home.path());
    tester
        .press("T")
        .sees("MOVES")
        .press("T")
        .sees("PAR 2")
        .press("T")
        .win()
        .wait(1.5)
        .sees("PAR 2")
        .press("H");
    while tester.wait(0.001).app.next_change() != Wake::Never {
        std::thread::yield_now();
    }
    assert!(!tester.sees("unsaved").text().contains("PAR 2"));
}

#[test]
fn unsaved_work_holds_up_quitting_and_survives_being_stopped() {
    let home = home_with(FILE);
    let mut tester = open(home.path());
    tester.press("Space").input(Input::CloseRequested);
    assert_eq!((tester.dialog(), tester.requests()), (Some("unsaved".into()), vec![]));
    drop(tester);

    let mut tester = open(home.path());
    tester.sees("unsaved work is back").press("^Q").click("save-and-quit").close();
    assert_eq!(tester.requests(), [Request::Quit]);
    assert!(saved(home.path()).contains(".#.."));
    drop(tester);
    assert!(!open(home.path()).text().contains("unsaved"));
}

#[test]
fn a_level_can_be_removed_and_a_printed_par_goes_with_its_level() {
    let home = home_with(FILE);
    let printed =
        "; level 1: par 21, solution U, code 0120-A13R-T034-G9JV\n.~*#\nG@#*\n~#..\n.~.#\n";
    fs::write(home.path().join("mine.txt"), format!("{printed}\n{FILE}")).unwrap();
    open(home.path())
        .press("Up Delete PageDown +Delete")
        .sees("will remove")
        .press("^S")
        .sees("LEVEL 2/2");
    assert_eq!(saved(home.path()), "..*#\nG@#*\n~#..\n.~.#\n\n; my levels\n\nSecond\n@ . G\n");
}

#[test]
fn a_stroke_lands_in_its_own_level_after_a_removal_and_the_title_goes_too() {
    let home = home_with(A_B_C);
    let mut tester = open(home.path());
    tester.press("+Delete ^S").sees("LEVEL 1/2").press("Space ^S");
    assert_eq!(saved(home.path()), "B\n@..G\n.#..\n\nC\n@..G\n....\n");
    tester.press("Z ^S PageDown Space ^S");
    assert_eq!(saved(home.path()), "B\n@..G\n....\n\nC\n@..G\n.#..\n");
    tester.press("PageUp +Delete ^S Z ^S");
    assert_eq!(saved(home.path()), "C\n@..G\n....\n");
}

#[test]
fn a_removed_level_takes_only_its_own_lines() {
    let home = home_with(
        "Mine\n\nOne\n@G/\nTwo\n===\n; rules: keys=DULR\n; rules: melting-goop\n@~G/\nThree\n@~G/\n",
    );
    open(home.path()).press("PageDown +Delete ^S");
    assert_eq!(saved(home.path()), "Mine\n\nOne\n@G/\nThree\n@~G/\n");
}

#[test]
fn saving_keeps_every_other_byte_in_any_encoding_and_line_ending() {
    let before = "; café\nÉlan ; rules: keys=DULR\n  @ . G ; déjà vu €\n  . . .\n\n\n  &.\n  *g";
    let after = "; café\nÉlan\n; déjà vu €\n; rules: keys=DULR\n@.G\n.#.\n\n\n  &.\n  *g\n\n\
        @..#\n....\n.~.*\n#..G\n";
    for encode in ENCODINGS {
        for newline in ["\n", "\r\n", "\r"] {
            let home = home_with(encode(&before.replace('\n', newline)));
            open(home.path()).press("Space N ^S").sees("Saved in");
            let bytes = fs::read(home.path().join("mine.txt")).unwrap();
            assert_eq!(bytes, encode(&after.replace('\n', newline)));
        }
    }
}

#[test]
fn a_file_that_the_game_would_refuse_is_not_saved_and_the_work_is_kept() {
    let full = format!("@.G\n...\n;{}\n", "x".repeat((16 << 20) - 10));
    let cases = [
        (full.as_str(), "+Right", "limit of 16 MiB"),
        ("@.G\n...\n", "Up Space Down Space", "at least one level with a par"),
        ("@.G\n...\n", "+Delete", "at least one level with a par"),
        ("582G-43JZ-4NN0-YFW8\n", "Space", "both games"),
    ];
    for (text, keys, message) in cases {
        let home = home_with(text);
        open(home.path()).press(keys).press("^S").sees(message);
        assert!(saved(home.path()) == text, "{message}");
        open(home.path()).sees("unsaved work is back");
    }
}

#[test]
fn a_level_with_no_par_is_saved_beside_one_that_can_be_played() {
    let home = home_with(A_B_C);
    open(home.path()).press("Up Space Down Space ^S").sees("Play skips this level");
    assert_eq!(saved(home.path()), A_B_C.replace("@.G\n...", "@#G\n.#."));
}

#[test]
fn a_read_only_file_is_not_overwritten() {
    let home = home_with(FILE);
    make_read_only(&home.path().join("mine.txt"));
    open(home.path()).press("Space ^S").sees("read-only");
    assert_eq!(saved(home.path()), FILE);
}

#[test]
fn many_dropped_levels_are_saved_in_order_and_too_many_are_refused() {
    let home = home_with("@G\n");
    let many = "\n@.G\n\n@..G\n".repeat(10_000);
    let mut tester = open(home.path());
    for text in [many.clone(), "@G/\n".repeat(250_000)] {
        fs::write(home.path().join("dropped.txt"), text).unwrap();
        tester.input(Input::Dropped(home.path().join("dropped.txt")));
    }
    tester.sees("At most 250000 levels").press("^S").sees("LEVEL 2/20001");
    assert!(saved(home.path()) == format!("@G\n{many}"));
}

#[test]
fn a_huge_file_is_saved_in_the_background_and_nothing_done_meanwhile_is_lost() {
    let others = "@G/\n".repeat(60_000);
    let home = home_with(format!("@.G\n...\n\n{others}"));
    let mut tester = open(home.path());
    // Unlike ^S, this does not wait for the save.
    tester
        .press("Space Ctrl-S")
        .sees("saving…")
        .wait_until(|tester| tester.text().contains("Saved in"));
    assert!(saved(home.path()) == format!("@.G\n.#.\n\n{others}"));

    tester.press("Left Space Ctrl-S Right Right Space Ctrl-S ^Q");
    assert_eq!(tester.requests(), [Request::Quit]);
    assert!(saved(home.path()) == format!("@.G\n###\n\n{others}"));

    tester.press("Delete Ctrl-S").close();
    assert!(saved(home.path()) == format!("@.G\n##.\n\n{others}"));
    assert!(!open(home.path()).text().contains("unsaved work is back"));
}
