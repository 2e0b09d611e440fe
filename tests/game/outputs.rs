//! The files of `--profile`, `--record` and `--screenshot`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;

use crate::cli::Shell;
use crate::replays::SAMPLE;
use crate::support::make_read_only;

const EVERY_OUTPUT: &str = "--window 64x64 --profile trace --record replay --screenshot picture";

fn files(shell: &Shell) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(shell.0.path()).unwrap().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().is_file());
    files.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

fn with_every_output() -> Shell {
    let shell = Shell::new();
    let (status, _, errors) = shell.run(&format!("stickochet --moves UDLR {EVERY_OUTPUT}"), "");
    assert_eq!(status, 0, "{errors}");
    shell
}

#[test]
fn no_output_replaces_a_file_of_another_kind_or_one_in_use() {
    let shell = with_every_output();
    for (name, text) in [("mine", "@.G\n"), ("list", "[{}]"), ("empty", ""), ("locked", SAMPLE)] {
        fs::write(shell.0.path().join(name), text).unwrap();
    }
    make_read_only(&shell.0.path().join("locked"));
    let before = files(&shell);
    let cases = [
        ("edit --profile mine", "mine: it exists and is not a Wobbot trace"),
        ("--record mine", "is not a Wobbot replay"),
        ("--screenshot mine", "is not a PNG picture"),
        ("--profile list", "is not a Wobbot trace"),
        ("--profile replay", "is not a Wobbot trace"),
        ("--record trace", "is not a Wobbot replay"),
        ("--profile trace --record picture", "is not a Wobbot replay"),
        ("--profile new --record ./new", "also the file for a Wobbot trace"),
        ("--record empty --screenshot empty", "also the file for a Wobbot replay"),
        ("edit new --profile ./new", "the file being edited"),
        ("edit empty --screenshot empty", "the file being edited"),
        #[cfg(target_os = "linux")]
        ("edit --profile wobbot/levels.txt", "the file being edited"),
        ("--level mine --record mine", "the file being played"),
        ("replay replay --profile replay", "the replay being shown"),
        ("--record locked", "cannot write locked"),
        ("--screenshot no/folder.png", "cannot write no/folder.png"),
    ];
    for (arguments, message) in cases {
        let (status, _, errors) = shell.run(arguments, "");
        assert!(status == 1 && errors.contains(message), "{arguments}: {status} {errors}");
        assert!(files(&shell) == before, "{arguments}");
    }
}

#[test]
fn a_file_of_the_same_kind_stays_until_there_is_something_to_write() {
    let shell = with_every_output();
    let before = files(&shell);
    let (_, _, errors) = shell.run("stickochet --profile trace --record replay", "");
    assert!(errors.contains("DISPLAY"), "{errors}");
    assert_eq!(shell.run("--window 64x64 --record replay --screenshot title.png", "").0, 0);
    fs::remove_file(shell.0.path().join("title.png")).unwrap();
    assert!(files(&shell) == before);

    assert_eq!(shell.run(&format!("drunk-sim {EVERY_OUTPUT}"), "").0, 0);
    let after = files(&shell);
    assert!(before.iter().all(|(name, old)| after[name] != *old));
    assert!(shell.run("replay replay --verify", "").1.contains("drunk-sim"));
    serde_json::from_slice::<serde_json::Value>(&after[&OsString::from("trace")]).unwrap();
}

#[cfg(unix)]
#[test]
fn pipes_and_devices_take_any_output() {
    let arguments =
        "stickochet --window 64x64 --record /dev/stdout --profile /dev/null --screenshot /dev/null";
    let (status, out, errors) = Shell::new().run(arguments, "");
    assert!(status == 0 && out.starts_with(r#"{"wobbot-replay":"#), "{errors}");
}
