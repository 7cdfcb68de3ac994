//! Allegro's shapes and text.

use std::ffi::{CString, c_int};
use std::ptr;

use t3d_benches::figures::{Figure, Shape};
use t3d_core::{Point, Surface};

use super::ffi::*;
use super::inline::*;

#[inline(always)]
pub(super) fn draw(screen: Raw, shape: Shape, figure: &Figure) {
    let &Figure { center: Point { x, y }, radii: (rx, ry), ref star, color } = figure;
    let color = c_int::from(color);
    unsafe {
        match shape {
            Shape::SetPixel => putpixel(screen, x, y, color),
            Shape::HLine => hline(screen, x - rx, y, x + rx, color),
            Shape::VLine => vline(screen, x, y - ry, y + ry, color),
            Shape::StrokeRect => rect(screen, x - rx, y - ry, x + rx, y + ry, color),
            Shape::FillCircle => circlefill(screen, x, y, rx, color),
            Shape::StrokeCircle => circle(screen, x, y, rx, color),
            Shape::FillEllipse => ellipsefill(screen, x, y, rx, ry, color),
            Shape::StrokeEllipse => ellipse(screen, x, y, rx, ry, color),
            Shape::FillPolygon => {
                polygon(screen, star.len() as c_int, star.map(<[i32; 2]>::from).as_ptr(), color)
            }
            Shape::StrokePolygon => {
                for (from, to) in star.iter().zip(star.iter().cycle().skip(1)) {
                    fastline(screen, from.x, from.y, to.x, to.y, color);
                }
            }
        }
    }
}

/// Draws `lines` in t3d's own glyphs, so that the pictures can be compared exactly.
pub(super) fn text(lines: &[(String, Point, u8)]) -> impl Fn(Raw) + use<> {
    let glyphs: Vec<_> =
        (' '..='~').map(|character| ptr::from_ref(Box::leak(Box::new(glyph(character))))).collect();
    let range = GlyphRange {
        begin: ' ' as c_int,
        end: '~' as c_int + 1,
        glyphs: glyphs.leak().as_ptr(),
        next: ptr::null(),
    };
    let height = t3d_core::Font::default().line_height();
    let font =
        Font { data: Box::leak(Box::new(range)), height, functions: unsafe { font_vtable_mono } };
    let to_c = |(text, at, color): &(String, Point, u8)| {
        (CString::new(text.as_str()).expect("it has no NUL"), *at, *color)
    };
    let lines: Vec<_> = lines.iter().map(to_c).collect();
    move |screen| {
        for (text, at, color) in &lines {
            unsafe { textout_ex(screen, &font, text.as_ptr(), at.x, at.y, (*color).into(), -1) };
        }
    }
}

fn glyph(character: char) -> Glyph {
    let (w, h) = t3d_core::Font::default().measure(character);
    let mut picture = Surface::new((w, h));
    picture.text(character, (0, 0), 1);
    let mut rows = [0; _];
    let bytes = (0..h).flat_map(|y| picture.row(y).chunks(8));
    for (byte, pixels) in rows.iter_mut().zip(bytes) {
        *byte = pixels.iter().zip(0..).fold(0, |byte, (pixel, x)| byte | pixel << (7 - x));
    }
    Glyph { w: w as i16, h: h as i16, rows }
}
