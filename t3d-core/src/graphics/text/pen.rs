//! Gathers neighboring glyphs into one stencil, so that one pass over the screen draws several.

use std::ops::Range;

use super::face::{Face, Glyph};
use crate::value::geometry::{Area, WidePoint};

const ROWS: usize = 64;
/// A larger glyph is taken in pieces, which leaves room for an outline around each.
const PIECE_BYTES: usize = 7;
const PIECE_ROWS: usize = 32;

/// Draws the rows of a stencil, given the place on the surface of the first row's highest bit.
pub(super) type DrawStencil<'a> = &'a mut dyn FnMut(WidePoint, &[u64]);

pub(super) struct Pen<'a> {
    face: &'a Face,
    scale: i64,
    /// Whether strokes are widened by one font pixel on every side.
    is_outline: bool,
    clip: Area,
    draw: DrawStencil<'a>,
    /// Where the present line starts, on the surface.
    line: WidePoint,
    /// The glyphs not yet drawn.
    stencil: [u64; ROWS],
    /// The stencil's top left, in font pixels from the start of the line.
    corner: WidePoint,
    /// The stencil's rows that are in use.
    used: Range<usize>,
}

impl<'a> Pen<'a> {
    pub(super) fn new(
        face: &'a Face,
        scale: i64,
        is_outline: bool,
        clip: Area,
        draw: DrawStencil<'a>,
    ) -> Self {
        // What a stroke just outside the clip touches may be inside it.
        let clip = Area {
            left: clip.left - scale,
            top: clip.top - scale,
            right: clip.right + scale,
            bottom: clip.bottom + scale,
        };
        let zero = WidePoint { x: 0, y: 0 };
        Self {
            face,
            scale,
            is_outline,
            clip,
            draw,
            line: zero,
            stencil: [0; ROWS],
            corner: zero,
            used: 0..0,
        }
    }

    pub(super) fn start_line(&mut self, at: WidePoint) {
        self.flush();
        self.line = at;
    }

    /// Adds `glyph`, with the pen `advanced` font pixels into the line.
    #[inline(always)]
    pub(super) fn add(&mut self, glyph: &Glyph, advanced: i64) {
        let at = WidePoint { x: advanced + i64::from(glyph.left), y: glyph.top.into() };
        let (width, height) = (usize::from(glyph.width), usize::from(glyph.height));
        if width == 0 || !self.is_seen(at, width, height) {
            return;
        }
        let bytes = &self.face.bits[glyph.offset as usize..][..glyph.row_bytes() * height];
        if width > 8 || height > PIECE_ROWS {
            return self.add_large(bytes, at, width, height);
        }
        let (rows, column) = self.make_room(at, width, height);
        for (row, &byte) in rows.iter_mut().zip(bytes) {
            *row |= u64::from(byte) << 56 >> column;
        }
    }

    fn add_large(&mut self, bytes: &[u8], at: WidePoint, width: usize, height: usize) {
        let row_bytes = width.div_ceil(8);
        for top in (0..height).step_by(PIECE_ROWS) {
            for first_byte in (0..row_bytes).step_by(PIECE_BYTES) {
                let at = WidePoint { x: at.x + 8 * first_byte as i64, y: at.y + top as i64 };
                let (width, height) =
                    ((width - 8 * first_byte).min(8 * PIECE_BYTES), (height - top).min(PIECE_ROWS));
                if !self.is_seen(at, width, height) {
                    continue;
                }
                let (rows, column) = self.make_room(at, width, height);
                for (row, y) in rows.iter_mut().zip(top..) {
                    *row |= (first_bits(&bytes[y * row_bytes + first_byte..])
                        & !(u64::MAX >> width))
                        >> column;
                }
            }
        }
    }

    #[inline(always)]
    fn is_seen(&self, at: WidePoint, width: usize, height: usize) -> bool {
        let (left, top) = (self.line.x + at.x * self.scale, self.line.y + at.y * self.scale);
        let (right, bottom) = (left + width as i64 * self.scale, top + height as i64 * self.scale);
        (left < self.clip.right)
            & (right > self.clip.left)
            & (top < self.clip.bottom)
            & (bottom > self.clip.top)
    }

    /// The stencil's rows, and its first column, for a piece of a glyph. If the piece would not fit
    /// with a pixel to spare all round, the stencil is drawn and begun again.
    #[inline(always)]
    fn make_room(&mut self, at: WidePoint, width: usize, height: usize) -> (&mut [u64], u32) {
        let (mut column, mut row) = (at.x - self.corner.x, at.y - self.corner.y);
        let fits = column >= 1
            && row >= 1
            && column + (width as i64) < 64
            && row + (height as i64) < ROWS as i64;
        if !fits || self.used.is_empty() {
            self.flush();
            (column, row) = (1, (ROWS - PIECE_ROWS) as i64 / 2);
            self.corner = WidePoint { x: at.x - column, y: at.y - row };
            self.used = row as usize..row as usize;
        }
        let rows = row as usize..row as usize + height;
        self.used = self.used.start.min(rows.start)..self.used.end.max(rows.end);
        (&mut self.stencil[rows], column as u32)
    }

    /// Draws what has been added.
    pub(super) fn flush(&mut self) {
        let mut used = std::mem::take(&mut self.used);
        if used.is_empty() {
            return;
        }
        if self.is_outline {
            used = used.start - 1..used.end + 1;
            thicken(&mut self.stencil[used.clone()]);
        }
        let corner = WidePoint {
            x: self.line.x + self.corner.x * self.scale,
            y: self.line.y + (self.corner.y + used.start as i64) * self.scale,
        };
        (self.draw)(corner, &self.stencil[used.clone()]);
        self.stencil[used].fill(0);
    }
}

/// The first eight bytes, or as many as there are, with the first highest.
#[inline(always)]
fn first_bits(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&eight) => u64::from_be_bytes(eight),
        None => {
            bytes.iter().zip(1..).fold(0, |bits, (&byte, n)| bits | u64::from(byte) << (64 - 8 * n))
        }
    }
}

/// Sets the eight neighbors of each set bit.
fn thicken(rows: &mut [u64]) {
    let mut above = 0;
    for y in 0..rows.len() {
        let column = above | rows[y] | rows.get(y + 1).unwrap_or(&0);
        above = rows[y];
        rows[y] = column << 1 | column | column >> 1;
    }
}
