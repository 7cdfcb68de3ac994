//! Bodies in maps that are built in code.

use t3d_core::kit::Body;
use t3d_core::{Orientation, Point, Rect, Rng, Vec2};

use crate::world::{World, dropped, walk};

#[test]
fn it_is_never_in_a_wall_and_reports_only_what_it_touches() {
    let mut counts = [0; 3];
    for seed in 0..150 {
        let mut rng = Rng::new(seed);
        let world = World::random(&mut rng, &['#', '#', '/', '\\', '7', 'F', '*']);
        let place = world.free_place(&mut rng);
        let mut body = if seed % 3 == 0 { Body::top_down(place) } else { Body::new(place) };
        for _ in 0..100 {
            let most = *rng.pick(&[0.6, 3.0, 40.0, 1e9]).unwrap();
            let vel = Vec2::new(rng.range(-most..most), rng.range(-most..most));
            body.vel = vel;
            body.move_through(&world.map);

            let rect = body.rect();
            let is_blocked = |x, y| !world.is_free(rect.translated((x, y)));
            assert!(world.is_free(rect) && !body.is_crushed(), "seed {seed}: {body:?}");
            assert!(world.map.bounds().overlaps(rect), "seed {seed}: it left the room");
            assert!(!body.is_on_left_wall() || vel.x < 0.0 && is_blocked(-1, 0), "seed {seed}");
            assert!(!body.is_on_right_wall() || vel.x > 0.0 && is_blocked(1, 0), "seed {seed}");
            if seed % 3 != 0 {
                assert_eq!(body.is_on_ground(), vel.y >= 0.0 && is_blocked(0, 1), "seed {seed}");
                assert_eq!(body.is_on_ceiling(), vel.y < 0.0 && is_blocked(0, -1), "seed {seed}");
            }
            let contacts = [body.is_on_ground(), body.is_on_ceiling(), body.is_on_wall()];
            counts = std::array::from_fn(|n| counts[n] + usize::from(contacts[n]));
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn is_solid_agrees_with_the_pixels() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let world = World::random(&mut rng, &['#', '/', '\\', '7', 'F', '*', '=']);
        for _ in 0..200 {
            let (x, y) = (rng.range(-20..200), rng.range(-20..200));
            let area = Rect::new(x, y, rng.range(0..20), rng.range(0..20));
            assert_eq!(world.map.is_solid(area), !world.is_free(area), "seed {seed}: {area:?}");
        }
    }
}

#[test]
fn no_speed_takes_it_through_a_wall_one_pixel_thick() {
    let world = World::new(1, &["....#....", "....#....", "====#====", "....#...."]);
    for speed in [3.0, 4.9, 100.0, 1e30, f32::INFINITY] {
        let mut body = Body::new((0, 0, 1, 1)).with_step_height(0);
        body.vel = Vec2::new(speed, speed);
        body.move_through(&world.map);
        assert_eq!(body.rect().top_left(), Point::new(3, 1), "{speed}");
        assert_eq!(body.vel, Vec2::ZERO);
    }
}

/// Hills and valleys, with plateaus of any length.
fn hills(rng: &mut Rng) -> World {
    let (mut rows, mut ground) = (vec![String::new(); 16], 10);
    for column in 0..60 {
        let symbol = match rng.range(0..3) {
            0 if column > 3 && ground > 5 => '/',
            1 if column > 3 && ground < 15 => '\\',
            _ => '#',
        };
        ground -= usize::from(symbol == '/');
        for (y, row) in rows.iter_mut().enumerate() {
            row.push(if y == ground { symbol } else { ['.', '#'][usize::from(y > ground)] });
        }
        ground += usize::from(symbol == '\\');
    }
    World::new(rng.range(6..=32), &rows)
}

#[test]
fn it_keeps_its_speed_and_its_footing_over_hills_both_ways() {
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let world = hills(&mut rng);
        let cell = world.map.tile_size().0;
        let size = (rng.range(1..=2 * cell), rng.range(1..=3 * cell));
        let mut body = dropped(Rect::at((cell, 0), size), &world.map);
        let speed = rng.range(0.3..12.0f32);
        let ticks = ((54 * cell) as f32 / speed) as i32;
        for direction in [1.0, -1.0] {
            let start = body.rect().x;
            for tick in 0..ticks {
                walk(&mut body, &world.map, direction * speed);
                assert!(body.is_on_ground() && !body.is_on_wall(), "seed {seed}, tick {tick}");
            }
            let walked = (body.rect().x - start) as f32;
            assert!((walked - direction * speed * ticks as f32).abs() <= 1.1, "seed {seed}");
        }
    }
}

#[test]
fn it_rests_on_a_slope_and_can_jump_from_it() {
    let world = World::new(16, &["....", "../#", "./##", "####"]);
    let mut body = dropped((14, -20, 10, 12), &world.map);
    let rest = body.rect();
    assert_eq!((rest.right(), rest.bottom()), (24, 40));
    (0..50).for_each(|_| walk(&mut body, &world.map, 0.0));
    assert_eq!(body.rect(), rest);

    body.vel.y = -4.3;
    walk(&mut body, &world.map, -1.0);
    assert!(!body.is_on_ground());
    assert_eq!(body.rect(), rest.translated((-1, -4)));
}

#[test]
fn it_slides_along_walls_and_ceilings_and_through_a_gap_of_its_own_size() {
    let world = World::new(8, &["######", "#....#", "#.####", "#.####", "#.....", "######"]);
    let mut body = Body::new((32, 8, 8, 8));
    for (vel, end) in [((-1.3, -2.0), (8, 8)), ((-3.0, 1.3), (8, 32)), ((0.9, 5.0), (44, 32))] {
        for _ in 0..40 {
            body.vel = vel.into();
            body.move_through(&world.map);
        }
        assert_eq!(body.rect().top_left(), Point::from(end));
    }
}

#[test]
fn a_slow_push_against_a_wall_is_reported_on_every_tick_until_it_turns() {
    let world = World::new(16, &["..#", "###"]);
    let mut body = Body::new((22, 4, 10, 12));
    for _ in 0..10 {
        walk(&mut body, &world.map, 0.1);
        assert!(body.is_on_right_wall() && !body.is_on_left_wall());
    }
    walk(&mut body, &world.map, -0.1);
    assert!(!body.is_on_wall());
}

#[test]
fn one_way_tiles_are_passed_from_below_and_the_side_and_dropped_through_one_at_a_time() {
    let world = World::new(16, &["....", ".===", ".===", "####"]);
    let mut body = Body::new((0, 34, 10, 14));
    (0..20).for_each(|_| walk(&mut body, &world.map, 1.0));
    assert_eq!(body.rect().top_left(), Point::new(20, 34));

    body.vel.y = -5.2;
    (0..60).for_each(|_| walk(&mut body, &world.map, 0.0));
    assert_eq!((body.rect().bottom(), body.is_on_ground()), (16, true));
    for floor in [32, 48, 48] {
        body.drop_through();
        (0..20).for_each(|_| walk(&mut body, &world.map, 0.5));
        assert_eq!(body.rect().bottom(), floor);
    }
    assert!(world.map.is_ground((20, 16, 1, 1)) && !world.map.is_solid((20, 16, 1, 1)));
}

#[test]
fn it_lands_on_one_way_tiles_at_any_slant_and_speed() {
    let world = World::new(16, &["=".repeat(200)]);
    let mut rng = Rng::new(3);
    for _ in 0..300 {
        let mut body = Body::new((1600, -rng.range(12..60), rng.range(1..30), 12));
        body.vel = Vec2::new(rng.range(-200.0..200.0), rng.range(60.0..3000.0));
        body.move_through(&world.map);
        assert_eq!((body.rect().bottom(), body.is_on_ground()), (0, true));
    }
}

#[test]
fn it_leaves_a_wall_that_it_was_put_in_or_says_that_it_cannot() {
    let world = World::new(16, &["......", "######", "######", "######", "######"]);
    let mut body = Body::new((40, 7, 10, 14));
    body.move_through(&world.map);
    assert_eq!((body.rect().bottom(), body.is_crushed()), (16, false));

    body.set_rect((40, 40, 10, 14));
    walk(&mut body, &world.map, 9.0);
    assert_eq!((body.rect().top_left(), body.is_crushed()), (Point::new(40, 40), true));
}

#[test]
fn from_above_it_slides_along_a_slanted_wall_and_rests_in_a_corner() {
    let world = World::new(16, &["#F..#", "#...#", "#####"]);
    let mut body = Body::top_down((16, 20, 6, 6));
    for _ in 0..30 {
        body.vel = Vec2::new(0.0, -1.0);
        body.move_through(&world.map);
    }
    assert_eq!(body.rect().top_left(), Point::new(32, -10));

    body.set_rect((24, 8, 6, 6));
    for _ in 0..5 {
        body.vel = Vec2::new(-1.0, -1.0);
        body.move_through(&world.map);
        assert_eq!(body.rect().top_left(), Point::new(24, 8));
    }
}

#[test]
fn layers_choose_what_collides() {
    let falls_to = |change: fn(&mut t3d_core::TileLayer)| {
        let mut map = World::new(16, &[".", "*", "#"]).map;
        change(&mut map.layers_mut()[0]);
        dropped((2, 0, 4, 4), &map).rect().bottom()
    };
    assert_eq!(falls_to(|_| {}), 32);
    assert_eq!(falls_to(|layer| layer.visible = false), 32);
    assert_eq!(falls_to(|layer| layer.offset.y = -5), 27);
    assert_eq!(falls_to(|layer| layer.class = "solid".into()), 16);
    assert_eq!(falls_to(|layer| layer.parallax.x = 0.5), 1004);
    let slanted = World::new(16, &["#"]).map.with_orientation(Orientation::Isometric);
    assert!(!slanted.is_solid((0, 0, 16, 16)));
}

#[test]
fn extreme_values_do_not_panic() {
    let world = World::new(16, &["#/", "=#"]);
    let numbers = [i32::MIN, -1, 0, 7, i32::MAX];
    let mut rng = Rng::new(0);
    for _ in 0..200 {
        let rect = Rect::from([(); 4].map(|()| *rng.pick(&numbers).unwrap()));
        let mut body = Body::new(rect).with_step_height(*rng.pick(&numbers).unwrap());
        body.vel = [(); 2].map(|()| *rng.pick(&[f32::NAN, -1e38, 2.5]).unwrap()).into();
        body.move_through(&world.map);
        assert!(body.vel.x.is_finite() && body.vel.y.is_finite() && !body.rect().is_empty());
    }
}

#[test]
fn it_stays_still_once_stopped_whatever_fraction_is_left() {
    let world = World::random(&mut Rng::new(0), &['#']);
    for (eighths, ticks) in (-24..=24).flat_map(|eighths| (1..5).map(move |ticks| (eighths, ticks)))
    {
        let mut body = Body::top_down((-500, -500, 8, 8));
        body.vel = Vec2::new(eighths as f32, -eighths as f32) / 8.0;
        (0..ticks).for_each(|_| body.move_through(&world.map));
        let rest = body.rect();
        body.vel = Vec2::ZERO;
        for _ in 0..3 {
            body.move_through(&world.map);
            assert_eq!(body.rect(), rest, "{ticks} ticks at {eighths}/8");
        }
    }
}
