//! What it takes only to touch the same bytes, mostly by the C library's own routines.

use std::hint::black_box;

use fearless_simd::{Level, dispatch};
use t3d_benches::scene::{self, Blits, SCREEN, SOUGHT};
use t3d_benches::{Contender, Job, Output};
use t3d_core::{Pixel, Surface};

const PIXELS: usize = (SCREEN.0 * SCREEN.1) as usize;

pub(crate) fn contender(job: &Job) -> Option<Contender<'static>> {
    let memset = |length| {
        Contender::new(
            "memset",
            vec![0u8; length],
            |bytes| bytes.fill(7),
            |bytes| Output::pixels(bytes),
        )
    };
    match job {
        Job::Clear(_) => Some(memset(PIXELS)),
        Job::Expand(image, scale) => Some(memset(image.pixels().len() * scale.pow(2) as usize * 4)),
        Job::Fit(_, size) => Some(memset((size.0 * size.1) as usize * 4)),
        Job::Blit(tiles) if tiles.key.is_none() => {
            // `memcpy` is many times slower on some processors unless both sides are aligned alike.
            let source = Surface::filled(SCREEN, 7u8);
            let copy =
                move |screen: &mut Surface| screen.pixels_mut().copy_from_slice(source.pixels());
            Some(Contender::new("memcpy", Surface::new(SCREEN), copy, |screen| screen.into()))
        }
        Job::Blit(blits) | Job::Bobs(blits) => bare_rows(blits),
        Job::Blit565(blits) => bare_rows(blits),
        Job::Scan(areas) if areas[0].size() == SCREEN => {
            let search = |terrain: &mut Surface| {
                _ = black_box(memchr::memchr(*SOUGHT.start(), terrain.pixels()))
            };
            Some(Contender::new("memchr", scene::terrain(), search, |terrain| terrain.into()))
        }
        _ => None,
    }
}

/// Loads and stores the rows that each draw covers, with no call, clipping, source or key. A draw
/// that crosses an edge is moved inside.
fn bare_rows<P: Pixel>(blits: &Blits<P>) -> Option<Contender<'static>> {
    let (width, height) = blits.images[0].size();
    let stride = SCREEN.0 as usize * size_of::<P>();
    let starts = blits.draws.iter().map(|&(_, at)| {
        let (x, y) = (at.x.clamp(0, SCREEN.0 - width), at.y.clamp(0, SCREEN.1 - height));
        y as usize * stride + x as usize * size_of::<P>()
    });
    let starts: Vec<_> = starts.collect();
    let invert = match width as usize * size_of::<P>() {
        8 => invert_rows::<8>,
        16 => invert_rows::<16>,
        32 => invert_rows::<32>,
        64 => invert_rows::<64>,
        _ => return None,
    };
    let run =
        move |screen: &mut Surface| invert(screen.pixels_mut(), &starts, height as usize, stride);
    let screen = Surface::new((stride as i32, SCREEN.1));
    Some(Contender::new("bare rows", screen, run, |screen| screen.into()))
}

fn invert_rows<const BYTES: usize>(bytes: &mut [u8], starts: &[usize], rows: usize, stride: usize) {
    dispatch!(Level::new(), _simd => for &start in starts {
        let mut at = start;
        let bytes = &mut bytes[..start + (rows - 1) * stride + BYTES];
        while let Some(row) = bytes.get_mut(at..at + BYTES) {
            row.iter_mut().for_each(|byte| *byte = !*byte);
            at += stride;
        }
    })
}
