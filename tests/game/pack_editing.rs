//! Naming, ordering, adding, playing and copying a pack's levels in the editor.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use tempfile::tempdir;
use wobbot::editor::Editor;
use wobbot::input::{Input, KeyPress};
use wobbot::screens::{FirstScreen, Request};
use wobbot::store::level_file::LevelFile;

use crate::support::{Tester, launch, launch_in, seeded};

const PACK: &str = "; My pack\n\n; chapter: One\nFirst\n; note: Go round.\n; my own remark\n@.*\n..G\n\n\
    ; rules: melting-goop\n@~G/\nThird ; remark\n@..G/\n0120-A13R-T034-G9JV\n";

fn file(home: &Path) -> PathBuf {
    home.join("pack.txt")
}

fn open(home: &Path) -> Tester {
    let editor = Editor::open(Some(file(home)), Some(&home.join("data/wobbot"))).unwrap();
    Tester::new(launch_in(home), FirstScreen::Editor(Box::new(editor)))
}

fn editing(home: &Path, text: &str) -> Tester {
    fs::write(file(home), text).unwrap();
    open(home)
}

fn type_text<'a>(tester: &'a mut Tester, text: &str) -> &'a mut Tester {
    for letter in text.chars().map(String::from) {
        tester
            .input(Input::Key(KeyPress { text: Some(letter.clone()), ..KeyPress::named(&letter) }));
    }
    tester
}

/// Each level's code, title and note.
fn contents(text: &str) -> Vec<String> {
    let levels = LevelFile::parse(text, "").unwrap().levels;
    levels
        .iter()
        .map(|deal| format!("{} {:?} {:?}", deal.code(), deal.title(), deal.note()))
        .collect()
}

fn copy_all(tester: &mut Tester) -> String {
    match tester.press("^+C").requests().pop() {
        Some(Request::Copy(text)) => text,
        other => panic!("nothing was copied, but {other:?}"),
    }
}

#[test]
fn a_title_is_any_text_and_changes_nothing_else_in_the_file() {
    for title in ["Élan m", "@..G", "a; b", "0120-A13R-T034-G9JV", "rules: melting-goop"] {
        let home = tempdir().unwrap();
        let mut tester = editing(home.path(), PACK);
        tester.sees("First").press("E").press(&"Backspace ".repeat(5));
        type_text(&mut tester, title).press("Enter ^S").sees(title);
        let expected = PACK.replace("First\n", &format!("; title: {title}\n"));
        assert_eq!(fs::read_to_string(file(home.path())).unwrap(), expected);
        tester.press("Z").sees("First");
    }
}

#[test]
fn renaming_again_and_again_touches_only_the_title() {
    let home = tempdir().unwrap();
    let text = "Made by Ann\nFirst\n  @ . * ; go right\n  . . G\n";
    let mut tester = editing(home.path(), text);
    for title in ["1", "2", ""] {
        type_text(tester.press("E").press(&"Backspace ".repeat(5)), title).press("Enter ^S");
        let line = format!("; title: {title}");
        assert_eq!(
            fs::read_to_string(file(home.path())).unwrap(),
            text.replace("First", line.trim_end())
        );
    }
}

#[test]
fn a_files_header_stays_where_it_is_when_the_first_level_is_moved_or_removed() {
    for header in ["; note: all by Ann\n; title: Pack\n\n", "; My pack\n; chapter: One\n"] {
        for (keys, levels) in [("+PageDown", "B\n@.G/\n\nA\n@G/\n"), ("+Delete", "B\n@.G/\n")] {
            let home = tempdir().unwrap();
            let mut tester = editing(home.path(), &format!("{header}A\n@G/\n\nB\n@.G/\n"));
            let copied = copy_all(tester.press(keys));
            assert_eq!(
                copied.starts_with("; chapter: One\n; title: B"),
                header.contains("chapter")
            );
            tester.press("^S");
            let saved = fs::read_to_string(file(home.path())).unwrap();
            assert_eq!(saved.strip_prefix(header).map(str::trim_start), Some(levels));
        }
    }
}

#[test]
fn a_moved_level_takes_its_title_and_comments_along_and_leaves_the_chapter() {
    let home = tempdir().unwrap();
    editing(home.path(), PACK).press("+PageDown").sees("2/4").press("^S").sees("First");
    assert_eq!(
        fs::read_to_string(file(home.path())).unwrap(),
        "; My pack\n\n; chapter: One\n; rules: melting-goop\n@~G/\n\n\
        First\n; note: Go round.\n; my own remark\n@.*\n..G\n\nThird ; remark\n@..G/\n0120-A13R-T034-G9JV\n"
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_saved_file_holds_what_the_editor_showed(keys in prop::collection::vec(0..9usize, 1..16), crashes: bool) {
        let home = tempdir().unwrap();
        let mut tester = editing(home.path(), &format!("{PACK}\n@G/\n"));
        for key in keys {
            let keys = ["+PageUp", "+PageDown", "+PageDown", "PageUp", "PageDown", "N 2 Space", "E", "+Delete", "^S"][key];
            if tester.press(keys).dialog().is_some() {
                type_text(&mut tester, "x").press("Enter");
            }
        }
        let shown = contents(&copy_all(&mut tester));
        if crashes {
            tester.close();
            drop(tester);
            tester = open(home.path());
        }
        tester.press("^S");
        prop_assert_eq!(contents(&fs::read_to_string(file(home.path())).unwrap()), shown);
    }
}

#[test]
fn a_new_level_starts_blank_or_generated_and_shows_its_forks() {
    let home = tempdir().unwrap();
    let mut tester = editing(home.path(), "#*G./..~#/*~../.#*@");
    tester
        .sees("PAR 10 with 7 forks")
        .click("pack add blank")
        .click("pack add hard")
        .sees("3/3")
        .press("^S");
    let levels = LevelFile::read(&file(home.path())).unwrap().levels;
    assert_eq!(levels.get(1).level.to_string(), "@.../..../..../...G");
    assert!((11..=15).contains(&crate::support::solve(&levels.get(2).level).unwrap().len()));
}

#[test]
fn the_pack_is_played_and_copied_with_its_unsaved_changes() {
    let home = tempdir().unwrap();
    let mut tester = editing(home.path(), PACK);
    tester.press("+PageDown P").sees("Your pack: One").click("level-2").sees("First").win();
    tester.press("Esc").click("editor").sees("unsaved");

    let mut friend = Tester::new(launch(), FirstScreen::Title);
    friend
        .input(Input::Pasted(copy_all(&mut tester)))
        .sees("1/4")
        .win()
        .reach_play()
        .sees("One  ·  First");
}

#[test]
fn the_title_screen_opens_the_players_own_collection() {
    let home = tempdir().unwrap();
    let mut tester = Tester::new(launch_in(home.path()), FirstScreen::Title);
    type_text(tester.click("editor").press("E"), "Mine").press("^S").leave();
    tester.click("levels collection").sees("Your collection").sees("1  Mine");
}

#[test]
fn a_good_save_takes_down_the_word_of_a_failed_one() {
    let home = tempdir().unwrap();
    let mut tester = Tester::new(launch_in(home.path()), FirstScreen::Title);
    tester.click("editor").press("Down 2 Space ^S").sees("Cannot save");
    assert!(!tester.press("Delete ^S").sees("Saved in").text().contains("Cannot save"));
}
