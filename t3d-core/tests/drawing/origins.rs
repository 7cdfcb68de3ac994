//! Sprites that are placed by an origin.

use std::f32::consts::FRAC_PI_2;

use t3d_core::{BlitOptions, Bob, EdgeRule, Rect, Rng, Sprite, Surface, Vec2};

use crate::picture;

fn drawn(sprite: &Sprite, options: BlitOptions<'_>) -> Surface {
    let mut screen = Surface::new((80, 80));
    screen.blit_with(sprite, (40, 40), options);
    screen
}

#[test]
fn a_sprite_draws_like_one_padded_until_its_origin_is_its_center() {
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let pixels = Surface::from_fn((rng.range(1..7), rng.range(1..7)), |_, _| rng.range(1..=9));
        let origin = (rng.range(-2..8), rng.range(-2..8));
        let mut padded = Surface::new((16, 16));
        padded.blit(&pixels, (8 - origin.0, 8 - origin.1));

        let [x, y, transpose] = [(); 3].map(|()| rng.chance(0.5));
        let mut options = BlitOptions::new().flip_x(x).flip_y(y).transpose(transpose);
        let scale = rng.range(1..=3);
        if scale > 1 {
            options = options.scale(scale as f32);
        }
        options = options.rotate(*rng.pick(&[0.0, 0.0, FRAC_PI_2, 0.6, -2.5]).unwrap());
        let mut expected = Surface::new((80, 80));
        expected.blit_with(&Sprite::keyed(&padded, 0), (40 - 8 * scale, 40 - 8 * scale), options);
        let actual = drawn(&Sprite::opaque(&pixels).with_origin(origin), options);
        assert!(
            actual == expected,
            "seed {seed} drew\n{}not\n{}",
            actual.to_text(),
            expected.to_text()
        );
    }
}

#[test]
fn a_cropped_sprite_stays_where_it_was() {
    let sprite = Sprite::opaque(&picture("1234")).with_origin((2, 0));
    let crop = BlitOptions::new().area((1, 0, 2, 1));
    let row = |options| drawn(&sprite, options).cut((36, 40, 8, 1)).unwrap().to_text();
    assert_eq!(row(crop), "...23...\n");
    assert_eq!(row(crop.flip_x(true)), "...32...\n");
    assert_eq!(row(crop.scale(2.0)), "..2233..\n");
}

#[test]
fn a_bob_collides_and_rebounds_where_it_is_drawn() {
    let mut bob = Bob::new(Sprite::opaque(&Surface::filled((8, 4), 1)).with_origin((2, 4)));
    bob.pos = Vec2::new(20.0, 10.0);
    assert_eq!((bob.bounds(), bob.center()), (Rect::new(18, 6, 8, 4), Vec2::new(22.0, 8.0)));
    bob.flip_x = true;
    assert_eq!(bob.bounds(), Rect::new(14, 6, 8, 4));

    let (mut screen, mut expected) = (Surface::new((30, 12)), Surface::new((30, 12)));
    bob.draw(&mut screen);
    expected.fill_rect(bob.bounds(), 1);
    assert_eq!(screen, expected);

    let mut other = Bob::new(Sprite::opaque(&Surface::filled((4, 4), 1)));
    other.pos = Vec2::new(11.0, 4.0);
    assert!(bob.collides(&other) && bob.overlaps_pixels(&other));
    other.pos = Vec2::new(22.0, 8.0);
    assert!(!bob.collides(&other) && !bob.overlaps_pixels(&other));

    bob.set_center((4.0, 2.0));
    (bob.vel, bob.edge_rule) = (Vec2::new(-3.0, -3.0), EdgeRule::Rebound);
    bob.move_within((0, 0, 30, 12));
    assert_eq!((bob.bounds(), bob.vel), (Rect::new(0, 0, 8, 4), Vec2::new(3.0, 3.0)));
}

#[test]
fn any_origin_is_safe() {
    for corner in [i32::MIN, i32::MAX] {
        let sprite = Sprite::opaque(&picture("12")).with_origin((corner, corner));
        for options in [BlitOptions::new().flip_x(true), BlitOptions::new().scale(1e9).rotate(1.0)]
        {
            assert_eq!(drawn(&sprite, options), Surface::new((80, 80)));
        }
    }
}
