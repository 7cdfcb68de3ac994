//! One open cpal stream.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use super::callback_mixer::CallbackMixer;
use crate::link::SharedLink;

/// The buffer size asked for, as buffers a second. About 32 ms of sound should be queued. Windows
/// takes the size for its whole queue, and other systems queue two buffers.
const BUFFER_RATE: u32 = if cfg!(windows) { 32 } else { 64 };

pub(super) struct Stream {
    _stream: cpal::Stream,
}

/// What the callbacks tell the watcher.
#[derive(Default)]
pub(super) struct Health {
    pub(super) callbacks: AtomicU32,
    pub(super) is_broken: AtomicBool,
    /// It broke because the system changed its default device, as Windows reports it.
    pub(super) is_replaced: AtomicBool,
}

impl Health {
    /// Healthy streams report other errors by the hundred, so only a stall counts against them.
    pub(super) fn note_error(&self, kind: ErrorKind) {
        if kind == ErrorKind::StreamInvalidated {
            self.is_replaced.store(true, Relaxed);
        }
        if matches!(kind, ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable) {
            self.is_broken.store(true, Relaxed);
        }
    }
}

pub(super) fn default_device() -> Option<cpal::Device> {
    cpal::default_host().default_output_device()
}

impl Stream {
    pub(super) fn open(link: &SharedLink, health: Arc<Health>) -> Result<Self, cpal::Error> {
        let device = default_device().ok_or(ErrorKind::DeviceNotAvailable)?;
        let default = device.default_output_config()?;
        let start = match default.sample_format() {
            SampleFormat::I8 => Self::start::<i8>,
            SampleFormat::I16 => Self::start::<i16>,
            SampleFormat::I24 => Self::start::<cpal::I24>,
            SampleFormat::I32 => Self::start::<i32>,
            SampleFormat::I64 => Self::start::<i64>,
            SampleFormat::U8 => Self::start::<u8>,
            SampleFormat::U16 => Self::start::<u16>,
            SampleFormat::U24 => Self::start::<cpal::U24>,
            SampleFormat::U32 => Self::start::<u32>,
            SampleFormat::U64 => Self::start::<u64>,
            SampleFormat::F32 => Self::start::<f32>,
            SampleFormat::F64 => Self::start::<f64>,
            _ => return Err(ErrorKind::UnsupportedConfig.into()),
        };
        let config = default.config();
        if config.channels == 0 || config.sample_rate == 0 {
            return Err(ErrorKind::UnsupportedConfig.into());
        }
        // A default buffer can be seconds long, so it is the second choice.
        let buffer_size = BufferSize::Fixed(config.sample_rate / BUFFER_RATE);
        start(&device, StreamConfig { buffer_size, ..config }, link, &health)
            .or_else(|_| start(&device, config, link, &health))
    }

    fn start<T: SizedSample + FromSample<f32>>(
        device: &cpal::Device,
        config: StreamConfig,
        link: &SharedLink,
        health: &Arc<Health>,
    ) -> Result<Self, cpal::Error> {
        let mut mixer =
            CallbackMixer::take(link, config.sample_rate).ok_or(ErrorKind::DeviceBusy)?;
        let (for_data, for_errors) = (health.clone(), health.clone());
        let on_data = move |samples: &mut [T], _: &cpal::OutputCallbackInfo| {
            fill(samples, config.channels.into(), |frames| mixer.render(frames));
            for_data.callbacks.fetch_add(1, Relaxed);
        };
        let on_error = move |error: cpal::Error| for_errors.note_error(error.kind());
        let stream = device.build_output_stream(config, on_data, on_error, None)?;
        log::debug!("sound output: {}, {config:?}", T::FORMAT);
        stream.play()?;
        Ok(Self { _stream: stream })
    }
}

/// Fills a device's buffer from a stereo mix. One channel gets the average; spare ones are silent.
fn fill<T: SizedSample + FromSample<f32>>(
    samples: &mut [T],
    channels: usize,
    mut render: impl FnMut(&mut [[f32; 2]]),
) {
    // Exactly 1 would wrap around in the 24-bit formats.
    let convert = |sample: f32| T::from_sample(sample.min(1.0 - f32::EPSILON));
    let mut mix = [[0.0; 2]; 512];
    samples.fill(T::EQUILIBRIUM);
    for block in samples.chunks_mut(mix.len() * channels) {
        let mix = &mut mix[..block.len() / channels];
        render(mix);
        for (frame, &[left, right]) in block.chunks_exact_mut(channels).zip(&*mix) {
            match frame {
                [mono] => *mono = convert((left + right) / 2.0),
                _ => frame[..2].copy_from_slice(&[convert(left), convert(right)]),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use cpal::I24;

    use super::*;

    fn filled<T: SizedSample + FromSample<f32>>(channels: usize, frame: [f32; 2]) -> Vec<T> {
        let mut samples = vec![T::from_sample(0.9); 700 * channels];
        fill(&mut samples, channels, |frames| frames.fill(frame));
        assert!(samples.chunks(channels).all(|later| later == &samples[..channels]));
        samples[..channels].to_vec()
    }

    #[test]
    fn mono_gets_the_average_and_spare_channels_silence() {
        assert_eq!(filled::<f64>(1, [0.5, 0.25]), [0.375]);
        assert_eq!(filled::<i16>(2, [0.5, -0.25]), [16_384, -8192]);
        assert_eq!(filled::<u8>(5, [0.5, -1.0]), [192, 0, 128, 128, 128]);
    }

    #[test]
    fn full_scale_does_not_wrap() {
        assert_eq!(filled::<i16>(2, [1.0, -1.0]), [i16::MAX, i16::MIN]);
        let wide = filled::<I24>(2, [1.0, -1.0]);
        assert_eq!([wide[0].inner(), wide[1].inner()], [(1 << 23) - 1, -(1 << 23)]);
    }
}
