//! Loads the maps, art and sound.

use t3d_core::sound::{Effect, Music, Sound};
use t3d_core::{Assets, Error, kit::Darkness, prelude::*};

/// All that a level starts from.
pub(crate) struct Stage {
    pub map: TileMap,
    pub palette: Palette,
    pub darkness: Darkness,
    pub tune: Music,
    pub start: Point,
}

impl Stage {
    fn load(name: &str, assets: &Assets) -> Result<Self, Error> {
        let file = assets.map(&format!("{name}.tmx"))?;
        let (map, mut palette) = (TileMap::from(&file), file.palette());
        // All the pictures are indexed with the same 64 colors, of which the last eight glow.
        let night = map.properties().color("night").unwrap_or(Rgb::BLACK);
        palette.add_shades(0..=63, 64..=255, night);
        let darkness = Darkness::new(&palette, night).with_glowing(56..=63);
        let start = map.object("start")?.pos.round();
        Ok(Self { map, palette, darkness, tune: assets.music(&format!("{name}.mml"))?, start })
    }
}

pub(crate) struct Media {
    pub stages: Vec<Stage>,
    pub title_tune: Music,
    pub logo: Sprite,
    pub hero: Sheet,
    /// Standing, running, rising, falling and flaring.
    pub poses: [Animation; 5],
    pub bat: Sheet,
    pub flap: Animation,
    pub jump: Sound,
    pub flare: Sound,
    pub hurt: Sound,
    pub ember: Sound,
    pub lamp: Sound,
    pub blip: Sound,
}

impl Media {
    pub(crate) fn load(assets: &Assets) -> Result<Self, Error> {
        let picture = |name| assets.image(name).map(|image| Sprite::from(&image));
        // A hero is placed by the feet, and a bat by its middle.
        let hero = Sheet::grid(picture("hero.png")?.with_origin((12, 24)), (24, 24))?;
        let bat = Sheet::grid(picture("bat.png")?.with_origin((8, 8)), (16, 16))?;
        let [stand, run, rise, fall, flare] =
            [0..4, 4..10, 10..11, 11..12, 12..14].map(|frames| Animation::new(&hero, frames));
        let stages = crate::LEVELS.iter().map(|name| Stage::load(name, assets));
        Ok(Self {
            stages: stages.collect::<Result<_, _>>()?,
            title_tune: assets.music("title.mml")?,
            logo: picture("logo.png")?,
            poses: [stand?, run?, rise?, fall?, flare?],
            flap: Animation::timed(&bat, (1..5).map(|frame| (frame, 4)))?,
            hero,
            bat,
            jump: Effect::jump(3).volume(0.4).to_sound(),
            flare: Effect::whoosh(2).to_sound(),
            hurt: Effect::hit(4).to_sound(),
            ember: Effect::coin(1).volume(0.6).to_sound(),
            lamp: Effect::power_up(1).volume(0.7).to_sound(),
            blip: Effect::blip(1).volume(0.25).to_sound(),
        })
    }
}
