//! What the C library's own routines take to touch the same number of bytes.

use std::hint::black_box;

use t3d_benches::scene::{self, SCREEN, SOUGHT};
use t3d_benches::{Contender, Job, Output};
use t3d_core::Surface;

const PIXELS: usize = (SCREEN.0 * SCREEN.1) as usize;

pub(crate) fn contender(job: &Job) -> Option<Contender<'static>> {
    let limit = |name, bytes: Vec<u8>, run: Box<dyn Fn(&mut Vec<u8>)>| {
        Contender::new(name, bytes, run, |bytes| Output::pixels(bytes))
    };
    let memset = |length| limit("memset", vec![0; length], Box::new(|bytes| bytes.fill(7)));
    match job {
        Job::Clear(_) => Some(memset(PIXELS)),
        Job::Expand(image, scale) => Some(memset(image.pixels().len() * scale.pow(2) as usize * 4)),
        Job::Blit(tiles) if tiles.key.is_none() => {
            // `memcpy` is many times slower on some processors unless both sides are aligned alike.
            let source = Surface::filled(SCREEN, 7u8);
            let copy =
                move |screen: &mut Surface| screen.pixels_mut().copy_from_slice(source.pixels());
            Some(Contender::new("memcpy", Surface::new(SCREEN), copy, |screen| screen.into()))
        }
        Job::Scan(areas) if areas[0].size() == SCREEN => {
            let search =
                |bytes: &mut Vec<u8>| _ = black_box(memchr::memchr(*SOUGHT.start(), bytes));
            Some(limit("memchr", scene::terrain().pixels().to_vec(), Box::new(search)))
        }
        _ => None,
    }
}
