//! Surfaces as rows of characters, for tests and small sprites.

use super::Surface;
use crate::value::error::{Error, ErrorKind};

const RADIX: u32 = 36;

impl Surface {
    /// A surface drawn in text, a line for each row: `.` or `0` is index 0, `1` to `9` and `a` to `z`
    /// (in either case) are 1 to 35, and `#` is 255. Spaces and blank lines are ignored.
    ///
    /// ```
    /// let arrow = t3d_core::Surface::from_text(
    ///     ".f.
    ///      fff",
    /// )?;
    /// assert_eq!(arrow.pixels(), [0, 15, 0, 15, 15, 15]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in length or hold another character.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let (mut pixels, mut width, mut height) = (Vec::new(), 0, 0);
        for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1usize..) {
            let bad =
                |cause: String| Error::new(ErrorKind::Format, format!("line {number}: {cause}"));
            let before = pixels.len();
            for character in line.chars().filter(|character| !character.is_whitespace()) {
                pixels.push(match character {
                    '.' => 0,
                    '#' => u8::MAX,
                    _ => character
                        .to_digit(RADIX)
                        .ok_or_else(|| bad(format!("{character:?} is not a pixel")))?
                        as u8,
                });
            }
            match pixels.len() - before {
                0 => {}
                length if height == 0 || length == width => (width, height) = (length, height + 1),
                length => {
                    return Err(bad(format!("{length} pixels, but the first row has {width}")));
                }
            }
        }
        let side = |length: usize| i32::try_from(length).unwrap_or(i32::MAX);
        Self::from_pixels((side(width), side(height)), pixels)
    }

    /// The picture as [`from_text`](Self::from_text) reads it, with a line break after each row.
    /// Every index above 35 shows as `#`.
    pub fn to_text(&self) -> String {
        let character = |&index: &u8| {
            if index == 0 { '.' } else { char::from_digit(index.into(), RADIX).unwrap_or('#') }
        };
        (0..self.height).flat_map(|y| self.row(y).iter().map(character).chain(['\n'])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn untidy_text_reads_like_clean_text() {
        let surface = Surface::from_text("\u{feff}\r\n 0 Z\r\n\r\n\t#1").unwrap();
        assert_eq!(surface.to_text(), ".z\n#1\n");
    }

    #[test]
    fn mistakes_name_their_line() {
        let message = |text| Surface::from_text(text).unwrap_err().to_string();
        assert_eq!(message("..\n\n..."), "line 3: 3 pixels, but the first row has 2");
        assert_eq!(message(".?"), "line 1: '?' is not a pixel");
    }
}
