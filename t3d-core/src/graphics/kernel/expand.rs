//! Palette expansion with whole-number scaling.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::{Lane, Rows};
use crate::graphics::palette::Palette;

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
    simd: S,
    source: Rows<'_, P>,
    (width, height): (usize, usize),
    table: &[u32; 256],
    scale: usize,
    out: &mut [u32],
    stride: usize,
) {
    for y in 0..height {
        let (from, to) = (source.row(y, width), &mut out[y * scale * stride..]);
        let done = match scale {
            1 => by_eights::<S, P, 1>(simd, from, table, to, stride),
            2 => by_eights::<S, P, 2>(simd, from, table, to, stride),
            3 => by_eights::<S, P, 3>(simd, from, table, to, stride),
            4 => by_eights::<S, P, 4>(simd, from, table, to, stride),
            5 => by_eights::<S, P, 5>(simd, from, table, to, stride),
            6 => by_eights::<S, P, 6>(simd, from, table, to, stride),
            _ => 0,
        };
        if done < width {
            let rest = done * scale..width * scale;
            for (run, pixel) in to[rest.clone()].chunks_exact_mut(scale).zip(&from[done..]) {
                run.fill(pixel.display(table));
            }
            (1..scale).for_each(|copy| to.copy_within(rest.clone(), rest.start + copy * stride));
        }
    }
}

/// Writes all `SCALE` copies of a row at once, so that lookups overlap with the wait for memory.
/// Returns the number of source pixels done.
#[inline(always)]
fn by_eights<S: Simd, P: Lane, const SCALE: usize>(
    simd: S,
    from: &[P],
    table: &[u32; 256],
    to: &mut [u32],
    stride: usize,
) -> usize {
    let groups = from.as_chunks::<8>().0;
    let mut rows = to.chunks_mut(stride);
    let mut rows = [(); SCALE].map(|()| {
        let vectors = rows.next().unwrap_or_default().as_chunks_mut::<8>().0;
        &mut vectors.as_chunks_mut::<SCALE>().0[..groups.len()]
    });
    for (i, group) in groups.iter().enumerate() {
        // The mask changes nothing, but without it the compiler stores each lane by itself.
        let colors = P::display_eight(simd, group, table) & 0x00ff_ffff;
        for part in 0..SCALE {
            let stretched = u32x8::from_fn(
                simd,
                #[inline(always)]
                |lane| colors[(8 * part + lane) / SCALE],
            );
            for row in &mut rows {
                stretched.store_array(&mut row[i][part]);
            }
        }
    }
    8 * groups.len()
}
