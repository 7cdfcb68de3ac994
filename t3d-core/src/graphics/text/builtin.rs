//! The built-in font, packed from its picture at compile time so that using it never allocates.
//!
//! `builtin.txt` holds bands of glyphs in code order. A band is a line of hexadecimal codes, then
//! twelve rows of `#` and `.`, then a blank line. Each glyph starts in the column of its code.

use std::borrow::Cow;

use super::face::{Face, Glyph};

const SHEET: &[u8] = include_bytes!("builtin.txt");
const GLYPH_COUNT: usize = 215;
const HEIGHT: usize = 12;
const MAX_GLYPH_BYTES: usize = 2 * HEIGHT;

static PACKED: ([Glyph; GLYPH_COUNT], [u8; GLYPH_COUNT * MAX_GLYPH_BYTES]) = pack();

pub(super) static FACE: Face = Face {
    glyphs: Cow::Borrowed(&PACKED.0),
    bits: Cow::Borrowed(&PACKED.1),
    missing: find('□'),
    line_height: HEIGHT as u16,
    baseline: 10,
    overhang: 0,
    kerning: None,
};

const fn find(character: char) -> Glyph {
    let mut index = 0;
    while PACKED.0[index].character != character {
        index += 1;
    }
    PACKED.0[index]
}

const fn pack() -> ([Glyph; GLYPH_COUNT], [u8; GLYPH_COUNT * MAX_GLYPH_BYTES]) {
    let mut glyphs = [Glyph::blank('\0', 0); GLYPH_COUNT];
    let mut bits = [0; GLYPH_COUNT * MAX_GLYPH_BYTES];
    let mut count = 0;
    let mut band = 0;
    while band < SHEET.len() {
        let mut rows = [next_line(band); HEIGHT];
        let mut y = 1;
        while y < HEIGHT {
            rows[y] = next_line(rows[y - 1]);
            y += 1;
        }
        let mut column = 0;
        while band + column < rows[0] {
            let digits = word_length(band + column);
            if digits > 0 {
                let character = code_at(band + column, digits);
                let offset = count * MAX_GLYPH_BYTES;
                glyphs[count] = pack_glyph(character, &rows, column, &mut bits, offset);
                count += 1;
            }
            column += digits + 1;
        }
        band = next_line(next_line(rows[HEIGHT - 1]));
    }
    assert!(count == GLYPH_COUNT);
    (glyphs, bits)
}

const fn pack_glyph(
    character: char,
    rows: &[usize; HEIGHT],
    column: usize,
    bits: &mut [u8],
    offset: usize,
) -> Glyph {
    let width = word_length(rows[0] + column);
    let mut cell = 0;
    while cell < width * HEIGHT {
        let (x, y) = (cell % width, cell / width);
        if SHEET[rows[y] + column + x] == b'#' {
            bits[offset + y * width.div_ceil(8) + x / 8] |= 0x80 >> (x % 8);
        }
        cell += 1;
    }
    Glyph {
        width: width as u16,
        height: HEIGHT as u16,
        offset: offset as u32,
        ..Glyph::blank(character, width as u16 + 1)
    }
}

const fn next_line(mut at: usize) -> usize {
    while at < SHEET.len() && SHEET[at] != b'\n' {
        at += 1;
    }
    at + 1
}

const fn word_length(at: usize) -> usize {
    let mut length = 0;
    while !SHEET[at + length].is_ascii_whitespace() {
        length += 1;
    }
    length
}

const fn code_at(at: usize, digits: usize) -> char {
    let mut code = 0;
    let mut index = 0;
    while index < digits {
        code = code * 16 + (SHEET[at + index] as char).to_digit(16).unwrap();
        index += 1;
    }
    char::from_u32(code).unwrap()
}
