//! No call panics, writes outside the clip or runs long, whatever its numbers.
//!
//! Work that grew with a coordinate would take minutes for each case here, and never finish.

use t3d_core::{
    BlitOptions, Bob, Circle, EdgeRule, Palette, Pixel, Polygon, Rgb565, Sprite, Transition,
    TransitionKind, Vec2, collision_test,
};

use super::*;

fn number() -> impl Strategy<Value = f32> + Clone {
    let odd = vec![
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        f32::MIN,
        f32::MIN_POSITIVE,
        0.0,
        1e-7,
        2e9,
        -2e9,
    ];
    prop_oneof![3 => -4.0..4.0f32, 2 => -50.0..90.0f32, 2 => prop::sample::select(odd), 1 => any::<u32>().prop_map(f32::from_bits)]
}

fn vector() -> impl Strategy<Value = Vec2> + Clone {
    (number(), number()).prop_map(Vec2::from)
}

fn draw_everything<P: Pixel>(
    like: &Surface,
    ink: P,
    [a, b, c, d]: [Point; 4],
    [u, v, w]: [Vec2; 3],
) {
    let mut screen = Surface::filled(like.size(), P::default());
    screen.set_clip(like.clip());
    screen.set_camera(like.camera());
    let (rect, sprite) = (Rect::at(a, b.into()), Sprite::opaque(&Surface::filled((9, 5), ink)));

    screen.flood_fill(d, ink);
    screen.set_pixel(u, ink);
    screen.fill_rect(rect, ink);
    screen.stroke_rect(rect, ink);
    screen.hline(a.x, a.y, b.x, ink);
    screen.vline(a.x, a.y, b.x, ink);
    screen.trimmed_line(a, b, ink);
    screen.fill_quad([a, b, c, d], ink);
    screen.fill_polygon(&[a, b, c, d, u.into()], ink);
    screen.stroke_polygon(&[u, v, w], ink);
    screen.fill_ellipse(a, b.into(), ink);
    screen.stroke_ellipse(c, d.into(), ink);
    screen.stroke_circle(a, c.x, ink);

    let mut polygon = Polygon::new([u, v, w], ink);
    polygon.translate(a);
    polygon.stroke(&mut screen);
    polygon.rotate(w.x);
    polygon.fill(&mut screen);

    let flipped = BlitOptions::default().flip_x(a.x % 2 == 0).flip_y(a.y % 2 == 0);
    for cropped in
        [flipped, flipped.area(rect), flipped.transpose(true).area(Rect::at((-1, 1), d.into()))]
    {
        for options in [cropped, cropped.scale_xy(u), cropped.size(d.into())] {
            for options in [options, options.rotate(v.x), options.rotate(v.y).pivot(w)] {
                screen.blit_with(&sprite, c, options);
            }
        }
    }
    let mut bob = Bob::new(sprite);
    (bob.pos, bob.vel) = (u, v);
    for rule in [EdgeRule::Wrap, EdgeRule::Bounce, EdgeRule::Rebound] {
        bob.draw(&mut screen);
        bob.edge_rule = rule;
        bob.move_within(rect);
    }
    let clip = screen.clip();
    for (x, y) in (0..screen.height()).flat_map(|y| (0..screen.width()).map(move |x| (x, y))) {
        assert!(
            clip.contains((x, y)) || screen.pixel((x, y)) == Some(P::default()),
            "wrote {x}, {y}"
        );
    }

    let mut transition = Transition::new(TransitionKind::Scrunch, a.into());
    transition.step(&mut Palette::default());
    transition.draw(&mut screen);
    screen.scroll(a);
    screen.expand_into(&Palette::default(), c.x % 5, &mut [0; 500], d.x as usize);
    screen.expand_into(&Palette::default(), c.y, &mut [0; 500], 50);
    assert!(!screen.color_scan_any(a, b, &[]));
    assert_eq!(
        collision_test(rect, Rect::at(c, d.into())),
        collision_test(Rect::at(c, d.into()), rect)
    );
    assert!(!bob.sprite().mask().overlaps_rect(c, rect) || rect.overlaps(Rect::at(c, bob.size())));
    assert!(!Circle::new(u, v.x).overlaps_rect(rect) || !rect.is_empty());
    assert!(rect.clip_line(c, d).is_none_or(|(from, to)| rect.contains(from) && rect.contains(to)));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_numbers_are_safe(screen in screen(), points in [point(), point(), point(), point()], vectors in [vector(), vector(), vector()]) {
        draw_everything(&screen, 1u8, points, vectors);
        draw_everything(&screen, Rgb565(1), points, vectors);
        for size in [(0, 0), (0, 3), (3, 0), (1, 1)] {
            draw_everything(&Surface::new(size), 1u8, points, vectors);
        }
    }

    #[test]
    fn color_scan_clamps_each_coordinate(first in point(), last in point(), spot in (0..SIZE.0, 0..SIZE.1)) {
        let mut terrain = Surface::new(SIZE);
        terrain.set_pixel(spot, 5);
        terrain.set_clip((0, 0, 1, 1));
        let holds = |first: i32, last: i32, side: i32, spot: i32| (first.clamp(0, side - 1)..=last.clamp(0, side - 1)).contains(&spot);
        let expected = holds(first.x, last.x, SIZE.0, spot.0) && holds(first.y, last.y, SIZE.1, spot.1);
        prop_assert_eq!(terrain.color_scan(first, last, 1..=5), expected);
        prop_assert_eq!(terrain.color_scan_any(first, last, &[9, 5]), expected);
        prop_assert!(!Surface::new((0, 4)).color_scan(first, last, 0..=255));
    }
}
