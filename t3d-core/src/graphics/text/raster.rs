//! Turns text into the rectangles that its strokes cover.

use std::fmt::Display;

use super::face::{Face, Glyph};
use super::layout::{self, Line};
use super::options::{Align, Style, VerticalAlign};
use crate::value::geometry::{Area, WidePoint};

/// Lines are laid out this many at a time, to fit on the stack.
const BATCH: usize = 64;

/// One pass over the text, in font pixels.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    /// Down and to the right.
    pub(super) offset: i64,
    /// Added on every side of each stroke.
    pub(super) thickness: i64,
}

/// Calls `fill` for each stroke of the glyphs that reach into `clip`. `at` is on the surface.
pub(super) fn cover(
    text: &dyn Display,
    at: WidePoint,
    clip: Area,
    style: &Style<'_>,
    layer: Layer,
    fill: &mut dyn FnMut(Area),
) {
    let (face, scale, pitch) = (style.face(), style.scale(), style.pitch());
    let top = match style.vertical_align {
        VerticalAlign::Top => at.y,
        VerticalAlign::Middle => at.y - style.measure(text).1 / 2,
        VerticalAlign::Bottom => at.y - style.measure(text).1,
    };
    // Glyphs may stick out of their line, and so may a shadow and an outline.
    let margin = (i64::from(face.overhang) + 2) * scale;
    let first_seen = (clip.top - margin - style.line_height() - top).max(0) / pitch;
    let last_seen = (clip.bottom + margin - top) / pitch;

    let mut pen = Pen { face, scale, layer, clip, fill };
    let mut lines = [Line::default(); BATCH];
    for first in (first_seen..=last_seen).step_by(BATCH) {
        let (mut number, mut count) = (0, 0);
        style.for_each_line(text, &mut |line| {
            if (first..=last_seen).contains(&number) && count < BATCH {
                lines[count] = line;
                count += 1;
            }
            number += 1;
        });

        let (mut row, mut advanced) = (0, 0);
        layout::for_each_char(text, |index, character| {
            while row < count && index >= lines[row].end {
                (row, advanced) = (row + 1, 0);
            }
            let Some(line) = lines[..count].get(row).filter(|line| index >= line.start) else {
                return;
            };
            let left = match style.align {
                Align::Left => at.x,
                Align::Center => at.x - line.width * scale / 2,
                Align::Right => at.x - line.width * scale,
            };
            let glyph = face.glyph(character, advanced);
            pen.draw(&glyph, left + advanced * scale, top + (first + row as i64) * pitch);
            advanced += i64::from(glyph.advance);
        });
        if count < BATCH {
            break;
        }
    }
}

struct Pen<'a> {
    face: &'a Face,
    scale: i64,
    layer: Layer,
    clip: Area,
    fill: &'a mut dyn FnMut(Area),
}

impl Pen<'_> {
    fn draw(&mut self, glyph: &Glyph, x: i64, y: i64) {
        let (scale, Layer { offset, thickness }) = (self.scale, self.layer);
        let x = x + (i64::from(glyph.left) + offset) * scale;
        let y = y + (i64::from(glyph.top) + offset) * scale;
        let area = |left: usize, top: usize, right: usize, bottom: usize| Area {
            left: x + (left as i64 - thickness) * scale,
            top: y + (top as i64 - thickness) * scale,
            right: x + (right as i64 + thickness) * scale,
            bottom: y + (bottom as i64 + thickness) * scale,
        };
        let (width, height) = (usize::from(glyph.width), usize::from(glyph.height));
        if area(0, 0, width, height).intersection(self.clip).is_none() {
            return;
        }

        let mut top = 0;
        while top < height {
            // Equal rows go together, which makes a stem one rectangle.
            let row = self.face.row(glyph, top);
            let differs = |&y: &usize| self.face.row(glyph, y).iter().ne(row);
            let bottom = (top + 1..height).find(differs).unwrap_or(height);
            for (index, &byte) in row.iter().enumerate() {
                let mut bits = u32::from(byte) << 24;
                let mut right = index * 8;
                while bits != 0 {
                    let gap = bits.leading_zeros();
                    let run = (bits << gap).leading_ones();
                    bits <<= gap + run;
                    right += (gap + run) as usize;
                    (self.fill)(area(right - run as usize, top, right, bottom));
                }
            }
            top = bottom;
        }
    }
}
