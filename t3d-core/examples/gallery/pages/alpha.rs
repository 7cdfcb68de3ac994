use t3d_core::prelude::*;

use crate::page::{Panel, Scene};

pub(super) fn panels() -> Vec<Panel> {
    vec![
        Panel::sixteen_bit("Alpha in 16 bits", |screen, scene| {
            screen.blit(&scene.art.deep_landscape, (0, 0));
            clouds(screen, scene, &scene.art.deep_cloud, BlitOptions::default());
        }),
        Panel::new("In 8 bits: dithered", |screen, scene| {
            screen.blit(&scene.art.landscape, (0, 0));
            clouds(screen, scene, &scene.art.cloud, BlitOptions::new());
        }),
        Panel::new("In 8 bits: an AlphaTable", |screen, scene| {
            screen.blit(&scene.art.landscape, (0, 0));
            let options = BlitOptions::new().alpha_table(&scene.art.alpha_table);
            clouds(screen, scene, &scene.art.cloud, options);
        }),
        Panel::sixteen_bit("Additive", lights),
        Panel::sixteen_bit("A translucent rectangle", dialogue),
        Panel::new("Turned about an origin", tethered),
    ]
}

fn clouds<P: t3d_core::Pixel>(
    screen: &mut Surface<P>,
    scene: &Scene<'_>,
    puff: &Sprite<P>,
    options: BlitOptions<'_, P>,
) {
    for (x, y, size) in
        [(38, 34, (76, 34)), (58, 26, (48, 36)), (112, 58, (70, 26)), (70, 96, (170, 30))]
    {
        let drift = scene.sway(400 + x, 10.0) as i32;
        screen.blit_with(puff, (x + drift, y), options.size(size));
    }
}

fn lights(screen: &mut Surface<Rgb565>, scene: &Scene<'_>) {
    screen.clear(Rgb565::new(8, 8, 24));
    let center = Vec2::from(screen.bounds().center());
    for (n, color) in [(255, 40, 20), (30, 255, 40), (40, 70, 255)].into_iter().enumerate() {
        let direction = Vec2::from_angle(scene.turn(360) + n as f32 * std::f32::consts::TAU / 3.0);
        let options = BlitOptions::default().scale(1.5).tint(color).additive(true);
        screen.blit_with(&scene.art.deep_cloud, center + direction * 19.0, options);
    }
}

fn dialogue(screen: &mut Surface<Rgb565>, scene: &Scene<'_>) {
    screen.blit(&scene.art.deep_landscape, (0, 0));
    let panel = Rect::new(8, 54, screen.width() - 16, 50);
    screen.blend_rect(panel, Rgb565::new(10, 12, 40), 0.65 + scene.sway(240, 0.1));
    screen.stroke_rect(panel, Rgb565::WHITE);
    let words = "The hills show through the box behind this.";
    screen.text_with(words, (14, 60), Rgb565::WHITE, TextOptions::default().wrap(panel.w - 12));
}

fn tethered(screen: &mut Surface, scene: &Scene<'_>) {
    let (fish, center) = (&scene.art.fish, screen.bounds().center());
    let by_the_tail = fish.clone().with_origin((-3, fish.height() / 2));
    for n in 0..5 {
        let angle = scene.turn(480) + n as f32 * std::f32::consts::TAU / 5.0;
        screen.blit_with(&by_the_tail, center, BlitOptions::new().scale(2.0).rotate(angle));
    }
    screen.fill_circle(center, 2, Palette::WHITE);
}
