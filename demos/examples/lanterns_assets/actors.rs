//! The sheets of the hero and the bat, put together from their text pictures.

use t3d_core::Surface;

use crate::paint::{bordered, outlined, stamp, strip};
use crate::palette::{BROWN, FLAME, INK};
use crate::pictures::picture;

/// The head, cloak, legs and lantern of a frame, how far the body sinks, and the lantern's top left.
type Pose = (&'static str, &'static str, &'static str, &'static str, i32, (i32, i32));

const POSES: [Pose; 14] = [
    // Idle.
    ("head", "cloak", "legs-stand", "lantern", 0, (17, 14)),
    ("head", "cloak", "legs-stand", "lantern-dim", 0, (17, 14)),
    ("head", "cloak", "legs-stand", "lantern", 1, (17, 15)),
    ("head", "cloak", "legs-stand", "lantern-dim", 1, (17, 15)),
    // Running.
    ("head-wind", "cloak-flap", "legs-reach", "lantern", -1, (17, 13)),
    ("head-wind", "cloak-wind", "legs-land", "lantern", 0, (17, 13)),
    ("head", "cloak-wind", "legs-pass", "lantern-dim", 0, (17, 14)),
    ("head-wind", "cloak-flap", "legs-reach-back", "lantern", -1, (16, 14)),
    ("head-wind", "cloak-wind", "legs-land-back", "lantern", 0, (16, 14)),
    ("head", "cloak-wind", "legs-pass", "lantern-dim", 0, (17, 14)),
    // Rising and falling.
    ("head", "cloak", "legs-rise", "lantern", -1, (16, 14)),
    ("head-fall", "cloak-fall", "legs-fall", "lantern", 0, (17, 11)),
    // The flare.
    ("head-blink", "cloak-wind", "legs-stand", "lantern-flare", 0, (17, 5)),
    ("head-wind", "cloak-flap", "legs-stand", "lantern-flare", 0, (17, 3)),
];

pub(crate) fn hero() -> Surface {
    strip(&POSES.map(hero_frame))
}

fn hero_frame((head, cloak, legs, lantern, sink, (lantern_x, lantern_y)): Pose) -> Surface {
    let flaring = lantern == "lantern-flare";
    let (head, legs) = (picture(head), picture(legs));
    let mut body = Surface::new((24, 24));
    stamp(&mut body, &legs, (7, 21 + sink.min(0)));
    stamp(&mut body, &picture(cloak), (4, 16 + sink));
    stamp(&mut body, &head, (4, 16 + sink - head.height()));
    if flaring {
        stamp(&mut body, &picture("arm-up"), (16, 13));
        body.vline(lantern_y + 8, 12, 20, BROWN[3]);
    }
    let mut frame = bordered(&body, INK);
    stamp(&mut frame, &outlined(&picture(lantern)), (lantern_x, lantern_y));
    if flaring {
        for (x, y) in [(-2, 1), (-3, 0), (0, -1), (3, -2), (3, -3), (6, -1)] {
            frame.set_pixel((lantern_x + x, lantern_y + y), FLAME[2]);
        }
    } else {
        stamp(&mut frame, &picture("arm"), (15, 16 + sink));
    }
    frame
}

pub(crate) fn bat() -> Surface {
    strip(
        &[("bat-asleep", -1), ("bat-up", 1), ("bat-level", 1), ("bat-down", 1), ("bat-fold", 1)]
            .map(|(name, top)| {
                let mut frame = Surface::new((16, 16));
                stamp(&mut frame, &outlined(&picture(name)), (0, top));
                frame
            }),
    )
}
