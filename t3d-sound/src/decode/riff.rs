//! Walks the chunks of a RIFF file without trusting their sizes.

const HEADER: usize = 8;

/// Part of a RIFF file, with the file's byte order.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) big_endian: bool,
}

impl Chunk<'_> {
    pub(super) fn u16_at(self, offset: usize) -> Option<u16> {
        self.little_endian(offset).map(u16::from_le_bytes)
    }

    pub(super) fn u32_at(self, offset: usize) -> Option<u32> {
        self.little_endian(offset).map(u32::from_le_bytes)
    }

    fn little_endian<const N: usize>(self, offset: usize) -> Option<[u8; N]> {
        let mut field = *self.bytes.get(offset..)?.first_chunk()?;
        if self.big_endian {
            field.reverse();
        }
        Some(field)
    }
}

/// Yields the name and the body of each chunk.
pub(super) struct Chunks<'a> {
    file: Chunk<'a>,
    next: usize,
    /// The size of the samples in an RF64 file, which states it apart from them.
    long_data_size: Option<u32>,
    has_found_samples: bool,
}

impl<'a> Chunks<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let file = Chunk { bytes, big_endian: bytes.starts_with(b"RIFX") };
        let long_data_size = file.u32_at(28).filter(|_| bytes.get(12..16) == Some(b"ds64"));
        Self { file, next: 12, long_data_size, has_found_samples: false }
    }

    /// Whether the bytes at `offset` look like a chunk header, not like samples.
    fn is_header(&self, offset: usize) -> bool {
        const LARGEST_CUT_CHUNK: usize = 1 << 24;
        let Some(size) = self.file.u32_at(offset + 4) else {
            return false;
        };
        let name = &self.file.bytes[offset..offset + 4];
        let is_name =
            name.iter().all(|&byte| byte.is_ascii_alphanumeric() || b" _-".contains(&byte));
        let fits = size as usize <= (self.file.bytes.len() - offset).max(LARGEST_CUT_CHUNK);
        name == b"data" || is_name && fits
    }

    /// Where the chunk after `start..end` begins. Some writers leave out the pad byte.
    fn after(&self, start: usize, end: usize) -> usize {
        let padded = (end - start) % 2 == 1
            && (self.is_header(end + 1) && !self.file.bytes[end].is_ascii_graphic()
                || !self.is_header(end));
        end + usize::from(padded)
    }

    /// Where samples said to lie in `start..end` really stop.
    fn end_of_samples(&self, start: usize, end: usize) -> usize {
        let length = self.file.bytes.len();
        let next = if end < length { self.after(start, end) } else { end };
        if end <= length && (next == length || end == length || self.is_header(next)) {
            return end;
        }
        if let Some(trailer) = self.start_of_trailer(start) {
            return trailer;
        }
        // A size of 0 is left by a recorder that never came back to fill it in.
        if start == end || end > length {
            return length;
        }
        let riff_size = self.file.u32_at(4).unwrap_or(0) as usize;
        let riff_end = riff_size.saturating_add(HEADER).min(length);
        let unclaimed = self.file.bytes.get(next..riff_end).unwrap_or_default();
        let is_tag = unclaimed.starts_with(b"ID3") || unclaimed.starts_with(b"TAG");
        if unclaimed.len() < HEADER || is_tag || unclaimed.iter().all(|&byte| byte == 0) {
            return end;
        }
        riff_end
    }

    /// The first of the chunks that editors put after the samples, at or past `from`.
    fn start_of_trailer(&self, from: usize) -> Option<usize> {
        const NAMES: [&[u8; 4]; 4] = [b"LIST", b"smpl", b"cue ", b"id3 "];
        let windows = (from..).zip(self.file.bytes[from..].windows(4));
        let mut named = windows.filter(|(_, name)| NAMES.iter().any(|known| known == name));
        named.find(|&(offset, _)| self.is_header(offset)).map(|(offset, _)| offset)
    }
}

impl<'a> Iterator for Chunks<'a> {
    type Item = (&'a [u8; 4], Chunk<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.file.bytes;
        let name = bytes.get(self.next..)?.first_chunk()?;
        let mut size = self.file.u32_at(self.next + 4)?;
        // Finding the real end of the samples can scan the rest of the file, so it is done once.
        let holds_samples = name == b"data" && !self.has_found_samples;
        if holds_samples {
            self.has_found_samples = true;
            size = self.long_data_size.unwrap_or(size);
        }
        let start = self.next + HEADER;
        let mut end = start.saturating_add(size as usize);
        if holds_samples {
            end = self.end_of_samples(start, end);
        }
        end = end.min(bytes.len());
        self.next = self.after(start, end);
        Some((name, Chunk { bytes: &bytes[start..end], ..self.file }))
    }
}
