//! Sound through WASAPI or Core Audio.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Mixer;

/// It plays until it is dropped.
pub struct Stream {
    _stream: cpal::Stream,
    has_failed: Arc<AtomicBool>,
}

impl Stream {
    pub fn open(mut mixer: Mixer) -> anyhow::Result<Stream> {
        let device = cpal::default_host().default_output_device().context("there is no device")?;
        let config: cpal::StreamConfig = device.default_output_config()?.into();
        let (rate, channels) = (config.sample_rate as f32, usize::from(config.channels).max(1));
        let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            for frame in samples.chunks_mut(channels) {
                frame.fill(mixer.next_sample(rate));
            }
        };
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        let stream = device.build_output_stream(
            config,
            fill,
            move |_| flag.store(true, Ordering::Relaxed),
            None,
        )?;
        stream.play()?;
        Ok(Stream { _stream: stream, has_failed })
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}
