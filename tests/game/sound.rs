//! The sound effects. They are also written to target/tmp, to be listened to.

use std::path::Path;
use std::sync::mpsc::channel;

use wobbot::platform::audio::{Mixer, synth};
use wobbot::view::{Cue, Sound};

use crate::support::{Tester, launch, levels};

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

#[test]
fn every_effect_is_short_and_soft_and_starts_and_ends_in_silence() {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    for sound in Sound::ALL {
        let samples = synth::render(sound);
        let mut file = hound::WavWriter::create(
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{sound:?}.wav")),
            format,
        )
        .unwrap();
        samples.iter().for_each(|&sample| file.write_sample(sample).unwrap());
        assert!((0.1..0.5).contains(&peak(&samples)), "{sound:?} peaks at {}", peak(&samples));
        assert!(
            samples.len() <= 48_000 && peak(&[samples[0], samples[samples.len() - 1]]) < 1e-3,
            "{sound:?}"
        );
    }
}

#[test]
fn a_pile_of_sounds_does_not_clip() {
    let (orders, inbox) = channel();
    (0..100).for_each(|_| orders.send((Cue { sound: Sound::Bump, delay: 0.01 }, 1.0)).unwrap());
    let mut mixer = Mixer::new(inbox);
    let output: Vec<f32> = (0..9600).map(|_| mixer.next_sample(48_000.0)).collect();
    assert_eq!(peak(&output[..470]), 0.0);
    assert!((0.5..1.0).contains(&peak(&output)));
}

#[test]
fn each_arrival_has_its_sound() {
    let mut tester = Tester::new(launch(), levels("@~.*/..../..../G..."));
    let mut heard = tester.go("RRDL").sounds();
    heard.retain(|&sound| sound != Sound::Slide);
    assert_eq!(heard, [Sound::Goop, Sound::Star, Sound::Bump, Sound::Perfect]);
}
