//! Child processes that end with their test, and waiting without counting on speed.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// The standard output of a command that must succeed.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| cannot_start(command, &error));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn cannot_start(command: &Command, error: &std::io::Error) -> ! {
    panic!("cannot start {:?} ({error}); scripts/test installs it", command.get_program())
}

/// Reads a pipe on a thread, so that its writer never blocks, and hands each line to `convert`.
pub fn lines_of<T: Send + 'static>(
    pipe: Option<impl Read + Send + 'static>,
    convert: fn(String) -> T,
) -> Receiver<T> {
    let (pipe, (sender, receiver)) = (BufReader::new(pipe.expect("a pipe")), channel());
    thread::spawn(move || {
        pipe.lines().map_while(Result::ok).try_for_each(|line| sender.send(convert(line)).ok())
    });
    receiver
}

pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Process {
        Process(command.spawn().unwrap_or_else(|error| cannot_start(command, &error)))
    }

    pub fn signal(&self, name: &str) {
        output_of(Command::new("kill").args(["-s", name, &self.0.id().to_string()]));
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        wait_for("a process to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
