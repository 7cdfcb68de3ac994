//! The parts of Allegro 4's headers that are used.

use std::ffi::{c_char, c_int, c_void};

pub(super) const SYSTEM_NONE: c_int = i32::from_be_bytes(*b"NONE");

/// The leading fields of `BITMAP`.
#[repr(C)]
pub(super) struct RawBitmap {
    w: c_int,
    h: c_int,
    clip: [c_int; 5],
    functions: [*const c_void; 3],
    pub pixels: *mut u8,
}

pub(super) type Raw = *mut RawBitmap;

#[link(name = "alleg")]
unsafe extern "C" {
    pub(super) static mut _rgb_r_shift_16: c_int;
    pub(super) static mut _rgb_b_shift_16: c_int;
    pub(super) static mut _rgb_r_shift_32: c_int;
    pub(super) static mut _rgb_b_shift_32: c_int;
    pub(super) fn install_allegro(
        system: c_int,
        errno: *mut c_int,
        at_exit: *const c_void,
    ) -> c_int;
    pub(super) fn select_palette(colors: *const [u8; 4]);
    pub(super) fn create_bitmap_ex(depth: c_int, w: c_int, h: c_int) -> Raw;
    pub(super) fn get_rle_sprite(bitmap: Raw) -> *mut c_void;
    pub(super) fn clear_to_color(bitmap: Raw, color: c_int);
    pub(super) fn blit(
        from: Raw,
        to: Raw,
        from_x: c_int,
        from_y: c_int,
        x: c_int,
        y: c_int,
        w: c_int,
        h: c_int,
    );
    pub(super) fn masked_blit(
        from: Raw,
        to: Raw,
        from_x: c_int,
        from_y: c_int,
        x: c_int,
        y: c_int,
        w: c_int,
        h: c_int,
    );
    pub(super) fn stretch_blit(
        from: Raw,
        to: Raw,
        from_x: c_int,
        from_y: c_int,
        from_w: c_int,
        from_h: c_int,
        x: c_int,
        y: c_int,
        w: c_int,
        h: c_int,
    );
    pub(super) fn draw_sprite(to: Raw, sprite: Raw, x: c_int, y: c_int);
    pub(super) fn draw_rle_sprite(to: Raw, sprite: *mut c_void, x: c_int, y: c_int);
    pub(super) fn rotate_sprite(to: Raw, sprite: Raw, x: c_int, y: c_int, angle: i32);
    pub(super) fn rectfill(to: Raw, x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    pub(super) fn line(to: Raw, x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    pub(super) fn fastline(to: Raw, x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    pub(super) fn triangle(
        to: Raw,
        x1: c_int,
        y1: c_int,
        x2: c_int,
        y2: c_int,
        x3: c_int,
        y3: c_int,
        color: c_int,
    );
    pub(super) static mut color_map: *const [[u8; 256]; 256];
    pub(super) static font_vtable_mono: *const c_void;
    pub(super) fn set_trans_blender(r: c_int, g: c_int, b: c_int, alpha: c_int);
    pub(super) fn set_alpha_blender();
    pub(super) fn draw_lit_sprite(to: Raw, sprite: Raw, x: c_int, y: c_int, light: c_int);
    pub(super) fn draw_lit_rle_sprite(
        to: Raw,
        sprite: *mut c_void,
        x: c_int,
        y: c_int,
        light: c_int,
    );
    pub(super) fn draw_trans_sprite(to: Raw, sprite: Raw, x: c_int, y: c_int);
    pub(super) fn draw_trans_rle_sprite(to: Raw, sprite: *mut c_void, x: c_int, y: c_int);
    pub(super) fn stretch_sprite(to: Raw, sprite: Raw, x: c_int, y: c_int, w: c_int, h: c_int);
    pub(super) fn rotate_scaled_sprite(
        to: Raw,
        sprite: Raw,
        x: c_int,
        y: c_int,
        angle: i32,
        scale: i32,
    );
    pub(super) fn textout_ex(
        to: Raw,
        font: *const Font,
        text: *const c_char,
        x: c_int,
        y: c_int,
        color: c_int,
        background: c_int,
    );
    pub(super) fn putpixel(to: Raw, x: c_int, y: c_int, color: c_int);
    pub(super) fn _allegro_hline(to: Raw, x1: c_int, y: c_int, x2: c_int, color: c_int);
    pub(super) fn _allegro_vline(to: Raw, x: c_int, y1: c_int, y2: c_int, color: c_int);
    pub(super) fn rect(to: Raw, x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    pub(super) fn circle(to: Raw, x: c_int, y: c_int, radius: c_int, color: c_int);
    pub(super) fn circlefill(to: Raw, x: c_int, y: c_int, radius: c_int, color: c_int);
    pub(super) fn ellipse(to: Raw, x: c_int, y: c_int, rx: c_int, ry: c_int, color: c_int);
    pub(super) fn ellipsefill(to: Raw, x: c_int, y: c_int, rx: c_int, ry: c_int, color: c_int);
    pub(super) fn polygon(to: Raw, count: c_int, points: *const [c_int; 2], color: c_int);
    pub(super) fn floodfill(to: Raw, x: c_int, y: c_int, color: c_int);
}

/// `FONT`.
#[repr(C)]
pub(super) struct Font {
    pub data: *const GlyphRange,
    pub height: c_int,
    pub functions: *const c_void,
}

/// `FONT_MONO_DATA`.
#[repr(C)]
pub(super) struct GlyphRange {
    pub begin: c_int,
    pub end: c_int,
    pub glyphs: *const *const Glyph,
    pub next: *const GlyphRange,
}

/// `FONT_GLYPH`, with room for the rows of one of ours.
#[repr(C)]
pub(super) struct Glyph {
    pub w: i16,
    pub h: i16,
    pub rows: [u8; 24],
}
