//! Curves of time. Each is exactly at rest outside its span, so that frames stop.

use std::f32::consts::{PI, TAU};

/// From 0 to 1 as `age` goes from `start` through `length` seconds.
pub fn progress(age: f32, start: f32, length: f32) -> f32 {
    ((age - start) / length).clamp(0.0, 1.0)
}

pub fn smooth(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

pub fn ease_out(t: f32) -> f32 {
    t * (2.0 - t)
}

/// From 0 to 1, going a little too far on the way.
pub fn overshoot(t: f32) -> f32 {
    let left = t - 1.0;
    if t <= 0.0 { 0.0 } else { 1.0 + left * left * (2.4 * left + 1.4) }
}

/// From 0 up to 1 and back.
pub fn arc(t: f32) -> f32 {
    if t < 1.0 { (t * PI).sin() } else { 0.0 }
}

/// From 1 down to 0 as a dropped thing goes, with one small bounce.
pub fn drop_and_bounce(t: f32) -> f32 {
    const LANDING: f32 = 0.65;
    if t < LANDING {
        1.0 - (t / LANDING).powi(2)
    } else {
        0.1 * arc((t - LANDING) / (1.0 - LANDING))
    }
}

/// Swings `cycles` times around 0, ever less, first upwards.
pub fn wobble(t: f32, cycles: f32) -> f32 {
    if t < 1.0 { (t * cycles * TAU).sin() * (1.0 - t).powi(2) } else { 0.0 }
}
