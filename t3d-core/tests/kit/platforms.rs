//! Moving platforms.

use t3d_core::kit::{Body, Platform};
use t3d_core::{Point, Rng, TileMap, Vec2};

use crate::world::World;

fn open_air() -> TileMap {
    World::new(16, &["."]).map
}

fn shift(platform: &mut Platform, by: impl Into<Point>) {
    platform.move_to(platform.rect().top_left() + by.into());
}

fn fall(body: &mut Body, map: &TileMap, platforms: &[Platform]) {
    body.vel.y += 0.3;
    body.move_through_with(map, platforms);
}

#[test]
fn a_rider_keeps_its_place_however_the_platforms_move() {
    let (map, mut rng) = (open_air(), Rng::new(1));
    for new in [Platform::solid, Platform::one_way] {
        // It stands across two that move together.
        let mut platforms = [new((0, 20, 20, 4)), new((20, 20, 20, 4))];
        let mut body = Body::new((15, 6, 10, 14));
        fall(&mut body, &map, &platforms);
        for _ in 0..500 {
            let most = *rng.pick(&[1, 4, 90]).unwrap();
            let by = (rng.range(-most..=most), rng.range(-most..=most));
            platforms.iter_mut().for_each(|platform| shift(platform, by));
            fall(&mut body, &map, &platforms);
            let place = body.rect().top_left() - platforms[0].rect().top_left();
            assert_eq!((place, body.platform()), (Point::new(15, -14), Some(0)), "{by:?}");
            assert!(body.is_on_ground() && !body.is_crushed());
        }
    }
}

#[test]
fn a_platform_that_is_left_alone_does_not_repeat_its_last_move() {
    let (map, mut lift) = (open_air(), Platform::solid((0, 20, 40, 4)));
    let mut body = Body::new((15, 6, 10, 14));
    fall(&mut body, &map, &[lift]);
    shift(&mut lift, (3, -2));
    (0..5).for_each(|_| fall(&mut body, &map, &[lift]));
    assert_eq!(body.rect().top_left(), Point::new(18, 4));
}

#[test]
fn a_fast_lift_catches_a_falling_body() {
    for new in [Platform::solid, Platform::one_way] {
        let (mut lift, mut body) = (new((0, 100, 40, 2)), Body::new((15, 50, 10, 14)));
        body.vel.y = 30.0;
        shift(&mut lift, (0, -80));
        fall(&mut body, &open_air(), &[lift]);
        assert_eq!((body.rect().bottom(), body.is_on_ground()), (20, true));
    }
}

#[test]
fn a_solid_platform_pushes_and_then_crushes_and_a_one_way_one_does_neither() {
    let map = World::new(16, &["######", "#....#", "#....#", "#....#", "######"]).map;
    for (start, by) in [((20, 40), (3, 0)), ((64, 40), (-3, 0)), ((40, 18), (0, 3))] {
        let run = |mut platform: Platform| {
            let mut body = Body::new((42, 50, 10, 14));
            for _ in 0..20 {
                shift(&mut platform, by);
                fall(&mut body, &map, &[platform]);
                assert!(!map.is_solid(body.rect()));
                if body.is_crushed() {
                    return Some(body.rect().x);
                }
            }
            assert_eq!(body.rect().top_left(), Point::new(42, 50));
            None
        };
        let rect = (start.0, start.1, 8, 20);
        let expected = [16, 42, 70][(by.0.signum() + 1) as usize];
        assert_eq!(run(Platform::solid(rect)), Some(expected), "{by:?}");
        assert_eq!(run(Platform::one_way(rect)), None, "{by:?}");
    }
}

#[test]
fn a_ceiling_crushes_the_rider_of_a_solid_lift_and_scrapes_off_that_of_a_one_way_one() {
    let map = World::new(16, &["####"]).map;
    for (mut lift, crushes) in
        [(Platform::solid((0, 40, 40, 4)), true), (Platform::one_way((0, 40, 40, 4)), false)]
    {
        let (mut body, mut was_crushed) = (Body::new((15, 26, 10, 14)), false);
        for _ in 0..8 {
            fall(&mut body, &map, &[lift]);
            was_crushed |= body.is_crushed();
            shift(&mut lift, (0, -2));
        }
        assert_eq!(was_crushed, crushes);
    }
}

#[test]
fn a_wall_holds_back_a_rider_and_a_rider_can_jump_and_drop() {
    let map = World::new(16, &["..#"]).map;
    let (mut lift, mut body) = (Platform::one_way((-60, 16, 100, 4)), Body::new((15, 2, 10, 14)));
    for _ in 0..20 {
        fall(&mut body, &map, &[lift]);
        shift(&mut lift, (1, 0));
    }
    assert_eq!((body.rect().right(), body.is_crushed()), (32, false));

    let (mut jumper, mut dropper) = (body, body);
    jumper.vel = Vec2::new(0.0, -4.3);
    dropper.drop_through();
    fall(&mut jumper, &map, &[lift]);
    fall(&mut dropper, &map, &[lift]);
    assert_eq!((jumper.rect().bottom(), jumper.platform()), (12, None));
    assert_eq!((dropper.rect().bottom(), dropper.is_on_ground()), (17, false));
}

#[test]
fn a_body_is_never_in_a_solid_platform_unless_it_is_crushed() {
    let mut pushes = 0;
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let world = World::random(&mut rng, &['#', '/', '\\', '=']);
        let mut body = Body::new(world.free_place(&mut rng));
        let near = body.center() + Point::new(45, 45);
        let mut platforms = [0, 1].map(|n| Platform::solid((near.x - n * 120, near.y, 30, 9)));
        for _ in 0..100 {
            for platform in &mut platforms {
                let toward = body.center() - platform.rect().center();
                let by = [toward.x, toward.y].map(|far| far.signum() * rng.range(-2..6));
                shift(platform, by);
                pushes += usize::from(platform.rect().overlaps(body.rect()));
            }
            body.vel.x = rng.range(-3.0..3.0);
            fall(&mut body, &world.map, &platforms);
            assert!(world.is_free(body.rect()), "seed {seed}");
            if body.is_crushed() {
                break;
            }
            let is_clear = |platform: &Platform| !platform.rect().overlaps(body.rect());
            assert!(platforms.iter().all(is_clear), "seed {seed}");
        }
    }
    assert!(pushes > 300, "{pushes}");
}
