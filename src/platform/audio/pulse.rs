//! Sound through PulseAudio's protocol, which PipeWire speaks too. It needs no C library.

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

use super::Mixer;
use super::synth::SAMPLE_RATE;

/// 30 ms of samples. The server's own choice is two seconds.
const BUFFER_BYTES: u32 = SAMPLE_RATE as u32 * 30 / 1000 * 4;

/// It plays until it is dropped.
pub struct Stream {
    stream: PlaybackStream,
    _client: Client,
}

impl Stream {
    pub fn open(mut mixer: Mixer) -> anyhow::Result<Stream> {
        let client = Client::from_env(c"Wobbot")?;
        let parameters = PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: 1,
                sample_rate: SAMPLE_RATE as u32,
            },
            channel_map: ChannelMap::mono(),
            buffer_attr: BufferAttr { target_length: BUFFER_BYTES, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            ..PlaybackStreamParams::default()
        };
        let fill = move |bytes: &mut [u8]| {
            for sample in bytes.as_chunks_mut().0 {
                *sample = mixer.next_sample(SAMPLE_RATE).to_le_bytes();
            }
            bytes.len()
        };
        let stream = pollster::block_on(
            client.create_playback_stream(parameters, fill.as_playback_source()),
        )?;
        Ok(Stream { stream, _client: client })
    }

    pub fn has_failed(&self) -> bool {
        pollster::block_on(self.stream.timing_info()).is_err()
    }
}
