//! Turns the bytes of a sound file into samples.

mod adpcm;
#[cfg(feature = "ogg")]
mod codebooks;
#[cfg(feature = "ogg")]
mod ogg;
mod pcm;
mod riff;
mod wav;

use std::ops::RangeInclusive;

use crate::downmix;
use crate::error::{Error, ErrorKind};
use crate::sound::Sound;

pub(crate) struct Decoded {
    pub(crate) rate: u32,
    /// At least one, all of one length.
    pub(crate) channels: Vec<Vec<f32>>,
    /// A WAV speaker mask: one set bit for each channel, in order.
    pub(crate) speakers: u32,
    pub(crate) loop_points: Option<RangeInclusive<usize>>,
}

impl Decoded {
    pub(crate) fn new(rate: u32, channels: Vec<Vec<f32>>) -> Self {
        let speakers = downmix::usual_speakers(channels.len());
        Self { rate, channels, speakers, loop_points: None }
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    let unsupported = |cause| Err(Error::new(ErrorKind::Unsupported, cause));
    match (bytes.get(..4), bytes.get(8..12)) {
        (Some(b"RIFF" | b"RIFX" | b"RF64"), Some(b"WAVE")) => wav::decode(bytes),
        #[cfg(feature = "ogg")]
        (Some(b"OggS"), _) => ogg::decode(bytes),
        #[cfg(not(feature = "ogg"))]
        (Some(b"OggS"), _) => unsupported("Ogg Vorbis needs the `ogg` feature of t3d-sound"),
        (Some(b"MThd"), _) | (_, Some(b"RMID")) => {
            unsupported("this is a MIDI file: load it as `Music`")
        }
        (Some([b'I', b'D', b'3', _] | b"fLaC" | b"FORM"), _) => {
            unsupported("MP3, FLAC and AIFF are not read: convert it to WAV or Ogg Vorbis")
        }
        _ if bytes.is_empty() => Err(Error::format("the file is empty")),
        _ => Err(Error::format("not a WAV or Ogg Vorbis file")),
    }
}

/// Refuses more samples than a sound can hold.
pub(crate) fn check_length(samples: u64) -> Result<(), Error> {
    if samples > Sound::MAX_SAMPLES as u64 {
        let cause = format!("the sound is longer than the limit of {} samples", Sound::MAX_SAMPLES);
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

/// Splits samples by channel, leaving out an incomplete last frame.
pub(crate) fn deinterleave(samples: &[f32], channels: usize) -> Vec<Vec<f32>> {
    let channel = |index| samples.chunks_exact(channels).map(|frame| frame[index]).collect();
    (0..channels).map(channel).collect()
}

fn from_i16(sample: i32) -> f32 {
    sample as f32 / 32_768.0
}
