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

/// Formats `text`, passing on each character with its index.
pub(super) fn for_each_char(text: &dyn Display, visit: impl FnMut(usize, char)) {
    struct Sink<F>(usize, F);
    impl<F: FnMut(usize, char)> Write for Sink<F> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            for character in piece.chars() {
                self.1(self.0, character);
                self.0 += 1;
            }
            Ok(())
        }
    }
    // A failing `Display` only ends the text early.
    let _ = write!(Sink(0, visit), "{text}");
}

/// Splits `text` at newlines, and where a line would be wider than `limit` font pixels.
pub(super) fn for_each_line(
    text: &dyn Display,
    face: &Face,
    limit: i64,
    emit: &mut dyn FnMut(Line),
) {
    let mut line = Line::default();
    // The line up to its last character that is not a space.
    let mut inked = line;
    // The line as it would be if broken at the last chance, and the rest, which would move down.
    let mut last_break: Option<(Line, Line)> = None;
    let mut previous = '\n';

    for_each_char(text, |index, character| {
        let empty_at = |start| Line { start, end: start, width: 0 };
        if character == '\n' {
            emit(if line.width > limit { inked } else { line });
            line = empty_at(index + 1);
            (inked, last_break, previous) = (line, None, character);
            return;
        }
        let advance = i64::from(face.glyph(character, line.width).advance);
        if !is_space(character) {
            if inked.width > 0 && may_break_between(previous, character) {
                last_break = Some((inked, empty_at(index)));
            }
            while advance > 0 && line.width > 0 && line.width + advance > limit {
                let (full, rest) = last_break.take().unwrap_or((inked, empty_at(index)));
                // An indent that leaves no room is dropped.
                if full.width > 0 {
                    emit(full);
                }
                (line, inked) = (rest, rest);
            }
        }
        let rest = last_break.as_mut().map(|(_, rest)| rest);
        for part in rest.into_iter().chain([&mut line]) {
            part.end = index + 1;
            part.width += advance;
        }
        if !is_space(character) {
            inked = line;
        }
        previous = character;
    });
    emit(if line.width > limit { inked } else { line });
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
