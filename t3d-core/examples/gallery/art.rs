//! The pictures and tables that the pages share, all made at start-up.

use t3d_core::Error;
use t3d_core::prelude::*;

use crate::conversions::Conversions;
use crate::maps::Maps;
use crate::pictures::{fish, landscape, slime_template};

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
