//! GIF's LZW compression, for 8-bit indices.
//!
//! It is written here because it is nearly all of the time that an export takes, and game pictures
//! are mostly runs of one color, which this matches in one step instead of a pixel at a time.

const CLEAR: u16 = 256;
const END: u16 = 257;
const FIRST_FREE: usize = 258;
const CODES: usize = 4096;

/// Keeps its tables between frames.
pub(super) struct Lzw {
    /// At `byte * CODES + code`, the code of that string followed by that byte, or 0.
    longer: Vec<u16>,
    /// The places in `longer` that are set, in the order of their codes.
    used: Vec<u32>,
    /// For each byte, the codes of its runs of length 2, 3, 4 and so on.
    runs: Vec<Vec<u16>>,
}

impl Lzw {
    pub(super) fn new() -> Self {
        Self { longer: vec![0; 256 * CODES], used: Vec::new(), runs: vec![Vec::new(); 256] }
    }

    /// Replaces `out` with the minimum code size and then the codes of `pixels`.
    pub(super) fn compress(&mut self, mut pixels: &[u8], out: &mut Vec<u8>) {
        out.clear();
        out.push(8);
        let mut bits = Bits { out, pending: 0, count: 0 };
        self.clear();
        bits.put(CLEAR, self.width());
        while let [first, rest @ ..] = pixels {
            let runs = &mut self.runs[usize::from(*first)];
            let repeats = count_repeats(*first, &rest[..runs.len().min(rest.len())]);
            let run = repeats.checked_sub(1).map_or(u16::from(*first), |index| runs[index]);
            let mut code = run;
            pixels = &rest[repeats..];
            while let [byte, rest @ ..] = pixels
                && let longer @ 1.. = self.longer[usize::from(*byte) * CODES + usize::from(code)]
            {
                (code, pixels) = (longer, rest);
            }
            bits.put(code, self.width());

            let free = FIRST_FREE + self.used.len();
            if free == CODES {
                bits.put(CLEAR, self.width());
                self.clear();
                continue;
            }
            // A decoder counts a code after the last string too, which may widen the end code.
            let next = pixels.first().copied().unwrap_or_default();
            let place = usize::from(next) * CODES + usize::from(code);
            self.longer[place] = free as u16;
            self.used.push(place as u32);
            if (code, next) == (run, *first) {
                self.runs[usize::from(next)].push(free as u16);
            }
        }
        bits.put(END, self.width());
        bits.finish();
    }

    /// The bits that the highest code in use takes.
    fn width(&self) -> u32 {
        (FIRST_FREE + self.used.len() - 1).ilog2() + 1
    }

    fn clear(&mut self) {
        for place in self.used.drain(..) {
            self.longer[place as usize] = 0;
        }
        self.runs.iter_mut().for_each(Vec::clear);
    }
}

/// How many of the first `pixels` are `byte`.
fn count_repeats(byte: u8, pixels: &[u8]) -> usize {
    let (words, rest) = pixels.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let differences = u64::from_le_bytes(*word) ^ u64::from_le_bytes([byte; 8]);
        if differences != 0 {
            return 8 * index + differences.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().take_while(|&&pixel| pixel == byte).count()
}

/// Packs codes, lowest bit first.
struct Bits<'a> {
    out: &'a mut Vec<u8>,
    pending: u64,
    count: u32,
}

impl Bits<'_> {
    fn put(&mut self, code: u16, width: u32) {
        self.pending |= u64::from(code) << self.count;
        self.count += width;
        if self.count >= 32 {
            self.out.extend_from_slice(&(self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> 32, self.count - 32);
        }
    }

    fn finish(self) {
        self.out.extend_from_slice(&self.pending.to_le_bytes()[..self.count.div_ceil(8) as usize]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::rng::Rng;

    fn decoded(compressed: &[u8], width: u16) -> Vec<u8> {
        let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[0; 768]).unwrap();
        let frame =
            gif::Frame { width, height: 1, buffer: compressed.into(), ..Default::default() };
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let file = encoder.into_inner().unwrap();
        let mut decoder = gif::Decoder::new(&file[..]).unwrap();
        decoder.read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    #[test]
    fn the_gif_crate_reads_it_back_and_compresses_no_better() {
        let (mut lzw, mut rng, mut ours) = (Lzw::new(), Rng::new(1), Vec::new());
        // Noise adds a code a pixel, so these lengths end on each change of width, and on a clear.
        let edges = [254, 766, 1790, 3838].into_iter().flat_map(|edge| edge..edge + 140);
        let cases = edges.map(|length| (length, 255, 1));
        let runs = [(1, 1, 1), (60_000, 3, 1), (60_000, 0, 9), (60_000, 5, 40), (60_000, 255, 4)];
        for (length, top_color, longest_run) in cases.chain(runs) {
            let mut pixels = vec![255];
            while pixels.len() < length {
                let color: u8 = rng.range(0..=top_color);
                pixels.extend(std::iter::repeat_n(color, rng.range(1..=longest_run)));
            }
            lzw.compress(&pixels, &mut ours);
            assert!(decoded(&ours, pixels.len() as u16) == pixels, "{length} up to {top_color}");
            let mut frame = gif::Frame { buffer: pixels.into(), ..Default::default() };
            frame.make_lzw_pre_encoded();
            assert!(ours.len() * 100 <= frame.buffer.len() * 101, "{length} up to {top_color}");
            // Its decoder does not need the end code, but on short input the two encoders agree.
            assert!(length > 2000 || ours == *frame.buffer, "{length} up to {top_color}");
        }
    }
}
