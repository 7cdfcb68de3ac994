use t3d_core::prelude::*;

use crate::colors::{BLUE, CYAN, GREEN, LIME, ORANGE, PINK, RED, SLATE, VIOLET, WHITE, YELLOW};
use crate::page::{Panel, Scene};
use crate::pictures::ball;

pub(super) fn panels() -> Vec<Panel> {
    vec![
        Panel::new("Key, flip and transpose", flips),
        Panel::new("Scale", scales),
        Panel::new("Rotate about a pivot", pivots),
        Panel::new("Remap", remaps),
        Panel::new("Translucent and additive", blends),
        Panel::new("Shade", shades),
    ]
}

fn water(screen: &mut Surface) {
    for y in 0..112 {
        screen.hline(0, 149, y, CYAN + 7 - (y / 20) as u8);
    }
}

fn flips(screen: &mut Surface, scene: &Scene<'_>) {
    water(screen);
    for n in 0..8 {
        let options =
            BlitOptions::new().flip_x(n & 1 != 0).flip_y(n & 2 != 0).transpose(n & 4 != 0);
        screen.blit_with(&scene.art.fish, (11 + n % 4 * 35 + n / 4 * 4, 24 + n / 4 * 42), options);
    }
}

fn scales(screen: &mut Surface, scene: &Scene<'_>) {
    water(screen);
    let fish = &scene.art.fish;
    screen.blit_with(fish, (8, 16), BlitOptions::new().scale(0.6));
    screen.blit(fish, (30, 12));
    screen.blit_with(fish, (64, 10), BlitOptions::new().size((76, 20)));
    screen.blit_with(fish, (26, 40), BlitOptions::new().scale(3.5 + scene.sway(200, 0.6)));
}

fn pivots(screen: &mut Surface, scene: &Scene<'_>) {
    water(screen);
    for n in 0..8 {
        let angle = n as f32 * std::f32::consts::FRAC_PI_4 + scene.turn(600);
        screen.blit_with(
            &scene.art.fish,
            (63, 4),
            BlitOptions::new().rotate(angle).pivot((12.0, 52.0)),
        );
    }
    screen.blit_with(
        &scene.art.fish,
        (51, 40),
        BlitOptions::new().scale(2.0).rotate(-scene.turn(400)),
    );
}

fn remaps(screen: &mut Surface, scene: &Scene<'_>) {
    water(screen);
    for (n, ramp) in (0..).zip([RED, YELLOW, LIME, BLUE, VIOLET, PINK]) {
        let recolor = Remap::new().with_range(ORANGE..=ORANGE + 15, ramp);
        let options = BlitOptions::new().remap(&recolor).scale(2.0).flip_x(n % 2 == 1);
        screen.blit_with(&scene.art.fish, (18 + n % 2 * 66, 4 + n / 2 * 36), options);
    }
}

fn blends(screen: &mut Surface, scene: &Scene<'_>) {
    screen.blit(&scene.art.landscape, (0, 0));
    screen.fill_rect((75, 0, 75, 112), 0);
    let ghost = BlitOptions::new().blend(&scene.art.translucent).scale(3.0);
    screen.blit_with(&scene.art.fish, Vec2::new(2.0, 36.0 + scene.sway(240, 20.0)), ghost);
    for (n, ramp) in (0..).zip([RED, GREEN, BLUE]) {
        let mut light = Surface::new((45, 45));
        light.fill_circle((22, 22), 22, ramp + 8);
        let at =
            Vec2::new(90.0, 34.0) + Vec2::from_angle(n as f32 * 2.094 + scene.turn(500)) * 13.0;
        screen.blit_with(&light, at, BlitOptions::new().key(0).blend(&scene.art.additive));
    }
}

fn shades(screen: &mut Surface, scene: &Scene<'_>) {
    let art = scene.art;
    for n in 0..70 {
        let color = if (n % 10 + n / 10) % 2 == 0 { SLATE + 12 } else { BLUE + 10 };
        screen.fill_rect((n % 10 * 16, n / 10 * 16, 16, 16), color);
    }
    let lift = 9.0 + scene.sway(160, 4.0);
    for (sprite, at, scale) in
        [(&art.fish, Vec2::new(14.0, 16.0), 3.0), (&ball(17, RED), Vec2::new(104.0, 30.0), 1.0)]
    {
        screen.blit_with(
            sprite,
            at + Vec2::new(6.0, 8.0),
            BlitOptions::new().scale(scale).shade(&art.shadow),
        );
        screen.blit_with(sprite, at - Vec2::new(0.0, lift - 8.0), BlitOptions::new().scale(scale));
    }
    screen.remap_rect((0, 86, 150, 20), &art.shadow);
    screen.remap_rect((0, 88, 150, 16), &art.shadow);
    screen.text_with("PAUSED", (75, 90), WHITE, TextOptions::new().align(Align::Center));
}
