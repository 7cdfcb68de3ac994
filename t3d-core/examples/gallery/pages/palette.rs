use t3d_core::prelude::*;
use t3d_core::{Blinker, Transition, TransitionKind};

use crate::colors::{BLUE, CYAN, INDIGO, RED, WHITE, YELLOW};
use crate::page::{Panel, Scene};

pub(super) fn panels() -> Vec<Panel> {
    vec![
        Panel::new("The default palette", swatches),
        Panel::new("Nearest color", nearest),
        Panel::with_palette("Rotating entries", whirlpool),
        Panel::with_palette("Blinking lights", marquee),
        Panel::with_palette("Fade to a color", |screen, palette, scene| {
            screen.blit(&scene.art.landscape, (0, 0));
            *palette = palette.faded((255, 110, 40), 0.4 + scene.sway(500, 0.4) / 2.0);
        }),
        Panel::with_palette("Blend of two palettes", |screen, palette, scene| {
            screen.blit(&scene.art.landscape, (0, 0));
            let night = Palette::from_colors(
                palette.colors().map(|Rgb { r, g, .. }| (r / 4, r / 5 + g / 8, 30 + r / 3)),
            );
            *palette = palette.blended(&night, 0.5 + scene.sway(300, 0.5));
        }),
    ]
}

pub(super) fn transitions() -> Vec<Panel> {
    use TransitionKind::*;

    let panel = |kind: TransitionKind| {
        Panel::with_palette(&format!("{kind:?}"), move |screen, palette, scene| {
            screen.blit_with(&scene.art.landscape, (0, 0), BlitOptions::new().size(screen.size()));
            let mut transition = Transition::new(kind, screen.size());
            // On so small a screen a swipe has few steps.
            let ticks_per_step = if matches!(kind, SwipeX | SwipeY | Scrunch) { 4 } else { 2 };
            for _ in 0..scene.tick % 200 / ticks_per_step {
                transition.step(palette);
            }
            transition.draw(screen);
        })
    };
    [Darkness, Whiteness, Dissolve, Redness, Greenness, Blueness, SwipeX, SwipeY, Scrunch]
        .map(panel)
        .into()
}

fn swatches(screen: &mut Surface, _: &Scene<'_>) {
    for index in 0..=255 {
        screen.fill_rect((3 + i32::from(index % 16) * 9, i32::from(index / 16) * 7, 9, 7), index);
    }
}

fn nearest(screen: &mut Surface, _: &Scene<'_>) {
    let palette = Palette::default();
    for (x, y) in (0..28).flat_map(|y| (0..38).map(move |x| (x, y))) {
        let wave = |shift: f32| (127.5 + 127.5 * math::cos(x as f32 / 6.0 - shift)) as u8;
        let (pure, depth) = (Rgb::new(wave(0.0), wave(2.1), wave(4.2)), y as f32 / 14.0);
        let color = Rgb::WHITE.lerp(pure, depth).lerp(Rgb::BLACK, depth - 1.0);
        screen.fill_rect((x * 4, y * 4, 4, 4), palette.nearest(color));
    }
}

/// The pixels never change; only the colors of their entries do.
fn whirlpool(screen: &mut Surface, palette: &mut Palette, scene: &Scene<'_>) {
    *screen = Surface::from_fn(screen.size(), |x, y| {
        let from_middle = Vec2::new(x as f32 - 75.0, y as f32 - 56.0);
        let band =
            from_middle.angle() / std::f32::consts::TAU * 96.0 + from_middle.length().sqrt() * 12.0;
        CYAN + (band.floor() as i32).rem_euclid(32) as u8
    });
    palette.set_ramp(CYAN..=CYAN + 15, (8, 30, 90), (150, 240, 255));
    palette.set_ramp(BLUE..=BLUE + 15, (150, 240, 255), (8, 30, 90));
    for _ in 0..scene.tick / 2 % 32 {
        palette.rotate(CYAN..=BLUE + 15);
    }
}

fn marquee(screen: &mut Surface, palette: &mut Palette, scene: &Scene<'_>) {
    const BULBS: [u8; 3] = [1, 2, 3];
    screen.fill_rect((6, 12, 138, 88), RED + 4);
    screen.fill_rect((22, 28, 106, 56), INDIGO + 1);
    screen.text_with(
        "OPEN",
        (77, 38),
        WHITE,
        TextOptions::new().scale(3).align(Align::Center).shadow(RED + 7),
    );
    let top_and_right =
        (0..10).map(|n| (15 + n * 12, 20)).chain((0..6).map(|n| (135, 20 + n * 12)));
    let all = top_and_right.clone().chain(top_and_right.map(|(x, y)| (150 - x, 112 - y)));
    for (at, &bulb) in all.zip(BULBS.iter().cycle()) {
        screen.fill_circle(at, 4, bulb);
    }

    for (delay, index) in (0..).step_by(8).zip(BULBS) {
        let mut light = Blinker::new(index, palette[YELLOW + 12], palette[YELLOW + 2], 16, 8);
        (0..=(scene.tick + delay) % 24).for_each(|_| light.step(palette));
        light.paint(palette);
    }
}
