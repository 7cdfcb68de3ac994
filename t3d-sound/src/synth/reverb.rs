//! A small room: eight delay lines that feed one another.

use super::{BLOCK, Block, RATE};

const LINES: usize = 8;
/// Primes, so that echoes do not pile up on one another.
const DELAYS: [usize; LINES] = [887, 1109, 1327, 1601, 1877, 2179, 2521, 2903];
/// The time taken to fall by 60 dB.
const DECAY_SECONDS: f32 = 1.2;
const WET: f32 = 0.16;
/// An inaudible offset that keeps a dying echo out of the slow subnormal numbers.
const FLOOR: f32 = 1e-15;

pub(super) struct Reverb {
    lines: [Delay; LINES],
    /// The input's slow part, which is left out because it would only boom.
    rumble: f32,
}

struct Delay {
    samples: Vec<f32>,
    cursor: usize,
    feedback: f32,
    previous: f32,
}

impl Delay {
    /// The oldest block, low-pass filtered as a soft wall would.
    #[inline(always)]
    fn read(&mut self) -> [f32; BLOCK] {
        let mut old = [self.previous; BLOCK + 1];
        let [first, second] = self.oldest();
        old[1..][..first.len()].copy_from_slice(first);
        old[1 + first.len()..].copy_from_slice(second);
        self.previous = old[BLOCK];
        std::array::from_fn(|frame| (0.6 * old[frame + 1] + 0.4 * old[frame]) * self.feedback)
    }

    #[inline(always)]
    fn write(&mut self, block: &[f32; BLOCK]) {
        let [first, second] = self.oldest();
        first.copy_from_slice(&block[..first.len()]);
        second.copy_from_slice(&block[first.len()..]);
        self.cursor = (self.cursor + BLOCK) % self.samples.len();
    }

    fn oldest(&mut self) -> [&mut [f32]; 2] {
        let (wrapped, rest) = self.samples.split_at_mut(self.cursor);
        let length = rest.len().min(BLOCK);
        [&mut rest[..length], &mut wrapped[..BLOCK - length]]
    }
}

impl Reverb {
    pub(super) fn new() -> Self {
        let lines = DELAYS.map(|frames| {
            let loss = libm::exp10f(-3.0 * frames as f32 / RATE as f32 / DECAY_SECONDS);
            // Mixing the lines multiplies their level by this root.
            let feedback = loss / (LINES as f32).sqrt();
            Delay { samples: vec![0.0; frames], cursor: 0, feedback, previous: 0.0 }
        });
        Self { lines, rumble: 0.0 }
    }

    pub(super) fn clear(&mut self) {
        self.lines.iter_mut().for_each(|line| line.samples.fill(0.0));
    }

    /// Adds the reverberation of `input` to `output`.
    #[inline(always)]
    pub(super) fn add_to(&mut self, output: &mut Block, input: &[f32; BLOCK]) {
        let input = input.map(|sample| {
            self.rumble += 0.025 * (sample + FLOOR - self.rumble);
            (sample - self.rumble) * WET + FLOOR
        });
        let mut echoes = [[0.0; BLOCK]; LINES];
        for (echo, line) in echoes.iter_mut().zip(&mut self.lines) {
            *echo = line.read();
        }
        // A Hadamard transform: every line feeds every other, and no energy is gained or lost.
        for width in [1, 2, 4] {
            for group in echoes.chunks_exact_mut(2 * width) {
                let (low, high) = group.split_at_mut(width);
                for (a, b) in low.as_flattened_mut().iter_mut().zip(high.as_flattened_mut()) {
                    (*a, *b) = (*a + *b, *a - *b);
                }
            }
        }
        add(&mut output[0], &echoes[1]);
        add(&mut output[1], &echoes[2]);
        for (echo, line) in echoes.iter_mut().zip(&mut self.lines) {
            add(echo, &input);
            line.write(echo);
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32; BLOCK], samples: &[f32; BLOCK]) {
    sums.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
}
