//! The pictures and tables that the pages share, all made at start-up.

use t3d_core::prelude::*;
use t3d_core::{AlphaTable, Error};

use crate::conversions::Conversions;
use crate::maps::Maps;
use crate::pictures::{fish, landscape, puff, slime_template};

pub(crate) struct Art {
    pub(crate) fish: Sprite,
    pub(crate) template: Sprite,
    pub(crate) slime: Sheet,
    pub(crate) landscape: Surface,
    pub(crate) translucent: BlendTable,
    pub(crate) additive: BlendTable,
    pub(crate) shadow: Remap,
    pub(crate) chinese: Font,
    pub(crate) maps: Maps,
    pub(crate) conversions: Conversions,
    pub(crate) deep_fish: Sprite<Rgb565>,
    pub(crate) deep_landscape: Sprite<Rgb565>,
    pub(crate) cloud: Sprite,
    pub(crate) deep_cloud: Sprite<Rgb565>,
    pub(crate) alpha_table: AlphaTable,
}

impl Art {
    pub(crate) fn new() -> Result<Self, Error> {
        let (palette, fish, template) = (Palette::default(), fish(), slime_template());
        #[cfg(feature = "fonts")]
        let chinese = Font::from_bytes(include_bytes!("chinese.bdf"))?;
        #[cfg(not(feature = "fonts"))]
        let chinese = Font::default();
        Ok(Self {
            slime: Sheet::template(&template, (24, 24))?,
            deep_fish: Image::from_bytes(&fish.to_png(&palette)?)?.to_sprite(),
            deep_landscape: Image::from_bytes(&landscape().to_png(&palette)?)?.to_sprite(),
            cloud: puff(Palette::WHITE)?,
            deep_cloud: puff(Rgb565::WHITE)?,
            alpha_table: AlphaTable::new(&palette),
            fish,
            template,
            landscape: landscape(),
            translucent: BlendTable::translucent(&palette, 0.5),
            additive: BlendTable::additive(&palette),
            shadow: Remap::shade(&palette, 0.55),
            chinese,
            maps: Maps::new()?,
            conversions: Conversions::new()?,
        })
    }

    pub(crate) fn animate(&mut self) {
        self.maps.island.animate();
    }
}
