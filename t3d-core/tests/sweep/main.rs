//! Swept collision, checked against plain distance and overlap tests along the path.

mod boxes;
mod circles;
mod response;
mod tiles;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use t3d_core::Vec2;

fn config() -> Config {
    Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Often whole, so that exact touches and ties come up.
fn number(limit: i8) -> impl Strategy<Value = f32> {
    prop_oneof![(-limit..=limit).prop_map(f32::from), -f32::from(limit)..f32::from(limit)]
}

fn vector(limit: i8) -> impl Strategy<Value = Vec2> {
    (number(limit), number(limit)).prop_map(Vec2::from)
}

fn wild_vector() -> impl Strategy<Value = Vec2> {
    let odd = &[f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, f32::MIN_POSITIVE, 1e-45, 0.0][..];
    let wild = || prop_oneof![4 => number(9), 1 => any::<f32>(), 1 => prop::sample::select(odd)];
    (wild(), wild()).prop_map(Vec2::from)
}

/// Places along `motion`, from its start to the share `until`.
fn path(start: Vec2, motion: Vec2, until: f32) -> impl Iterator<Item = Vec2> {
    (0..=100).map(move |step| start + motion * (until * step as f32 / 100.0))
}

fn is_well_formed(hit: t3d_core::sweep::Hit) -> bool {
    (0.0..=1.0).contains(&hit.time)
        && (hit.normal.length() - 1.0).abs() < 1e-5
        && hit.pos.x.is_finite()
        && hit.pos.y.is_finite()
}
