//! Sound: effects made by [`synth`], and a device that is open only while they play.

#[cfg_attr(any(windows, target_vendor = "apple"), path = "native.rs")]
#[cfg_attr(not(any(windows, target_vendor = "apple")), path = "pulse.rs")]
mod device;
mod mixer;
pub mod synth;

use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::time::Duration;

pub use mixer::Mixer;

use crate::view::Cue;

/// More at once would only be noise.
const MOST_VOICES: usize = 12;
/// After this much silence the device is closed, so that a player who is thinking costs nothing.
const LINGER: Duration = Duration::from_secs(3);

/// A cue, and its volume from 0 to 1.
type CueAndVolume = (Cue, f32);

#[derive(Default)]
pub struct Audio {
    cues: Option<SyncSender<CueAndVolume>>,
}

impl Audio {
    /// It never waits. With no device, or one that lags, the cue is dropped.
    pub fn play(&mut self, cue: Cue, volume: f32) {
        let cues = self.cues.get_or_insert_with(|| {
            let (cues, inbox) = sync_channel(MOST_VOICES);
            std::thread::spawn(move || serve(&inbox));
            cues
        });
        cues.try_send((cue, volume)).ok();
    }
}

/// Each stretch of sound opens whatever device is the default then, so sound follows a headset
/// that comes or goes.
fn serve(inbox: &Receiver<CueAndVolume>) {
    let mut unplayed = None;
    while let Some(first) = unplayed.take().or_else(|| inbox.recv().ok()) {
        match play_until_silence(first, inbox) {
            Ok(left) => unplayed = left,
            Err(error) => log::debug!("no sound: {error}"),
        }
    }
}

/// If the device fails on the way, it gives the cue that came too late for it.
fn play_until_silence(
    first: CueAndVolume,
    inbox: &Receiver<CueAndVolume>,
) -> anyhow::Result<Option<CueAndVolume>> {
    let (to_mixer, cues) = channel();
    let play = |(cue, volume): CueAndVolume| {
        // Made here, since the device's thread must never wait.
        mixer::effect(cue.sound);
        to_mixer.send((cue, volume))
    };
    play(first)?;
    let stream = device::Stream::open(Mixer::new(cues))?;
    while let Ok(next) = inbox.recv_timeout(LINGER) {
        if stream.has_failed() {
            return Ok(Some(next));
        }
        play(next)?;
    }
    Ok(None)
}
