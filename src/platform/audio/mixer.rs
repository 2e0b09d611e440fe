//! Adds up the effects that are sounding.

use std::sync::OnceLock;
use std::sync::mpsc::Receiver;

use super::synth::{self, SAMPLE_RATE};
use super::{CueAndVolume, MOST_VOICES};
use crate::view::{Cue, Sound};

/// Each effect is made when it is first asked for, which takes a few milliseconds.
pub fn effect(sound: Sound) -> &'static [f32] {
    const COUNT: usize = Sound::ALL.len();
    static EFFECTS: [OnceLock<Vec<f32>>; COUNT] = [const { OnceLock::new() }; COUNT];
    EFFECTS[sound as usize].get_or_init(|| synth::render(sound))
}

struct Voice {
    samples: &'static [f32],
    /// In samples; negative until the delay has passed.
    position: f64,
    gain: f32,
}

impl Voice {
    /// Between two samples, for a device with another rate.
    fn level(&self) -> f32 {
        if self.position < 0.0 {
            return 0.0;
        }
        let sample = |index: usize| self.samples.get(index).copied().unwrap_or(0.0);
        let (before, after) = (sample(self.position as usize), sample(self.position as usize + 1));
        (before + (after - before) * self.position.fract() as f32) * self.gain
    }
}

pub struct Mixer {
    voices: Vec<Voice>,
    cues: Receiver<CueAndVolume>,
}

impl Mixer {
    pub fn new(cues: Receiver<CueAndVolume>) -> Mixer {
        Mixer { voices: Vec::with_capacity(MOST_VOICES), cues }
    }

    /// For a device that plays `rate` of them a second.
    pub fn next_sample(&mut self, rate: f32) -> f32 {
        for (Cue { sound, delay }, volume) in self.cues.try_iter() {
            if self.voices.len() < MOST_VOICES {
                let (samples, position) = (effect(sound), f64::from(-delay * SAMPLE_RATE));
                // Loudness is heard roughly as the square root of amplitude.
                self.voices.push(Voice { samples, position, gain: volume * volume });
            }
        }
        let mut sum = 0.0;
        for voice in &mut self.voices {
            voice.position += f64::from(SAMPLE_RATE / rate);
            sum += voice.level();
        }
        self.voices.retain(|voice| voice.position < voice.samples.len() as f64);
        // A soft limit, so that a pile of sounds cannot clip.
        sum / (1.0 + sum * sum).sqrt()
    }
}
