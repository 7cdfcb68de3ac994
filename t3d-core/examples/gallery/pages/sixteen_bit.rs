use t3d_core::prelude::*;

use crate::page::{Panel, Scene};

pub(super) fn panels() -> Vec<Panel> {
    vec![
        Panel::sixteen_bit("The same shapes and text, in any of 65,536 colors", shapes).wide(2),
        Panel::sixteen_bit("Tint", tints),
        Panel::sixteen_bit("Opacity", opacity),
        Panel::sixteen_bit("An image, top bits kept", |screen, scene| {
            screen.blit(&scene.art.conversions.banded, (0, 0))
        }),
        Panel::sixteen_bit("Dithered", |screen, scene| {
            screen.blit(&scene.art.conversions.dithered, (0, 0))
        }),
    ]
}

fn rainbow(angle: f32) -> Rgb {
    let wave = |shift: f32| (150.0 + 105.0 * math::cos(angle - shift)) as u8;
    Rgb::new(wave(0.0), wave(2.1), wave(4.2))
}

fn shapes(screen: &mut Surface<Rgb565>, scene: &Scene<'_>) {
    (0..112).for_each(|y| {
        screen.hline(0, 307, y, Rgb::new(8, 8, 36).lerp((60, 20, 84), y as f32 / 112.0).into())
    });
    for n in 0..150 {
        let along = n as f32 / 150.0 * std::f32::consts::TAU;
        let center =
            Vec2::new(n as f32 * 2.1, 44.0 + math::sin(along * 1.5 + scene.turn(300)) * 22.0);
        screen.line(center, (154, 130), rainbow(along).lerp(Rgb::BLACK, 0.5).into());
        screen.fill_circle(
            center,
            11 + (math::sin(along * 4.0) * 4.0) as i32,
            rainbow(along).into(),
        );
    }
    let style =
        TextOptions::default().scale(2).align(Align::Center).outline(Rgb565::new(20, 8, 40));
    screen.text_with("Surface<Rgb565>", (154, 82), Rgb565::WHITE, style);
}

fn tints(screen: &mut Surface<Rgb565>, scene: &Scene<'_>) {
    screen.clear(Rgb565::new(24, 60, 84));
    for n in 0..25 {
        let tint =
            Rgb::WHITE.lerp(rainbow((n % 5) as f32 * 1.25 + scene.turn(600)), (n / 5) as f32 / 4.0);
        screen.blit_with(
            &scene.art.deep_fish,
            (5 + n % 5 * 29, 6 + n / 5 * 21),
            BlitOptions::default().tint(tint),
        );
    }
}

fn opacity(screen: &mut Surface<Rgb565>, scene: &Scene<'_>) {
    screen.blit(&scene.art.conversions.banded, (0, 0));
    for n in 0..3 {
        let angle = n as f32 * 0.9 + scene.sway(300, 0.2) + 3.67;
        let at = Vec2::new(51.0, 80.0) + Vec2::from_angle(angle) * 58.0;
        let options =
            BlitOptions::default().scale(2.0).rotate(angle + 1.57).opacity(0.3 + 0.35 * n as f32);
        screen.blit_with(&scene.art.deep_fish, at, options);
    }
}
