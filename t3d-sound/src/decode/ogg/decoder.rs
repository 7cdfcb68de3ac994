use std::sync::Arc;

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};

use super::pages::Cursor;
use super::{Codec, Ogg, SeekPoint, damaged};
use crate::decode::stream::Decoder;
use crate::error::Error;

type Block = Vec<Vec<f32>>;

pub(super) struct VorbisDecoder {
    ogg: Arc<Ogg>,
    link: usize,
    cursor: Cursor,
    /// In the link, of the next frame that lewton will give.
    position: u64,
    /// The half of the last block that overlaps the next. `None` at a seek point.
    overlap: Option<PreviousWindowRight>,
    packet: Vec<u8>,
}

impl VorbisDecoder {
    pub(super) fn new(ogg: Arc<Ogg>) -> Self {
        let SeekPoint { cursor, position } = ogg.links[0].seek_points[0];
        Self { ogg, link: 0, cursor, position, overlap: None, packet: Vec::new() }
    }

    fn start_at(&mut self, link: usize, seek_point: usize) {
        let SeekPoint { cursor, position } = self.ogg.links[link].seek_points[seek_point];
        (self.link, self.cursor, self.position, self.overlap) = (link, cursor, position, None);
    }
}

impl Decoder for VorbisDecoder {
    fn read(&mut self, channels: &mut [Vec<f32>]) -> Result<bool, Error> {
        let link = &self.ogg.links[self.link];
        if self.position >= link.heard.end
            || !self.ogg.pages.read_packet(&mut self.cursor, &mut self.packet)
        {
            let has_next_link = self.link + 1 < self.ogg.links.len();
            if has_next_link {
                self.start_at(self.link + 1, 0);
            }
            return Ok(has_next_link);
        }
        if self.packet.is_empty() {
            return Ok(true);
        }
        let block = match &mut self.overlap {
            Some(overlap) => decode(&link.codec, &self.packet, overlap)?,
            None => {
                let overlap = self.overlap.insert(PreviousWindowRight::new());
                decode_first(&link.codec, &self.packet, overlap)?
            }
        };
        let length = block[0].len() as u64;
        let [start, end] = [link.heard.start, link.heard.end]
            .map(|position| position.saturating_sub(self.position).min(length) as usize);
        for (index, channel) in channels.iter_mut().enumerate() {
            channel.extend(&block[vorbis_channel(index, block.len())][start..end]);
        }
        self.position += length;
        Ok(true)
    }

    fn seek(&mut self, frame: u64) -> Result<u64, Error> {
        let index = self.ogg.links.partition_point(|link| link.first_frame <= frame) - 1;
        let link = &self.ogg.links[index];
        let position = frame - link.first_frame + link.heard.start;
        let point = link.seek_points.partition_point(|point| point.position <= position) - 1;
        let reached = link.seek_points[point].position.clamp(link.heard.start, link.heard.end);
        let frame = link.first_frame + reached - link.heard.start;
        self.start_at(index, point);
        Ok(frame)
    }
}

fn decode(codec: &Codec, packet: &[u8], overlap: &mut PreviousWindowRight) -> Result<Block, Error> {
    read_audio_packet_generic(&codec.ident, &codec.tables, packet, overlap).map_err(damaged)
}

/// Decodes a packet that follows no other, and returns its frames from the middle of its block on.
///
/// There are such frames only when a long block precedes a short one. lewton drops all of a first
/// packet, so it is given a stand-in first, whose window fits that of the real one.
fn decode_first(
    codec: &Codec,
    packet: &[u8],
    overlap: &mut PreviousWindowRight,
) -> Result<Block, Error> {
    let window = codec.window(packet)?;
    let [previous_is_long, next_is_long] = window.neighbors_are_long;
    if !window.is_long || next_is_long {
        return decode(codec, packet, overlap);
    }
    let mut stand_in = packet.to_vec();
    stand_in[window.next_flag_bit / 8] |= u8::from(previous_is_long) << (window.next_flag_bit % 8);
    decode(codec, &stand_in, overlap)?;

    let past_middle = ((1 << codec.ident.blocksize_1) - (1 << codec.ident.blocksize_0)) / 4;
    let mut block = decode(codec, packet, overlap)?;
    for channel in &mut block {
        channel.drain(..channel.len() - past_middle);
    }
    Ok(block)
}

/// Where Vorbis keeps a channel of the WAV order. It puts the center second and the subwoofer last.
fn vorbis_channel(wav_channel: usize, channels: usize) -> usize {
    match channels {
        3 | 5 => [0, 2, 1, 3, 4][wav_channel],
        6 => [0, 2, 1, 5, 3, 4][wav_channel],
        7 => [0, 2, 1, 6, 5, 3, 4][wav_channel],
        8 => [0, 2, 1, 7, 5, 6, 3, 4][wav_channel],
        _ => wav_channel,
    }
}
