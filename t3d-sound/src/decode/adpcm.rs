//! The two 4-bit ADPCM encodings. Both come in blocks that begin with each channel's state.

use super::riff::Chunk;
use crate::error::Error;

#[rustfmt::skip]
const IMA_STEPS: [i32; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73,
    80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494,
    544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499,
    2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442,
    11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const IMA_STEP_CHANGES: [isize; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];

/// The next step in 256ths of this one, by the magnitude of the code.
const MS_ADAPTATION: [i64; 9] = [230, 230, 230, 230, 307, 409, 512, 614, 768];
const MS_PREDICTORS: [[i16; 2]; 7] =
    [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];

pub(super) fn ima(data: &[u8], channels: usize, block_bytes: usize) -> Result<Vec<i16>, Error> {
    let mut samples = Vec::with_capacity(2 * data.len());
    for (header, codes) in blocks(data, block_bytes, 4 * channels)? {
        let mut states: Vec<_> = header.as_chunks().0.iter().map(Ima::new).collect();
        samples.extend(states.iter().map(|state| state.sample as i16));
        // Channels take turns with four bytes, or eight samples, each.
        let turn = if channels == 1 { 1 } else { 4 };
        for round in codes.chunks_exact(turn * channels) {
            for nibble in 0..2 * turn {
                for (state, bytes) in states.iter_mut().zip(round.chunks_exact(turn)) {
                    samples.push(state.next(bytes[nibble / 2] >> (nibble % 2 * 4) & 0x0f));
                }
            }
        }
    }
    Ok(samples)
}

struct Ima {
    sample: i32,
    step_index: usize,
}

impl Ima {
    fn new(&[low, high, step_index, _]: &[u8; 4]) -> Self {
        Self { sample: i16::from_le_bytes([low, high]).into(), step_index: step_index.into() }
    }

    fn next(&mut self, code: u8) -> i16 {
        let index = self.step_index.min(IMA_STEPS.len() - 1);
        let step = IMA_STEPS[index];
        let share = |bit: u8, shift: u8| if code & bit == 0 { 0 } else { step >> shift };
        let change = (step >> 3) + share(1, 2) + share(2, 1) + share(4, 0);
        self.sample += if code & 8 == 0 { change } else { -change };
        self.sample = self.sample.clamp(-32_768, 32_767);
        self.step_index = index.saturating_add_signed(IMA_STEP_CHANGES[usize::from(code & 7)]);
        self.sample as i16
    }
}

pub(super) fn microsoft(
    data: &[u8],
    channels: usize,
    block_bytes: usize,
    format: Chunk<'_>,
) -> Result<Vec<i16>, Error> {
    let mut samples = Vec::with_capacity(2 * data.len());
    for (header, codes) in blocks(data, block_bytes, 7 * channels)? {
        // Blocks are little-endian even in a big-endian file.
        let header = Chunk { bytes: header, big_endian: false };
        let mut states = (0..channels)
            .map(|channel| Microsoft::new(header, channel, channels, format))
            .collect::<Option<Vec<_>>>()
            .ok_or_else(|| Error::format("an ADPCM block names a predictor that the file lacks"))?;
        for age in [1, 0] {
            samples.extend(states.iter().map(|state| state.history[age] as i16));
        }
        let nibbles = codes.iter().flat_map(|&byte| [byte as i8 >> 4, (byte << 4) as i8 >> 4]);
        let whole_frames = nibbles.take(2 * codes.len() / channels * channels);
        samples.extend(whole_frames.enumerate().map(|(i, code)| states[i % channels].next(code)));
    }
    Ok(samples)
}

struct Microsoft {
    predictor: [i64; 2],
    step: i64,
    /// The newest sample first.
    history: [i64; 2],
}

impl Microsoft {
    fn new(header: Chunk<'_>, channel: usize, channels: usize, format: Chunk<'_>) -> Option<Self> {
        let signed = |chunk: Chunk<'_>, offset| chunk.u16_at(offset).map(|word| word as i16);
        let word = |row: usize| signed(header, channels + 2 * (row * channels + channel));
        let choice = usize::from(header.bytes[channel]);
        let own = signed(format, 22 + 4 * choice).zip(signed(format, 24 + 4 * choice));
        let predictor = MS_PREDICTORS.get(choice).copied().or(own.map(Into::into))?;
        Some(Self {
            predictor: predictor.map(i64::from),
            step: word(0)?.into(),
            history: [word(1)?.into(), word(2)?.into()],
        })
    }

    fn next(&mut self, code: i8) -> i16 {
        let [newer, older] = self.history;
        let predicted = (newer * self.predictor[0] + older * self.predictor[1]) >> 8;
        let sample = (predicted + i64::from(code) * self.step).clamp(-32_768, 32_767);
        self.history = [sample, newer];
        let step = (self.step * MS_ADAPTATION[usize::from(code.unsigned_abs())]) >> 8;
        self.step = step.clamp(16, i32::MAX.into());
        sample as i16
    }
}

/// The header and the codes of each block. The last may be short.
fn blocks(
    data: &[u8],
    block_bytes: usize,
    header_bytes: usize,
) -> Result<impl Iterator<Item = (&[u8], &[u8])>, Error> {
    if block_bytes < header_bytes {
        let cause = format!("ADPCM blocks of {block_bytes} bytes cannot hold their own header");
        return Err(Error::format(cause));
    }
    Ok(data.chunks(block_bytes).filter_map(move |block| block.split_at_checked(header_bytes)))
}
