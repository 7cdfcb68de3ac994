//! Writes the images, tilesets and maps of Lanterns: `cargo run --example lanterns_assets [FOLDER]`.
//!
//! Sprites come from the text in `pictures`, and levels from the text in `plans`. Every run writes the same bytes.

mod actors;
mod backdrops;
mod landmarks;
mod layers;
mod levels;
mod logo;
mod paint;
mod palette;
mod pictures;
mod plan;
mod props;
mod scenery;
mod terrain;
mod things;
mod tileset;
mod tmx;
mod tsx;

use std::path::PathBuf;

use t3d_core::{Sprite, Surface, write_atomic};

use crate::layers::Layers;
use crate::levels::{LEVELS, Level};
use crate::plan::Plan;
use crate::tileset::Tileset;
use crate::tmx::Map;

const GAME_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/lanterns/assets");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).map_or(PathBuf::from(GAME_FOLDER), PathBuf::from);
    std::fs::create_dir_all(&folder)?;
    let palette = palette::palette();
    let save_image = |name: &str, picture: &Surface| {
        Sprite::keyed(picture, palette::CLEAR)
            .save_png(folder.join(format!("{name}.png")), &palette)
    };
    let save_text = |name: &str, text: String| write_atomic(folder.join(name), text.as_bytes());

    save_image("hero", &actors::hero())?;
    save_image("bat", &actors::bat())?;
    save_image("logo", &logo::logo())?;
    save_image("icon", &logo::icon())?;

    let props = props::props();
    for prop in &props {
        for (number, frame) in prop.frames.iter().enumerate() {
            save_image(&tsx::prop_file(prop, number), frame)?;
        }
    }
    save_text("props.tsx", tsx::props(&props))?;

    let mut tileset = Tileset::default();
    let maps: Vec<Map> = LEVELS.iter().map(|level| build(level, &mut tileset)).collect();
    save_image("tiles", &tileset.sheet())?;
    save_text("tiles.tsx", tsx::tiles(&tileset))?;

    let props_gid = (tileset.rows() * tileset::COLUMNS) as usize + 1;
    for map in &maps {
        for backdrop in &map.backdrops {
            save_image(backdrop.name, &backdrop.picture)?;
        }
        save_text(&format!("{}.tmx", map.level.name), map.to_tmx(&props, props_gid))?;
    }
    Ok(())
}

/// Paints a level, and adds the tiles that it needs to the tileset.
fn build(level: &'static Level, tileset: &mut Tileset) -> Map {
    let plan = Plan::new(level.plan);
    let layers = Layers::paint(&plan, level.theme);
    Map {
        level,
        backdrops: backdrops::backdrops(level.theme),
        ground: tileset.cut(&layers.ground, &plan, true),
        back: tileset.cut(&layers.back, &plan, false),
        front: tileset.cut(&layers.front, &plan, false),
        plan,
    }
}
