//! Passing 32 indices at a time through a [`Remap`].

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32};

use super::lane::lanes_from;
use super::{Lane, Target, run};
use crate::graphics::palette::Remap;

/// Up to this many changed blocks, it is faster to look up only those.
const FEW_BLOCKS: u32 = 4;

/// A [`Remap`] as sixteen blocks of sixteen entries, each of which one byte shuffle can look up.
#[derive(Clone, Copy)]
pub(super) struct Lookup<'a> {
    table: &'a [u8; 256],
    /// A bit for each block that changes any index. Team colors change one or two.
    changed_blocks: u32,
    has_few_changes: bool,
}

impl<'a> Lookup<'a> {
    #[inline(always)]
    pub(super) fn new(remap: &'a Remap) -> Self {
        let changed_blocks = u32::from(remap.changed_blocks());
        let has_few_changes = changed_blocks.count_ones() <= FEW_BLOCKS;
        Self { table: remap.table(), changed_blocks, has_few_changes }
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, indices: u8x32<S>) -> u8x32<S> {
        if !has_byte_shuffle(simd) {
            return u8x32::from_fn(simd, |lane| self.table[usize::from(indices[lane])]);
        }
        let within_block = indices & 15;
        if self.has_few_changes {
            let (mut result, mut blocks) = (indices, self.changed_blocks);
            while blocks != 0 {
                let block = blocks.trailing_zeros() as usize % 16;
                let is_in_block = (indices & 0xf0).simd_eq(16 * block as u8);
                result = is_in_block.select(self.look_up(simd, block, within_block), result);
                blocks &= blocks - 1;
            }
            return result;
        }
        // Each of the four high bits chooses between two halves of what is left of the table.
        let low = self.look_up_half(simd, 0, indices);
        (indices & 128).simd_eq(0).select(low, self.look_up_half(simd, 8, indices))
    }

    #[inline(always)]
    fn look_up_half<S: Simd>(&self, simd: S, first: usize, indices: u8x32<S>) -> u8x32<S> {
        let low = self.look_up_quarter(simd, first, indices);
        (indices & 64).simd_eq(0).select(low, self.look_up_quarter(simd, first + 4, indices))
    }

    #[inline(always)]
    fn look_up_quarter<S: Simd>(&self, simd: S, first: usize, indices: u8x32<S>) -> u8x32<S> {
        let (within, is_even) = (indices & 15, (indices & 16).simd_eq(0));
        let low = is_even
            .select(self.look_up(simd, first, within), self.look_up(simd, first + 1, within));
        let high = is_even
            .select(self.look_up(simd, first + 2, within), self.look_up(simd, first + 3, within));
        (indices & 32).simd_eq(0).select(low, high)
    }

    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, block: usize, within_block: u8x32<S>) -> u8x32<S> {
        let entries = u8x16::from_slice(simd, &self.table[16 * block..][..16]);
        u8x32::block_splat(entries).swizzle_dyn_within_blocks(within_block)
    }
}

/// Without one, each shuffle is emulated a lane at a time.
#[inline(always)]
fn has_byte_shuffle<S: Simd>(simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return simd.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !simd.level().is_fallback();
}

/// Passes every pixel of `target` through `remap`.
pub(crate) fn remap(level: Level, target: Target<'_, u8>, remap: &Remap) {
    dispatch!(level, simd => remap_rows(simd, target, remap));
}

#[inline(always)]
fn remap_rows<S: Simd>(simd: S, target: Target<'_, u8>, remap: &Remap) {
    let lookup = Lookup::new(remap);
    for y in 0..target.height {
        for x in (0..target.width).step_by(32) {
            let to = &mut target.pixels[run((y * target.stride + x) as u32, 32)];
            let old = u8::load(simd, to);
            let past_end = lanes_from::<S, u8x32<S>>(simd, (target.width - x).min(32));
            u8::store(past_end.select(old, lookup.apply(simd, old)), to);
        }
    }
}
