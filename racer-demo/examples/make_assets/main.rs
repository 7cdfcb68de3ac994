//! Makes the racer's pictures, sounds and music, which the game embeds.
//!
//! `cargo run -p racer-demo --example make_assets [FOLDER]` writes them to `racer-demo/assets`,
//! or to the folder given. The same code always gives the same files.

mod canvas;
mod cars;
mod logo;
mod music;
mod props;
mod sounds;
mod tiles;

use std::path::PathBuf;

use racer_demo::Error;

fn main() -> Result<(), Error> {
    let default = || concat!(env!("CARGO_MANIFEST_DIR"), "/assets").into();
    let folder: PathBuf = std::env::args_os().nth(1).map_or_else(default, PathBuf::from);
    std::fs::create_dir_all(&folder)?;

    let palette = canvas::palette();
    for (name, picture) in pictures() {
        picture.render(&palette).save_png(folder.join(name), &palette)?;
    }
    for (name, samples) in sounds::all() {
        sounds::save(&samples, &folder.join(name))?;
    }
    music::menu().save(folder.join("menu.mid"))?;
    println!("wrote the assets to {}", folder.display());
    Ok(())
}

fn pictures() -> [(&'static str, canvas::Picture); 10] {
    [
        ("tiles.png", tiles::sheet()),
        ("start.png", tiles::start_markings()),
        ("cars.png", cars::sheet()),
        ("trees.png", props::trees()),
        ("parasols.png", props::parasols()),
        ("grandstand.png", props::grandstand()),
        ("puffs.png", props::puffs()),
        ("lights.png", props::lights()),
        ("icon.png", cars::icon()),
        ("logo.png", logo::logo()),
    ]
}

#[test]
fn the_embedded_pictures_are_the_generators() {
    let palette = canvas::palette();
    for (name, picture) in pictures() {
        let path = format!("{}/assets/{name}", env!("CARGO_MANIFEST_DIR"));
        let embedded = t3d_core::Image::load(path).unwrap();
        assert!(embedded.palette() == palette, "{name}");
        assert!(embedded.indices(0) == Some(picture.render(&palette).pixels()), "{name}");
    }
}
