use super::kernel::{self, ONE};
use super::span::Span;
use crate::synth::{BLOCK, Block};

/// Interpolation reaches this many samples back into the previous block.
pub(crate) const OVERLAP: usize = 3;

/// Resamples stereo sound that arrives a block at a time.
pub(super) struct BlockResampler {
    planes: [[f32; OVERLAP + BLOCK]; 2],
    /// The position of the first interpolation tap in `planes`.
    position: u64,
}

impl BlockResampler {
    pub(super) fn new() -> Self {
        Self { planes: [[0.0; OVERLAP + BLOCK]; 2], position: (BLOCK + OVERLAP - 1) as u64 * ONE }
    }

    /// Fills `span`, or as much of it as comes before `next_block` returns `None`.
    pub(super) fn mix(
        &mut self,
        mut span: Span<'_>,
        mut next_block: impl FnMut() -> Option<Block>,
    ) {
        while !span.is_full() {
            if kernel::whole(self.position) < BLOCK {
                self.position += span.fill(&self.planes, self.position, OVERLAP + BLOCK);
                continue;
            }
            let Some(block) = next_block() else { return };
            for (plane, side) in self.planes.iter_mut().zip(&block) {
                plane.copy_within(BLOCK.., 0);
                plane[OVERLAP..].copy_from_slice(side);
            }
            self.position -= BLOCK as u64 * ONE;
        }
    }
}
