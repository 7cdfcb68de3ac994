//! The Ogg container: pages, and the packets laid across them.

use crc::{Algorithm, Crc, Table};

const HEADER_BYTES: usize = 27;
const CHECKSUM_FIELD: std::ops::Range<usize> = 22..26;
static CRC: Crc<u32, Table<16>> =
    Crc::<u32, Table<16>>::new(&Algorithm { xorout: 0, ..crc::CRC_32_CKSUM });

/// A file, with the place of every page. Their checksums are right.
pub(super) struct Pages {
    bytes: Vec<u8>,
    pages: Vec<Page>,
    /// The file ends in the middle of a page.
    pub(super) is_cut: bool,
}

pub(super) struct Page {
    /// Where the table of segment lengths starts. The segments follow it.
    table: usize,
    segments: usize,
    flags: u8,
    serial: u32,
    /// The frame at which the last packet that ends on this page ends, or -1.
    pub(super) granule: i64,
}

impl Page {
    fn continues_packet(&self) -> bool {
        self.flags & 1 != 0
    }

    pub(super) fn ends_stream(&self) -> bool {
        self.flags & 4 != 0
    }
}

/// A place between two packets of one logical stream.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    serial: u32,
    /// The page on which the last packet read ended.
    pub(super) page: usize,
    segment: usize,
    /// Counted from the page's first segment.
    offset: usize,
}

impl Pages {
    /// Passes over whatever lies between pages, such as tags. Fails with the offset of a page
    /// whose checksum is wrong.
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, usize> {
        let (mut pages, mut next, mut is_cut) = (Vec::new(), 0, false);
        while let Some(gap) = bytes[next..].windows(5).position(|magic| magic == b"OggS\0") {
            let start = next + gap;
            let Some((page, end)) = read_page(&bytes, start) else {
                is_cut = true;
                break;
            };
            if !has_right_checksum(&bytes[start..end]) {
                return Err(start);
            }
            pages.push(page);
            next = end;
        }
        Ok(Self { bytes, pages, is_cut })
    }

    pub(super) fn page(&self, index: usize) -> &Page {
        &self.pages[index]
    }

    /// The start of the first Vorbis stream that begins on page `from` or later.
    pub(super) fn find_vorbis(&self, from: usize) -> Option<Cursor> {
        let starts_vorbis = |page: &Page| {
            page.segments > 0 && self.bytes[page.table + page.segments..].starts_with(b"\x01vorbis")
        };
        let page = from + self.pages.get(from..)?.iter().position(starts_vorbis)?;
        Some(Cursor { serial: self.pages[page].serial, page, segment: 0, offset: 0 })
    }

    /// Overwrites `packet` with the next one. Returns `false` at the end of the logical stream.
    pub(super) fn read_packet(&self, cursor: &mut Cursor, packet: &mut Vec<u8>) -> bool {
        packet.clear();
        // In a file that was cut from a longer one, a packet may have lost its start or its end.
        let mut has_lost_start = false;
        loop {
            let page = &self.pages[cursor.page];
            if cursor.segment == page.segments {
                if !self.turn_page(cursor) {
                    return false;
                }
                if self.pages[cursor.page].continues_packet() {
                    has_lost_start |= packet.is_empty();
                } else {
                    packet.clear();
                    has_lost_start = false;
                }
                continue;
            }
            let length = usize::from(self.bytes[page.table + cursor.segment]);
            packet.extend(&self.bytes[page.table + page.segments + cursor.offset..][..length]);
            cursor.segment += 1;
            cursor.offset += length;
            if length < 255 {
                if !std::mem::take(&mut has_lost_start) {
                    return true;
                }
                packet.clear();
            }
        }
    }

    fn turn_page(&self, cursor: &mut Cursor) -> bool {
        if self.pages[cursor.page].ends_stream() {
            return false;
        }
        let later = &self.pages[cursor.page + 1..];
        let Some(skipped) = later.iter().position(|page| page.serial == cursor.serial) else {
            return false;
        };
        *cursor = Cursor { page: cursor.page + 1 + skipped, segment: 0, offset: 0, ..*cursor };
        true
    }
}

/// The page at `start` and where it ends, unless the file ends first.
fn read_page(bytes: &[u8], start: usize) -> Option<(Page, usize)> {
    let header = bytes[start..].first_chunk::<HEADER_BYTES>()?;
    let page = Page {
        table: start + HEADER_BYTES,
        segments: header[26].into(),
        flags: header[5],
        serial: u32::from_le_bytes(*header[14..].first_chunk()?),
        granule: i64::from_le_bytes(*header[6..].first_chunk()?),
    };
    let lengths = bytes[page.table..].get(..page.segments)?;
    let body_bytes: usize = lengths.iter().map(|&length| usize::from(length)).sum();
    let end = page.table + page.segments + body_bytes;
    (end <= bytes.len()).then_some((page, end))
}

fn has_right_checksum(page: &[u8]) -> bool {
    let mut digest = CRC.digest();
    digest.update(&page[..CHECKSUM_FIELD.start]);
    digest.update(&[0; 4]);
    digest.update(&page[CHECKSUM_FIELD.end..]);
    digest.finalize().to_le_bytes() == page[CHECKSUM_FIELD]
}
