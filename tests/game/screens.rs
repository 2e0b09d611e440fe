//! Every screen, and how a player gets to it. Layout and picture tests visit them all.

use glam::vec2;
use wobbot::editor::Editor;
use wobbot::input::Input;
use wobbot::rules::{Difficulty, Mode, OptionOverrides};
use wobbot::scene::Kind;
use wobbot::screens::{FirstScreen, Launch, Replay};
use wobbot::ui::focus;

use crate::replays::SAMPLE;
use crate::support::{PAR_17, PAR_21, Tester, launch, levels};

type Way = fn(&mut Tester) -> &mut Tester;

fn visit(launch: Launch, first: FirstScreen, way: Way) -> Tester {
    let mut tester = Tester::new(launch, first);
    way(&mut tester).input(Input::PointerLeft).app.settle();
    tester
}

pub fn every_screen() -> Vec<(&'static str, Tester)> {
    let title = |way| visit(launch(), FirstScreen::Title, way);
    let level = |way| visit(launch(), levels(PAR_21), way);
    let game = |mode, overrides, way| {
        visit(Launch { overrides, ..launch() }, FirstScreen::Game(mode), way)
    };
    let journey = |way| visit(launch(), FirstScreen::Journey, way);
    let drunk = |way| game(Mode::DrunkSim, OptionOverrides::default(), way);
    let editor = |way| {
        visit(launch(), FirstScreen::Editor(Box::new(Editor::open(None, None).unwrap())), way)
    };
    let largest = OptionOverrides {
        size: Some(8),
        scrambled: true,
        melting_goop: true,
        difficulty: Some(Difficulty::Expert),
    };
    vec![
        ("title", title(|t| t)),
        ("options", title(|t| t.click("options-stickochet"))),
        ("how-to-play", title(|t| t.click("how-to-play"))),
        ("settings", title(|t| t.click("settings"))),
        ("keys", title(|t| t.click("settings").click("keys"))),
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
                t.press("Esc").click("settings").click("high_contrast-more").press("Esc Esc")
            }),
        ),
        ("hover", {
            let mut tester = level(|t| t);
            tester.app.resize(crate::picture::SIZE, 1.0);
            tester.point(vec2(215.0, 155.0));
            tester
        }),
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
            game(Mode::DrunkSim, OptionOverrides { size: Some(9), ..largest }, |t| {
                let path = t.reach_play().solution();
                t.go(&path[..5])
            }),
        ),
        ("records", drunk(|t| t.win_rounds(3).press("Esc").click("records"))),
        ("daily", visit(launch(), FirstScreen::Daily(Mode::Stickochet), |t| t.win_rounds(5))),
        ("calendar", title(|t| t.click("daily-drunk-sim"))),
        ("more-records", title(|t| t.click("records other-page"))),
        ("packs", title(|t| t.click("levels"))),
        ("rush-rules", title(|t| t.click("rush-stickochet"))),
        (
            "rush",
            visit(launch(), FirstScreen::Rush(Mode::Stickochet), |t| {
                t.win_rounds(4).reach_play().press("N").reach_play()
            }),
        ),
        (
            "rush-result",
            visit(launch(), FirstScreen::Rush(Mode::DrunkSim), |t| {
                t.win().fall().fall().fall().wait(2.5)
            }),
        ),
        ("journey", journey(|t| t.win_rounds(9).reach_play())),
        (
            "level-select",
            journey(|t| t.win_rounds(2).reach_play().press("H").win().reach_play().press("L")),
        ),
        ("finale", journey(|t| t.press("L").click("page-8 level-64").win().wait(1.5).wait(5.0))),
        ("review", level(|t| t.go("ULDDRRURD").press("N V Right"))),
        ("drunk-review", drunk(|t| t.fall().press("V"))),
        ("rename", editor(|t| t.press("E"))),
        ("pack-menu", editor(|t| t.click("pack"))),
        ("editor", editor(|t| t)),
        ("unreachable", editor(|t| t.press("+Right +Down Down Down Down Right 4 Space"))),
        ("unsaved", editor(|t| t.press("Space ^Q"))),
        (
            "replay",
            visit(launch(), FirstScreen::Replay(Replay::new(SAMPLE).unwrap()), |t| {
                t.wait(0.1).press("Space")
            }),
        ),
    ]
}

#[test]
fn every_button_of_every_menu_can_be_reached_with_the_arrow_keys() {
    for (name, mut tester) in every_screen()
        .into_iter()
        .filter(|(name, tester)| *name == "title" || tester.dialog().is_some())
    {
        let mut missing: Vec<String> =
            focus::stops(&tester.app.widgets()).map(|stop| stop.id.clone()).collect();
        let mut dice = wobbot::rules::Dice::new(1, 1);
        for _ in 0..600 {
            let focus = tester.press(["Up", "Down", "Left", "Right"][dice.below(4)]).app.focus();
            missing.retain(|id| Some(id) != focus.as_ref());
        }
        assert!(missing.is_empty(), "{missing:?} in {name}");
    }
}

#[test]
fn one_key_starts_a_game_with_the_options_chosen() {
    assert_eq!(
        Tester::new(launch(), FirstScreen::Title).press("Enter").last()["mode"],
        "stickochet"
    );
    assert_eq!(Tester::new(launch(), FirstScreen::Title).press("2").last()["mode"], "drunk-sim");
    let mut tester = Tester::new(launch(), FirstScreen::Title);
    let status = tester
        .click("options-stickochet")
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
        [(); 2].map(|()| Tester::new(launch(), FirstScreen::Game(Mode::DrunkSim)));
    assert_eq!(
        swiping.drag(vec2(600.0, 400.0), vec2(500.0, 400.0)).last(),
        typing.press("Left").last()
    );
}

#[test]
fn pausing_drunk_sim_hides_the_path() {
    let mut tester = Tester::new(launch(), FirstScreen::Game(Mode::DrunkSim));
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
    let code = tester.copied();
    let mut friend = Tester::new(launch(), FirstScreen::Title);
    friend.input(Input::Pasted(code.replace('3', "4")));
    friend.sees("typo").input(Input::Pasted(format!("try this: {code}!")));
    assert_eq!(friend.last()["level"], PAR_21);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, PAR_17).unwrap();
    friend.input(Input::Dropped(file.path().to_owned()));
    assert_eq!(friend.last()["level"], PAR_17);
}

#[test]
fn the_click_that_brings_the_focus_back_is_no_move() {
    let mut tester = Tester::new(launch(), FirstScreen::Game(Mode::DrunkSim));
    tester.input(Input::Focus(false)).input(Input::Focus(true));
    let spot = vec2(500.0, 360.0);
    assert_eq!(tester.drag(spot, spot).last()["moves"], 0);
    assert_eq!(tester.wait(0.3).drag(spot, spot).last()["moves"], 1);
}

#[test]
fn a_pointer_that_rests_where_the_window_opens_leaves_the_focus_alone() {
    let mut tester = Tester::new(launch(), FirstScreen::Title);
    let button = tester.place_of("play-drunk-sim");
    tester.input(Input::PointerMoved(button));
    assert_eq!(tester.app.focus(), Some("journey".into()));
    tester.input(Input::PointerMoved(button + 1.0));
    assert_eq!(tester.app.focus(), Some("play-drunk-sim".into()));
}

#[test]
fn every_widget_that_does_something_has_a_label_and_an_id_of_its_own_and_can_be_hit() {
    for (name, tester) in every_screen() {
        let tree = tester.app.widgets();
        let active: Vec<_> = tree.all().filter(|widget| widget.action.is_some()).collect();
        assert!(!active.is_empty(), "{name}");
        for widget in &active {
            let id = &widget.id;
            assert!(!widget.label.is_empty(), "{id} in {name}");
            assert_eq!(active.iter().filter(|other| other.id == *id).count(), 1, "{id} in {name}");
            assert_eq!(tree.hit(widget.rect.center()).map(|hit| &hit.id), Some(id), "in {name}");
        }
    }
}
