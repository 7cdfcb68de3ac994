//! What the C library's own routines take to touch the same number of bytes.

use std::hint::black_box;

use t3d_benches::scene::{self, SCREEN, SOUGHT};
use t3d_benches::{Contender, Job, Output};
use t3d_core::Surface;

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
        Job::Scan(areas) if areas[0].size() == SCREEN => {
            let search = |terrain: &mut Surface| {
                _ = black_box(memchr::memchr(*SOUGHT.start(), terrain.pixels()))
            };
            Some(Contender::new("memchr", scene::terrain(), search, |terrain| terrain.into()))
        }
        _ => None,
    }
}
