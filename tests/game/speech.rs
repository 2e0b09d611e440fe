//! What a screen reader is told.

use wobbot::input::Input;
use wobbot::rules::{Difficulty, Mode, OptionOverrides};
use wobbot::screens::{FirstScreen, Launch};
use wobbot::ui::Role;

use crate::support::{Tester, launch, levels};

fn said(tester: &mut Tester) -> String {
    tester.app.narrate().news.map_or_default(|news| news.words)
}

fn cells(tester: &Tester) -> Vec<String> {
    let tree = tester.app.widgets();
    tree.all().filter(|widget| widget.role == Role::Cell).map(|cell| cell.label.clone()).collect()
}

#[test]
fn nothing_is_put_in_words_until_a_reader_runs() {
    let mut tester = Tester::new(launch(), levels("@.*/..G"));
    assert!(cells(tester.press("Right Z")).is_empty());
    assert!(said(tester.input(Input::Reader(true))).contains("Star at row 1, column 3."));
    assert_eq!(cells(&tester).len(), 6);
    assert!(cells(tester.input(Input::Reader(false))).is_empty());
}

#[test]
fn exploring_the_board_makes_no_move() {
    let mut tester = Tester::new(launch(), levels("@.*/..G"));
    tester.input(Input::Reader(true)).press("+Right +Right +Right +Down");
    assert_eq!(tester.app.narrate().focus_id.unwrap(), "cell-2-3");
    assert_eq!(tester.last()["moves"], 0);
}

#[test]
fn a_path_that_has_gone_dark_is_not_told() {
    let overrides = OptionOverrides { difficulty: Some(Difficulty::Expert), ..Default::default() };
    let mut tester =
        Tester::new(Launch { overrides, ..launch() }, FirstScreen::Game(Mode::DrunkSim));
    assert!(said(tester.input(Input::Reader(true)).reach_play()).contains("The path goes"));
    let way = tester.solution();
    assert!(!said(tester.go(&way[..1]).press("Enter")).contains("path goes"));
    assert!(!cells(&tester).iter().any(|cell| cell.contains("leading")));
}

fn listening(first: FirstScreen) -> Tester {
    let mut tester = Tester::new(launch(), first);
    said(tester.input(Input::Reader(true)));
    tester
}

#[test]
fn a_move_comes_before_its_verdict_and_the_next_board_does_not_cut_them_short() {
    let mut tester = listening(levels("@.*/..G\n\n@..*/...G"));
    assert!(
        said(tester.press("Right")).starts_with("Went right to row 1, column 3, and took star")
    );
    let won = said(tester.press("Down"));
    assert!(won.starts_with("Went down") && won.contains("MEDAL, gold"), "{won}");
    let next = said(tester.wait(1.0));
    assert!(next.starts_with(&won) && next.contains("4 wide"), "{next}");
    assert!(said(tester.press("Up")).starts_with("Blocked up."));
}

#[test]
fn a_rush_tells_the_moves_left_and_enter_tells_every_figure() {
    let mut tester = listening(FirstScreen::Rush(Mode::Stickochet));
    let way = tester.solution();
    assert!(said(tester.go(&way[..1])).contains("MOVES LEFT, 7"));
    let all = said(tester.press("Enter"));
    assert!(["TIME LEFT", "STRIKES, 0", "SCORE"].iter().all(|words| all.contains(words)), "{all}");
}

#[test]
fn the_editor_tells_what_was_painted_and_records_are_read_with_their_headings() {
    let mut tester = listening(FirstScreen::Title);
    said(tester.click("records"));
    assert!(said(tester.click("other-page")).contains("Best Rush, Stickochet 0, Drunk Sim 0."));
    said(tester.press("Esc").click("editor").press("Down 2"));
    assert!(said(tester.press("Space")).starts_with("wall; row 3"));
    assert!(said(tester.press("G")).contains("melting goop: on"));
}
