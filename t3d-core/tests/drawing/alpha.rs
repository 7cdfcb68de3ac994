//! Sprites with alpha, addition and translucent rectangles.

use t3d_core::{
    AlphaTable, BlendTable, BlitOptions, Palette, Remap, Rgb, Rgb565, Rng, Sprite, Surface,
};

use crate::picture;

fn noise(rng: &mut Rng, size: (i32, i32)) -> Surface<Rgb565> {
    Surface::from_fn(size, |_, _| Rgb565(rng.next_u64() as u16))
}

fn alphas(rng: &mut Rng, size: (i32, i32)) -> Surface {
    Surface::from_fn(size, |_, _| rng.range(-40..300).clamp(0, 255) as u8)
}

fn share(level: u8, of: u8) -> f64 {
    f64::from(level) * f64::from(of) / 255.0
}

/// Applies `rule` to each 8-bit channel of two colors, and rounds the result.
fn by_channel(over: Rgb565, under: Rgb565, rule: impl Fn(u8, u8) -> f64) -> Rgb565 {
    let [over, under] = [over, under].map(|color| <[u8; 3]>::from(Rgb::from(color)));
    Rgb::from([0, 1, 2].map(|n| rule(over[n], under[n]).round() as u8)).into()
}

fn blended(over: Rgb565, under: Rgb565, alpha: u8) -> Rgb565 {
    by_channel(over, under, |over, under| share(over, alpha) + share(under, 255 - alpha))
}

/// Flips, scales and turns at random, the same way for a seed at either depth.
fn placement<P: t3d_core::Pixel>(seed: u64) -> BlitOptions<'static, P> {
    let mut rng = Rng::new(seed);
    let [x, y, transpose] = [0.5, 0.3, 0.2].map(|chance| rng.chance(chance));
    let options = BlitOptions::default().flip_x(x).flip_y(y).transpose(transpose);
    let options = if rng.chance(0.4) { options.scale(rng.range(0.2..5.0)) } else { options };
    if rng.chance(0.3) { options.rotate(rng.range(0.0..7.0)) } else { options }
}

#[test]
fn alpha_is_blended_exactly_in_16_bits_however_the_sprite_is_placed() {
    const SIZE: (i32, i32) = (160, 50);
    for seed in 0..150 {
        let mut rng = Rng::new(seed);
        let size = (rng.range(1..70), rng.range(1..40));
        let (colors, alpha, before) =
            (noise(&mut rng, size), alphas(&mut rng, size), noise(&mut rng, SIZE));
        let at = (rng.range(-20..140), rng.range(-20..40));
        let (opacity, is_additive) = (*rng.pick(&[255, 255, 102]).unwrap(), rng.chance(0.3));

        let (mut placed_colors, mut placed_alpha) = (before.clone(), Surface::new(SIZE));
        placed_colors.blit_with(&colors, at, placement(seed));
        placed_alpha.blit_with(&alpha, at, placement(seed));
        let expected = Surface::from_fn(SIZE, |x, y| {
            let (over, under) =
                (placed_colors.pixel((x, y)).unwrap(), before.pixel((x, y)).unwrap());
            let alpha = share(placed_alpha.pixel((x, y)).unwrap(), opacity).round() as u8;
            let added =
                by_channel(over, under, |over, under| share(over, alpha) + f64::from(under));
            if is_additive { added } else { blended(over, under, alpha) }
        });

        let (sprite, mut screen) = (Sprite::opaque(&colors).with_alpha(alpha).unwrap(), before);
        let options = placement::<Rgb565>(seed).opacity(f32::from(opacity) / 255.0);
        screen.blit_with(&sprite, at, options.additive(is_additive));
        assert!(screen == expected, "seed {seed}");
    }
}

#[test]
fn alpha_combines_with_every_8_bit_option_on_screens_of_any_width() {
    const KEY: u8 = 3;
    let table = AlphaTable::new(&Palette::default());
    let remap = Remap::from_fn(|index| index.wrapping_mul(37));
    let blend = BlendTable::from_fn(|over, under| over.wrapping_mul(7) ^ under);
    for seed in 0..400 {
        let mut rng = Rng::new(seed);
        let (size, screen_size) =
            ((rng.range(1..70), rng.range(1..40)), (rng.range(1..150), rng.range(1..40)));
        let indices = Surface::from_fn(size, |_, _| rng.range(0..9u8));
        let alpha = alphas(&mut rng, size);
        let mut screen = Surface::from_fn(screen_size, |_, _| rng.range(0..=u8::MAX));
        screen.set_clip((rng.range(-9..5), rng.range(-9..5), rng.range(1..200), 99));
        let at = (rng.range(-size.0..screen_size.0), rng.range(-size.1..screen_size.1));
        let (is_remapped, mix) = (rng.chance(0.5), rng.range(0..3));

        let placed = |picture: &Surface| {
            let mut placed = Surface::new(screen_size);
            placed.set_clip(screen.clip());
            placed.blit_with(picture, at, placement(seed));
            placed
        };
        let (placed_indices, placed_alpha) = (placed(&indices), placed(&alpha));
        let expected = Surface::from_fn(screen_size, |x, y| {
            let [index, alpha, under] =
                [&placed_indices, &placed_alpha, &screen].map(|it| it.pixel((x, y)).unwrap());
            let over = if is_remapped { remap[index] } else { index };
            let over = [over, blend.mix(over, under), remap[under]][mix];
            if index == KEY || alpha == 0 { under } else { table.mix(over, under, alpha) }
        });

        let options = placement(seed).alpha_table(&table);
        let options = if is_remapped { options.remap(&remap) } else { options };
        let options = [options, options.blend(&blend), options.shade(&remap)][mix];
        screen.blit_with(&Sprite::keyed(&indices, KEY).with_alpha(alpha).unwrap(), at, options);
        assert!(screen == expected, "seed {seed}");
    }
}

#[test]
fn a_translucent_rectangle_is_blended_exactly_inside_the_clip() {
    let mut rng = Rng::new(1);
    let (before, color) = (noise(&mut rng, (300, 40)), Rgb565::new(200, 90, 30));
    let mut screen = before.clone();
    screen.set_clip((3, 0, 290, 38));
    screen.set_camera((-2, 0));
    screen.blend_rect((-9, 1, i32::MAX, 99), color, 0.4);
    let expected = Surface::from_fn(before.size(), |x, y| {
        let under = before.pixel((x, y)).unwrap();
        if (3..293).contains(&x) && (1..38).contains(&y) {
            blended(color, under, 102)
        } else {
            under
        }
    });
    assert!(screen == expected);
}

fn ghost(size: (i32, i32), alpha: u8) -> Sprite {
    Sprite::opaque(&Surface::filled(size, 2)).with_alpha(Surface::filled(size, alpha)).unwrap()
}

#[test]
fn a_dither_draws_the_share_of_pixels_that_alpha_gives() {
    for alpha in 0..=255 {
        let mut screen = Surface::new((8, 8));
        screen.blit(&ghost((8, 8), alpha), (0, 0));
        let drawn = screen.pixels().iter().filter(|&&pixel| pixel == 2).count();
        assert!((drawn as f64 - share(64, alpha)).abs() < 0.8, "alpha {alpha} drew {drawn}");
    }
    let mut screen = Surface::new((4, 2));
    screen.blit(&ghost((4, 2), 128), (0, 0));
    assert_eq!(screen.to_text(), "2.2.\n.2.2\n");
}

#[test]
fn a_dither_moves_with_its_sprite_whatever_the_clip_and_scale() {
    let mut whole = Surface::new((200, 60));
    whole.blit(&ghost((200, 60), 90), (0, 0));
    for (size, scale) in [((200, 60), None), ((50, 15), Some(4.0))] {
        let mut screen = Surface::new((180, 50));
        let options = scale.map_or(BlitOptions::new(), |scale| BlitOptions::new().scale(scale));
        screen.blit_with(&ghost(size, 90), (-13, -5), options);
        assert!(screen == whole.cut((13, 5, 180, 50)).unwrap(), "{scale:?}");
    }
}

#[test]
fn an_alpha_table_takes_the_nearest_color_and_keeps_the_indices_at_each_end() {
    // Entry 200 repeats entry 0, and must not turn into it.
    let grays = Palette::from_colors((0..=255u8).map(|n| [if n < 16 { 17 * n } else { 0 }; 3]));
    let alpha = Surface::from_pixels((40, 1), [0, 1, 51, 136, 255].repeat(8)).unwrap();
    let sprite = Sprite::opaque(&Surface::filled((40, 1), 15)).with_alpha(alpha).unwrap();
    let mut screen = Surface::filled((40, 1), 200);
    screen.blit_with(&sprite, (0, 0), BlitOptions::new().alpha_table(&AlphaTable::new(&grays)));
    assert_eq!(screen.pixels(), [200, 200, 3, 8, 15].repeat(8));
}

#[test]
fn alpha_follows_a_cut_and_shapes_the_mask() {
    let alpha = Surface::from_pixels((4, 1), [255, 127, 128, 255]).unwrap();
    let sprite = Sprite::keyed(&picture("111."), 0).with_alpha(alpha).unwrap();
    assert_eq!([0, 1, 2, 3].map(|x| sprite.mask().contains((x, 0))), [true, false, true, false]);
    assert_eq!(sprite.cut((1, 0, 2, 1)).unwrap().alpha().unwrap().pixels(), [127, 128]);
    assert_eq!(sprite.cut((0, 0, 1, 1)).unwrap().alpha(), None);

    let mut screen = Surface::filled((4, 1), 9);
    screen.blit_with(&sprite, (0, 0), BlitOptions::new().opaque());
    assert_eq!(screen.to_text(), "111.\n");
    let error = sprite.with_alpha(Surface::new((2, 2))).unwrap_err();
    assert_eq!(error.to_string(), "a 4x1 sprite cannot have 2x2 pixels of alpha");
}
