use t3d_core::prelude::*;

use crate::colors::{CYAN, INDIGO, LIME, ORANGE, PINK, RED, SLATE, WHITE, YELLOW, hue};
use crate::page::{Panel, Scene};

pub(super) fn panels() -> Vec<Panel> {
    vec![
        Panel::new("The built-in font: all of Latin-1", latin_1).wide(2),
        Panel::new("Scale, shadow, outline", styles),
        Panel::new("Alignment", alignment),
        Panel::new("Wrapping and measuring", wrapping),
        Panel::new(
            if cfg!(feature = "fonts") {
                "BDF, one glyph missing"
            } else {
                "Needs --features fonts"
            },
            chinese,
        ),
    ]
}

fn latin_1(screen: &mut Surface, _: &Scene<'_>) {
    for (n, character) in (0..).zip((' '..='~').chain('¡'..='ÿ')) {
        let at = (8 + n % 28 * 54 / 5, 5 + n / 28 * 15);
        screen.text_with(
            character,
            at,
            hue(n / 28 + 1) + 3,
            TextOptions::new().align(Align::Center),
        );
    }
}

fn styles(screen: &mut Surface, _: &Scene<'_>) {
    let centered = TextOptions::new().align(Align::Center);
    screen.clear(INDIGO + 4);
    screen.text_with("READY", (75, 4), YELLOW + 10, centered.scale(4).shadow(RED + 5));
    screen.text_with("Player 1", (75, 56), WHITE, centered.scale(2).outline(PINK + 6));
    screen.text_with("Déjà vu, señor?", (75, 90), CYAN + 13, centered.shadow(0));
}

fn alignment(screen: &mut Surface, _: &Scene<'_>) {
    screen.vline(0, 111, 75, SLATE + 5);
    for (text, y, color, align, vertical) in [
        ("Left, top", 8, ORANGE, Align::Left, VerticalAlign::Top),
        ("Centered\non the cross", 56, LIME, Align::Center, VerticalAlign::Middle),
        ("Right, foot", 104, CYAN, Align::Right, VerticalAlign::Bottom),
    ] {
        screen.hline(0, 149, y, SLATE + 5);
        screen.text_with(
            text,
            (75, y),
            color + 12,
            TextOptions::new().align(align).vertical_align(vertical),
        );
    }
}

fn wrapping(screen: &mut Surface, scene: &Scene<'_>) {
    let speech = "The bridge is out! Take the ferry, and do not feed the fish.";
    let options = TextOptions::new().wrap(100 + scene.sway(400, 24.0) as i32);
    let bubble = Rect::at((12, 10), options.measure(speech)).grown(5);
    screen.fill_rect(bubble, WHITE);
    screen.fill_triangle(
        (24, bubble.bottom()),
        (38, bubble.bottom()),
        (24, bubble.bottom() + 9),
        WHITE,
    );
    screen.text_with(speech, (12, 10), INDIGO + 2, options);
    screen.blit(&scene.art.slime.frames()[1], (10, 84));
}

fn chinese(screen: &mut Surface, scene: &Scene<'_>) {
    let options = TextOptions::new().font(&scene.art.chinese).align(Align::Center);
    screen.text_with("中文", (77, 10), RED + 10, options.scale(4));
    screen.text_with("山水云", (75, 74), YELLOW + 12, options.scale(2));
}
