//! Palette expansion with whole-number scaling.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::{Lane, Rows};
use crate::Palette;

/// Writes `size` pixels of `source` to `out` as `0x00RRGGBB`, enlarged `scale` times. All must fit.
#[inline(always)]
pub(crate) fn expand<P: Lane>(
    level: Level,
    source: Rows<'_, P>,
    size: (usize, usize),
    palette: &Palette,
    scale: usize,
    out: &mut [u32],
    stride: usize,
) {
    let table = palette.colors().map(|color| color.to_hex());
    dispatch!(level, simd => expand_rows(simd, source, size, &table, scale, out, stride));
}

#[inline(always)]
fn expand_rows<S: Simd, P: Lane>(
    _: S,
    source: Rows<'_, P>,
    (width, height): (usize, usize),
    table: &[u32; 256],
    scale: usize,
    out: &mut [u32],
    stride: usize,
) {
    for y in 0..height {
        let start = y * scale * stride;
        let line = start..start + width * scale;
        let (from, to) = (source.row(y, width), &mut out[line.clone()]);
        match scale {
            1 => widen::<P, 1>(from, to, table),
            2 => widen::<P, 2>(from, to, table),
            3 => widen::<P, 3>(from, to, table),
            4 => widen::<P, 4>(from, to, table),
            _ => to
                .chunks_exact_mut(scale)
                .zip(from)
                .for_each(|(run, pixel)| run.fill(pixel.display(table))),
        }
        for copy in 1..scale {
            out.copy_within(line.clone(), start + copy * stride);
        }
    }
}

#[inline(always)]
fn widen<P: Lane, const SCALE: usize>(from: &[P], to: &mut [u32], table: &[u32; 256]) {
    for (run, pixel) in to.as_chunks_mut::<SCALE>().0.iter_mut().zip(from) {
        *run = [pixel.display(table); SCALE];
    }
}
