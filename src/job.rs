//! Work done on another thread, so that no frame waits for it.

use std::thread::JoinHandle;

pub struct Job<T>(JoinHandle<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        Job(std::thread::spawn(work))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    pub fn wait(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// The answer to a question that keeps changing. One job runs at a time, and a burst of changes
/// costs one more.
pub struct Latest<T> {
    answer: Option<T>,
    running: Option<Job<T>>,
    waiting: Option<Box<dyn FnOnce() -> T + Send>>,
}

impl<T> Default for Latest<T> {
    fn default() -> Latest<T> {
        Latest { answer: None, running: None, waiting: None }
    }
}

impl<T: Send + 'static> Latest<T> {
    pub fn ask(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        self.answer = None;
        self.waiting = Some(Box::new(work));
        self.poll();
    }

    /// Takes an answer that needed no job, and forgets any older question.
    pub fn set(&mut self, answer: Option<T>) {
        *self = Latest { answer, ..Latest::default() };
    }

    pub fn poll(&mut self) {
        if let Some(job) = self.running.take_if(|job| job.is_done()) {
            self.answer = Some(job.wait());
        }
        if self.running.is_none()
            && let Some(work) = self.waiting.take()
        {
            self.answer = None;
            self.running = Some(Job::start(work));
        }
    }

    /// Blocks until the newest question is answered.
    pub fn wait(&mut self) {
        while let Some(job) = self.running.take() {
            self.answer = Some(job.wait());
            self.poll();
        }
    }

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}
