//! The level editor.

use std::fs;
use std::path::Path;

use glam::vec2;
use wobbot::app::{Editor, First, Input, Request, Wake};
use wobbot::view::{Action, Page};

use crate::support::{Tester, launch_in};

const FILE: &str = "; my levels\n@..*\n....\n....\n...G\n\nSecond\n@ . G\n";

fn open(home: &Path) -> Tester {
    let path = home.join("mine.txt");
    if !path.exists() {
        fs::write(&path, FILE).unwrap();
    }
    let editor = Editor::open(Some(path), Some(&home.join("data"))).unwrap();
    Tester::new(launch_in(home), First::Editor(Box::new(editor)))
}

fn saved(home: &Path) -> String {
    fs::read_to_string(home.join("mine.txt")).unwrap()
}

#[test]
fn strokes_update_par_and_save_beside_the_other_levels() {
    let home = tempfile::tempdir().unwrap();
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
    let home = tempfile::tempdir().unwrap();
    let mut tester = open(home.path());
    tester.drag(vec2(575.0, 305.0), vec2(835.0, 305.0)).press("^S");
    assert!(saved(home.path()).contains("@..*\n.###\n"));
    tester.press("Z ^S");
    assert_eq!(saved(home.path()), FILE);
}

#[test]
fn one_key_tests_and_returns_and_one_makes_it_harder() {
    let home = tempfile::tempdir().unwrap();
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
    let home = tempfile::tempdir().unwrap();
    let mut tester = open(home.path());
    tester.press("Space").app.input(Input::CloseRequested);
    assert_eq!((tester.app.page(), tester.app.requests.len()), (Some(Page::Unsaved), 0));
    tester.app.close();

    let mut tester = open(home.path());
    tester
        .sees("unsaved work is back")
        .press("^Q")
        .click(Action::QuitEditor { save: true })
        .app
        .close();
    assert_eq!(tester.app.requests, [Request::Quit]);
    assert!(saved(home.path()).contains(".#.."));
    assert!(!open(home.path()).text().contains("unsaved"));
}

#[test]
fn a_level_can_be_removed_and_a_printed_par_goes_with_its_level() {
    let home = tempfile::tempdir().unwrap();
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
