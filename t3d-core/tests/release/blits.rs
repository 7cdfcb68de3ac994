//! Blits with every mix of options, and BOBs.

use std::f32::consts::FRAC_PI_2;

use t3d_core::{BlitOptions, Bob, Rng, Sprite, Surface};

use crate::random::{Depth, any_sprite, color, place, side};

crate::at_both_depths!(blit, flipped, recolored, scaled, rotated, every_option, bobs);

type Options<P> = BlitOptions<'static, P>;

fn cropped_and_flipped<P: Depth>(rng: &mut Rng, sprite: &Sprite<P>) -> Options<P> {
    let mut options = Options::default().flip_x(rng.chance(0.5)).flip_y(rng.chance(0.3));
    if rng.chance(0.3) {
        let (w, h) = sprite.size();
        options = options.area((rng.range(-3..w), rng.range(-3..h), side(rng), side(rng)));
    }
    match rng.range(0..10) {
        0 => options.opaque(),
        1 => options.key(sprite.surface().pixels()[0]),
        2 => options.key(color(rng)),
        _ => options,
    }
}

fn with_scale<P: Depth>(options: Options<P>, rng: &mut Rng) -> Options<P> {
    match rng.range(0..8) {
        0 | 1 => options.scale(2.0),
        2 => options.scale(*rng.pick(&[0.0, 0.25, 0.5, 1.0, 1.5, 3.0, 4.0, 7.0, 900.0]).unwrap()),
        3 => options.scale_xy((rng.range(0.05..4.0), rng.range(0.05..4.0))),
        4 => options.size((side(rng), side(rng))),
        _ => options.scale(rng.range(0.3..3.0)),
    }
}

fn with_rotation<P: Depth>(mut options: Options<P>, rng: &mut Rng) -> Options<P> {
    if rng.chance(0.3) {
        options = options.pivot((rng.range(-9.0..40.0), rng.range(-9.0..40.0)));
    }
    let quarters = if rng.chance(0.2) { rng.range(-4..=4) as f32 } else { rng.range(-5.0..5.0) };
    options.rotate(quarters * FRAC_PI_2)
}

pub(crate) fn any_options<P: Depth>(rng: &mut Rng, sprite: &Sprite<P>) -> Options<P> {
    let mut options = cropped_and_flipped(rng, sprite).transpose(rng.chance(0.3));
    if rng.chance(0.5) {
        options = with_scale(options, rng);
    }
    if rng.chance(0.3) {
        options = with_rotation(options, rng);
    }
    if rng.chance(0.7) { P::recolored(options, rng) } else { options }
}

/// Draws a few sprites, each with the options that `choose` gives.
fn draw_some<P: Depth>(
    rng: &mut Rng,
    screen: &mut Surface<P>,
    choose: impl Fn(&mut Rng, &Sprite<P>) -> Options<P>,
) {
    let sprite = any_sprite(rng);
    for _ in 0..3 {
        let options = choose(rng, &sprite);
        screen.blit_with(&sprite, place(rng, screen), options);
    }
}

fn blit<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    let sprite = any_sprite(rng);
    screen.blit(sprite.surface(), place(rng, screen));
    screen.blit(&sprite, place(rng, screen));
}

fn flipped<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    draw_some(rng, screen, |rng, sprite| {
        cropped_and_flipped(rng, sprite).transpose(rng.chance(0.3))
    });
}

fn recolored<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    draw_some(rng, screen, |rng, sprite| P::recolored(cropped_and_flipped(rng, sprite), rng));
}

fn scaled<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    draw_some(rng, screen, |rng, sprite| with_scale(cropped_and_flipped(rng, sprite), rng));
}

fn rotated<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    draw_some(rng, screen, |rng, sprite| with_rotation(cropped_and_flipped(rng, sprite), rng));
}

fn every_option<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    draw_some(rng, screen, any_options);
}

fn bobs<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    let sprites: [Sprite<P>; 3] = std::array::from_fn(|_| any_sprite(rng));
    let count = if rng.chance(0.01) { 2100 } else { *rng.pick(&[1, 3, 20, 70, 300]).unwrap() };
    let bobs: Vec<_> = (0..count)
        .map(|_| {
            let mut bob = Bob::new(rng.pick(&sprites).unwrap().clone());
            let at = place(rng, screen);
            bob.pos = (at.x as f32 + rng.range(0.0..1.0), at.y as f32 + rng.range(0.0..1.0)).into();
            (bob.flip_x, bob.flip_y) = (rng.chance(0.3), rng.chance(0.3));
            (bob.visible, bob.priority) = (rng.chance(0.99), rng.range(-3..3));
            bob
        })
        .collect();
    Bob::draw_all(&bobs, screen);
    bobs[0].draw(screen);
    bobs[count / 2].draw_with(screen, any_options(rng, &sprites[0]));
}
