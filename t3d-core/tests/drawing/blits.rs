//! Every mix of blit options against a pixel-by-pixel statement of it.

use std::f32::consts::{FRAC_PI_2, PI};

use t3d_core::{BlendTable, BlitOptions, Remap, Rgb565, Rng, Sprite};

use super::*;

fn noise(size: (i32, i32), seed: u64) -> Surface {
    let mut rng = Rng::new(seed);
    Surface::from_fn(size, |_, _| rng.range(0..5))
}

fn drawn(size: (i32, i32), source: &str, at: (i32, i32), options: BlitOptions<'_>) -> Surface {
    let mut screen = Surface::new(size);
    screen.blit_with(&picture(source), at, options);
    screen
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn options_combine(
        mut screen in screen(),
        size in (1..70, 1..20),
        area in prop::option::of((-3..9, -3..9, 0..50, 0..20)),
        at in point(),
        [flip_x, flip_y, transpose, remapped] in any::<[bool; 4]>(),
        stretch in prop::option::weighted(0.3, (0..90, 0..50)),
        key in prop::option::of(0..5u8),
        mix in 0..4,
    ) {
        let (source, beneath) = (noise(size, 1), noise(SIZE, 2));
        screen.pixels_mut().copy_from_slice(beneath.pixels());
        let (remap, blend) = (Remap::from_fn(|index| index.wrapping_add(5)), BlendTable::from_fn(|a, b| a.wrapping_mul(3).wrapping_add(b)));
        let mut options = BlitOptions::new().flip_x(flip_x).flip_y(flip_y).transpose(transpose);
        options = area.map_or(options, |area| options.area(area));
        options = stretch.map_or(options, |size| options.size(size));
        options = if remapped { options.remap(&remap) } else { options };
        options = [options.blend(&blend), options.shade(&remap), options, options][mix as usize];

        let area = area.map_or(source.bounds(), Rect::from);
        let natural = if transpose { (area.h, area.w) } else { area.size() };
        let (size, camera) = (stretch.unwrap_or(natural), screen.camera());
        let rule = |x: i128, y: i128| {
            let under_center = |offset: i128, natural: i32, size: i32, flip: bool| {
                let offset = i32::try_from(offset).ok().filter(|offset| natural > 0 && (0..size).contains(offset))?;
                Some((2 * if flip { size - 1 - offset } else { offset } + 1) * natural / (2 * size))
            };
            let u = under_center(x - i128::from(at.x), natural.0, size.0, flip_x)?;
            let v = under_center(y - i128::from(at.y), natural.1, size.1, flip_y)?;
            let new = source.pixel(area.top_left() + if transpose { (v, u) } else { (u, v) }.into()).filter(|&new| Some(new) != key)?;
            let old = beneath.pixel(((x - i128::from(camera.x)) as i32, (y - i128::from(camera.y)) as i32)).unwrap();
            let new = if remapped { new + 5 } else { new };
            Some([new * 3 + old, old + 5, new, new][mix as usize])
        };
        assert_draws(screen, rule, |screen| screen.blit_with(&Sprite::new(source.clone(), key), at, options));
    }

    #[test]
    fn a_plain_blit_clips(screen in screen(), size in (0..90, 0..40), at in point(), key in prop::option::of(1..6u8)) {
        let source = noise(size, 1);
        let rule = |x: i128, y: i128| {
            let offset = (i32::try_from(x - i128::from(at.x)).ok()?, i32::try_from(y - i128::from(at.y)).ok()?);
            source.pixel(offset).filter(|&pixel| Some(pixel) != key)
        };
        assert_draws(screen, rule, |screen| screen.blit(&Sprite::new(source.clone(), key), at));
    }

    #[test]
    fn rotation_takes_the_pixel_under_each_center(
        mut screen in screen(), size in (1..40, 1..20), angle in -7.0..7.0f32, pivot in (-5.0..30.0f32, -5.0..30.0f32), scale in 1..4,
    ) {
        screen.set_camera((0, 0));
        let source = Surface::from_fn(size, |x, y| 1 + (x % 7 + y % 5 * 7) as u8);
        screen.blit_with(&source, (20, 5), BlitOptions::new().rotate(angle).pivot(pivot).scale(scale as f32));
        let (sin, cos) = f64::from(angle).sin_cos();
        let (pivot, scale) = ([pivot.0, pivot.1].map(f64::from), f64::from(scale));
        for (x, y) in (0..SIZE.1).flat_map(|y| (0..SIZE.0).map(move |x| (x, y))) {
            let (dx, dy) = ((f64::from(x) - 19.5) / scale - pivot[0], (f64::from(y) - 4.5) / scale - pivot[1]);
            let (u, v) = (pivot[0] + dx * cos + dy * sin, pivot[1] - dx * sin + dy * cos);
            // A center on a boundary may go either way.
            if [u, v].iter().all(|at| (at - at.round()).abs() > 1e-4) {
                let expected = source.pixel((u.floor() as i32, v.floor() as i32)).filter(|_| screen.clip().contains((x, y)));
                prop_assert_eq!(screen.pixel((x, y)), expected.or(Some(0)), "at {}, {}", x, y);
            }
        }
    }
}

#[test]
fn quarter_turns_are_exact() {
    let turned = |angle| drawn((4, 4), "1234\n5678", (0, 1), BlitOptions::new().rotate(angle));
    assert_eq!(turned(FRAC_PI_2), picture(".51.\n.62.\n.73.\n.84."));
    assert_eq!(turned(PI), picture("....\n8765\n4321\n...."));
    let by_flips = BlitOptions::new().transpose(true).flip_x(true);
    assert_eq!(drawn((4, 4), "1234\n5678", (1, 0), by_flips), turned(FRAC_PI_2));
}

#[test]
fn a_quarter_turn_loses_no_pixel_when_centers_fall_on_boundaries() {
    for quarter in 1..4 {
        let screen = drawn(
            (6, 6),
            "123\n456",
            (2, 2),
            BlitOptions::new().rotate(quarter as f32 * FRAC_PI_2),
        );
        let mut pixels: Vec<_> =
            screen.pixels().iter().copied().filter(|&pixel| pixel != 0).collect();
        pixels.sort();
        assert_eq!(pixels, [1, 2, 3, 4, 5, 6], "{screen:?}");
    }
}

#[test]
fn options_override_a_sprites_key() {
    let sprite = Sprite::keyed(&picture("12"), 1);
    let mut screen = Surface::filled((4, 1), 9);
    screen.blit_with(&sprite, (0, 0), BlitOptions::new().opaque());
    screen.blit_with(&sprite, (2, 0), BlitOptions::new().key(2));
    assert_eq!(screen, picture("1219"));
}

#[test]
fn sixteen_bit_sprites_take_a_tint_and_an_opacity() {
    let (blue, key) = (Rgb565::new(0, 0, 255), Rgb565::new(255, 0, 255));
    let sprite = Sprite::keyed(&Surface::from_pixels((2, 1), [Rgb565::WHITE, key]).unwrap(), key);
    let mut screen = Surface::filled((2, 1), blue);
    screen.blit_with(
        &sprite,
        (0, 0),
        BlitOptions::default().tint((255, 0, 0)).opacity(0.5).flip_x(true),
    );
    assert_eq!(screen.pixels(), [blue, Rgb565::new(128, 0, 127)]);
}
