//! Particles.

use t3d_core::kit::{Burst, Particle, Particles};
use t3d_core::{BlitOptions, Rect, Sheet, Sprite, Surface, Vec2};

#[test]
fn one_flies_slows_falls_and_goes() {
    let mut particles = Particles::new(4).with_damping(0.5).with_gravity((0.0, 1.0));
    particles.add(Particle::new((0.0, 0.0), (8.0, 0.0), 4));
    let places = [(); 4].map(|()| {
        particles.step();
        particles.iter().next().map(|particle| <(f32, f32)>::from(particle.pos))
    });
    assert_eq!(places, [Some((8.0, 0.0)), Some((12.0, 1.0)), Some((14.0, 2.5)), None]);
}

#[test]
fn the_oldest_makes_room() {
    for (capacity, kept) in [(0, &[][..]), (3, &[3, 4, 5])] {
        let mut particles = Particles::new(capacity);
        (1..=5).for_each(|kind| particles.burst(Vec2::ZERO, Burst::new(1).kind(kind)));
        assert_eq!(particles.iter().map(|particle| particle.kind).collect::<Vec<_>>(), kept);
        particles.burst(Vec2::ZERO, Burst::new(usize::MAX));
        assert_eq!(particles.len(), capacity);
    }
}

#[test]
fn a_burst_fills_its_ranges_and_a_clone_scatters_alike() {
    let burst =
        Burst::new(500).speed(1.0..=3.0).angle(-2.0..=-1.0).lifetime(5..=9).area((20.0, 0.0));
    let mut particles = Particles::new(500);
    let (mut clone, mut other) = (particles.clone(), particles.clone().with_seed(1));
    for each in [&mut particles, &mut clone, &mut other] {
        each.burst((100.0, 50.0), burst);
    }
    assert!(particles == clone && particles.iter().ne(other.iter()));
    let range = |of: fn(&Particle) -> f32| {
        let values = particles.iter().map(of);
        [values.clone().fold(f32::MAX, f32::min), values.fold(f32::MIN, f32::max)].map(f32::round)
    };
    assert_eq!(range(|particle| particle.vel.length() * 10.0), [10.0, 30.0]);
    assert_eq!(range(|particle| particle.vel.angle().sin() * 10.0), [-10.0, -8.0]);
    assert_eq!(range(|particle| particle.lifetime as f32), [5.0, 9.0]);
    assert_eq!(range(|particle| particle.pos.x), [90.0, 110.0]);
}

#[test]
fn squares_shrink_and_change_color_within_the_clip() {
    let mut particles = Particles::new(9).with_sides(5, 1);
    for far in [f32::NAN, 1e30, -1e30] {
        particles.add(Particle::new((far, 1e9), (far, far), 10));
    }
    particles.add(Particle::new((103.5, 3.0), Vec2::ZERO, 10));
    for (side, color) in [(5, 7), (4, 7), (3, 7), (2, 8), (1, 8)] {
        let mut screen = Surface::new((8, 8));
        screen.set_camera((100, 0));
        screen.set_clip((3, 0, 9, 9));
        let mut expected = screen.clone();
        expected.fill_rect(Rect::centered((103, 3), (side, side)), color);
        particles.draw(&mut screen, &[7, 8]);
        particles.draw(&mut screen, &[]);
        assert_eq!(screen, expected);
        (0..2).for_each(|_| particles.step());
    }
}

#[test]
fn sprites_go_through_their_frames() {
    let sheet =
        Sheet::grid(Sprite::opaque(&Surface::from_text("111222").unwrap()), (3, 1)).unwrap();
    let (mut particles, mut screen) = (Particles::new(1), Surface::new((8, 1)));
    particles.add(Particle::new((1.0, 0.0), (4.0, 0.0), 2));
    for _ in 0..2 {
        particles.draw_frames(&mut screen, &sheet, BlitOptions::new());
        particles.step();
    }
    assert_eq!(screen.to_text(), "111.222.\n");
}
