//! The calls that Allegro's headers inline into a C program, as jumps through `GFX_VTABLE`. The
//! library exports them too, but that would cost it an extra call.

use std::ffi::{c_int, c_void};
use std::mem::transmute;

use super::ffi::Raw;

/// Each number counts pointers from `unwrite_bank`, which follows two `int`s.
macro_rules! methods {
    ($($slot:literal $name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[inline(always)]
        #[allow(clippy::too_many_arguments)]
        pub(super) unsafe fn $name(to: Raw, $($argument: $type),*) {
            type Method = unsafe extern "C" fn(Raw, $($type),*);
            unsafe {
                let method = *(*to).methods.byte_add(2 * size_of::<c_int>()).add($slot);
                transmute::<*const c_void, Method>(method)(to, $($argument),*)
            }
        }
    )*};
}

methods! {
    7 putpixel(x: c_int, y: c_int, color: c_int);
    8 vline(x: c_int, y1: c_int, y2: c_int, color: c_int);
    9 hline(x1: c_int, y: c_int, x2: c_int, color: c_int);
    11 line(x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    12 fastline(x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    13 rectfill(x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    14 triangle(x1: c_int, y1: c_int, x2: c_int, y2: c_int, x3: c_int, y3: c_int, color: c_int);
    15 draw_sprite(sprite: Raw, x: c_int, y: c_int);
    20 draw_trans_sprite(sprite: Raw, x: c_int, y: c_int);
    21 draw_trans_rgba_sprite(sprite: Raw, x: c_int, y: c_int);
    22 draw_lit_sprite(sprite: Raw, x: c_int, y: c_int, light: c_int);
    23 draw_rle_sprite(runs: *mut c_void, x: c_int, y: c_int);
    24 draw_trans_rle_sprite(runs: *mut c_void, x: c_int, y: c_int);
    26 draw_lit_rle_sprite(runs: *mut c_void, x: c_int, y: c_int, light: c_int);
    44 polygon(count: c_int, points: *const [c_int; 2], color: c_int);
    45 rect(x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    46 circle(x: c_int, y: c_int, radius: c_int, color: c_int);
    47 circlefill(x: c_int, y: c_int, radius: c_int, color: c_int);
    48 ellipse(x: c_int, y: c_int, rx: c_int, ry: c_int, color: c_int);
    49 ellipsefill(x: c_int, y: c_int, rx: c_int, ry: c_int, color: c_int);
    52 floodfill(x: c_int, y: c_int, color: c_int);
}
