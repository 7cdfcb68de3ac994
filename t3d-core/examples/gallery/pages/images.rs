use t3d_core::prelude::*;

use crate::page::Panel;

const CAPTIONS: [&str; 6] = [
    "On the default palette",
    "With ordered dithering",
    "With error diffusion",
    "Quantized to 8 colors",
    "8 colors, with diffusion",
    "Its own 240 colors",
];

pub(super) fn panels() -> Vec<Panel> {
    let panel = |(n, caption)| {
        Panel::with_palette(caption, move |screen, palette, scene| {
            let (sprite, colors): &(Sprite, Palette) = &scene.art.conversions.indexed[n];
            screen.blit(sprite, (0, 0));
            palette.clone_from(colors);
        })
    };
    CAPTIONS.into_iter().enumerate().map(panel).collect()
}
