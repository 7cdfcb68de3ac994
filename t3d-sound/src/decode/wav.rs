//! Reads a WAV file's headers and hands its samples to the right decoder.

use std::ops::RangeInclusive;

use super::riff::{Chunk, Chunks};
use super::{Decoded, adpcm, charge_frames, deinterleave, from_i16, pcm};
use crate::budget::Budget;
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

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Decoded, Error> {
    let [header, data, fact, sampler] = first_chunks(bytes, [b"fmt ", b"data", b"fact", b"smpl"]);
    let header = header.ok_or_else(|| Error::format("the WAV file has no `fmt ` chunk"))?;
    let format =
        Format::read(header).ok_or_else(|| Error::format("the `fmt ` chunk is cut short"))?;
    let data = data.ok_or_else(|| Error::format("the WAV file has no `data` chunk"))?;
    let Format { encoding, channels: count, block_bytes, .. } = format;
    if count == 0 {
        return Err(Error::format("the channel count is 0"));
    }

    let width = format.sample_bytes();
    let most_samples = match encoding {
        IMA_ADPCM | MS_ADPCM => 2 * data.bytes.len(),
        PCM | FLOAT => data.bytes.len() / width.max(1),
        _ => data.bytes.len(),
    };
    charge_frames(budget, (most_samples / count) as u64, count)?;

    let channels = match encoding {
        PCM => match pcm::ordinary(bytes, data, count).filter(|_| width == 2) {
            Some(channels) => channels,
            None => pcm::integers(data, width, count)?,
        },
        FLOAT => pcm::floats(data, width, count)?,
        A_LAW => pcm::companded(data.bytes, count, pcm::a_law),
        MU_LAW => pcm::companded(data.bytes, count, pcm::mu_law),
        IMA_ADPCM | MS_ADPCM if format.bits != 4 => {
            let cause = format!("ADPCM of {} bits a sample is not read, only of 4", format.bits);
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        IMA_ADPCM | MS_ADPCM => {
            let mut samples = match encoding {
                IMA_ADPCM => adpcm::ima(data.bytes, count, block_bytes)?,
                _ => adpcm::microsoft(data.bytes, count, block_bytes, header)?,
            };
            if let Some(fact) = fact {
                trim_last_block(&mut samples, &format, fact);
            }
            deinterleave(&samples, count, |sample| from_i16(sample.into()))
        }
        other => {
            let cause = format!("WAV encoding {other:#06x} is not read: save it as PCM");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
    };

    let mut decoded = Decoded::new(format.rate, channels);
    decoded.speakers = format.speakers.unwrap_or(decoded.speakers);
    decoded.loop_points = sampler.and_then(first_loop);
    decoded.is_from_integers = encoding != FLOAT;
    Ok(decoded)
}

/// The first chunk of each name, found in one pass over the file.
fn first_chunks<'a>(bytes: &'a [u8], names: [&[u8; 4]; 4]) -> [Option<Chunk<'a>>; 4] {
    let mut found = [None; 4];
    for (name, body) in Chunks::new(bytes) {
        if let Some(index) = names.iter().position(|wanted| *wanted == name) {
            found[index].get_or_insert(body);
        }
    }
    found
}

/// Drops the filler that completes the last block. A count that would drop more is false.
fn trim_last_block(samples: &mut Vec<i16>, format: &Format, fact: Chunk<'_>) {
    let stated = (fact.u32_at(0).unwrap_or(0) as usize).saturating_mul(format.channels);
    if stated > 0 && samples.len().saturating_sub(stated) < 2 * format.block_bytes {
        samples.truncate(stated);
    }
}

fn first_loop(sampler: Chunk<'_>) -> Option<RangeInclusive<usize>> {
    let loops = sampler.u32_at(28)?;
    (loops > 0).then_some(sampler.u32_at(44)? as usize..=sampler.u32_at(48)? as usize)
}
