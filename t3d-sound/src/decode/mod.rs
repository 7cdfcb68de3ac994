//! Turns the bytes of a sound file into samples.

mod adpcm;
mod file_type;
#[cfg(feature = "flac")]
mod flac;
#[cfg(any(feature = "ogg", feature = "flac"))]
mod loop_tags;
#[cfg(feature = "mp3")]
mod mp3;
#[cfg(feature = "ogg")]
mod ogg;
mod pcm;
mod riff;
mod stream;
#[cfg(feature = "tracker")]
mod tracker;
mod wav;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) use self::file_type::FileType;
pub(crate) use self::stream::{Decoder, Stream, catching_panics};
use crate::budget::Budget;
use crate::downmix;
use crate::error::{Error, ErrorKind};

/// The most samples that a sound can hold.
pub(crate) const MAX_SAMPLES: usize = 1 << 28;

pub(crate) struct Decoded {
    pub(crate) rate: u32,
    /// At least one, all of one length.
    pub(crate) channels: Vec<Vec<f32>>,
    /// A WAV speaker mask: one set bit for each channel, in order.
    pub(crate) speakers: u32,
    pub(crate) loop_points: Option<RangeInclusive<usize>>,
    /// The samples were stored as integers, so none can be NaN, huge or subnormal.
    pub(crate) is_from_integers: bool,
}

impl Decoded {
    pub(crate) fn new(rate: u32, channels: Vec<Vec<f32>>) -> Self {
        let speakers = downmix::usual_speakers(channels.len());
        Self { rate, channels, speakers, loop_points: None, is_from_integers: false }
    }
}

/// Decodes a whole file.
pub(crate) fn decode(bytes: Cow<'_, [u8]>) -> Result<Decoded, Error> {
    let mut budget = Budget::for_file(&bytes);
    let unsupported = |cause| Err(Error::new(ErrorKind::Unsupported, cause));
    match FileType::of(&bytes, "a WAV, Ogg Vorbis, MP3 or FLAC file")? {
        FileType::Wav => wav::decode(&bytes, &mut budget),
        FileType::Midi => unsupported("this is a MIDI file: load it as `Music`"),
        FileType::Module(_) if cfg!(feature = "tracker") => {
            unsupported("this is a tracker module: load it as `Music`")
        }
        FileType::Module(_) => unsupported(
            "this is a tracker module: load it as `Music`, with the `tracker` feature of t3d-sound",
        ),
        compressed => {
            let stream = open_stream(compressed, bytes.into_owned(), &mut budget)?;
            catching_panics(|| stream::decode_all(stream, &mut budget))
        }
    }
}

/// Reads the headers of a file that can be decoded piece by piece.
#[allow(unused_variables, reason = "a build may have all of these features, or none")]
pub(crate) fn open_stream(
    file_type: FileType,
    bytes: Vec<u8>,
    budget: &mut Budget,
) -> Result<Arc<dyn Stream>, Error> {
    let needs = |format: &str, feature: &str| -> Result<Arc<dyn Stream>, Error> {
        let cause = format!("{format} needs the `{feature}` feature of t3d-sound");
        Err(Error::new(ErrorKind::Unsupported, cause))
    };
    catching_panics(|| -> Result<Arc<dyn Stream>, Error> {
        match file_type {
            #[cfg(feature = "ogg")]
            FileType::Ogg => Ok(Arc::new(ogg::Ogg::open(bytes, budget)?)),
            #[cfg(not(feature = "ogg"))]
            FileType::Ogg => needs("Ogg Vorbis", "ogg"),
            #[cfg(feature = "mp3")]
            FileType::Mp3 => Ok(Arc::new(mp3::Mp3::open(bytes, budget)?)),
            #[cfg(not(feature = "mp3"))]
            FileType::Mp3 => needs("MP3", "mp3"),
            #[cfg(feature = "flac")]
            FileType::Flac => Ok(Arc::new(flac::Flac::open(bytes, budget)?)),
            #[cfg(not(feature = "flac"))]
            FileType::Flac => needs("FLAC", "flac"),
            #[cfg(feature = "tracker")]
            FileType::Module(kind) => Ok(Arc::new(tracker::Tracker::open(kind, &bytes, budget)?)),
            #[cfg(not(feature = "tracker"))]
            FileType::Module(_) => needs("a tracker module", "tracker"),
            FileType::Wav | FileType::Midi => unreachable!("{file_type:?} is read whole"),
        }
    })
}

/// Refuses more samples than a sound can hold.
pub(crate) fn check_length(samples: u64) -> Result<(), Error> {
    if samples > MAX_SAMPLES as u64 {
        let cause = format!("the sound is longer than the limit of {MAX_SAMPLES} samples");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

/// Charges for decoding and keeping `frames` frames, and for their stereo downmix.
fn charge_frames(budget: &mut Budget, frames: u64, channels: usize) -> Result<(), Error> {
    check_length(frames.saturating_mul(channels as u64))?;
    let planes = if channels > 2 { channels + 2 } else { channels };
    budget.charge(frames * (planes * size_of::<f32>()) as u64, "its samples")
}

/// Splits samples by channel, leaving out an incomplete last frame.
pub(crate) fn deinterleave<T: Copy>(
    samples: &[T],
    channels: usize,
    convert: impl Fn(T) -> f32,
) -> Vec<Vec<f32>> {
    // The compiler vectorizes the usual channel counts when it can see them.
    match channels {
        1 => vec![samples.iter().map(|&sample| convert(sample)).collect()],
        2 => {
            let frames = samples.as_chunks::<2>().0;
            let left = frames.iter().map(|&[left, _]| convert(left)).collect();
            let right = frames.iter().map(|&[_, right]| convert(right)).collect();
            vec![left, right]
        }
        _ => {
            let frames = samples.chunks_exact(channels);
            let channel = |index| frames.clone().map(|frame| convert(frame[index])).collect();
            (0..channels).map(channel).collect()
        }
    }
}

fn from_i16(sample: i32) -> f32 {
    sample as f32 / 32_768.0
}
