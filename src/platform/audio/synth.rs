//! The sound effects: a few soft tones each, in C major so that any of them go together.

use std::f32::consts::TAU;

use crate::view::Sound;

pub const SAMPLE_RATE: f32 = 48_000.0;

const C5: f32 = 523.25;
const E5: f32 = 659.26;
const G5: f32 = 783.99;

/// A sine with some of its octave. It swells quickly, then dies away to exactly nothing.
#[derive(Clone, Copy)]
struct Tone {
    start: f32,
    seconds: f32,
    /// In hertz; it glides from the first to the second.
    pitch: (f32, f32),
    level: f32,
    attack: f32,
    octave: f32,
    /// Depth, as a share of the pitch, and rate in hertz.
    vibrato: (f32, f32),
}

fn glide(seconds: f32, from: f32, to: f32, level: f32) -> Tone {
    Tone {
        start: 0.0,
        seconds,
        pitch: (from, to),
        level,
        attack: 0.004,
        octave: 0.15,
        vibrato: (0.0, 0.0),
    }
}

/// Notes one after another, `step` seconds apart, each ringing on.
fn chimes(pitches: &[f32], step: f32, ring: f32, level: f32) -> Vec<Tone> {
    let chime = |(index, &pitch): (usize, &f32)| Tone {
        start: index as f32 * step,
        ..glide(ring, pitch, pitch, level)
    };
    pitches.iter().enumerate().map(chime).collect()
}

fn tones(sound: Sound) -> Vec<Tone> {
    match sound {
        Sound::Slide => vec![Tone { attack: 0.03, ..glide(0.16, 260.0, 430.0, 0.2) }],
        Sound::Hop => vec![glide(0.11, 330.0, 560.0, 0.24)],
        Sound::Bump => vec![Tone { octave: 0.4, ..glide(0.12, 200.0, 110.0, 0.36) }],
        Sound::Goop => vec![
            Tone { vibrato: (0.12, 26.0), ..glide(0.17, 360.0, 150.0, 0.3) },
            Tone { start: 0.08, ..glide(0.11, 240.0, 620.0, 0.2) },
        ],
        Sound::Star => chimes(&[G5 * 1.5, G5 * 2.0], 0.06, 0.34, 0.2),
        Sound::Goal => chimes(&[C5, E5, G5], 0.08, 0.45, 0.21),
        Sound::Perfect => chimes(&[C5, E5, G5, C5 * 2.0, E5 * 2.0, G5 * 2.0], 0.065, 0.55, 0.17),
        Sound::Countdown => chimes(&[E5], 0.0, 0.12, 0.22),
        Sound::Fall => {
            vec![Tone { attack: 0.03, vibrato: (0.03, 11.0), ..glide(0.8, 700.0, 110.0, 0.3) }]
        }
        Sound::Undo => vec![glide(0.11, 480.0, 320.0, 0.2)],
    }
}

/// Mono samples at [`SAMPLE_RATE`].
pub fn render(sound: Sound) -> Vec<f32> {
    let mut samples = Vec::new();
    for tone in tones(sound) {
        let (first, count) =
            ((tone.start * SAMPLE_RATE) as usize, (tone.seconds * SAMPLE_RATE) as usize);
        samples.resize(samples.len().max(first + count), 0.0);
        let mut phase = 0.0f32;
        for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
            let (time, share) = (index as f32 / SAMPLE_RATE, index as f32 / count as f32);
            let pitch = tone.pitch.0 * (tone.pitch.1 / tone.pitch.0).powf(share);
            let vibrato = 1.0 + tone.vibrato.0 * (TAU * tone.vibrato.1 * time).sin();
            phase = (phase + pitch * vibrato / SAMPLE_RATE).fract();
            let envelope = (time / tone.attack).min(1.0) * (1.0 - share).powi(3);
            *sample += tone.level
                * envelope
                * ((TAU * phase).sin() + tone.octave * (2.0 * TAU * phase).sin());
        }
    }
    samples
}
