//! Encodings that store each sample by itself.

use std::borrow::Cow;
use std::io::Read;

use hound::{Sample, SampleFormat, WavReader, WavSpec};

use super::riff::Chunk;
use super::{check_length, from_i16};
use crate::error::{Error, ErrorKind};

/// Integers of `width` bytes. Those with fewer valid bits are stored at the top, so they scale
/// alike.
pub(super) fn integers(data: Chunk<'_>, width: usize) -> Result<Vec<f32>, Error> {
    if !(1..=4).contains(&width) {
        return Err(unsupported("PCM", width));
    }
    let scale = 1.0 / (1u32 << (8 * width - 1)) as f32;
    through_hound(data, width, SampleFormat::Int, |sample: i32| sample as f32 * scale)
}

pub(super) fn floats(data: Chunk<'_>, width: usize) -> Result<Vec<f32>, Error> {
    match width {
        4 => through_hound(data, width, SampleFormat::Float, |sample: f32| sample),
        8 => {
            let bytes = little_endian(data, width)?;
            Ok(bytes
                .as_chunks()
                .0
                .iter()
                .map(|&sample| f64::from_le_bytes(sample) as f32)
                .collect())
        }
        _ => Err(unsupported("float", width)),
    }
}

pub(super) fn companded(bytes: &[u8], expand: fn(u8) -> i32) -> Result<Vec<f32>, Error> {
    check_length(bytes.len() as u64)?;
    Ok(bytes.iter().map(|&byte| from_i16(expand(byte))).collect())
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

/// hound refuses many real headers, so it gets the samples behind one that it wrote itself.
fn through_hound<S: Sample>(
    data: Chunk<'_>,
    width: usize,
    sample_format: SampleFormat,
    convert: impl Fn(S) -> f32,
) -> Result<Vec<f32>, Error> {
    let bytes = little_endian(data, width)?;
    let bits_per_sample = 8 * width as u16;
    let spec = WavSpec { channels: 1, sample_rate: 1, bits_per_sample, sample_format };
    let mut header = spec.into_header_for_infinite_file();
    let size_field = header.len() - 4;
    header[size_field..].copy_from_slice(&(bytes.len() as u32).to_le_bytes());

    let damaged = |error: hound::Error| Error::format(error.to_string());
    let mut samples = Vec::with_capacity(bytes.len() / width);
    for sample in WavReader::new(header.as_slice().chain(&*bytes)).map_err(damaged)?.into_samples()
    {
        samples.push(convert(sample.map_err(damaged)?));
    }
    Ok(samples)
}

/// The whole samples in `data`, least significant byte first.
fn little_endian(data: Chunk<'_>, width: usize) -> Result<Cow<'_, [u8]>, Error> {
    let samples = data.bytes.len() / width;
    check_length(samples as u64)?;
    let mut bytes = Cow::from(&data.bytes[..samples * width]);
    if data.big_endian {
        bytes.to_mut().chunks_exact_mut(width).for_each(<[u8]>::reverse);
    }
    Ok(bytes)
}

fn unsupported(encoding: &str, width: usize) -> Error {
    let cause = format!("{encoding} of {} bits a sample is not read", 8 * width);
    Error::new(ErrorKind::Unsupported, cause)
}
