use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::decode::{self, Decoded};
use crate::error::{Error, ErrorKind};
use crate::{downmix, file, wav_writer};

pub(crate) const MAX_FILE_BYTES: usize = 1 << 30;
/// Far above any recording, yet low enough that no mix can overflow to infinity.
pub(crate) const MAX_LEVEL: f32 = 1e6;
/// Smaller samples become zero, since arithmetic on subnormal numbers is slow.
pub(crate) const MIN_LEVEL: f32 = 1e-20;

/// Samples in memory, ready to play. Clones share them.
///
/// A *frame* is one sample for each channel. Samples are `f32`, with full scale from -1 to 1.
/// A sound of more than two channels plays mixed down to stereo.
///
/// ```no_run
/// use t3d_sound::{Audio, Sound};
///
/// let audio = Audio::open();
/// let zap = Sound::load("zap.wav")?;
/// audio.play(&zap);
/// # Ok::<(), t3d_sound::Error>(())
/// ```
#[derive(Clone, PartialEq)]
#[doc(alias = "DSound_Replicate_Sound", alias = "DSound_Delete_Sound")]
#[doc(alias = "DSound_Delete_All_Sounds")]
pub struct Sound(Arc<Data>);

#[derive(PartialEq)]
struct Data {
    rate: u32,
    channels: Vec<Vec<f32>>,
    /// Present when there are more than two channels.
    stereo: Option<[Vec<f32>; 2]>,
    speakers: u32,
    loop_points: Option<RangeInclusive<usize>>,
}

impl Sound {
    /// The most samples a sound can hold, over all channels: 46 minutes of stereo at 48 kHz.
    pub const MAX_SAMPLES: usize = decode::MAX_SAMPLES;

    /// Reads and decodes a whole file of at most 1 GiB. It may be WAV or, with the feature of that
    /// name, Ogg Vorbis (`ogg`), MP3 (`mp3`) or FLAC (`flac`). The file's name does not matter.
    /// Load a soundtrack as [`Music`](crate::Music), which decodes it while it plays.
    ///
    /// WAV may hold 8 to 32-bit PCM, 32 or 64-bit float, mu-law, A-law, IMA ADPCM or MS ADPCM, at
    /// any rate and with any number of channels. If the header's sizes are wrong or the file is cut
    /// short, the sound is the samples really there.
    #[doc(alias = "DSound_Load_WAV")]
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::load(path.as_ref(), MAX_FILE_BYTES, |bytes| Self::decode(bytes.into()))
    }

    /// As [`load`](Self::load), from the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(bytes.into())
    }

    pub(crate) fn decode(bytes: Cow<'_, [u8]>) -> Result<Self, Error> {
        Self::checked(decode::decode(bytes)?, ErrorKind::Format)
    }

    /// Makes a sound of interleaved samples (left, right, left, ... for stereo) at `rate` frames a
    /// second.
    ///
    /// Fails if `rate` or `channels` is 0, the last frame is incomplete, or a sample is NaN or
    /// beyond a million times full scale.
    pub fn from_samples(rate: u32, channels: u16, samples: &[f32]) -> Result<Self, Error> {
        decode::check_length(samples.len() as u64)?;
        if channels == 0 || !samples.len().is_multiple_of(channels.into()) {
            let cause = format!("{} samples are not frames of {channels} channels", samples.len());
            return Err(Error::new(ErrorKind::Invalid, cause));
        }
        let channels = decode::deinterleave(samples, channels.into(), |sample| sample);
        Self::checked(Decoded::new(rate, channels), ErrorKind::Invalid)
    }

    /// Makes a mono sound by calling `sample` with the time of each frame, in seconds and in order.
    /// Fails as [`from_samples`](Self::from_samples) does.
    ///
    /// ```
    /// use std::{f32::consts::TAU, time::Duration};
    /// use t3d_sound::Sound;
    ///
    /// let ping = Sound::from_fn(22_050, Duration::from_millis(200), |t| {
    ///     (t * 880.0 * TAU).sin() * (1.0 - t / 0.2)
    /// })?;
    /// assert_eq!(ping.frame_count(), 4410);
    /// # Ok::<(), t3d_sound::Error>(())
    /// ```
    pub fn from_fn(
        rate: u32,
        duration: Duration,
        sample: impl FnMut(f32) -> f32,
    ) -> Result<Self, Error> {
        let frames = frames_in(duration, rate);
        decode::check_length(frames)?;
        let times = (0..frames).map(|frame| (frame as f64 / f64::from(rate)) as f32);
        Self::checked(Decoded::new(rate, vec![times.map(sample).collect()]), ErrorKind::Invalid)
    }

    /// A mono sound of samples that are known to be within full scale.
    pub(crate) fn from_synthesized(rate: u32, mut samples: Vec<f32>) -> Self {
        let invalid = flush_and_find_invalid(&mut samples);
        debug_assert_eq!(invalid, None);
        Self::new(Decoded::new(rate, vec![samples]))
    }

    fn checked(mut decoded: Decoded, kind: ErrorKind) -> Result<Self, Error> {
        if decoded.rate == 0 {
            return Err(Error::new(kind, "the sample rate is 0"));
        }
        if !decoded.is_from_integers {
            for channel in &mut decoded.channels {
                if let Some(frame) = flush_and_find_invalid(channel) {
                    let sample = channel[frame];
                    let cause = format!("frame {frame} holds {sample:e}, but full scale is 1");
                    return Err(Error::new(kind, cause));
                }
            }
        }
        Ok(Self::new(decoded))
    }

    fn new(Decoded { rate, channels, speakers, loop_points, .. }: Decoded) -> Self {
        let stereo = (channels.len() > 2).then(|| downmix::to_stereo(&channels, speakers));
        Self(Arc::new(Data { rate, channels, stereo, speakers, loop_points }))
    }

    /// Writes a 16-bit WAV file, with the loop points if there are any. Samples beyond full scale
    /// are clipped. If writing fails, an existing file stays as it was.
    pub fn save_wav(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        file::save(path, &self.to_wav().map_err(|error| error.in_file(path))?)
    }

    /// The bytes that [`save_wav`](Self::save_wav) writes. Fails if the rate and the channel count are
    /// too large for a WAV header.
    pub fn to_wav(&self) -> Result<Vec<u8>, Error> {
        wav_writer::encode(self)
    }

    /// A copy that loops with no click even though this sound's ends do not meet.
    ///
    /// The start is faded in under the end for `overlap`, at most half the sound, so the copy is
    /// that much shorter. 10 ms is usually enough. The copy has no loop points.
    #[must_use]
    pub fn seamless(&self, overlap: Duration) -> Self {
        let overlap = frames_in(overlap, self.rate()).min(self.frame_count() as u64 / 2) as usize;
        let crossfade = |channel: &Vec<f32>| {
            let (head, rest) = channel.split_at(overlap);
            let mut joined = rest.to_vec();
            let tail = &mut joined[rest.len() - overlap..];
            for (frame, (end, start)) in tail.iter_mut().zip(head).enumerate() {
                *end += (start - *end) * (frame + 1) as f32 / overlap as f32;
            }
            joined
        };
        let channels = self.0.channels.iter().map(crossfade).collect();
        Self::new(Decoded { speakers: self.0.speakers, ..Decoded::new(self.rate(), channels) })
    }

    /// Frames a second. Never 0.
    pub fn rate(&self) -> u32 {
        self.0.rate
    }

    /// The number of channels as stored. Never 0.
    pub fn channels(&self) -> u16 {
        self.0.channels.len() as u16
    }

    /// The length in frames, which may be 0.
    pub fn frame_count(&self) -> usize {
        self.0.channels[0].len()
    }

    /// The length at the sound's own pitch.
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.frame_count() as u64) / self.rate()
    }

    /// All samples as stored, interleaved.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = f32> + Clone + '_ {
        let channels = &self.0.channels;
        (0..self.frame_count() * channels.len())
            .map(|index| channels[index % channels.len()][index / channels.len()])
    }

    /// The first and last frame of the loop that the file suggests. In a WAV file that is the
    /// `smpl` chunk, as stored. In Ogg Vorbis and FLAC it is the tags `LOOPSTART` and either
    /// `LOOPLENGTH` or `LOOPEND`.
    ///
    /// Many one-shot sounds carry one, so it has no effect until you give it to
    /// [`PlayOptions::loop_points`](crate::PlayOptions::loop_points).
    pub fn loop_points(&self) -> Option<RangeInclusive<usize>> {
        self.0.loop_points.clone()
    }

    /// The same for a sound and its clones, and different for any other sound that exists.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// What plays: one channel, or left and right.
    pub(crate) fn planes(&self) -> &[Vec<f32>] {
        self.0.stereo.as_ref().map_or(&self.0.channels, |stereo| stereo)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound")
            .field("rate", &self.rate())
            .field("channels", &self.channels())
            .field("frames", &self.frame_count())
            .finish_non_exhaustive()
    }
}

/// Makes tiny samples 0, and returns the index of the first that is NaN or far too large.
fn flush_and_find_invalid(samples: &mut [f32]) -> Option<usize> {
    let is_valid = |sample: f32| sample.abs() <= MAX_LEVEL;
    // This loop has no early exit, so that it runs on whole vectors.
    let mut are_all_valid = true;
    for sample in &mut *samples {
        are_all_valid &= is_valid(*sample);
        *sample = if sample.abs() < MIN_LEVEL { 0.0 } else { *sample };
    }
    if are_all_valid { None } else { samples.iter().position(|&sample| !is_valid(sample)) }
}

fn frames_in(duration: Duration, rate: u32) -> u64 {
    (duration.as_secs_f64() * f64::from(rate)).round() as u64
}
