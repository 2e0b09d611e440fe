//! Every screen, and how a player gets to it. Layout and picture tests visit them all.

use glam::vec2;
use wobbot::app::{Editor, First, Input, Launch, Request, Viewer};
use wobbot::rules::{Difficulty, Mode, Wishes};
use wobbot::scene::Kind;
use wobbot::view::{Action, Field, Page};

use crate::replays::SAMPLE;
use crate::support::{PAR_17, PAR_21, Tester, launch, levels};

type Way = fn(&mut Tester) -> &mut Tester;

fn visit(launch: Launch, first: First, way: Way) -> Tester {
    let mut tester = Tester::new(launch, first);
    way(&mut tester).app.settle();
    tester
}

pub fn every_screen() -> Vec<(&'static str, Tester)> {
    let title = |way| visit(launch(), First::Title, way);
    let level = |way| visit(launch(), levels(PAR_21), way);
    let game = |mode, wishes, way| visit(Launch { wishes, ..launch() }, First::Game(mode), way);
    let drunk = |way| game(Mode::DrunkSim, Wishes::default(), way);
    let editor =
        |way| visit(launch(), First::Editor(Box::new(Editor::open(None, None).unwrap())), way);
    let largest = Wishes {
        size: Some(8),
        scrambled: true,
        melting_goop: true,
        difficulty: Some(Difficulty::Expert),
    };
    vec![
        ("title", title(|t| t)),
        ("options", title(|t| t.click(Action::Open(Page::Options(Mode::Stickochet))))),
        ("how-to-play", title(|t| t.click(Action::Open(Page::HowToPlay(Mode::Stickochet))))),
        ("settings", title(|t| t.click(Action::Open(Page::Settings)))),
        ("keys", title(|t| t.click(Action::Open(Page::Settings)).click(Action::Open(Page::Keys)))),
        (
            "warm-up",
            visit(Launch { practice: true, ..launch() }, levels(PAR_21), |t| t.press("Right")),
        ),
        ("stickochet", level(|t| t)),
        ("hint", level(|t| t.go("ULDDRRUR").press("H"))),
        (
            "dead-end",
            visit(launch(), levels(".@../..~./..../.G.."), |t| {
                t.press("Right").sees("out of reach")
            }),
        ),
        (
            "high-contrast",
            level(|t| {
                t.press("Esc")
                    .click(Action::Open(Page::Settings))
                    .click(Action::Change(Field::HighContrast, 1))
                    .press("Esc Esc")
            }),
        ),
        ("pause", level(|t| t.press("Esc"))),
        ("result", level(|t| t.win())),
        (
            "score-1000",
            visit(
                launch(),
                levels(&format!("{}{PAR_17}", "@..*/..../..../*..G\n".repeat(500))),
                |t| t.win_rounds(500).reach_play(),
            ),
        ),
        ("largest", game(Mode::Stickochet, largest, |t| t.reach_play())),
        ("drunk-sim", drunk(|t| t.win_rounds(7).reach_play())),
        ("practice", drunk(|t| t.press("Up Left"))),
        ("fall", drunk(|t| t.fall())),
        ("drunk-pause", drunk(|t| t.reach_play().press("Esc"))),
        (
            "lights-out",
            game(Mode::DrunkSim, Wishes { size: Some(9), ..largest }, |t| {
                let path = t.reach_play().solution();
                t.go(&path[..5])
            }),
        ),
        ("records", drunk(|t| t.win_rounds(3).press("Esc").click(Action::Open(Page::Records(0))))),
        ("daily", visit(launch(), First::Daily(Mode::Stickochet), |t| t.win_rounds(5))),
        ("editor", editor(|t| t)),
        ("unreachable", editor(|t| t.press("+Right +Down Down Down Down Right 4 Space"))),
        ("unsaved", editor(|t| t.press("Space ^Q"))),
        (
            "replay",
            visit(launch(), First::Replay(Viewer::new(SAMPLE).unwrap()), |t| {
                t.wait(0.1).press("Space")
            }),
        ),
    ]
}

#[test]
fn every_button_of_every_menu_can_be_reached_with_the_arrow_keys() {
    for (name, mut tester) in every_screen()
        .into_iter()
        .filter(|(name, tester)| *name == "title" || tester.app.page().is_some())
    {
        tester.app.scene();
        let mut missing: Vec<Action> =
            tester.app.hotspots().iter().map(|spot| spot.focus).collect();
        let mut dice = wobbot::rules::Dice::new(1, 1);
        for _ in 0..600 {
            let focus = tester.press(["Up", "Down", "Left", "Right"][dice.below(4)]).app.focus();
            missing.retain(|&action| Some(action) != focus);
        }
        assert_eq!(missing, [], "in {name}");
    }
}

#[test]
fn one_key_starts_a_game_with_the_options_chosen() {
    assert_eq!(Tester::new(launch(), First::Title).press("Enter").last()["mode"], "stickochet");
    assert_eq!(Tester::new(launch(), First::Title).press("2").last()["mode"], "drunk-sim");
    let mut tester = Tester::new(launch(), First::Title);
    let status = tester
        .click(Action::Open(Page::Options(Mode::Stickochet)))
        .press("Left Down Right Down Enter Down Down Enter")
        .last();
    assert_eq!((&status["difficulty"], &status["melting_goop"]), (&"expert".into(), &true.into()));
    assert_eq!(status["level"].as_str().unwrap().len(), 5 * 6 - 1);
}

#[test]
fn clicks_and_swipes_move_and_are_scrambled_like_keys() {
    let mut tester = Tester::new(launch(), levels("@.../..../..../..G#"));
    assert_eq!(
        tester.drag(vec2(830.0, 190.0), vec2(830.0, 190.0)).last()["at"],
        serde_json::json!([3, 0])
    );
    assert_eq!(
        tester.drag(vec2(200.0, 300.0), vec2(210.0, 400.0)).last()["at"],
        serde_json::json!([3, 2])
    );
    let [mut swiping, mut typing] =
        [(); 2].map(|()| Tester::new(launch(), First::Game(Mode::DrunkSim)));
    assert_eq!(
        swiping.drag(vec2(600.0, 400.0), vec2(500.0, 400.0)).last(),
        typing.press("Left").last()
    );
}

#[test]
fn pausing_drunk_sim_hides_the_path() {
    let mut tester = Tester::new(launch(), First::Game(Mode::DrunkSim));
    let shows_path = |tester: &mut Tester| {
        tester.app.scene().models.iter().any(|model| model.kind == Kind::Path)
    };
    // While it rises, and at rest.
    assert!(shows_path(tester.press("Space").wait(0.3)));
    assert!(!shows_path(tester.press("Esc")));
    assert!(shows_path(tester.press("Esc").wait(2.0)));
    assert!(!shows_path(tester.press("Esc")));
}

#[test]
fn a_copied_code_plays_when_pasted_and_a_dropped_file_plays_too() {
    let mut tester = Tester::new(launch(), levels(PAR_21));
    let Some(Request::Copy(code)) = tester.press("^C").app.requests.pop() else {
        panic!("nothing was copied")
    };
    let mut friend = Tester::new(launch(), First::Title);
    friend.app.input(Input::Pasted(code.replace('3', "4")));
    friend.sees("typo").app.input(Input::Pasted(format!("try this: {code}!")));
    assert_eq!(friend.last()["level"], PAR_21);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, PAR_17).unwrap();
    friend.app.input(Input::Dropped(file.path().to_owned()));
    assert_eq!(friend.last()["level"], PAR_17);
}

#[test]
fn the_click_that_brings_the_focus_back_is_no_move() {
    let mut tester = Tester::new(launch(), First::Game(Mode::DrunkSim));
    [false, true].into_iter().for_each(|has_focus| tester.app.input(Input::Focus(has_focus)));
    let spot = vec2(500.0, 360.0);
    assert_eq!(tester.drag(spot, spot).last()["moves"], 0);
    assert_eq!(tester.wait(0.3).drag(spot, spot).last()["moves"], 1);
}

#[test]
fn a_pointer_that_rests_where_the_window_opens_leaves_the_focus_alone() {
    let mut tester = Tester::new(launch(), First::Title);
    tester.app.scene();
    tester.app.input(Input::PointerMoved(vec2(900.0, 300.0)));
    assert_eq!(tester.app.focus(), Some(Action::Play(Mode::Stickochet)));
    tester.app.input(Input::PointerMoved(vec2(901.0, 300.0)));
    assert_eq!(tester.app.focus(), Some(Action::Play(Mode::DrunkSim)));
}
