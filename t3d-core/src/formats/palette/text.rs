//! The text palettes: JASC, GIMP, hex and T3DLIB.

use super::{PaletteFile, format_error};
use crate::value::color::Rgb;
use crate::value::error::Error;

/// A line that is not blank, trimmed, with its number in the file.
type Line<'a> = (usize, &'a str);

/// The text of a file in UTF-8 or, given its mark, UTF-16. Color names may be in any encoding.
pub(super) fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Returns `None` if the text does not start like any of the formats.
pub(super) fn parse(text: &str) -> Option<Result<PaletteFile, Error>> {
    let lines: Vec<Line<'_>> = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| words(line).next().is_some() && !is_comment(line))
        .collect();
    let (&(_, first), rest) = lines.split_first()?;
    let first_word = words(first).next()?;
    Some(if first_word.eq_ignore_ascii_case("JASC-PAL") {
        jasc(rest)
    } else if words(first).map(str::to_ascii_lowercase).eq(["gimp", "palette"]) {
        gimp(rest)
    } else if hex_color(first_word).is_some() || first_word.starts_with('#') {
        hex(&lines)
    } else if first_word.parse::<u8>().is_ok() {
        t3dlib(&lines)
    } else {
        return None;
    })
}

/// A `#` also starts a hex color, so here it starts a comment only before a space.
fn is_comment(line: &str) -> bool {
    line.starts_with(';') || line.starts_with("//") || words(line).next() == Some("#")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

fn bad_line(number: usize, expected: &str, found: &str) -> Error {
    let found: String = found.chars().take(40).collect();
    format_error(format!("line {number}: expected {expected}, found {found:?}"))
}

/// The first `count` words of a line as red, green, blue and, if there are four, alpha.
fn channels((number, line): Line<'_>, count: usize) -> Result<[u8; 4], Error> {
    let mut color = [255; 4];
    let mut levels = words(line).map_while(|word| word.parse().ok());
    for channel in &mut color[..count] {
        let level = levels.next();
        *channel = level
            .ok_or_else(|| bad_line(number, &format!("{count} numbers from 0 to 255"), line))?;
    }
    Ok(color)
}

fn jasc(lines: &[Line<'_>]) -> Result<PaletteFile, Error> {
    let [(version_number, version), (number, count), entries @ ..] = lines else {
        return Err(format_error("the JASC palette is truncated"));
    };
    if version.parse() != Ok(100) {
        return Err(bad_line(*version_number, "the version, 0100", version));
    }
    let count: usize =
        count.parse().map_err(|_| bad_line(*number, "the number of colors", count))?;
    // Aseprite adds alpha as a fourth number.
    let colors = entries.iter().map(|&line| match words(line.1).count() {
        count @ 3..=4 => channels(line, count),
        _ => Err(bad_line(line.0, "3 numbers from 0 to 255", line.1)),
    });
    let colors = colors.collect::<Result<Vec<_>, _>>()?;
    if colors.len() != count {
        let found = colors.len();
        return Err(format_error(format!(
            "the JASC palette declares {count} colors but holds {found}"
        )));
    }
    PaletteFile::from_rgba(&colors)
}

fn gimp(lines: &[Line<'_>]) -> Result<PaletteFile, Error> {
    let mut channel_count = 3;
    let mut colors = Vec::new();
    for &line in lines.iter().filter(|(_, line)| !line.starts_with('#')) {
        let lower = line.1.to_ascii_lowercase();
        match lower.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("name" | "columns", _)) | Some(("channels", "rgb")) => {}
            Some(("channels", "rgba")) => channel_count = 4,
            _ => colors.push(channels(line, channel_count)?),
        }
    }
    PaletteFile::from_rgba(&colors)
}

/// Every word, with the number of its line.
fn all_words<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Line<'a>> {
    lines.iter().flat_map(|&(number, line)| words(line).map(move |word| (number, word)))
}

fn hex(lines: &[Line<'_>]) -> Result<PaletteFile, Error> {
    let colors = all_words(lines).map(|(number, word)| {
        hex_color(word)
            .ok_or_else(|| bad_line(number, "a color of 6 hex digits, such as ff8800", word))
    });
    PaletteFile::new(colors.collect::<Result<_, _>>()?, None)
}

fn hex_color(word: &str) -> Option<Rgb> {
    let digits =
        ["#", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Rgb { r, g, b })
}

fn t3dlib(lines: &[Line<'_>]) -> Result<PaletteFile, Error> {
    let levels = all_words(lines).map(|(number, word)| {
        word.parse().map_err(|_| bad_line(number, "a number from 0 to 255", word))
    });
    let levels = levels.collect::<Result<Vec<u8>, _>>()?;
    if levels.len() != 256 * 4 {
        return Err(format_error(format!(
            "a T3DLIB palette has 1024 numbers (red, green, blue and flags, 256 times); this has {}",
            levels.len()
        )));
    }
    PaletteFile::new(
        levels.as_chunks().0.iter().map(|&[r, g, b, _]| Rgb { r, g, b }).collect(),
        None,
    )
}
