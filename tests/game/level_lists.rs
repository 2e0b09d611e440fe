//! Playing a file that holds levels with no par.

use std::fs;

use wobbot::input::Input;
use wobbot::screens::{FirstScreen, Launch};

use crate::cli::Shell;
use crate::replays::watch;
use crate::support::{Tester, launch, levels};

const NO_PAR: &str = "@*./..G";

#[test]
fn levels_with_no_par_are_named_and_skipped() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("{NO_PAR}\n@G/\n{NO_PAR}\n@.G/\n{NO_PAR}\n")).unwrap();
    let mut tester = Tester::new(launch(), FirstScreen::Title);
    tester.input(Input::Dropped(file.path().to_owned()));
    tester.sees(":1:1: this level has no par").sees("lines 3, 5 have no par");
    assert_eq!(tester.last()["level"], "@G");
    assert_eq!(tester.win().reach_play().last()["level"], "@.G");
    assert!(!tester.win().wait(0.1).app.is_running());
}

#[test]
fn the_command_line_fails_only_when_nothing_can_be_played() {
    let shell = Shell::new();
    let arguments = "--level - --window 64x64 --screenshot a.png";
    let (status, _, errors) = shell.run(arguments, &format!("@G/\n{NO_PAR}"));
    assert!(status == 0 && errors.contains(":2:1: this level has no par"), "{errors}");
    let (status, _, errors) = shell.run(arguments, NO_PAR);
    assert!(status == 1 && errors.contains(":1:1: this level has no par"), "{errors}");
}

#[test]
fn one_deep_in_a_file_is_skipped_when_it_comes_up_and_the_replay_agrees() {
    // These use up the effort that is spent on checking before play: the goal is walled in.
    let goop = "~~~~~~~~~~~~/".repeat(9);
    let costly = format!("@********~~~/{goop}~~~~~~~~~~##/~~~~~~~~~~#G\n");
    let text = format!("@G/\n{}@.G/\n{NO_PAR}\n@..G/\n{NO_PAR}\n", costly.repeat(150));
    let mut tester = Tester::new(Launch { records_replay: true, ..launch() }, levels(&text));
    assert_eq!(tester.win().reach_play().last()["level"], "@.G");
    assert_eq!(tester.win().reach_play().last()["level"], "@..G");
    tester.sees("The level on line 153 has no par and is skipped.");
    assert!(!tester.win().wait(0.1).app.is_running());

    tester.close();
    let replay = tester.replay();
    assert_eq!(watch(&replay, 1.0).events(), tester.events());
}
