//! The system's sound device, in stereo. `play` has `fill` called for more samples, on another
//! thread, until `wait` returns.

use super::SAMPLE_RATE;
use anyhow::Result;

#[cfg(unix)]
pub fn play(mut fill: impl FnMut(&mut [f32]) + Send + 'static, wait: impl FnOnce()) -> Result<()> {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::backend::Backend;
    use maudio::context::ContextBuilder;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    /// Not the one that pretends to play.
    const BACKENDS: [Backend; 3] = [Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];

    // With no card, ALSA prints a page of complaints.
    let backends = BACKENDS
        .into_iter()
        .filter(|backend| *backend != Backend::Alsa || std::path::Path::new("/dev/snd").exists());
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut builder = DeviceBuilder::playback().f32();
    builder
        .context(&context)
        .sample_rate(SampleRate::try_from(SAMPLE_RATE)?)
        .playback_channels(2);
    let mut device = builder.with_callback(move |_, out| fill(out))?;
    device.device_start()?;
    wait();
    Ok(())
}

#[cfg(windows)]
pub fn play(mut fill: impl FnMut(&mut [f32]) + Send + 'static, wait: impl FnOnce()) -> Result<()> {
    use anyhow::Context;
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    let device = cpal::default_host().default_output_device();
    let config = cpal::StreamConfig {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        buffer_size: cpal::BufferSize::Default,
    };
    let stream = device.context("none is plugged in")?.build_output_stream(
        config,
        move |out: &mut [f32], _| fill(out),
        |error| tracing::info!("sound: {error}"),
        None,
    )?;
    stream.play()?;
    wait();
    Ok(())
}
