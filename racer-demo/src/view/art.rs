//! The pictures, and the tables that shade them.

use t3d_core::{Assets, BlitOptions, Image, Palette, Point, Remap, Sheet, Sprite, Surface};

use super::ink;
use crate::Error;
use crate::rules::HEADINGS;
use crate::track::TILE_SIZE;

/// The side of a frame of the car sheet.
const CAR_FRAME: i32 = 44;

#[derive(Debug)]
pub(crate) struct Art {
    pub(crate) palette: Palette,
    /// In the order of `Tile`.
    pub(super) tiles: Sheet,
    pub(super) start: Sprite,
    /// Every heading of the first car, then of the second, and so on.
    pub(super) cars: Sheet,
    pub(super) trees: Sheet,
    pub(super) parasols: Sheet,
    pub(super) grandstand: Sheet,
    pub(super) puffs: Sheet,
    pub(super) lights: Sheet,
    pub(crate) logo: Sprite,
    pub(crate) shadow: Remap,
    pub(super) rubber: Remap,
    pub(super) smoke: Remap,
    pub(super) dust: Remap,
    /// The dark glass of panels.
    pub(super) glass: Remap,
}

impl Art {
    pub(crate) fn load(assets: &Assets) -> Result<Art, Error> {
        let tiles = &assets.image("tiles.png")?;
        let palette = tiles.palette();
        let keyed = |name| {
            assets.image(name).map(|image| Sprite::from(&image.with_transparent_index(ink::CLEAR)))
        };
        Ok(Art {
            tiles: Sheet::grid(tiles, (TILE_SIZE, TILE_SIZE))?,
            start: keyed("start.png")?,
            cars: Sheet::grid(keyed("cars.png")?, (CAR_FRAME, CAR_FRAME))?,
            trees: Sheet::grid(keyed("trees.png")?, (64, 64))?,
            parasols: Sheet::grid(keyed("parasols.png")?, (32, 32))?,
            grandstand: Sheet::grid(keyed("grandstand.png")?, (72, 176))?,
            puffs: Sheet::grid(keyed("puffs.png")?, (24, 24))?,
            lights: Sheet::grid(keyed("lights.png")?, (176, 64))?,
            logo: keyed("logo.png")?,
            shadow: Remap::shade(&palette, 0.62),
            rubber: Remap::shade(&palette, 0.78),
            smoke: Remap::tint(&palette, (230, 232, 240), 0.22),
            dust: Remap::tint(&palette, (216, 196, 140), 0.45),
            glass: Remap::from_fn(|index| {
                let [red, green, blue] = <[u8; 3]>::from(palette[index]).map(f32::from);
                ink::NAVY.at((0.3 * red + 0.6 * green + 0.1 * blue) / 255.0 * 0.42)
            }),
            palette,
        })
    }

    pub(crate) fn car(&self, car: usize, heading: usize) -> &Sprite {
        &self.cars.frames()[car * HEADINGS + heading]
    }

    /// Draws a sprite by its center, with the shadow that it casts from `height` pixels up.
    pub(crate) fn draw_raised(
        &self,
        screen: &mut Surface,
        sprite: &Sprite,
        center: impl Into<Point>,
        height: i32,
    ) {
        let corner = corner_of(sprite, center);
        screen.blit_with(
            sprite,
            corner + Point::new(height, height),
            BlitOptions::new().shade(&self.shadow),
        );
        screen.blit(sprite, corner);
    }
}

pub(crate) fn assets() -> Assets {
    t3d_core::assets!("assets")
}

/// The window's icon.
pub(crate) fn icon() -> Result<Image, Error> {
    Ok(assets().image("icon.png")?.with_transparent_index(ink::CLEAR))
}

/// Where to draw a sprite so that its center is at `center`.
pub(super) fn corner_of(sprite: &Sprite, center: impl Into<Point>) -> Point {
    center.into() - Point::new(sprite.width() / 2, sprite.height() / 2)
}
