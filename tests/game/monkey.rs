//! Presses and clicks everything. `WOBBOT_MONKEY=1000000` makes a long run of it.

use std::collections::HashSet;

use glam::{UVec2, Vec2, vec2};
use wobbot::app::App;
use wobbot::input::{Button, Input, KeyPress};
use wobbot::rules::Dice;
use wobbot::screens::{FirstScreen, Launch, Replay};

use crate::replays::{SAMPLE, watch};
use crate::support::{PAR_17, Tester, amount, launch_in};

const KEYS: &str = "Up Down Left Right Up Down Left Right Up Down Left Right W A S D Enter Enter Space Esc Tab Z Y R H N M T G \
    C V V V L E P Q 1 2 3 4 5 6 F3 F11 Delete Backspace Home PageUp PageDown = - é";
const PASTES: [&str; 6] =
    [PAR_17, "@G", "0120-A13R-T034-G9JV", "582G-43JZ-4NN0-YFW8", "", "\u{0}\u{202e}nonsense"];

fn buttons(app: &App) -> Vec<Vec2> {
    app.widgets()
        .all()
        .filter(|widget| widget.action.is_some())
        .map(|widget| widget.rect.center())
        .collect()
}

pub fn random_input(dice: &mut Dice, app: &App) -> Input {
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    let anywhere = vec2(dice.below(1500) as f32 - 100.0, dice.below(900) as f32 - 100.0);
    match dice.below(200) {
        0 => Input::Pasted(dice.pick(&PASTES).unwrap().to_owned()),
        1 => Input::Dropped("no such file".into()),
        2 => Input::CloseRequested,
        3..6 => Input::Focus(dice.below(2) == 0),
        6..25 => Input::PointerMoved(dice.pick(&buttons(app)).unwrap_or(anywhere)),
        25..28 => Input::Wheel(dice.below(7) as f32 / 2.0 - 1.5),
        28..35 => Input::PointerMoved(anywhere),
        35..55 => {
            Input::Pressed(if dice.below(5) == 0 { Button::Secondary } else { Button::Primary })
        }
        55..85 => Input::Released,
        _ => {
            let [ctrl, shift, is_repeat] = [20, 10, 20].map(|odds| dice.below(odds) == 0);
            Input::Key(KeyPress {
                ctrl,
                shift,
                is_repeat,
                ..KeyPress::named(dice.pick(&keys).unwrap())
            })
        }
    }
}

#[test]
fn nothing_that_a_monkey_does_breaks_the_game_its_files_or_its_replay() {
    const SITTING: u32 = 2500;
    let mut pages = HashSet::new();
    let mut home = tempfile::tempdir().unwrap();
    for sitting in 0..amount("WOBBOT_MONKEY", 40_000) / SITTING {
        let mut dice = Dice::new(2027, sitting.into());
        // Keys that were rebound at random would keep it from playing for long.
        if sitting % 4 == 0 {
            home = tempfile::tempdir().unwrap();
        }
        let is_watching = sitting % 8 == 7;
        let first = if is_watching {
            FirstScreen::Replay(Replay::new(SAMPLE).unwrap())
        } else {
            FirstScreen::Title
        };
        let mut tester = Tester::new(
            Launch { entropy: dice.bits(), records_replay: true, ..launch_in(home.path()) },
            first,
        );
        assert!(
            !tester.text().contains("settings.toml"),
            "the game wrote settings that it cannot read"
        );
        for _ in 0..SITTING {
            tester.input(random_input(&mut dice, &tester.app));
            tester.wait([0.0, 0.0, 0.016, 0.2, 1.1][dice.below(5)]);
            if dice.below(300) == 0 {
                tester.app.resize(
                    UVec2::new(dice.below(2000) as u32, dice.below(1200) as u32),
                    dice.within(1..=3) as f32,
                );
            }
            let scene = tester.app.scene();
            assert!(scene.models.iter().all(|model| model.transform.is_finite()));
            pages.insert(tester.dialog());
        }
        tester.close();
        let files =
            std::fs::read_dir(home.path().join("data/wobbot/runs")).into_iter().flatten().flatten();
        assert!(
            files.into_iter().all(|file| file.path().extension().unwrap() == "json"),
            "a save was set aside"
        );

        if !is_watching && !tester.events().is_empty() {
            let watched = watch(&tester.replay(), 1e6).events();
            assert!(watched == tester.events(), "sitting {sitting} replays differently");
        }
    }
    assert!(pages.len() >= 10, "only {} kinds of page were seen", pages.len());
}
