//! The editor's unsaved work, after it is stopped and beside another editor.

use std::fs;
use std::path::{Path, PathBuf};

use crc::{CRC_64_XZ, Crc};

use crate::editor::{A_B_C, home_with, open, open_as, saved};

fn drafts(home: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.join("data/unsaved-levels")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().unwrap() != "lock").collect()
}

#[test]
fn removals_edits_and_new_levels_come_back_in_place() {
    let home = home_with(A_B_C);
    open(home.path()).press("+Delete PageUp Space N Space");
    open(home.path()).sees("unsaved work is back").sees("LEVEL 1/4").wait(12.0).sees("will remove");
    open(home.path()).press("^S");
    assert_eq!(saved(home.path()), "B\n@..G\n....\n\nC\n@..G\n.#..\n\n@..#\n.#..\n.~.*\n#..G\n");
    assert!(drafts(home.path()).is_empty());
}

#[test]
fn an_edit_finds_its_level_after_the_file_has_changed() {
    let home = home_with(A_B_C);
    open(home.path()).press("PageDown Space");
    fs::write(home.path().join("mine.txt"), &A_B_C[A_B_C.find('B').unwrap()..]).unwrap();
    open(home.path()).sees("LEVEL 1/2").press("^S");
    assert_eq!(saved(home.path()), "B\n@..G\n.#..\n\nC\n@..G\n....\n");
}

#[cfg(unix)]
#[test]
fn the_work_comes_back_by_any_name_of_the_file_even_before_it_exists() {
    for home in [home_with(A_B_C), tempfile::tempdir().unwrap()] {
        let home = home.path();
        fs::create_dir(home.join("folder")).unwrap();
        std::os::unix::fs::symlink("mine.txt", home.join("link")).unwrap();
        std::os::unix::fs::symlink("..", home.join("folder/up")).unwrap();
        open(home).press("Space");
        for name in ["folder/../mine.txt", "link", "folder/up/link"] {
            open_as(home, name).sees("unsaved work is back");
        }
        assert!(!open_as(home, "other.txt").text().contains("is back"));
        open_as(home, "link").press("^S");
        assert!(home.join("link").is_symlink() && saved(home).contains("\n.#."));
    }
}

#[test]
fn a_second_editor_says_so_and_leaves_the_work_of_the_first_alone() {
    let home = home_with(A_B_C);
    let mut first = open(home.path());
    first.press("Space").close();
    let mut second = open(home.path());
    assert!(!second.sees("Another copy").text().contains("is back"));
    second.press("PageDown Space ^S Z ^Q").click("discard-and-quit");
    drop((first, second));

    open(home.path()).sees("unsaved work is back").press("^S");
    assert_eq!(saved(home.path()), "A\n@.G\n.#.\n\nB\n@..G\n.#..\n\nC\n@..G\n....\n");
}

#[test]
fn two_stopped_editors_both_get_their_work_back_once() {
    let home = home_with("@.G\n...\n");
    let mut first = open(home.path());
    first.press("Space");
    open(home.path()).press("Right Space");
    drop(first);
    open(home.path()).sees("LEVEL 1/2");
    open(home.path()).press("^S");
    assert_eq!(saved(home.path()), "@.G\n.#.\n\n@.G\n..#\n");
}

#[test]
fn two_editors_that_save_the_same_level_both_keep_theirs() {
    let home = home_with(A_B_C);
    let mut first = open(home.path());
    open(home.path()).press("PageDown Space ^S");
    first.press("PageDown Right Space ^S").sees("Someone else").sees("LEVEL 4/4");
    assert_eq!(
        saved(home.path()),
        A_B_C.replacen("....", ".#..", 1) + "\n; title: B\n@..G\n..#.\n"
    );
}

#[test]
fn a_draft_of_version_0_1_0_comes_back_once() {
    let home = home_with("@G\n");
    let path = std::path::absolute(home.path().join("data/../mine.txt")).unwrap();
    let name = Crc::<u64>::new(&CRC_64_XZ).checksum(path.as_os_str().as_encoded_bytes());
    let folder = home.path().join("data/unsaved-levels");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(format!("{name:016x}.txt")), "; rules: melting-goop\n@~G\n").unwrap();
    open_as(home.path(), "data/../mine.txt").sees("unsaved work is back");
    open_as(home.path(), "data/../mine.txt").press("^S");
    assert_eq!(saved(home.path()), "@G\n\n; rules: melting-goop\n@~G\n");
}

#[test]
fn a_draft_that_cannot_be_read_is_named_and_not_overwritten() {
    for (content, message) in [("{\"vers", "damaged"), ("{\"version\":99}", "newer version")] {
        let home = home_with(A_B_C);
        open(home.path()).press("Space");
        fs::write(&drafts(home.path())[0], content).unwrap();
        open(home.path()).sees(message).press("Space ^S");
        assert_eq!(fs::read_to_string(&drafts(home.path())[0]).unwrap(), content);
    }
}

#[test]
fn a_rule_left_at_the_end_of_a_file_does_not_pass_to_a_new_level() {
    let home = home_with("@.G\n\n; rules: melting-goop\n");
    open(home.path()).press("N ^S").sees("Saved in");
    assert!(saved(home.path()).ends_with("melting-goop\n\n; rules:\n@..#\n....\n.~.*\n#..G\n"));
}
