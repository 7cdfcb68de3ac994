//! Checksums of seeded runs. Games record with these values, so they must never change.

use t3d_core::kit::{Body, Burst, Camera, Ease, Particles, Platform, Tween};
use t3d_core::{Checksum, Rng, Vec2};

use crate::world::World;

#[test]
fn bodies() {
    let (mut rng, mut sum) = (Rng::new(1), Checksum::new());
    for run in 0..60 {
        let world = World::random(&mut rng, &['#', '=', '/', '\\', '7', 'F']);
        let [place, lift, door] = [(); 3].map(|()| world.free_place(&mut rng));
        let mut body = if run % 4 == 0 { Body::top_down(place) } else { Body::new(place) };
        let mut platforms = [Platform::one_way(lift), Platform::solid(door)];
        for tick in 0..200 {
            for (platform, home) in platforms.iter_mut().zip([lift, door]) {
                platform.move_to(
                    Vec2::from(home.top_left()) + Vec2::new(0.7, -0.4) * (tick % 40) as f32,
                );
            }
            body.vel += Vec2::new(rng.range(-1.0..1.0), rng.range(-1.0..1.4));
            body.move_through_with(&world.map, &platforms);
            sum.write_vec2(body.pos()).write_vec2(body.vel);
            sum.write_bool(body.is_on_ground())
                .write_bool(body.is_on_wall())
                .write_bool(body.is_on_ceiling());
        }
    }
    assert_eq!(sum.value(), 0x9b7c_a647_e956_4790);
}

#[test]
fn a_camera() {
    let camera = Camera::new((320, 180)).with_bounds((0, 0, 900, 500));
    let mut camera = camera.with_dead_zone((24, 40)).with_smoothing(8);
    let (mut rng, mut sum, mut target) = (Rng::new(2), Checksum::new(), Vec2::new(400.0, 200.0));
    for _ in 0..2000 {
        target += Vec2::new(rng.range(-9.0..9.0), rng.range(-9.0..9.0));
        if rng.chance(0.02) {
            camera.shake(5.0, 20);
        }
        camera.follow(target.round());
        sum.write_vec2(camera.top_left().into());
    }
    assert_eq!(sum.value(), 0xcee7_1590_f4b2_1e1a);
}

#[test]
fn tweens() {
    use Ease::*;
    let mut sum = Checksum::new();
    for ease in [
        Linear,
        InOutSine,
        InOutQuad,
        InOutCubic,
        InOutExpo,
        InOutBack,
        InOutElastic,
        InOutBounce,
        InQuad,
        OutBounce,
    ] {
        let mut tween = Tween::new(-3.0, 250.0, 37).with_ease(ease).with_delay(2).ping_pong();
        (0..100).for_each(|_| _ = sum.write_f32(tween.step()));
    }
    assert_eq!(sum.value(), 0x59bd_0471_a809_8303);
}

#[test]
fn particles() {
    let mut particles = Particles::new(300).with_gravity((0.0, 0.1)).with_damping(0.97);
    let mut sum = Checksum::new();
    for _ in 0..100 {
        particles.burst((10.0, 20.0), Burst::new(9).area((8.0, 4.0)).lifetime(5..=60));
        particles.step();
        particles.iter().for_each(|particle| _ = sum.write_vec2(particle.pos));
    }
    assert_eq!(sum.value(), 0x2733_1584_91fe_39ef);
}
