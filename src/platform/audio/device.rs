//! The only file that knows the sound library.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::{CueAndVolume, Mixer};

/// After this much silence the device is stopped, so that a player who is thinking costs nothing.
const LINGER: Duration = Duration::from_secs(3);

/// Plays cues until their sender is dropped.
pub fn serve(inbox: &Receiver<CueAndVolume>) {
    if let Err(error) = try_serve(inbox) {
        log::debug!("no sound: {error}");
    }
}

fn try_serve(inbox: &Receiver<CueAndVolume>) -> MaResult<()> {
    // ALSA complains on standard error when there is no card, and JACK when there is no server.
    let mut devices = std::fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    let alsa = devices
        .any(|device| device.file_name().to_string_lossy().starts_with("pcm"))
        .then_some(Backend::Alsa);
    let backends = [Backend::Wasapi, Backend::CoreAudio, Backend::Sndio, Backend::PulseAudio];
    let context =
        ContextBuilder::new().preferred_backends(backends.into_iter().chain(alsa)).build()?;

    let (to_mixer, cues) = channel();
    let mut mixer = Mixer::new(cues);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, output| mixer.fill(output))?;

    while let Ok(first) = inbox.recv() {
        let mut next = Ok(first);
        device.device_start()?;
        while let Ok(order) = next {
            to_mixer.send(order).ok();
            next = inbox.recv_timeout(LINGER);
        }
        if next == Err(RecvTimeoutError::Timeout) {
            device.device_stop()?;
        }
    }
    Ok(())
}
