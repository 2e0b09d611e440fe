//! The Journey and players' packs: titles, the level select, medals and progress.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;
use wobbot::input::Input;
use wobbot::rules::stickochet::{Course, Depth, Solver};
use wobbot::screens::{FirstScreen, Launch};
use wobbot::store::level_file::LevelFile;
use wobbot::store::pack::Pack;

use crate::cli::Shell;
use crate::replays::watch;
use crate::support::{Tester, launch_in};

const THREE: &str = "; chapter: Corners\nFirst\n; note: Go round.\n@..*/..../..../...G\n\n\
    Second\n@.*\n...\n..G\n\nThird\n@*/.G\n";

fn dropped(home: &Path, text: &str) -> Tester {
    let file = home.join("mine.txt");
    fs::write(&file, text).unwrap();
    let mut tester =
        Tester::new(Launch { records_replay: true, ..launch_in(home) }, FirstScreen::Title);
    tester.input(Input::Dropped(file));
    tester
}

fn medals(tester: &Tester) -> Vec<String> {
    let tree = tester.app.widgets();
    let medals = tree.all().filter(|widget| widget.id.starts_with("medal-"));
    medals.map(|medal| format!("{} {}", &medal.id["medal-".len()..], medal.label)).collect()
}

#[test]
fn the_journey_has_sixty_named_levels_in_chapters_and_the_deepest_last() {
    let journey = Pack::journey();
    let depths: Vec<Depth> = journey
        .deals
        .iter()
        .map(|deal| Depth::of(&Course::new(&deal.level), &mut Solver::default()).unwrap())
        .collect();
    let titles: HashSet<&str> = journey.deals.iter().map(|deal| deal.title().unwrap()).collect();
    let keys: HashSet<String> = journey.deals.iter().map(|deal| deal.medal_key()).collect();
    assert!(depths.len() >= 60 && titles.len() == depths.len() && keys.len() == depths.len());
    assert!(journey.deals.iter().all(|deal| deal.note().is_some()));
    assert_eq!(journey.deals.iter().filter_map(|deal| deal.chapter()).count(), 8);
    assert_eq!(depths.iter().map(|depth| depth.forks).max(), Some(depths[depths.len() - 1].forks));
}

#[test]
fn what_generate_prints_of_the_journey_is_the_journey() {
    let shell = Shell::new();
    let text = shell.run("generate stickochet --journey", "").1;
    assert!(
        LevelFile::parse(&text, "")
            .unwrap()
            .levels
            .iter()
            .eq(Pack::journey().deals.iter().cloned())
    );
    let json = shell.run("generate stickochet --journey --json", "").1;
    assert_eq!(shell.run("solve - --json", &json).1, json);
    let last: Value = serde_json::from_str(json.lines().last().unwrap()).unwrap();
    assert_eq!(last["title"], Pack::journey().deals.last().unwrap().title().unwrap());
    assert_eq!(shell.run("generate drunk-sim --journey", "").0, 2);
}

#[test]
fn a_new_player_is_sent_on_the_journey_which_no_skipped_level_keeps_from_ending() {
    let home = tempdir().unwrap();
    let title = || Tester::new(launch_in(home.path()), FirstScreen::Title);
    title()
        .sees("Start the Journey")
        .press("Enter")
        .sees("1/64")
        .win()
        .reach_play()
        .press("N")
        .win()
        .close();
    let mut tester = title();
    tester.sees("Continue the Journey, level 4").press("Enter").win_rounds(61).wait(1.5);
    tester.sees("The end of the Journey").sees("still waits in 1 level").sees("63 gold");
    tester
        .click("title-screen")
        .sees("level 2")
        .press("Enter")
        .win()
        .wait(1.5)
        .sees("Journey complete!");
    tester.click("rounds row-0").sees("shortest one").press("Esc Esc Esc");
    tester.sees("Play Stickochet");
}

#[test]
fn the_title_screen_continues_whatever_was_played_last() {
    let home = tempdir().unwrap();
    let mut tester = Tester::new(launch_in(home.path()), FirstScreen::Journey);
    tester.win().leave().sees("Continue the Journey");
    tester.click("play-drunk-sim").leave().sees("Continue Drunk Sim");
    tester.click("levels journey").press("Enter").sees("2/64").leave().sees("Continue the Journey");
}

#[test]
fn titles_are_read_however_they_are_typed() {
    let text = "My pack\n\nNo. 1\n=====\n@.\n.G\nsecond one\n@..\n..G\n\n@G/\nBy code ; remark\n0120-A13R-T034-G9JV\n\
        ; title: #1; @home\n@.G/\n";
    let file = LevelFile::parse(text, "").unwrap();
    let titles: Vec<_> =
        file.levels.iter().map(|deal| deal.title().unwrap_or("-").to_owned()).collect();
    assert_eq!(titles, ["No. 1", "second one", "-", "By code", "#1; @home"]);
}

#[test]
fn a_pack_shows_its_titles_and_keeps_the_best_medal_of_each_level() {
    let home = tempdir().unwrap();
    let mut tester = dropped(home.path(), THREE);
    tester.sees("Corners  ·  First").sees("Go round.").go("RLRD").reach_play().sees("Second");
    tester
        .go("RLRLRD")
        .reach_play()
        .go("DR")
        .wait(1.5)
        .sees("Medals for 2 of 3 levels")
        .click("levels");
    assert_eq!(medals(&tester), ["1 silver", "2 bronze"]);
    assert_eq!(tester.app.focus().as_deref(), Some("level-3"));
    tester
        .click("level-1")
        .press("H")
        .go("RD")
        .wait(0.3)
        .sees("Bronze medal")
        .reach_play()
        .go("RD")
        .press("L");
    assert_eq!(medals(&tester), ["1 silver", "2 gold"]);
    tester.close();
    assert_eq!(watch(&tester.replay(), 0.2).events(), tester.events());
}

#[test]
fn a_level_whose_answer_was_shown_wins_only_bronze_until_the_game_is_started_again() {
    let home = tempdir().unwrap();
    for keys in ["H L Esc R", "N V Esc"] {
        let mut tester = dropped(home.path(), THREE);
        tester
            .press("L")
            .click("level-1")
            .press(keys)
            .press("L")
            .click("level-2")
            .press("L")
            .click("level-1");
        assert_eq!(medals(tester.go("RD").press("L")), ["1 bronze"]);
    }
    let mut tester = dropped(home.path(), THREE);
    assert_eq!(medals(tester.press("L").click("level-1").go("RD").press("L")), ["1 gold"]);
}

#[test]
fn a_look_at_the_level_select_keeps_the_moves_made() {
    let home = tempdir().unwrap();
    let mut tester = dropped(home.path(), THREE);
    tester.go("R").press("L Esc").sees("MOVES 1").press("L Enter").sees("MOVES 1");
}

#[test]
fn the_move_that_brings_the_ending_can_be_taken_back() {
    let home = tempdir().unwrap();
    let mut tester = dropped(home.path(), THREE);
    tester.win_rounds(2).reach_play().go("RLRD").wait(1.5).sees("1 silver");
    tester.press("Z Z Z").go("D").wait(1.5).sees("3 gold");
}

#[test]
fn progress_survives_quitting_and_editing_the_file() {
    let home = tempdir().unwrap();
    dropped(home.path(), THREE).win().reach_play().close();
    let edited = "Third\n@*/.G\nNew\n@G/\nRenamed\n@..*/..../..../...G\nSecond\n@.*/.../..G\n";
    let mut tester = dropped(home.path(), edited);
    assert_eq!(medals(tester.sees("Second").sees("4/4").press("L")), ["3 gold"]);
    tester.close();

    let mut tester = Tester::new(launch_in(home.path()), FirstScreen::Title);
    tester
        .click("levels")
        .sees("mine")
        .click("recent-1")
        .press("Enter")
        .win()
        .wait(1.5)
        .click("levels");
    tester.press("Enter").win_rounds(2).wait(1.5).sees("mine complete!").close();
    // With nothing left to win, the player chooses.
    dropped(home.path(), edited).sees("4 gold");
}

#[test]
fn a_script_plays_a_pack_from_its_start_and_wins_no_medal() {
    let home = tempdir().unwrap();
    Tester::new(launch_in(home.path()), FirstScreen::Journey).win().close();
    let scripted = Launch { has_moves: true, ..launch_in(home.path()) };
    let mut tester = Tester::new(scripted, FirstScreen::Journey);
    assert_eq!(medals(tester.sees("1/64").win_rounds(2).press("L")), ["1 gold"]);
}

#[test]
fn the_level_select_turns_its_pages_and_opens_any_level() {
    let home = tempdir().unwrap();
    let mut tester = Tester::new(launch_in(home.path()), FirstScreen::Journey);
    tester.press("L PageDown").sees("Journey: Goop").press("Right Enter").sees("10/64");
    tester.press("L").click("page-8 level-64").sees("64/64");
}
