//! Encodings that store each sample by itself.

use std::io::{self, Read};

use hound::{SampleFormat, WavReader};

use super::riff::Chunk;
use super::{deinterleave, from_i16};
use crate::error::{Error, ErrorKind};

type Channels = Vec<Vec<f32>>;

/// Reads an ordinary file through hound: one of 16 bits, whose header is right about `data`.
/// Returns `None` for any other.
pub(super) fn ordinary(file: &[u8], data: Chunk<'_>, channels: usize) -> Option<Channels> {
    let header = WavReader::new(WholeReads(file)).ok()?;
    let (spec, length) = (header.spec(), header.len() as usize);
    let is_ordinary = spec.sample_format == SampleFormat::Int
        && spec.bits_per_sample == 16
        && 2 * length == data.bytes.len()
        && header.into_inner().0.as_ptr() == data.bytes.as_ptr();
    if !is_ordinary {
        return None;
    }
    let mut reader = WavReader::new(WholeReads(file)).ok()?;
    let mut samples = vec![0; length];
    for (sample, read) in samples.iter_mut().zip(reader.samples::<i16>()) {
        *sample = read.ok()?;
    }
    Some(deinterleave(&samples, channels, |sample| from_i16(sample.into())))
}

/// A reader that fills the whole buffer or none of it. hound reads one sample at a time, and the
/// compiler turns that into a plain load here. From a slice it is a call, and ten times as slow.
struct WholeReads<'a>(&'a [u8]);

impl Read for WholeReads<'_> {
    #[inline(always)]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some((bytes, rest)) = self.0.split_at_checked(buffer.len()) else {
            return Ok(0);
        };
        buffer.copy_from_slice(bytes);
        self.0 = rest;
        Ok(buffer.len())
    }
}

/// Integers of `width` bytes. Those with fewer valid bits are stored at the top, so they scale
/// alike.
pub(super) fn integers(data: Chunk<'_>, width: usize, channels: usize) -> Result<Channels, Error> {
    let from_i32 = |sample: i32| sample as f32 / 2_147_483_648.0;
    Ok(match width {
        1 => convert(data, channels, |[byte]| (f32::from(byte) - 128.0) / 128.0),
        2 => convert(data, channels, |bytes| from_i16(i16::from_le_bytes(bytes).into())),
        3 => convert(data, channels, |[a, b, c]| from_i32(i32::from_le_bytes([0, a, b, c]))),
        4 => convert(data, channels, |bytes| from_i32(i32::from_le_bytes(bytes))),
        _ => return Err(unsupported("PCM", width)),
    })
}

pub(super) fn floats(data: Chunk<'_>, width: usize, channels: usize) -> Result<Channels, Error> {
    match width {
        4 => Ok(convert(data, channels, f32::from_le_bytes)),
        8 => Ok(convert(data, channels, |bytes| f64::from_le_bytes(bytes) as f32)),
        _ => Err(unsupported("float", width)),
    }
}

pub(super) fn companded(bytes: &[u8], channels: usize, expand: fn(u8) -> i32) -> Channels {
    let table: [f32; 256] = std::array::from_fn(|byte| from_i16(expand(byte as u8)));
    deinterleave(bytes, channels, |byte| table[usize::from(byte)])
}

pub(super) fn mu_law(byte: u8) -> i32 {
    const BIAS: i32 = 0x84;
    let code = i32::from(!byte);
    let magnitude = ((((code & 0x0f) << 3) + BIAS) << (code >> 4 & 7)) - BIAS;
    if code & 0x80 == 0 { magnitude } else { -magnitude }
}

pub(super) fn a_law(byte: u8) -> i32 {
    let code = i32::from(byte ^ 0x55);
    let step = ((code & 0x0f) << 4) + 8;
    let magnitude = match code >> 4 & 7 {
        0 => step,
        segment => (step + 0x100) << (segment - 1),
    };
    if code & 0x80 == 0 { -magnitude } else { magnitude }
}

/// Converts samples of `N` bytes. `from_le_bytes` gets them least significant byte first.
fn convert<const N: usize>(
    data: Chunk<'_>,
    channels: usize,
    from_le_bytes: impl Fn([u8; N]) -> f32,
) -> Channels {
    let samples = data.bytes.as_chunks().0;
    if !data.big_endian {
        return deinterleave(samples, channels, from_le_bytes);
    }
    deinterleave(samples, channels, |mut bytes| {
        bytes.reverse();
        from_le_bytes(bytes)
    })
}

fn unsupported(encoding: &str, width: usize) -> Error {
    let cause = format!("{encoding} of {} bits a sample is not read", 8 * width);
    Error::new(ErrorKind::Unsupported, cause)
}
