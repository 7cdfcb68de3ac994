//! The parts of Allegro 4's headers that are used.

use std::ffi::{c_char, c_int, c_void};

pub(super) const SYSTEM_NONE: c_int = i32::from_be_bytes(*b"NONE");

/// The leading fields of `BITMAP`.
#[repr(C)]
pub(super) struct RawBitmap {
    w: c_int,
    h: c_int,
    clip: [c_int; 5],
    pub methods: *const *const c_void,
    banks: [*const c_void; 2],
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
    pub(super) fn rotate_sprite(to: Raw, sprite: Raw, x: c_int, y: c_int, angle: i32);
    pub(super) static mut color_map: *const [[u8; 256]; 256];
    pub(super) static font_vtable_mono: *const c_void;
    pub(super) fn set_trans_blender(r: c_int, g: c_int, b: c_int, alpha: c_int);
    pub(super) fn set_alpha_blender();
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
