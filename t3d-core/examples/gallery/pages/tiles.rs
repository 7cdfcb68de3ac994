use t3d_core::prelude::*;

use crate::colors::{ORANGE, YELLOW};
use crate::page::{Panel, Scene};

pub(super) fn panels() -> Vec<Panel> {
    vec![
        Panel::new(
            "512 x 512 cells: three layers, animated water, trees taller than their cells",
            island,
        )
        .wide(3),
        Panel::new("One tile, flipped", |screen, scene| scene.art.maps.pipes.draw(screen)),
        Panel::new("Repeating layers with parallax", parallax).wide(2),
    ]
}

fn island(screen: &mut Surface, scene: &Scene<'_>) {
    screen.set_camera(Vec2::new(
        2900.0 + scene.sway(30000, 2400.0),
        3000.0 + scene.sway(20000, 900.0),
    ));
    scene.art.maps.island.draw(screen);
}

fn parallax(screen: &mut Surface, scene: &Scene<'_>) {
    for y in 0..112 {
        screen.hline(0, 307, y, ORANGE + 8 + (y / 11).min(6) as u8);
    }
    screen.fill_circle((220, 36), 18, YELLOW + 15);
    screen.set_camera((scene.tick * 2, 0));
    scene.art.maps.ranges.draw(screen);
}
