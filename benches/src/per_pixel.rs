//! T3DLIB's own methods: an inlined loop over row slices, a pixel at a time.

use std::hint::black_box;

use t3d_core::{Rect, Surface};

use crate::scene::{self, Blits, SCREEN, SOUGHT};
use crate::{Contender, Job, Output};

/// What the plain loops are called in reports.
pub const NAME: &str = "per-pixel loop";

/// The plain loop for `job`, if it is a scan or an unflipped keyed blit.
pub fn contender(job: &Job) -> Option<Contender<'_>> {
    match job {
        Job::Blit(blits @ Blits { key: Some(key), flip: false, .. }) => Some(Contender::new(
            NAME,
            Surface::new(SCREEN),
            |screen| blit(screen, blits, *key),
            |screen| screen.into(),
        )),
        Job::Scan(areas) => {
            let terrain = scene::terrain();
            let scan = move |hits: &mut Vec<bool>| {
                // A game passes the range as an argument, as it does to `color_scan`.
                let (low, high) = black_box(SOUGHT.into_inner());
                for (hit, area) in hits.iter_mut().zip(areas) {
                    let row = |y| &terrain.row(y)[area.x as usize..area.right() as usize];
                    *hit = (area.y..area.bottom())
                        .any(|y| row(y).iter().any(|pixel| (low..=high).contains(pixel)));
                }
            };
            Some(Contender::new(NAME, vec![false; areas.len()], scan, |hits| {
                Output::Hits(hits.clone())
            }))
        }
        _ => None,
    }
}

fn blit(screen: &mut Surface, blits: &Blits, key: u8) {
    for &(image, at) in &blits.draws {
        let image = &blits.images[image];
        let Some(area) = screen.bounds().intersection(Rect::at(at, image.size())) else { continue };
        for y in area.y..area.bottom() {
            let from = &image.row(y - at.y)[(area.x - at.x) as usize..];
            for (to, &from) in
                screen.row_mut(y)[area.x as usize..area.right() as usize].iter_mut().zip(from)
            {
                if from != key {
                    *to = from;
                }
            }
        }
    }
}
