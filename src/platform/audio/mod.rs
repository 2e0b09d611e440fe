//! Sound: effects made by [`synth`], mixed here, and played by a device on its own thread.

mod device;
pub mod synth;

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::view::{Cue, Sound};

/// More at once would only be noise.
const MOST_VOICES: usize = 12;

/// A cue, and its volume from 0 to 1.
type CueAndVolume = (Cue, f32);

#[derive(Default)]
pub struct Audio {
    cues: Option<SyncSender<CueAndVolume>>,
}

impl Audio {
    /// Starts looking for a device, if that has not been done. It never waits.
    pub fn open(&mut self) {
        self.cues.get_or_insert_with(|| {
            let (cues, inbox) = sync_channel(MOST_VOICES);
            std::thread::spawn(move || device::serve(&inbox));
            cues
        });
    }

    /// With no device, or one that lags, the cue is dropped.
    pub fn play(&self, cue: Cue, volume: f32) {
        if let Some(cues) = &self.cues {
            cues.try_send((cue, volume)).ok();
        }
    }
}

struct Voice {
    sound: Sound,
    /// In samples; negative until the delay has passed.
    position: isize,
    gain: f32,
}

pub struct Mixer {
    effects: [Vec<f32>; Sound::ALL.len()],
    voices: Vec<Voice>,
    cues: Receiver<CueAndVolume>,
}

impl Mixer {
    pub fn new(cues: Receiver<CueAndVolume>) -> Mixer {
        Mixer {
            effects: Sound::ALL.map(synth::render),
            voices: Vec::with_capacity(MOST_VOICES),
            cues,
        }
    }

    pub fn fill(&mut self, output: &mut [f32]) {
        for (Cue { sound, delay }, volume) in self.cues.try_iter() {
            if self.voices.len() < MOST_VOICES {
                let position = -(delay * synth::SAMPLE_RATE) as isize;
                // Loudness is heard roughly as the square root of amplitude.
                self.voices.push(Voice { sound, position, gain: volume * volume });
            }
        }
        for sample in output {
            let sum: f32 = self
                .voices
                .iter_mut()
                .map(|voice| {
                    voice.position += 1;
                    let index = usize::try_from(voice.position).ok();
                    index
                        .and_then(|index| self.effects[voice.sound as usize].get(index))
                        .unwrap_or(&0.0)
                        * voice.gain
                })
                .sum();
            // A soft limit, so that a pile of sounds cannot clip.
            *sample = sum / (1.0 + sum * sum).sqrt();
        }
        self.voices
            .retain(|voice| voice.position < self.effects[voice.sound as usize].len() as isize);
    }
}
