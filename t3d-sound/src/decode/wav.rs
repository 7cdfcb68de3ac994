//! Reads a WAV file's headers and hands its samples to the right decoder.

use std::ops::RangeInclusive;

use super::riff::{Chunk, Chunks};
use super::{Decoded, adpcm, deinterleave, pcm};
use crate::error::{Error, ErrorKind};

const PCM: u16 = 0x01;
const MS_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xfffe;

/// The `fmt ` chunk.
struct Format {
    encoding: u16,
    channels: usize,
    rate: u32,
    block_bytes: usize,
    bits: usize,
    speakers: Option<u32>,
}

impl Format {
    fn read(chunk: Chunk<'_>) -> Option<Self> {
        let extensible = chunk.u16_at(0)? == EXTENSIBLE;
        Some(Self {
            encoding: chunk.u16_at(if extensible { 24 } else { 0 })?,
            channels: chunk.u16_at(2)?.into(),
            rate: chunk.u32_at(4)?,
            block_bytes: chunk.u16_at(12)?.into(),
            bits: chunk.u16_at(14)?.into(),
            speakers: chunk.u32_at(20).filter(|&mask| extensible && mask != 0),
        })
    }

    /// The bytes that hold one sample. Only the block size tells that 24 bits take four bytes;
    /// otherwise the bit count decides, since writers get the block size wrong more often.
    fn sample_bytes(&self) -> usize {
        if self.bits == 24 && self.block_bytes == 4 * self.channels {
            4
        } else {
            self.bits.div_ceil(8)
        }
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    let find = |wanted| Chunks::new(bytes).find(|(name, _)| *name == wanted).map(|(_, body)| body);
    let header = find(b"fmt ").ok_or_else(|| Error::format("the WAV file has no `fmt ` chunk"))?;
    let format =
        Format::read(header).ok_or_else(|| Error::format("the `fmt ` chunk is cut short"))?;
    let data = find(b"data").ok_or_else(|| Error::format("the WAV file has no `data` chunk"))?;
    if format.channels == 0 {
        return Err(Error::format("the channel count is 0"));
    }

    let mut samples = match format.encoding {
        PCM => pcm::integers(data, format.sample_bytes()),
        FLOAT => pcm::floats(data, format.sample_bytes()),
        A_LAW => pcm::companded(data.bytes, pcm::a_law),
        MU_LAW => pcm::companded(data.bytes, pcm::mu_law),
        IMA_ADPCM | MS_ADPCM if format.bits != 4 => {
            let cause = format!("ADPCM of {} bits a sample is not read, only of 4", format.bits);
            Err(Error::new(ErrorKind::Unsupported, cause))
        }
        IMA_ADPCM => adpcm::ima(data.bytes, format.channels, format.block_bytes),
        MS_ADPCM => adpcm::microsoft(data.bytes, format.channels, format.block_bytes, header),
        other => {
            let cause = format!("WAV encoding {other:#06x} is not read: save it as PCM");
            Err(Error::new(ErrorKind::Unsupported, cause))
        }
    }?;
    if let (IMA_ADPCM | MS_ADPCM, Some(fact)) = (format.encoding, find(b"fact")) {
        trim_last_block(&mut samples, &format, fact);
    }

    let mut decoded = Decoded::new(format.rate, deinterleave(&samples, format.channels));
    decoded.speakers = format.speakers.unwrap_or(decoded.speakers);
    decoded.loop_points = find(b"smpl").and_then(first_loop);
    Ok(decoded)
}

/// Drops the filler that completes the last block. A count that would drop more is false.
fn trim_last_block(samples: &mut Vec<f32>, format: &Format, fact: Chunk<'_>) {
    let stated = (fact.u32_at(0).unwrap_or(0) as usize).saturating_mul(format.channels);
    if stated > 0 && samples.len().saturating_sub(stated) < 2 * format.block_bytes {
        samples.truncate(stated);
    }
}

fn first_loop(sampler: Chunk<'_>) -> Option<RangeInclusive<usize>> {
    let loops = sampler.u32_at(28)?;
    (loops > 0).then_some(sampler.u32_at(44)? as usize..=sampler.u32_at(48)? as usize)
}
