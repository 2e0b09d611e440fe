//! The binary's commands that need no display.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::picture::Picture;
use crate::support::{PAR_17, PAR_21, in_checkout};

pub struct Shell(pub TempDir);

impl Shell {
    pub fn new() -> Shell {
        Shell(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wobbot"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command.envs(
            ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "HOME", "APPDATA"]
                .map(|name| (name, self.0.path())),
        );
        command
    }

    /// Standard output, with one more variable in the environment.
    pub fn run_with(&self, (name, value): (&str, &str), arguments: &str) -> String {
        String::from_utf8(self.command(arguments).env(name, value).output().unwrap().stdout)
            .unwrap()
    }

    /// The exit status, standard output and standard error.
    pub fn run(&self, arguments: &str, input: &str) -> (i32, String, String) {
        let output = assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// What `--screenshot` writes.
    pub fn picture(&self, arguments: &str) -> Picture {
        self.picture_on("vulkan,metal,dx12", arguments)
    }

    pub fn picture_on(&self, backend: &str, arguments: &str) -> Picture {
        let mut command =
            self.command(&format!("{arguments} --seed 1 --window 640x360 --screenshot it.png"));
        let output = command.env("WGPU_BACKEND", backend).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Picture::read(&self.0.path().join("it.png"))
    }

    pub fn json(&self, arguments: &str, input: &str) -> Vec<Value> {
        let (status, out, errors) = self.run(arguments, input);
        assert_eq!(status, 0, "{errors}");
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn what_generate_prints_can_be_solved_as_it_is() {
    let shell = Shell::new();
    for game in [
        "stickochet",
        "stickochet --melting-goop --scrambled --size 6",
        "drunk-sim --difficulty expert",
    ] {
        let generate = format!("generate {game} --count 140 --seed 9");
        let facts = |lines: Vec<Value>| -> Vec<_> {
            lines
                .iter()
                .map(|line| ["code", "par", "solution"].map(|name| line[name].clone()))
                .collect()
        };
        let expected = facts(shell.json(&format!("{generate} --json"), ""));
        assert_eq!(expected.len(), 140);
        for printed in [shell.run(&generate, "").1, shell.run(&format!("{generate} --json"), "").1]
        {
            assert_eq!(facts(shell.json("solve - --json", &printed)), expected);
        }
    }
}

#[test]
fn solve_takes_a_drawing_a_code_or_a_file_and_fails_without_a_par() {
    let shell = Shell::new();
    fs::write(shell.0.path().join("mine"), PAR_21).unwrap();
    for level in [PAR_21, "0120-a13r-t034-g9jv", "mine"] {
        assert_eq!(shell.json(&format!("solve {level} --json"), "")[0]["par"], 21);
    }
    let (status, out, errors) = shell.run("solve @*../..../..../...G --json", "");
    assert!(
        status == 1
            && out.contains(r#""par":null,"solution":null"#)
            && errors.contains("cannot rest on the star")
    );
}

#[test]
fn wrong_usage_names_what_is_allowed_and_bad_files_their_cause() {
    let shell = Shell::new();
    fs::File::create(shell.0.path().join("huge.obj")).unwrap().set_len(1 << 32).unwrap();
    let cases = [
        ("chess", 2, "stickochet, drunk-sim"),
        ("--vsync maybe", 2, "on, off"),
        ("--difficulty brutal", 2, "easy, normal, hard, expert"),
        ("stickochet --size 9", 2, "4 to 8"),
        ("generate drunk-sim --size 300", 2, "3 to 9"),
        ("drunk-sim --melting-goop", 2, "stickochet only"),
        ("--window 0x0", 2, "1 to 8192"),
        ("--moves UQ", 2, "U, D, L and R"),
        ("--quit-after -1", 2, "seconds from 0"),
        ("solve missing.txt", 1, "missing.txt: "),
        ("solve huge.obj", 1, "limit of 16 MiB"),
        ("replay huge.obj --verify", 1, "limit of 64 MiB"),
        (
            "--assets . --screenshot a.png",
            1,
            "huge.obj: the file is larger than the limit of 32 MiB",
        ),
        #[cfg(target_os = "linux")]
        ("stickochet", 1, "DISPLAY"),
    ];
    for (arguments, expected, message) in cases {
        let (status, out, errors) = shell.run(arguments, "");
        assert!(
            status == expected && out.is_empty() && errors.contains(message),
            "{arguments}: {status} {errors}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let shell = Shell::new();
    let mut child = shell
        .command("generate drunk-sim --count 100000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_screenshot_presses_its_moves_and_writes_nothing_else() {
    let shell = Shell::new();
    let arguments = format!("--level {PAR_17} --moves RDH --window 640x360 --events --screenshot");
    assert_eq!(shell.json(&format!("{arguments} a.png"), "").last().unwrap()["moves"], 2);
    assert_eq!(Picture::read(&shell.0.path().join("a.png")).pixels.len(), 640 * 360);
    assert!(!shell.0.path().join("wobbot").exists());
}

#[test]
fn verify_prints_the_last_events_line() {
    let shell = Shell::new();
    fs::copy(in_checkout("tests/samples/v1/replay.jsonl"), shell.0.path().join("replay")).unwrap();
    assert_eq!(
        shell.run("replay replay --verify", "").1,
        include_str!("../samples/v1/replay-end.json")
    );
}
