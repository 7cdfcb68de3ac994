//! Turns a loaded map into one that can be drawn.

use std::collections::HashMap;
use std::sync::Arc;

use super::TmxMap;
use crate::formats::image::{DEFAULT_TICK_RATE, Image, in_ticks};
use crate::graphics::palette::{Palette, Remap};
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Sprite;
use crate::graphics::tilemap::{ObjectLayer, Pictures, TileLayer, TileMap};
use crate::value::color::Rgb;

impl TmxMap {
    /// The 8-bit or 16-bit map, with its animated tiles timed for `tick_rate` ticks a second.
    /// `TileMap::from(&tiled_map)` is the 8-bit one for 60.
    pub fn to_tile_map<P: Pixel>(&self, tick_rate: u32) -> TileMap<P> {
        if P::IS_INDEX {
            let palette = self.palette();
            self.map_to(&palette).convert(tick_rate, self.tint_tables(&palette))
        } else {
            self.convert(tick_rate, HashMap::new())
        }
    }

    fn convert<P: Pixel>(&self, tick_rate: u32, tint_tables: HashMap<Rgb, Remap>) -> TileMap<P> {
        let mut layout = self.layout.clone();
        for (kind, art) in Arc::make_mut(&mut layout.kinds).iter_mut().zip(&*self.art) {
            kind.set_animation(in_ticks(art.animation.iter().copied(), tick_rate));
        }
        let pictures_of = |cuts: &[Option<Sprite<P>>]| {
            let sprites = self.art.iter().map(|art| cuts[art.cut?].clone());
            Pictures::new(sprites.collect(), &layout)
        };

        let mut cuts = self.cut(self.images.iter().map(Some));
        let pictures = pictures_of(&cuts);
        // Tiles that a key can show stay keyed, since those draw faster.
        let mut has_alpha = false;
        let translucent = self.cut(self.translucent_images().iter().map(Option::as_ref));
        for (cut, with_alpha) in cuts.iter_mut().zip(translucent) {
            if with_alpha.as_ref().is_some_and(is_translucent) {
                (*cut, has_alpha) = (with_alpha, true);
            }
        }
        let scene_pictures = if has_alpha { pictures_of(&cuts) } else { pictures.clone() };
        TileMap::from_parts(layout, pictures, scene_pictures, tint_tables)
    }

    /// A sprite for each cut whose image is given.
    fn cut<'a, P: Pixel>(
        &self,
        images: impl Iterator<Item = Option<&'a Image>>,
    ) -> Vec<Option<Sprite<P>>> {
        let whole: Vec<Option<Sprite<P>>> = images.map(|image| Some(image?.to_sprite())).collect();
        self.cuts.iter().map(|cut| whole[cut.image].as_ref()?.cut(cut.area).ok()).collect()
    }

    /// For each tint, the nearest color in `palette` to each of its colors when tinted.
    fn tint_tables(&self, palette: &Palette) -> HashMap<Rgb, Remap> {
        let of_tiles = self.layout.layers.iter().filter_map(TileLayer::tint);
        let of_objects = self.layout.object_layers.iter().filter_map(ObjectLayer::tint);
        let mut tables = HashMap::new();
        for tint in of_tiles.chain(of_objects) {
            tables.entry(tint).or_insert_with(|| {
                let tinted =
                    Palette::from_colors(palette.colors().map(|color| color.multiply(tint)));
                Remap::between(&tinted, palette)
            });
        }
        tables
    }
}

/// See [`TmxMap::to_tile_map`].
impl From<&TmxMap> for TileMap {
    fn from(map: &TmxMap) -> Self {
        map.to_tile_map(DEFAULT_TICK_RATE)
    }
}

fn is_translucent<P: Pixel>(sprite: &Sprite<P>) -> bool {
    let levels = sprite.alpha().map_or(&[][..], |alpha| alpha.pixels());
    levels.iter().any(|level| (1..u8::MAX).contains(level))
}
