//! Turns a loaded map into one that can be drawn.

use std::collections::HashMap;
use std::sync::Arc;

use super::TmxMap;
use crate::formats::image::{DEFAULT_TICK_RATE, Image, in_ticks};
use crate::graphics::palette::{Palette, Remap};
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Sprite;
use crate::graphics::tilemap::{Layout, ObjectLayer, PictureSets, Pictures, TileLayer, TileMap};
use crate::value::color::Rgb;

impl TmxMap {
    /// The 8-bit or 16-bit map, with its animated tiles timed for `tick_rate` ticks a second.
    /// `TileMap::from(&tiled_map)` is the 8-bit one for 60.
    pub fn to_tile_map<P: Pixel>(&self, tick_rate: u32) -> TileMap<P> {
        if P::IS_INDEX {
            let palette = self.palette();
            self.map_to(&palette).convert(tick_rate, Some(&palette))
        } else {
            self.convert(tick_rate, None)
        }
    }

    /// `palette` is the one that the images are on, if the map is to be 8-bit.
    fn convert<P: Pixel>(&self, tick_rate: u32, palette: Option<&Palette>) -> TileMap<P> {
        let mut layout = self.layout.clone();
        for (kind, art) in Arc::make_mut(&mut layout.kinds).iter_mut().zip(&*self.art) {
            kind.set_animation(in_ticks(art.animation.iter().copied(), tick_rate));
        }
        let (pictures, mut tint_tables) = (self.pictures(&layout, palette), HashMap::new());
        if let Some(palette) = palette {
            for tint in self.tints() {
                tint_tables.entry(tint).or_insert_with(|| tint_table(palette, tint));
            }
        }
        TileMap::from_parts(layout, pictures, tint_tables)
    }

    fn pictures<P: Pixel>(&self, layout: &Layout, palette: Option<&Palette>) -> PictureSets<P> {
        let by_tile = |cuts: &[Option<Sprite<P>>]| {
            Pictures::new(self.art.iter().map(|art| cuts[art.cut?].clone()).collect(), layout)
        };
        let keyed = self.cut(self.images.iter().map(Some));
        // Tiles that a key can show stay keyed, since those draw faster.
        let with_alpha_from = |images: &[Option<Image>]| {
            let mut cuts = self.cut(images.iter().map(Option::as_ref));
            for (cut, keyed) in cuts.iter_mut().zip(&keyed) {
                *cut = cut.take().filter(is_translucent).or_else(|| keyed.clone());
            }
            by_tile(&cuts)
        };

        let (plain, translucent) = (by_tile(&keyed), self.translucent_images());
        if translucent.iter().all(Option::is_none) {
            return PictureSets { scene: plain.clone(), tinted: plain.clone(), plain };
        }
        let scene = with_alpha_from(&translucent);
        if self.tints().next().is_none() {
            return PictureSets { plain, tinted: scene.clone(), scene };
        }
        let lighten = |image: Option<Image>| Some(lightened(image?, palette));
        let tinted = with_alpha_from(&translucent.into_iter().map(lighten).collect::<Vec<_>>());
        PictureSets { plain, scene, tinted }
    }

    /// A sprite for each cut whose image is given.
    fn cut<'a, P: Pixel>(
        &self,
        images: impl Iterator<Item = Option<&'a Image>>,
    ) -> Vec<Option<Sprite<P>>> {
        let whole: Vec<Option<Sprite<P>>> = images.map(|image| Some(image?.to_sprite())).collect();
        self.cuts.iter().map(|cut| whole[cut.image].as_ref()?.cut(cut.area).ok()).collect()
    }

    fn tints(&self) -> impl Iterator<Item = Rgb> {
        let of_tiles = self.layout.layers.iter().filter_map(TileLayer::tint);
        of_tiles.chain(self.layout.object_layers.iter().filter_map(ObjectLayer::tint))
    }
}

/// See [`TmxMap::to_tile_map`].
impl From<&TmxMap> for TileMap {
    fn from(map: &TmxMap) -> Self {
        map.to_tile_map(DEFAULT_TICK_RATE)
    }
}

/// The nearest color in `palette` to each of its colors when tinted.
fn tint_table(palette: &Palette, tint: Rgb) -> Remap {
    let tinted = Palette::from_colors(palette.colors().map(|color| color.multiply(tint)));
    Remap::between(&tinted, palette)
}

/// `image` as if laid over white, with its alpha kept. That is what Tiled multiplies by a tint.
fn lightened(image: Image, palette: Option<&Palette>) -> Image {
    // An indexed image may be too large to hold in true color.
    if 4 * image.width() as usize * image.height() as usize > Image::MAX_BYTES {
        return image;
    }
    let mut rgba = image.to_rgba(0).unwrap_or_default();
    for [r, g, b, alpha] in rgba.as_chunks_mut().0 {
        let darkness = Rgb::new(!*r, !*g, !*b).multiply(Rgb::new(*alpha, *alpha, *alpha));
        (*r, *g, *b) = (!darkness.r, !darkness.g, !darkness.b);
    }
    let light = Image::from_rgba(image.size(), rgba).map_or(image, |light| light.with_alpha());
    match palette {
        Some(palette) => light.map_to(palette),
        None => light,
    }
}

fn is_translucent<P: Pixel>(sprite: &Sprite<P>) -> bool {
    let levels = sprite.alpha().map_or(&[][..], |alpha| alpha.pixels());
    levels.iter().any(|level| (1..u8::MAX).contains(level))
}
