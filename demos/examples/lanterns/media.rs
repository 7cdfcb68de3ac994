//! The art and sound that the maps do not bring with them.

use std::ops::RangeInclusive;

use t3d_core::Assets;
use t3d_core::prelude::*;
use t3d_core::sound::{Effect, Music, Sound};

use crate::LEVELS;

// Every picture is indexed, with the same palette.
pub(crate) const ART: RangeInclusive<u8> = 0..=63;
pub(crate) const SHADES: RangeInclusive<u8> = 64..=255;
pub(crate) const GLOWING: RangeInclusive<u8> = 56..=63;
pub(crate) const FLAME: [u8; 4] = [56, 57, 58, 59];
pub(crate) const BLACK: u8 = 0;
pub(crate) const INK: u8 = 1;
pub(crate) const SLATE: u8 = 2;
pub(crate) const MIST: u8 = 4;
pub(crate) const CREAM: u8 = 5;
pub(crate) const BRASS: u8 = 39;

pub(crate) struct Media {
    pub hero: Sheet,
    pub idle: Animation,
    pub run: Animation,
    pub rise: Animation,
    pub fall: Animation,
    pub flaring: Animation,
    /// Each player's color.
    pub cloaks: [Remap; 4],
    pub bat: Sheet,
    pub flap: Animation,
    pub logo: Sprite,
    pub title_tune: Music,
    pub tunes: Vec<Music>,
    pub jump: Sound,
    pub land: Sound,
    pub flare: Sound,
    pub hurt: Sound,
    pub ember: Sound,
    pub lamp: Sound,
    pub fanfare: Sound,
    pub squeak: Sound,
    pub blip: Sound,
}

impl Media {
    pub(crate) fn load(assets: &Assets) -> Result<Self, t3d_core::Error> {
        let picture = |name| assets.image(name).map(|image| Sprite::from(&image));
        // A hero is placed by the feet, and a bat by its middle.
        let hero = Sheet::grid(picture("hero.png")?.with_origin((12, 24)), (24, 24))?;
        let bat = Sheet::grid(picture("bat.png")?.with_origin((8, 8)), (16, 16))?;
        let tunes = LEVELS.iter().map(|name| assets.music(&format!("{name}.mml")));
        Ok(Self {
            idle: Animation::timed(&hero, (0..4).map(|frame| (frame, 12)))?,
            run: Animation::timed(&hero, (4..10).map(|frame| (frame, 5)))?,
            rise: Animation::new(&hero, [10])?,
            fall: Animation::new(&hero, [11])?,
            flaring: Animation::timed(&hero, [(12, 4), (13, 4)])?,
            cloaks: [40, 44, 48, 52].map(|first| Remap::new().with_range(40..=43, first)),
            flap: Animation::timed(&bat, (1..5).map(|frame| (frame, 4)))?,
            hero,
            bat,
            logo: picture("logo.png")?,
            title_tune: assets.music("title.mml")?,
            tunes: tunes.collect::<Result<_, _>>()?,
            jump: Effect::jump(3).volume(0.4).to_sound(),
            land: Effect::thud(1).volume(0.4).to_sound(),
            flare: Effect::whoosh(2).to_sound(),
            hurt: Effect::hit(4).to_sound(),
            ember: Effect::coin(1).volume(0.6).to_sound(),
            lamp: Effect::power_up(1).volume(0.7).to_sound(),
            fanfare: Effect::power_up(5).to_sound(),
            squeak: Effect::blip(2).hz(2400.0).slide(5.0).volume(0.4).to_sound(),
            blip: Effect::blip(1).volume(0.25).to_sound(),
        })
    }
}
