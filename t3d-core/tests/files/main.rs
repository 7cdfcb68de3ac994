//! Image, palette and map files, through the public API.

mod alpha;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "aseprite")]
mod aseprite_slices;
mod bmp;
mod convert;
mod cost;
mod damage;
mod game_art;
mod gif;
mod palettes;
mod png_and_pcx;
mod save;
mod tile_grid;
mod tile_map;
#[cfg(feature = "tiled")]
mod tiled;
mod write;

use t3d_core::{ErrorKind, Image, Pixel, Sprite, Surface};

/// The indices of each frame of an image file.
#[track_caller]
fn indices(file: &[u8]) -> Vec<Vec<u8>> {
    let image = Image::from_bytes(file).unwrap();
    (0..image.frame_count()).map(|frame| image.indices(frame).unwrap().to_vec()).collect()
}

/// The RGBA pixels of each frame of an image file.
#[track_caller]
fn pixels(file: &[u8]) -> Vec<Vec<[u8; 4]>> {
    let image = Image::from_bytes(file).unwrap();
    (0..image.frame_count())
        .map(|frame| image.to_rgba(frame).unwrap().as_chunks().0.to_vec())
        .collect()
}

/// The pixels after drawing `sprite` over `background`.
fn drawn<P: Pixel>(sprite: &Sprite<P>, background: P) -> Vec<P> {
    let mut screen = Surface::filled(sprite.size(), background);
    screen.blit(sprite, (0, 0));
    screen.pixels().to_vec()
}

#[track_caller]
fn assert_refused(file: &[u8], kind: ErrorKind, cause: &str) {
    let error = Image::from_bytes(file).unwrap_err();
    assert!(
        error.kind() == kind && error.to_string().contains(cause),
        "{:?}: {error}",
        error.kind()
    );
}
