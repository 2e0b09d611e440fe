//! What a screen reader is told.

use wobbot::input::Input;
use wobbot::rules::{Difficulty, Mode, OptionOverrides};
use wobbot::screens::{FirstScreen, Launch, Request};
use wobbot::ui::Role;

use crate::support::{Tester, launch, levels};

fn said(tester: &mut Tester) -> String {
    let words = |request| if let Request::Say(words) = request { Some(words) } else { None };
    tester.requests().into_iter().filter_map(words).collect::<Vec<_>>().join(" ")
}

fn cells(tester: &Tester) -> Vec<String> {
    let tree = tester.app.widgets();
    tree.all().filter(|widget| widget.role == Role::Cell).map(|cell| cell.label.clone()).collect()
}

#[test]
fn nothing_is_put_in_words_until_a_reader_runs() {
    let mut tester = Tester::new(launch(), levels("@.*/..G"));
    assert_eq!(said(tester.press("Right Z")), "");
    assert!(cells(&tester).is_empty());
    assert!(said(tester.input(Input::Reader(true))).contains("Star at row 1, column 3."));
    assert_eq!(cells(&tester).len(), 6);
    assert_eq!(said(tester.input(Input::Reader(false)).press("Right")), "");
}

#[test]
fn exploring_the_board_makes_no_move() {
    let mut tester = Tester::new(launch(), levels("@.*/..G"));
    tester.input(Input::Reader(true)).press("+Right +Right +Right +Down");
    assert_eq!(tester.app.focus_for_reader().unwrap(), "cell-2-3");
    assert_eq!(tester.last()["moves"], 0);
}

#[test]
fn a_path_that_has_gone_dark_is_not_told() {
    let overrides = OptionOverrides { difficulty: Some(Difficulty::Expert), ..Default::default() };
    let mut tester =
        Tester::new(Launch { overrides, ..launch() }, FirstScreen::Game(Mode::DrunkSim));
    assert!(said(tester.input(Input::Reader(true)).reach_play()).contains("The path goes"));
    let way = tester.solution();
    assert!(!said(tester.go(&way[..1]).press("Enter")).contains("path"));
    assert!(!cells(&tester).iter().any(|cell| cell.contains("leading")));
}
