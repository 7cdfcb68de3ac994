//! Line breaking, on a stream of characters so that formatted text needs no buffer.

use std::fmt::{self, Display, Write};

use super::face::Face;

/// The characters `start..end` of a text, and their width in font pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) width: i64,
}

impl Line {
    fn empty_at(start: usize) -> Self {
        Self { start, end: start, width: 0 }
    }
}

/// Formats `text`, passing on each character with its index.
pub(super) fn for_each_char(text: &dyn Display, visit: impl FnMut(usize, char)) {
    struct Sink<F> {
        index: usize,
        visit: F,
    }
    impl<F: FnMut(usize, char)> Write for Sink<F> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            for character in piece.chars() {
                (self.visit)(self.index, character);
                self.index += 1;
            }
            Ok(())
        }
    }
    // A failing `Display` only ends the text early.
    let _ = write!(Sink { index: 0, visit }, "{text}");
}

/// Splits `text` at newlines, and where a line would be wider than `limit` font pixels.
pub(super) fn for_each_line(
    text: &dyn Display,
    face: &Face,
    limit: i64,
    emit: &mut dyn FnMut(Line),
) {
    let mut line = Line::empty_at(0);
    // The line without the spaces at its end.
    let mut trimmed = line;
    // The two lines that a break at the latest allowed place would make.
    let mut last_break: Option<(Line, Line)> = None;
    let mut previous = '\n';

    for_each_char(text, |index, character| {
        if character == '\n' {
            emit(if line.width > limit { trimmed } else { line });
            line = Line::empty_at(index + 1);
            trimmed = line;
            last_break = None;
            previous = character;
            return;
        }
        let advance = i64::from(face.glyph(character, line.width).advance);
        let kerning = i64::from(face.kerning(previous, character));
        let extended = |line: Line| {
            // The first character of a line has nothing to be kerned against.
            let kerning = if line.start < line.end { kerning } else { 0 };
            Line { start: line.start, end: index + 1, width: line.width + kerning + advance }
        };

        if !is_space(character) && limit < i64::MAX {
            if trimmed.width > 0 && may_break_between(previous, character) {
                last_break = Some((trimmed, Line::empty_at(index)));
            }
            while advance > 0 && line.width > 0 && extended(line).width > limit {
                let (full, rest) = last_break.take().unwrap_or((trimmed, Line::empty_at(index)));
                // An indent that leaves no room is dropped.
                if full.width > 0 {
                    emit(full);
                }
                line = rest;
                trimmed = rest;
            }
        }
        line = extended(line);
        if let Some((_, rest)) = &mut last_break {
            *rest = extended(*rest);
        }
        if !is_space(character) {
            trimmed = line;
        }
        previous = character;
    });
    emit(if line.width > limit { trimmed } else { line });
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\u{200B}' | '\u{3000}')
}

fn may_break_between(before: char, after: char) -> bool {
    const NEVER_STARTS_A_LINE: &str = "、。，．：；！？）］｝〉》」』】〕・ー々…’”,.:;!?)]}%";
    const NEVER_ENDS_A_LINE: &str = "（［｛〈《「『【〔‘“([{";
    if is_space(before) {
        true
    } else if is_unspaced(before) || is_unspaced(after) {
        !NEVER_STARTS_A_LINE.contains(after) && !NEVER_ENDS_A_LINE.contains(before)
    } else {
        matches!(before, '-' | '–' | '—') && after.is_alphabetic()
    }
}

/// Chinese and Japanese put no spaces between words, and break between any two characters.
fn is_unspaced(character: char) -> bool {
    matches!(character,
        '\u{2E80}'..='\u{9FFF}'
        | '\u{F900}'..='\u{FAFF}'
        | '\u{FF00}'..='\u{FFEF}'
        | '\u{20000}'..='\u{3FFFF}')
}
