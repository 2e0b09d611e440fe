//! Writes files on a thread of its own, so that no frame waits for the disk.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use super::files;

type Work = Box<dyn FnOnce() -> io::Result<()> + Send>;

struct Task {
    path: PathBuf,
    /// A later task of this kind for the same file makes this one needless.
    is_whole_file: bool,
    work: Work,
}

pub struct Writer {
    tasks: Option<Sender<Task>>,
    /// One for each task: what went wrong, if anything did.
    outcomes: Receiver<Option<String>>,
    thread: Option<JoinHandle<()>>,
    pending: usize,
}

impl Default for Writer {
    fn default() -> Writer {
        let ((tasks, inbox), (outbox, outcomes)) = (channel(), channel());
        let thread = std::thread::spawn(move || serve(&inbox, &outbox));
        Writer { tasks: Some(tasks), outcomes, thread: Some(thread), pending: 0 }
    }
}

fn serve(inbox: &Receiver<Task>, outbox: &Sender<Option<String>>) {
    while let Ok(first) = inbox.recv() {
        let mut batch: std::collections::VecDeque<Task> =
            [first].into_iter().chain(inbox.try_iter()).collect();
        while let Some(Task { path, is_whole_file, work }) = batch.pop_front() {
            let is_outdated = is_whole_file
                && batch.iter().any(|later| later.is_whole_file && later.path == path);
            let result = if is_outdated { Ok(()) } else { work() };
            outbox.send(result.err().map(|error| format!("{}: {error}", path.display()))).ok();
        }
    }
}

impl Writer {
    pub fn replace(&mut self, path: PathBuf, text: String) {
        let target = path.clone();
        self.send(Task {
            path,
            is_whole_file: true,
            work: Box::new(move || files::replace(&target, text.as_bytes())),
        });
    }

    pub fn remove(&mut self, path: PathBuf) {
        let target = path.clone();
        let work = Box::new(move || files::if_present(std::fs::remove_file(target)).map(drop));
        self.send(Task { path, is_whole_file: true, work });
    }

    /// For work that reads the file before it writes it. None of it is skipped.
    pub fn update(
        &mut self,
        path: PathBuf,
        work: impl FnOnce() -> io::Result<()> + Send + 'static,
    ) {
        self.send(Task { path, is_whole_file: false, work: Box::new(work) });
    }

    fn send(&mut self, task: Task) {
        self.pending +=
            usize::from(self.tasks.as_ref().is_some_and(|tasks| tasks.send(task).is_ok()));
    }

    pub fn is_busy(&self) -> bool {
        self.pending > 0
    }

    /// The first failure since the last call, with the file's path.
    pub fn take_failure(&mut self) -> Option<String> {
        let outcomes: Vec<_> = self.outcomes.try_iter().collect();
        self.pending -= outcomes.len();
        outcomes.into_iter().flatten().next()
    }

    /// Finishes all that was asked for, and takes no more.
    pub fn finish(&mut self) {
        self.tasks = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.finish();
    }
}
