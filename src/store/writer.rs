//! Writes files on a thread of its own, so that no frame waits for the disk. What cannot be written
//! is tried again until it can.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::files;

struct Task {
    path: PathBuf,
    /// A later task of this kind for the same file makes this one needless.
    is_whole_file: bool,
    has_failed: bool,
    work: Box<dyn FnMut() -> io::Result<()> + Send>,
}

enum Report {
    /// The task was carried out, or became needless.
    Done(PathBuf),
    /// Sent once for a task, however often it is tried.
    Failed(PathBuf, io::Error),
}

#[derive(Default)]
struct Unwritten {
    tasks: usize,
    error: Option<io::Error>,
}

impl Unwritten {
    fn failure(&self, path: &Path) -> Option<String> {
        Some(format!("{}: {}", path.display(), self.error.as_ref()?))
    }
}

pub struct Writer {
    tasks: Option<Sender<Task>>,
    reports: Receiver<Report>,
    thread: Option<JoinHandle<()>>,
    /// As of the reports read so far.
    unwritten: BTreeMap<PathBuf, Unwritten>,
    told_causes: HashSet<io::ErrorKind>,
}

impl Default for Writer {
    fn default() -> Writer {
        let (tasks, inbox) = channel();
        let (outbox, reports) = channel();
        let thread = std::thread::spawn(move || serve(&inbox, &outbox));
        Writer {
            tasks: Some(tasks),
            reports,
            thread: Some(thread),
            unwritten: BTreeMap::new(),
            told_causes: HashSet::new(),
        }
    }
}

fn serve(inbox: &Receiver<Task>, outbox: &Sender<Report>) {
    let mut queue: Vec<Task> = Vec::new();
    loop {
        let pause = if queue.is_empty() { Duration::MAX } else { Writer::RETRY };
        let first = inbox.recv_timeout(pause);
        let is_last_try = matches!(first, Err(RecvTimeoutError::Disconnected));
        for task in first.into_iter().chain(inbox.try_iter()) {
            if task.is_whole_file {
                for outdated in
                    queue.extract_if(.., |old| old.is_whole_file && old.path == task.path)
                {
                    outbox.send(Report::Done(outdated.path)).ok();
                }
            }
            queue.push(task);
        }
        queue = attempt(queue, outbox);
        if is_last_try {
            return;
        }
    }
}

/// Gives back the tasks that failed, and those that must wait behind them for the same file.
fn attempt(queue: Vec<Task>, outbox: &Sender<Report>) -> Vec<Task> {
    let mut left = Vec::new();
    let mut blocked = HashSet::new();
    for mut task in queue {
        if blocked.contains(&task.path) {
            left.push(task);
        } else if let Err(error) = (task.work)() {
            if !task.has_failed {
                task.has_failed = true;
                outbox.send(Report::Failed(task.path.clone(), error)).ok();
            }
            blocked.insert(task.path.clone());
            left.push(task);
        } else {
            // The work may hold a lock, which must be free by the time that it is reported done.
            drop(task.work);
            outbox.send(Report::Done(task.path)).ok();
        }
    }
    left
}

impl Writer {
    /// The pause before a failed write is tried again.
    pub const RETRY: Duration = Duration::from_secs(1);

    pub fn replace(&mut self, path: PathBuf, text: String) {
        self.replace_with(path.clone(), move || files::replace(&path, text.as_bytes()));
    }

    /// For work that makes all earlier work of this kind on the file needless.
    pub fn replace_with(
        &mut self,
        path: PathBuf,
        work: impl FnMut() -> io::Result<()> + Send + 'static,
    ) {
        self.send(Task { path, is_whole_file: true, has_failed: false, work: Box::new(work) });
    }

    /// For work that adds to what the file holds. None of it is skipped. It runs again after an
    /// error, so it must then have changed nothing.
    pub fn update(&mut self, path: PathBuf, work: impl FnMut() -> io::Result<()> + Send + 'static) {
        self.send(Task { path, is_whole_file: false, has_failed: false, work: Box::new(work) });
    }

    fn send(&mut self, task: Task) {
        let Some(tasks) = &self.tasks else { return };
        self.unwritten.entry(task.path.clone()).or_default().tasks += 1;
        tasks.send(task).ok();
    }

    fn read_reports(&mut self) {
        for report in self.reports.try_iter() {
            match report {
                Report::Failed(path, error) => {
                    self.unwritten.entry(path).or_default().error = Some(error);
                }
                Report::Done(path) => {
                    let file = self.unwritten.get_mut(&path).expect("each task was counted");
                    file.tasks -= 1;
                    if file.tasks == 0 {
                        self.unwritten.remove(&path);
                    }
                }
            }
        }
    }

    /// Whether some file awaits its first try.
    pub fn is_busy(&self) -> bool {
        self.unwritten.values().any(|file| file.error.is_none())
    }

    /// Whether something asked for `path` is not known to be on the disk, as of the last call of
    /// [`Writer::take_failure`] or [`Writer::finish`].
    pub fn is_unwritten(&self, path: &Path) -> bool {
        self.unwritten.contains_key(path)
    }

    /// Each file that could not be written so far, with the cause.
    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.unwritten.iter().filter_map(|(path, file)| file.failure(path))
    }

    /// Gives one failure for each cause, such as a full disk, for as long as that lasts.
    pub fn take_failure(&mut self) -> Option<String> {
        self.read_reports();
        let cause = |file: &Unwritten| file.error.as_ref().map(io::Error::kind);
        let causes: HashSet<_> = self.unwritten.values().filter_map(cause).collect();
        self.told_causes.retain(|told| causes.contains(told));
        let mut files = self.unwritten.iter();
        let (path, file) = files
            .find(|(_, file)| cause(file).is_some_and(|kind| self.told_causes.insert(kind)))?;
        file.failure(path)
    }

    /// Gives all that is unwritten a last try, and takes no more.
    pub fn finish(&mut self) {
        self.tasks = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
        self.read_reports();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.finish();
    }
}
