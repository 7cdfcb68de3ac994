//! FLAC. claxon decodes the frames; the metadata is read here, since little of it matters.

use std::fmt::Display;
use std::io::Cursor;
use std::ops::Range;
use std::sync::Arc;

use claxon::frame::{Block, FrameReader};

use super::file_type::id3_length;
use super::loop_tags;
use super::stream::{Decoder, Stream};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};

const STREAM_INFO: u8 = 0;
const VORBIS_COMMENT: u8 = 4;
const LAST_METADATA: u8 = 0x80;
/// The memory of the largest block: 65,535 frames of 8 channels.
const MAX_BLOCK_BYTES: u64 = 2 << 20;
/// A seek back decodes and discards about this many frames at most.
const SEEK_SPACING: u64 = 16_384;

pub(super) struct Flac {
    bytes: Vec<u8>,
    first_block: usize,
    rate: u32,
    channels: usize,
    bits: u32,
    frames: u64,
    loop_points: Option<Range<u64>>,
}

impl Flac {
    pub(super) fn open(bytes: Vec<u8>, budget: &mut Budget) -> Result<Self, Error> {
        let metadata = Metadata::read(&bytes).ok_or_else(|| damaged("its header is cut short"))?;
        let Metadata { block_frames, format, first_block, .. } = metadata;
        let rate = (format >> 44) as u32;
        let channels = (format >> 41 & 7) as usize + 1;
        let bits = (format >> 36 & 31) as u32 + 1;
        if rate == 0 {
            return Err(Error::format("the sample rate is 0"));
        }
        if ![8, 12, 16, 20, 24].contains(&bits) {
            let cause = format!("FLAC of {bits} bits a sample is not read: save it with 16 or 24");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        // An encoder that writes to a pipe cannot go back to fill the length in.
        let frames = match format & 0xf_ffff_ffff {
            0 => end_of_last_block(&bytes[first_block..], block_frames, budget)?,
            stated => stated,
        };
        let loop_points = loop_tags::read(metadata.comments, rate, frames);
        Ok(Self { bytes, first_block, rate, channels, bits, frames, loop_points })
    }
}

impl Stream for Flac {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn channels(&self) -> usize {
        self.channels
    }

    fn frames(&self) -> u64 {
        self.frames
    }

    fn loop_points(&self) -> Option<Range<u64>> {
        self.loop_points.clone()
    }

    fn decoder(self: Arc<Self>) -> Result<Box<dyn Decoder>, Error> {
        let next = Place { frame: 0, offset: self.first_block };
        Ok(Box::new(FlacDecoder { flac: self, next, seek_points: vec![next], buffer: Vec::new() }))
    }
}

struct Metadata<'a> {
    /// The length of every block but the last, unless the file varies it.
    block_frames: u16,
    /// The rate, channel count, bit depth and length, packed.
    format: u64,
    comments: &'a [u8],
    first_block: usize,
}

impl<'a> Metadata<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = bytes[id3_length(bytes)..].strip_prefix(b"fLaC")?;
        let (mut info, mut comments) = (None, &[][..]);
        loop {
            let (&[kind, a, b, c], after) = rest.split_first_chunk()?;
            let body;
            (body, rest) = after.split_at_checked(u32::from_be_bytes([0, a, b, c]) as usize)?;
            match kind & !LAST_METADATA {
                STREAM_INFO => info = Some(body),
                VORBIS_COMMENT => comments = body,
                _ => {}
            }
            if kind & LAST_METADATA != 0 {
                break;
            }
        }
        Some(Self {
            block_frames: u16::from_be_bytes(*info?.get(2..)?.first_chunk()?),
            format: u64::from_be_bytes(*info?.get(10..)?.first_chunk()?),
            comments,
            first_block: bytes.len() - rest.len(),
        })
    }
}

/// Finds the length of a file that does not state it, from the last block that decodes.
fn end_of_last_block(blocks: &[u8], block_frames: u16, budget: &mut Budget) -> Result<u64, Error> {
    for (offset, sync) in blocks.windows(2).enumerate().rev() {
        let is_numbered_by_frame = match sync {
            [0xff, 0xf8] => false,
            [0xff, 0xf9] => true,
            _ => continue,
        };
        budget.charge(MAX_BLOCK_BYTES + (blocks.len() - offset) as u64, "its damaged blocks")?;
        if let Ok(Some((block, _))) = read_block(&blocks[offset..], Vec::new()) {
            let length = u64::from(block.duration());
            if is_numbered_by_frame {
                return Ok(block.time() + length);
            }
            // claxon multiplies the block's number by its own length, but the last block is short.
            return Ok(block.time() / length.max(1) * u64::from(block_frames) + length);
        }
    }
    Ok(0)
}

/// The block at the start of `bytes`, and how many bytes it took.
fn read_block(bytes: &[u8], buffer: Vec<i32>) -> claxon::Result<Option<(Block, usize)>> {
    let mut reader = FrameReader::new(Cursor::new(bytes));
    let block = reader.read_next_or_eof(buffer)?;
    Ok(block.map(|block| (block, reader.into_inner().position() as usize)))
}

/// The start of a block, in the sound and in the file.
#[derive(Clone, Copy)]
struct Place {
    frame: u64,
    offset: usize,
}

struct FlacDecoder {
    flac: Arc<Flac>,
    next: Place,
    /// Noted on the way, since a file need not have a seek table. In order, and never empty.
    seek_points: Vec<Place>,
    buffer: Vec<i32>,
}

impl Decoder for FlacDecoder {
    fn read(&mut self, channels: &mut [Vec<f32>]) -> Result<bool, Error> {
        let Flac { bytes, frames, bits, .. } = &*self.flac;
        if self.next.frame >= *frames {
            return Ok(false);
        }
        let (block, length) =
            match read_block(&bytes[self.next.offset..], std::mem::take(&mut self.buffer)) {
                Ok(Some(found)) => found,
                Ok(None) | Err(claxon::Error::IoError(_)) => {
                    return Err(damaged("it is cut short"));
                }
                Err(claxon::Error::FormatError(cause)) => return Err(damaged(cause)),
                Err(claxon::Error::Unsupported(what)) => {
                    let cause = format!("this variety of FLAC is not read: {what}");
                    return Err(Error::new(ErrorKind::Unsupported, cause));
                }
            };
        if block.channels() as usize != channels.len() {
            return Err(damaged("its channel count changes"));
        }
        let count = u64::from(block.duration()).min(frames - self.next.frame);
        let scale = 1.0 / (1 << (bits - 1)) as f32;
        for (index, channel) in (0..).zip(channels) {
            let samples = &block.channel(index)[..count as usize];
            channel.extend(samples.iter().map(|&sample| sample as f32 * scale));
        }
        self.buffer = block.into_buffer();
        self.next = Place { frame: self.next.frame + count, offset: self.next.offset + length };
        if self.seek_points.last().is_some_and(|last| self.next.frame >= last.frame + SEEK_SPACING)
        {
            self.seek_points.push(self.next);
        }
        Ok(true)
    }

    fn seek(&mut self, frame: u64) -> Result<u64, Error> {
        let after = self.seek_points.partition_point(|point| point.frame <= frame);
        self.next = self.seek_points[after - 1];
        Ok(self.next.frame)
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::format(format!("the FLAC file is damaged: {cause}"))
}
