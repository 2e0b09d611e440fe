//! Real time: how much of it counts, and when the next frame is due.

use std::time::{Duration, Instant};

/// Being later than this is a stall or a suspend, and only this much of it counts.
const SLACK: Duration = Duration::from_millis(100);
/// Frames come a little early, so that where the driver waits for the display, it sets the pace.
const EAGERNESS: f64 = 0.985;

pub struct Clock {
    last: Instant,
    /// When the program means to be awake again; `None` if only input will wake it.
    expected: Option<Instant>,
}

impl Clock {
    pub fn new(now: Instant) -> Clock {
        Clock { last: now, expected: Some(now) }
    }

    pub fn sleep_until(&mut self, now: Instant, deadline: Option<Instant>) {
        // A stall can also come while awake, in the middle of a frame.
        self.last += (now - self.last).saturating_sub(SLACK);
        self.expected = deadline;
    }

    /// The seconds that count since the last call.
    pub fn advance(&mut self, now: Instant) -> f64 {
        let has_stalled = self.expected.is_some_and(|expected| now > expected + SLACK);
        let passed = now - self.last;
        *self = Clock::new(now);
        if has_stalled { passed.min(SLACK) } else { passed }.as_secs_f64()
    }
}

/// Keeps frames one refresh apart on drivers that do not wait for the display.
pub struct Pacer {
    interval: Duration,
    next: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Pacer {
        let mut pacer = Pacer { interval: Duration::ZERO, next: now };
        pacer.set_rate(None);
        pacer
    }

    pub fn set_rate(&mut self, millihertz: Option<u32>) {
        let millihertz =
            millihertz.filter(|rate| (20_000..=1_000_000).contains(rate)).unwrap_or(60_000);
        let interval = Duration::from_secs_f64(EAGERNESS * 1000.0 / f64::from(millihertz));
        if std::mem::replace(&mut self.interval, interval) != interval {
            log::debug!("frames are paced at {} Hz", millihertz / 1000);
        }
    }

    /// A frame that is about on time keeps the beat; one for a key, or after a rest, starts a new one.
    pub fn begin_frame(&mut self, now: Instant) {
        let is_on_beat = now >= self.next && now < self.next + self.interval / 2;
        self.next = if is_on_beat { self.next } else { now } + self.interval;
    }

    pub fn next_frame(&self) -> Instant {
        self.next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn rest_counts_and_a_stall_does_not() {
        let start = Instant::now();
        let mut clock = Clock::new(start);
        clock.sleep_until(start, Some(start + 250 * MS));
        assert_eq!(clock.advance(start + 251 * MS), 0.251);
        clock.sleep_until(start + 252 * MS, Some(start + 500 * MS));
        assert_eq!(clock.advance(start + 60_000 * MS), SLACK.as_secs_f64());
        clock.sleep_until(start + 90_000 * MS, None);
        assert_eq!(clock.advance(start + 90_000 * MS), SLACK.as_secs_f64());
    }

    #[test]
    fn late_wake_ups_do_not_drift_the_beat_at_any_rate() {
        for hertz in [30, 60, 75, 144, 240] {
            let start = Instant::now();
            let mut pacer = Pacer::new(start);
            pacer.set_rate(Some(hertz * 1000));
            for frame in 0..hertz {
                pacer.begin_frame(pacer.next_frame() + MS * (frame % 2));
            }
            assert!(
                ((pacer.next_frame() - start).as_secs_f64() - EAGERNESS).abs() < 1e-3,
                "{hertz} Hz"
            );
        }
    }
}
