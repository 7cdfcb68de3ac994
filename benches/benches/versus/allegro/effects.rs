//! Allegro's lit and translucent sprites, each as a bitmap and as runs.

use std::slice;

use t3d_benches::Contender;
use t3d_benches::scene::{Blits, SCREEN};
use t3d_core::{BlendTable, Pixel, Remap, Rgb565, Surface};

use super::ffi::*;
use super::inline::*;
use super::{Bitmap, drawing};
use crate::bytes::{self, mirrored_if};

/// Allegro keeps its tables and blenders in globals, so `set_up` runs before each run.
fn both_modes<'a, P: Pixel>(
    blits: &'a Blits<P>,
    sprite: Bitmap,
    is_lit: bool,
    set_up: impl Fn() + Copy + 'a,
) -> Vec<Contender<'a>> {
    let runs = unsafe { get_rle_sprite(sprite.raw) };
    let contender = |(name, is_rle)| {
        drawing(name, Bitmap::new(SCREEN, size_of::<P>()), move |screen| {
            set_up();
            for &(_, at) in &blits.draws {
                match (is_lit, is_rle) {
                    (true, true) => unsafe { draw_lit_rle_sprite(screen.raw, runs, at.x, at.y, 0) },
                    (true, false) => unsafe {
                        draw_lit_sprite(screen.raw, sprite.raw, at.x, at.y, 0)
                    },
                    (false, true) => unsafe { draw_trans_rle_sprite(screen.raw, runs, at.x, at.y) },
                    (false, false) if sprite.bytes_per_pixel == 4 => unsafe {
                        draw_trans_rgba_sprite(screen.raw, sprite.raw, at.x, at.y)
                    },
                    (false, false) => unsafe {
                        draw_trans_sprite(screen.raw, sprite.raw, at.x, at.y)
                    },
                }
            }
        })
    };
    Vec::from([("Allegro", false), ("Allegro RLE", true)].map(contender))
}

fn with_table(blits: &Blits, is_lit: bool, entry: impl Fn(u8, u8) -> u8) -> Vec<Contender<'_>> {
    let table: &[[u8; 256]; 256] = Box::leak(Box::new(std::array::from_fn(|row| {
        std::array::from_fn(|column| entry(row as u8, column as u8))
    })));
    let sprite = Bitmap::of(&mirrored_if(&blits.images[0], blits.flip));
    both_modes(blits, sprite, is_lit, move || unsafe { color_map = table })
}

pub(super) fn remapped<'a>(blits: &'a Blits, remap: &Remap) -> Vec<Contender<'a>> {
    with_table(blits, true, |_, index| remap[index])
}

pub(super) fn blended<'a>(blits: &'a Blits, table: &BlendTable) -> Vec<Contender<'a>> {
    with_table(
        blits,
        false,
        |source, beneath| if source == 0 { beneath } else { table.mix(source, beneath) },
    )
}

pub(super) fn translucent(blits: &Blits<Rgb565>, opacity: u8) -> Vec<Contender<'_>> {
    let set_up = move || unsafe { set_trans_blender(0, 0, 0, opacity.into()) };
    both_modes(blits, Bitmap::of(&blits.images[0]), false, set_up)
}

pub(super) fn with_alpha<'a>(blits: &'a Blits<Rgb565>, alpha: &Surface) -> Vec<Contender<'a>> {
    let (sprite, bytes) =
        (Bitmap::new(alpha.size(), 4), bytes::with_alpha(&blits.images[0], alpha));
    unsafe { slice::from_raw_parts_mut((*sprite.raw).pixels, bytes.len()) }.copy_from_slice(&bytes);
    let mut modes = both_modes(blits, sprite, false, || unsafe { set_alpha_blender() });
    // Allegro 4.4.3 crashes when it draws 32-bit runs on a 16-bit bitmap.
    modes.retain(|mode| mode.name == "Allegro");
    modes
}
