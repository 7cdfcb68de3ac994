//! Darkness, against the formula that it works out in whole numbers.

use t3d_core::kit::{Darkness, Light};
use t3d_core::{Palette, Point, Rect, Rgb, Rgb565, Rng, Surface, Vec2};

fn grays() -> Palette {
    Palette::from_colors((0..=255).map(|level| (level, level, level)))
}

fn exact_light(lights: &[Light], daylight: f32, at: Point) -> f32 {
    let each = lights.iter().map(|light| {
        let nearness = 1.0 - (Vec2::from(at - light.center).length() / light.radius).powi(2);
        light.strength * (2.0 * nearness.max(0.0).powi(2)).min(1.0)
    });
    (daylight + each.sum::<f32>()).min(1.0)
}

#[test]
fn any_lights_follow_the_formula_at_both_depths_within_the_clip() {
    for seed in 0..30 {
        let mut rng = Rng::new(seed);
        let size = (rng.range(1..400), rng.range(1..120));
        let camera = Point::new(rng.range(-999..999), rng.range(-999..999));
        let clip = Rect::new(rng.range(-9..30), rng.range(-9..30), rng.range(0..500), 100);
        let lights = [(); 5].map(|()| {
            let center = camera + Point::new(rng.range(-50..400), rng.range(-50..150));
            Light::new(center, rng.range(0.5..150.0)).with_strength(rng.range(0.0..1.0))
        });
        let mut darkness = Darkness::new(&grays(), Rgb::BLACK).with_dither(false);
        darkness.daylight = rng.range(0.0..0.3);

        let (mut indexed, mut direct) =
            (Surface::filled(size, 255), Surface::filled(size, Rgb565::WHITE));
        indexed.set_camera(camera);
        indexed.set_clip(clip);
        direct.set_camera(camera);
        direct.set_clip(clip);
        darkness.draw(&mut indexed, lights);
        darkness.draw(&mut direct, lights);
        for at in (0..size.1).flat_map(|y| (0..size.0).map(move |x| Point::new(x, y))) {
            let lit = exact_light(&lights, darkness.daylight, at + camera);
            let expected = if clip.contains(at) { 255.0 * lit } else { 255.0 };
            let errors = [indexed.pixel(at).unwrap(), Rgb::from(direct.pixel(at).unwrap()).g]
                .map(|level| (f32::from(level) - expected).abs());
            assert!(errors[0] <= 9.0 && errors[1] <= 4.0, "seed {seed}, {at:?}: {errors:?}");
        }
    }
}

#[test]
fn full_light_and_glowing_entries_keep_their_very_indices() {
    let palette = Palette::from_colors([(200, 100, 50); 256]);
    let art = Surface::from_fn((16, 16), |x, y| (16 * y + x) as u8);
    let mut screen = art.clone();
    Darkness::new(&palette, Rgb::BLACK).draw(&mut screen, [Light::new((8, 8), 40.0)]);
    assert_eq!(screen, art);

    Darkness::new(&grays(), Rgb::BLACK).with_glowing(200..=201).draw(&mut screen, []);
    assert_eq!(
        screen.pixels().iter().filter(|&&pixel| pixel != 0).collect::<Vec<_>>(),
        [&200, &201]
    );

    let art = Surface::from_fn((256, 256), |x, y| Rgb565((256 * y + x) as u16));
    let mut screen = art.clone();
    Darkness::new(&palette, (9, 99, 199)).draw(&mut screen, [Light::new((128, 128), 900.0)]);
    assert!(screen == art);
}

#[test]
fn the_dither_averages_to_the_light_and_moves_with_the_world() {
    let mut darkness = Darkness::new(&grays(), Rgb::BLACK);
    darkness.daylight = 0.41;
    let [still, moved] = [(0, 0), (-3, 1)].map(|camera| {
        let mut screen = Surface::filled((8, 8), 255);
        screen.set_camera(camera);
        darkness.draw(&mut screen, []);
        screen
    });
    let mean = still.pixels().iter().map(|&level| f32::from(level)).sum::<f32>() / 64.0;
    assert!((mean - 0.41 * 255.0).abs() < 1.0, "{mean}");
    assert_eq!(still.cut((0, 1, 5, 7)).unwrap(), moved.cut((3, 0, 5, 7)).unwrap());
}

#[test]
fn added_shades_let_a_small_palette_darken_truly() {
    let art = [(0, 0, 0), (250, 60, 40), (60, 200, 90), (240, 230, 200)];
    let (mut palette, night) = (Palette::from_colors(art), Rgb::new(51, 51, 102));
    palette.add_shades(0..=3, 4..=255, night);
    let mut screen = Surface::from_text("0123").unwrap();
    Darkness::new(&palette, night).draw(&mut screen, []);
    let shown: Vec<(u8, u8, u8)> =
        screen.pixels().iter().map(|&index| palette[index].into()).collect();
    assert_eq!(shown, [(0, 0, 0), (50, 12, 16), (12, 40, 36), (48, 46, 80)]);
    assert_eq!(palette[1], art[1].into());
}

#[test]
fn lights_that_make_no_sense_give_none() {
    let far = Light::new((i32::MAX, i32::MIN), 50.0);
    let lights = [f32::NAN, -5.0, 0.0, f32::NEG_INFINITY].map(|radius| Light::new((4, 4), radius));
    let weak = [f32::NAN, -1.0].map(|strength| Light::new((4, 4), 1e30).with_strength(strength));
    let mut screen = Surface::filled((9, 9), 255);
    Darkness::new(&grays(), Rgb::BLACK)
        .draw(&mut screen, lights.into_iter().chain(weak).chain([far]));
    assert_eq!(screen, Surface::new((9, 9)));
}

#[test]
fn every_one_of_many_lights_shines() {
    let mut screen = Surface::filled((300, 1), 255);
    let mut columns = -50..350;
    let lights = std::iter::from_fn(|| Some(Light::new((columns.next()?, 0), 0.9)));
    Darkness::new(&grays(), (0, 0, 0)).draw(&mut screen, lights);
    assert_eq!(screen.pixels(), [255; 300]);
}
