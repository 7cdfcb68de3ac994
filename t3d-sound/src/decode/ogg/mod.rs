//! Ogg Vorbis. lewton decodes the packets; finding and timing them is done here.
//!
//! lewton's own reader allocates whatever the headers claim, ignores a trimmed start, and seeks
//! only to the nearest page.

mod decoder;
mod pages;
mod setup;

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};

use self::decoder::VorbisDecoder;
use self::pages::{Cursor, Pages};
use self::setup::{Setup, Window};
use super::loop_tags;
use super::stream::{Decoder, Stream};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};

/// A seek decodes and discards about this many frames at most.
const SEEK_SPACING: u64 = 16_384;
/// What lewton's transform tables cost, at the largest block size.
const IDENT_UNITS: u64 = 256 << 10;

pub(super) struct Ogg {
    pages: Pages,
    /// Never empty. There are several when files have been joined.
    links: Vec<Link>,
    loop_points: Option<Range<u64>>,
}

/// One logical stream. Its *positions* count decoded frames, some of which may be trimmed.
struct Link {
    codec: Arc<Codec>,
    /// The positions that are heard.
    heard: Range<u64>,
    /// The frame of the whole file at which they start.
    first_frame: u64,
    /// In order. The first is at position 0.
    seek_points: Vec<SeekPoint>,
}

/// A decoder that starts with the packet at `cursor` gives frames from `position` on.
#[derive(Clone, Copy)]
struct SeekPoint {
    cursor: Cursor,
    position: u64,
}

/// The headers that decoding needs.
struct Codec {
    packets: [Vec<u8>; 2],
    ident: IdentHeader,
    tables: SetupHeader,
    setup: Setup,
}

impl Ogg {
    pub(super) fn open(bytes: Vec<u8>, budget: &mut Budget) -> Result<Self, Error> {
        let pages = Pages::new(bytes)
            .map_err(|at| damaged(format!("the page at byte {at} has a wrong checksum")))?;
        let (mut links, mut first_comments) = (Vec::<Link>::new(), None);
        let mut next_page = 0;
        while let Some(mut cursor) = pages.find_vorbis(next_page) {
            let mut headers = [const { Vec::new() }; 3];
            if !headers.iter_mut().all(|packet| pages.read_packet(&mut cursor, packet)) {
                return Err(damaged("it is cut short"));
            }
            let [ident, comments, setup] = headers;
            first_comments.get_or_insert(comments);
            let codec = Codec::read([ident, setup], links.last(), budget)?;
            let first_frame = links.last().map_or(0, Link::end_frame);
            links.push(Link::scan(&pages, &mut cursor, codec, first_frame)?);
            if !pages.page(cursor.page).ends_stream() {
                if pages.is_cut {
                    return Err(damaged("it is cut short"));
                }
                break;
            }
            next_page = cursor.page + 1;
        }
        let Some(comments) = first_comments else {
            if pages.is_cut {
                return Err(damaged("it is cut short"));
            }
            let cause = "the Ogg file holds no Vorbis; Opus and FLAC are not read from Ogg";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        };
        let mut ogg = Self { pages, links, loop_points: None };
        if let Some(comments) = comments.strip_prefix(b"\x03vorbis") {
            ogg.loop_points = loop_tags::read(comments, ogg.rate(), ogg.frames());
        }
        Ok(ogg)
    }
}

impl Stream for Ogg {
    fn rate(&self) -> u32 {
        self.links[0].codec.ident.audio_sample_rate
    }

    fn channels(&self) -> usize {
        self.links[0].codec.ident.audio_channels.into()
    }

    fn frames(&self) -> u64 {
        self.links.last().map_or(0, Link::end_frame)
    }

    fn loop_points(&self) -> Option<Range<u64>> {
        self.loop_points.clone()
    }

    fn extra_work(&self) -> u64 {
        self.links.iter().map(|link| link.codec.setup.extra_work).max().unwrap_or(0)
    }

    fn decoder(self: Arc<Self>) -> Result<Box<dyn Decoder>, Error> {
        Ok(Box::new(VorbisDecoder::new(self)))
    }
}

impl Link {
    /// Times the audio packets from `cursor` to the end of their stream, without decoding them.
    fn scan(
        pages: &Pages,
        cursor: &mut Cursor,
        codec: Arc<Codec>,
        first_frame: u64,
    ) -> Result<Self, Error> {
        let header_page = cursor.page;
        let mut seek_points = vec![SeekPoint { cursor: *cursor, position: 0 }];
        let (mut packet, mut previous_block) = (Vec::new(), None);
        let (mut position, mut last_seek_position) = (0, 0);
        // The position before the last packet, and before the packets of the last page.
        let (mut before_packet, mut before_page) = (0, 0);
        // The first page on which an audio packet ends, and the position after its packets.
        let mut first_page = None;
        loop {
            let before = *cursor;
            if !pages.read_packet(cursor, &mut packet) {
                break;
            }
            if cursor.page != before.page {
                before_page = position;
            }
            if packet.is_empty() {
                continue;
            }
            let block = codec.block_size(codec.window(&packet)?);
            before_packet = position;
            if let Some(previous) = previous_block.replace(block) {
                position += (previous + block) / 4;
            }
            if first_page.is_none_or(|(page, _)| page == cursor.page) {
                first_page = Some((cursor.page, position));
            }
            if position >= last_seek_position + SEEK_SPACING {
                seek_points.push(SeekPoint { cursor: before, position });
                last_seek_position = position;
            }
        }

        // A stream that was cut from a longer one starts before or after granule 0. On the last
        // page a granule trims the end instead, and beside a header it means nothing.
        let mut start_granule = 0;
        if let Some((index, page_end)) = first_page {
            let page = pages.page(index);
            let is_late = page.granule > page_end as i64;
            if index != header_page && page.granule >= 0 && (is_late || !page.ends_stream()) {
                start_granule = page.granule - page_end as i64;
            }
        }
        // The last block is padded, which would leave a gap in a loop.
        let mut end = position;
        let last_page = pages.page(cursor.page);
        if last_page.ends_stream() && last_page.granule >= 0 {
            let stated = last_page.granule.saturating_sub(start_granule).max(0) as u64;
            let is_credible = stated >= before_page.min(before_packet);
            end = if is_credible { stated.min(position) } else { before_packet };
        }
        let start = start_granule.min(0).unsigned_abs().min(end);
        Ok(Self { codec, heard: start..end, first_frame, seek_points })
    }

    fn end_frame(&self) -> u64 {
        self.first_frame + (self.heard.end - self.heard.start)
    }
}

impl Codec {
    /// `packets` are the identification and setup headers.
    fn read(
        packets: [Vec<u8>; 2],
        previous: Option<&Link>,
        budget: &mut Budget,
    ) -> Result<Arc<Self>, Error> {
        let previous = previous.map(|link| &link.codec);
        if let Some(same) = previous.filter(|codec| codec.packets == packets) {
            return Ok(same.clone());
        }
        budget.charge(IDENT_UNITS, "its joined streams")?;
        let ident = read_header_ident(&packets[0]).map_err(damaged)?;
        let layout = |ident: &IdentHeader| (ident.audio_sample_rate, ident.audio_channels);
        if previous.is_some_and(|codec| layout(&codec.ident) != layout(&ident)) {
            let cause = "the Ogg file changes its rate or channel count part way";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let setup = Setup::read(&packets[1], ident.audio_channels.into())
            .ok_or_else(|| damaged("its codebooks are cut short or huge"))?;
        budget.charge(setup.cost, "its codebooks")?;
        let block_sizes = (ident.blocksize_0, ident.blocksize_1);
        let tables =
            read_header_setup(&packets[1], ident.audio_channels, block_sizes).map_err(damaged)?;
        Ok(Arc::new(Self { packets, ident, tables, setup }))
    }

    fn window(&self, packet: &[u8]) -> Result<Window, Error> {
        self.setup.window(packet).ok_or_else(|| damaged("a packet is not audio"))
    }

    fn block_size(&self, window: Window) -> u64 {
        1 << if window.is_long { self.ident.blocksize_1 } else { self.ident.blocksize_0 }
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::format(format!("the Ogg Vorbis file is damaged: {cause}"))
}
