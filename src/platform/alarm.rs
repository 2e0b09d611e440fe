//! Wakes the event loop when it has slept through its deadline, as it does on Windows for as long
//! as the window is being dragged.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use super::{Signal, Signals};

/// A loop that is running wakes sooner than this after its deadline, and sets the next.
const GRACE: Duration = Duration::from_millis(20);

pub struct Alarm(Sender<Option<Instant>>);

impl Alarm {
    pub fn new(signals: Signals) -> Alarm {
        let (deadlines, inbox) = channel::<Option<Instant>>();
        std::thread::spawn(move || {
            let mut deadline = None;
            loop {
                let wait = |at: Instant| (at + GRACE).saturating_duration_since(Instant::now());
                deadline = match inbox.recv_timeout(deadline.map_or(Duration::MAX, wait)) {
                    Ok(next) => next,
                    Err(RecvTimeoutError::Timeout) => {
                        signals.send(Signal::Wake);
                        None
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        });
        Alarm(deadlines)
    }

    pub fn set(&self, deadline: Option<Instant>) {
        self.0.send(deadline).ok();
    }
}
