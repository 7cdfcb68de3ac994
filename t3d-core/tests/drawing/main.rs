//! Drawing, sprites and overlap tests against plain statements of their rules.

mod alpha;
mod blits;
mod bobs;
mod extremes;
mod origins;
mod shapes;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use t3d_core::{Point, Rect, Surface};

const SIZE: (i32, i32) = (70, 30);

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn picture(text: &str) -> Surface {
    Surface::from_text(text).unwrap()
}

/// Any `i32`: mostly near the surface, often at the limits.
fn coordinate() -> impl Strategy<Value = i32> + Clone {
    prop_oneof![6 => -20..90, 1 => -40_000..40_000, 1 => any::<i32>(), 1 => prop::sample::select(vec![i32::MIN, i32::MIN + 1, i32::MAX - 1, i32::MAX])]
}

fn point() -> impl Strategy<Value = Point> + Clone {
    prop_oneof![2 => (-10..80, -10..40), 1 => (coordinate(), coordinate())].prop_map(Point::from)
}

/// A blank surface, often with a clip and a camera.
fn screen() -> impl Strategy<Value = Surface> {
    let clip = prop_oneof![Just((0, 0, 99, 99)), (-5..40, -5..20, 0..80, 0..40)];
    let camera =
        prop_oneof![3 => Just((0, 0)), 3 => (-9..9, -9..9), 1 => (coordinate(), coordinate())];
    (clip, camera).prop_map(|(clip, camera)| {
        let mut screen = Surface::new(SIZE);
        screen.set_clip(Rect::from(clip));
        screen.set_camera(camera);
        screen
    })
}

/// Checks that `draw` sets each pixel in the clip to what `rule` gives for its world position.
#[track_caller]
fn assert_draws(
    mut screen: Surface,
    rule: impl Fn(i128, i128) -> Option<u8>,
    draw: impl FnOnce(&mut Surface),
) {
    let (clip, camera) = (screen.clip(), screen.camera());
    let expected = Surface::from_fn(SIZE, |x, y| {
        let drawn = clip.contains((x, y)).then(|| {
            rule(i128::from(x) + i128::from(camera.x), i128::from(y) + i128::from(camera.y))
        });
        drawn.flatten().or(screen.pixel((x, y))).unwrap()
    });
    draw(&mut screen);
    assert!(screen == expected, "drew\n{}not\n{}", screen.to_text(), expected.to_text());
}
