//! MP3, through nanomp3. It trims the encoder's delay and padding when a LAME tag states them.

use std::io::Cursor;
use std::sync::Arc;

use nanomp3::{Options, Reader};

use super::file_type::id3_length;
use super::stream::{Decoder, Stream};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};

/// After a header that states no bit rate, the decoder searches this many bytes for the next.
const FREE_FORMAT_SEARCH: u64 = 2304;

pub(super) struct Mp3 {
    bytes: Bytes,
    rate: u32,
    channels: usize,
    frames: u64,
}

#[derive(Clone)]
struct Bytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Mp3 {
    pub(super) fn open(mut bytes: Vec<u8>, budget: &mut Budget) -> Result<Self, Error> {
        drop_checksum_of_tag(&mut bytes);
        // A real file has such bytes only by chance, once in 32,768.
        let searches = count_free_format_headers(&bytes);
        budget.charge(searches * FREE_FORMAT_SEARCH, "its frame headers")?;

        let bytes = Bytes(Arc::new(bytes));
        let reader = Reader::<_, f32>::new(Cursor::new(bytes.clone())).map_err(failed)?;
        let (rate @ 1.., Some(channels)) = (reader.sample_rate(), reader.channels()) else {
            return Err(Error::new(ErrorKind::Unsupported, "the file holds no MP3 frames"));
        };
        let frames = reader.total_samples().unwrap_or(0);
        let mut stored = 0;
        for frame in nanomp3::frames(&bytes.0) {
            if (frame.sample_rate, frame.channels) != (rate, channels) {
                let cause = "the MP3 file changes its rate or channel count part way";
                return Err(Error::new(ErrorKind::Unsupported, cause));
            }
            stored += frame.samples as u64;
        }
        if stored > frames + u64::from(rate) {
            log::warn!(
                "an MP3 file's header states {frames} frames of {stored}; the rest is left out"
            );
        }
        Ok(Self { bytes, rate, channels: channels.num().into(), frames })
    }
}

impl Stream for Mp3 {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn channels(&self) -> usize {
        self.channels
    }

    fn frames(&self) -> u64 {
        self.frames
    }

    fn decoder(self: Arc<Self>) -> Result<Box<dyn Decoder>, Error> {
        let options = Options::default().skip_scan(true);
        let reader = Reader::with_options(Cursor::new(self.bytes.clone()), options);
        Ok(Box::new(Mp3Decoder { reader: reader.map_err(failed)?, frames: self.frames, frame: 0 }))
    }
}

struct Mp3Decoder {
    reader: Reader<Cursor<Bytes>>,
    frames: u64,
    frame: u64,
}

impl Decoder for Mp3Decoder {
    fn read(&mut self, channels: &mut [Vec<f32>]) -> Result<bool, Error> {
        if self.frame >= self.frames {
            return Ok(false);
        }
        let samples = match self.reader.read_frame() {
            Ok(Some(samples)) => samples,
            // A real change was refused at first, so this is a cut frame or junk at the end.
            Ok(None) | Err(nanomp3::Error::FormatChanged) => return Ok(false),
            Err(error) => return Err(failed(error)),
        };
        let count = ((samples.len() / channels.len()) as u64).min(self.frames - self.frame);
        let frames = samples.chunks_exact(channels.len()).take(count as usize);
        for (index, channel) in channels.iter_mut().enumerate() {
            channel.extend(frames.clone().map(|frame| frame[index]));
        }
        self.frame += count;
        Ok(true)
    }

    fn seek(&mut self, frame: u64) -> Result<u64, Error> {
        self.frame = frame.min(self.frames);
        self.reader.seek(self.frame).map_err(failed)?;
        Ok(self.frame)
    }
}

/// In a file with checksums, LAME puts its tag where it would be without them, and nanomp3 looks
/// two bytes further on. The tag's frame holds no sound, so it can do without its checksum.
fn drop_checksum_of_tag(bytes: &mut [u8]) {
    const HAS_NO_CHECKSUM: u8 = 1;
    let start = id3_length(bytes);
    let Some(frame @ [0xff, ..]) = bytes[start..].first_chunk_mut::<40>() else { return };
    let (is_mpeg_1, is_mono) = (frame[1] & 0x08 != 0, frame[3] >> 6 == 3);
    let tag = match (is_mpeg_1, is_mono) {
        (true, false) => 36,
        (true, true) | (false, false) => 21,
        (false, true) => 13,
    };
    if frame[1] & HAS_NO_CHECKSUM == 0 && matches!(&frame[tag..][..4], b"Xing" | b"Info") {
        frame[1] |= HAS_NO_CHECKSUM;
        frame[4..6].fill(0);
    }
}

fn count_free_format_headers(bytes: &[u8]) -> u64 {
    let [first, second, third] = [0, 1, 2].map(|skip| bytes.get(skip..).unwrap_or_default());
    let triples = first.iter().zip(second).zip(third);
    // `&` in place of `&&` lets this run on whole vectors.
    triples
        .map(|((&a, &b), &c)| u32::from((a == 0xff) & (b >= 0xe0) & (c < 0x10)))
        .sum::<u32>()
        .into()
}

fn failed(error: nanomp3::Error) -> Error {
    Error::format(format!("the MP3 file is damaged: {error}"))
}
