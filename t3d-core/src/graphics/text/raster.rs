//! Places each glyph of a text.

use std::fmt::Display;

use super::face::Face;
use super::layout::{self, Line};
use super::options::{Align, Style, VerticalAlign};
use super::pen::{DrawStencil, Pen};
use crate::value::geometry::{Area, WidePoint};

/// Lines are laid out this many at a time, to fit on the stack.
const BATCH: usize = 64;

/// One pass over the text.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    /// Whether it is moved one font pixel down and to the right.
    pub(super) is_shadow: bool,
    /// Whether each stroke is widened by one font pixel on every side.
    pub(super) is_outline: bool,
}

/// Calls `draw` with stencils of the glyphs that reach into `clip`. `at` is on the surface.
pub(super) fn draw_layer(
    text: &dyn Display,
    at: WidePoint,
    clip: Area,
    style: &Style<'_>,
    layer: Layer,
    draw: DrawStencil<'_>,
) {
    let top = match style.vertical_align {
        VerticalAlign::Top => at.y,
        VerticalAlign::Middle => at.y - style.measure(text).1 / 2,
        VerticalAlign::Bottom => at.y - style.measure(text).1,
    };
    let offset = if layer.is_shadow { style.scale() } else { 0 };
    let at = WidePoint { x: at.x + offset, y: top + offset };
    let mut pen = Pen::new(style.face(), style.scale(), layer.is_outline, clip, draw);
    if style.align == Align::Left && !style.wraps() && style.revealed == usize::MAX {
        place_as_written(text, at, style, &mut pen);
    } else {
        place_in_lines(text, at, clip, style, &mut pen);
    }
    pen.flush();
}

/// How far the pen has gone along a line.
#[derive(Default)]
struct Cursor {
    /// In font pixels.
    advanced: i64,
    previous: Option<char>,
}

impl Cursor {
    #[inline(always)]
    fn write(&mut self, character: char, face: &Face, pen: &mut Pen<'_>) {
        if let Some(previous) = self.previous.replace(character) {
            self.advanced += i64::from(face.kerning(previous, character));
        }
        let glyph = face.glyph(character, self.advanced);
        pen.add(&glyph, self.advanced);
        self.advanced += i64::from(glyph.advance);
    }
}

/// For text whose lines need not be measured first.
fn place_as_written(text: &dyn Display, mut at: WidePoint, style: &Style<'_>, pen: &mut Pen<'_>) {
    /// Far below any surface, and far from overflow.
    const LOWEST: i64 = 1 << 60;
    let (face, pitch, mut cursor) = (style.face(), style.pitch(), Cursor::default());
    pen.start_line(at);
    layout::for_each_char(text, |_, character| {
        if character == '\n' {
            at.y = LOWEST.min(at.y + pitch);
            pen.start_line(at);
            cursor = Cursor::default();
        } else {
            cursor.write(character, face, pen);
        }
    });
}

fn place_in_lines(
    text: &dyn Display,
    at: WidePoint,
    clip: Area,
    style: &Style<'_>,
    pen: &mut Pen<'_>,
) {
    let (face, scale, pitch) = (style.face(), style.scale(), style.pitch());
    // Glyphs may stick out of their line, and so may an outline.
    let margin = (i64::from(face.overhang) + 1) * scale;
    let first_seen = (clip.top - margin - style.line_height() - at.y).max(0) / pitch;
    let last_seen = (clip.bottom + margin - at.y) / pitch;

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

        let (mut row, mut cursor) = (0, Cursor::default());
        layout::for_each_char(text, |index, character| {
            while row < count && index >= lines[row].end {
                row += 1;
            }
            let is_shown = |line: &&Line| (line.start..style.revealed).contains(&index);
            let Some(line) = lines[..count].get(row).filter(is_shown) else { return };
            if index == line.start {
                let x = match style.align {
                    Align::Left => at.x,
                    Align::Center => at.x - line.width * scale / 2,
                    Align::Right => at.x - line.width * scale,
                };
                pen.start_line(WidePoint { x, y: at.y + (first + row as i64) * pitch });
                cursor = Cursor::default();
            }
            cursor.write(character, face, pen);
        });
        if count < BATCH {
            break;
        }
    }
}
