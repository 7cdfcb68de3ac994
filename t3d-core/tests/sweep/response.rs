use proptest::prelude::*;
use t3d_core::Vec2;
use t3d_core::sweep::{exchange, exchange_with_masses, reflect};

use crate::{config, vector};

#[test]
fn nothing_deflects_an_infinite_mass() {
    let (ball, paddle) = (Vec2::new(-3.0, 1.0), Vec2::new(1.0, 0.0));
    let after = exchange_with_masses((ball, 1.0), (paddle, f32::INFINITY), (1.0, 0.0));
    assert_eq!(after, (Vec2::new(5.0, 1.0), paddle));
}

#[test]
fn meaningless_normals_and_masses_change_nothing() {
    let (a, b) = (Vec2::new(1.0, 2.0), Vec2::new(3.0, -4.0));
    for normal in [(0.0, 0.0), (f32::NAN, 1.0), (f32::INFINITY, 0.0)] {
        assert_eq!(reflect(a, normal), a);
        assert_eq!(exchange(a, b, normal), (a, b));
    }
    for (m, n) in [(0.0, 0.0), (-1.0, 2.0), (1.0, f32::NAN), (f32::INFINITY, f32::INFINITY)] {
        assert_eq!(exchange_with_masses((a, m), (b, n), (1.0, 0.0)), (a, b));
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn reflection_reverses_only_the_normal_part(velocity in vector(9), normal in vector(9)) {
        let bounced = reflect(velocity, normal);
        prop_assert!((bounced + velocity).dot(normal).abs() < 1e-3);
        prop_assert!((bounced - velocity).cross(normal).abs() < 1e-3);
    }

    #[test]
    fn a_collision_conserves_momentum_and_energy_and_reverses_the_approach(
        a in vector(9), b in vector(9), normal in vector(9), m in 0.1f32..5.0, n in 0.1f32..5.0,
    ) {
        let (c, d) = exchange_with_masses((a, m), (b, n), normal);
        let energy = |a: Vec2, b: Vec2| m * a.length_squared() + n * b.length_squared();
        prop_assert!((a * m + b * n).distance(c * m + d * n) < 1e-4);
        prop_assert!((energy(a, b) - energy(c, d)).abs() < 1e-3);
        prop_assert!(((a - b) + (c - d)).dot(normal).abs() < 1e-3);
    }
}
