//! The Glyph Bitmap Distribution Format: lines of keywords, with glyph rows in hexadecimal.

use super::builder::{Builder, Metrics};
use super::charset::Charset;
use super::damaged;
use crate::graphics::text::face::Face;
use crate::value::error::{Error, ErrorKind};

pub(super) fn read(bytes: &[u8], mut builder: Builder) -> Result<Face, Error> {
    let mut reader = Reader::new(bytes);
    if !reader.advance().is_ok_and(|keyword| keyword == "STARTFONT") {
        return Err(damaged("not a BDF, TrueType or OpenType font"));
    }
    let (ascent, descent) = read_fonts(&mut reader, &mut builder)
        .map_err(|error| Error::new(error.kind(), format!("line {}: {error}", reader.number)))?;
    builder.finish(ascent, descent)
}

/// A file may be several fonts joined end to end, such as one for Japanese and one for Latin. The
/// first gives the ascent and descent, and the later ones add the characters that it lacks.
fn read_fonts(reader: &mut Reader<'_>, builder: &mut Builder) -> Result<(i32, i32), Error> {
    let line = read_font(reader, builder)?;
    while reader.skip_to_next_font() {
        match read_font(reader, builder) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                log::warn!("part of a BDF file is left out, from line {}: {error}", reader.number);
            }
            result => drop(result?),
        }
    }
    Ok(line)
}

/// Reads up to `ENDFONT`, and returns the ascent and descent.
fn read_font(reader: &mut Reader<'_>, builder: &mut Builder) -> Result<(i32, i32), Error> {
    let (mut bounds, mut advance, mut ascent, mut descent) = (None, None, None, None);
    let mut registry = String::new();
    let mut encoding = String::new();
    let mut charset = None;
    loop {
        match reader.advance()?.as_str() {
            "FONTBOUNDINGBOX" => bounds = Some(reader.bounds()?),
            "DWIDTH" => advance = Some(reader.numbers::<1>()?[0]),
            "FONT_ASCENT" => ascent = Some(reader.numbers::<1>()?[0]),
            "FONT_DESCENT" => descent = Some(reader.numbers::<1>()?[0]),
            "CHARSET_REGISTRY" => registry = reader.name(),
            "CHARSET_ENCODING" => encoding = reader.name(),
            "SIZE" if reader.numbers::<4>().is_ok_and(|size| size[3] > 1) => {
                let message = "the font has shades of gray; only one-bit BDF fonts load";
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
            "STARTCHAR" => {
                let charset = *charset.get_or_insert_with(|| Charset::named(&registry, &encoding));
                let to_unicode = |code| {
                    charset.to_unicode(code).ok_or_else(|| {
                        let message = format!(
                            "the character set is {registry}-{encoding}; convert it to ISO10646-1"
                        );
                        Error::new(ErrorKind::Unsupported, message)
                    })
                };
                read_glyph(reader, builder, bounds, advance, to_unicode)?;
            }
            "BITMAP" | "ENDCHAR" => return Err(damaged("a glyph has no STARTCHAR")),
            // A file with no last line break, joined to another, has both keywords on one line.
            "ENDFONT" | "ENDFONTSTARTFONT" => break,
            _ => {}
        }
    }
    let ascent = ascent.or(bounds.map(|bounds| bounds.top.saturating_neg()));
    let descent = descent.or(bounds.map(|bounds| bounds.top.saturating_add(bounds.height)));
    ascent.zip(descent).ok_or_else(|| damaged("the font has no FONTBOUNDINGBOX"))
}

/// `bounds` and `advance` are the font's, for glyphs that state none.
fn read_glyph(
    reader: &mut Reader<'_>,
    builder: &mut Builder,
    mut bounds: Option<Metrics>,
    mut advance: Option<i32>,
    to_unicode: impl Fn(u32) -> Result<u32, Error>,
) -> Result<(), Error> {
    let mut code = None;
    let has_bitmap = loop {
        match reader.advance()?.as_str() {
            "ENCODING" => code = Some(reader.numbers::<1>()?[0]),
            "DWIDTH" => advance = Some(reader.numbers::<1>()?[0]),
            "BBX" => bounds = Some(reader.bounds()?),
            "BITMAP" => break true,
            "ENDCHAR" => break false,
            "STARTCHAR" | "ENDFONT" => return Err(damaged("a glyph has no ENDCHAR")),
            _ => {}
        }
    };
    let code = code.ok_or_else(|| damaged("a glyph has no ENCODING"))?;
    let bounds = bounds.ok_or_else(|| damaged("a glyph has no BBX"))?;
    // A glyph that stands for no character has the code -1.
    let character = u32::try_from(code).ok().map(to_unicode).transpose()?.and_then(char::from_u32);

    let mut has_ink = false;
    if let Some(character) = character.filter(|&character| builder.wants(character)) {
        let metrics = Metrics { advance: advance.unwrap_or(bounds.width), ..bounds };
        let (glyph, rows) = builder.allocate(metrics)?;
        has_ink = !rows.is_empty();
        if has_ink && !has_bitmap {
            return Err(damaged("a glyph has no BITMAP"));
        }
        for row in rows.chunks_mut(glyph.row_bytes().max(1)) {
            reader.row(row, glyph.width.into())?;
        }
        builder.keep(character, glyph);
    }
    while has_bitmap && reader.advance()? != "ENDCHAR" {
        if has_ink || !reader.line.iter().all(u8::is_ascii_hexdigit) {
            return Err(damaged("expected ENDCHAR after the rows that BBX counts"));
        }
    }
    Ok(())
}

/// Steps through the lines that are neither blank nor comments.
struct Reader<'a> {
    rest: &'a [u8],
    line: &'a [u8],
    number: usize,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, line: &[], number: 0 }
    }

    /// Moves to the next line, and returns its first word in capitals.
    fn advance(&mut self) -> Result<String, Error> {
        while !self.rest.is_empty() {
            let end = self.rest.iter().position(|byte| b"\r\n".contains(byte));
            let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
            // Each of several joined files may start with a byte order mark.
            self.line = line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line).trim_ascii();
            self.number += 1;
            let keyword = capitals(self.words().next().unwrap_or_default());
            if !keyword.is_empty() && keyword != "COMMENT" {
                return Ok(keyword);
            }
        }
        Err(damaged("the font is cut short before ENDFONT"))
    }

    /// Moves to the next `STARTFONT`, from this line on. Returns whether there is one.
    fn skip_to_next_font(&mut self) -> bool {
        let mut keyword = Ok(capitals(self.words().next().unwrap_or_default()));
        while keyword.as_ref().is_ok_and(|keyword| !keyword.ends_with("STARTFONT")) {
            keyword = self.advance();
        }
        keyword.is_ok()
    }

    fn words(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let words = self.line.split(|&byte| byte.is_ascii_whitespace() || byte == b'"');
        words.filter(|word| !word.is_empty())
    }

    fn name(&self) -> String {
        capitals(self.words().nth(1).unwrap_or_default())
    }

    fn numbers<const N: usize>(&self) -> Result<[i32; N], Error> {
        let mut words = self.words();
        let keyword = words.next().unwrap_or_default();
        let mut numbers = [0; N];
        for number in &mut numbers {
            let parsed = words.next().and_then(|word| str::from_utf8(word).ok()?.parse().ok());
            *number = parsed.ok_or_else(|| {
                let wanted =
                    if N == 1 { "a whole number".into() } else { format!("{N} whole numbers") };
                damaged(format!("{} needs {wanted}", capitals(keyword)))
            })?;
        }
        Ok(numbers)
    }

    /// BDF places a box by its bottom left corner, with y up.
    fn bounds(&self) -> Result<Metrics, Error> {
        let [width, height, left, bottom] = self.numbers()?;
        let top = bottom.saturating_add(height).saturating_neg();
        Ok(Metrics { advance: 0, left, top, width, height })
    }

    /// Reads the next line as a row `width` pixels wide. Anything past the width is padding.
    fn row(&mut self, row: &mut [u8], width: usize) -> Result<(), Error> {
        if self.advance()? == "ENDCHAR" {
            return Err(damaged("a glyph has fewer rows than its BBX counts"));
        }
        if self.line.len() * 4 < width || !self.line.iter().all(u8::is_ascii_hexdigit) {
            return Err(damaged(format!("expected a row of {width} pixels in hexadecimal")));
        }
        for (x, &digit) in (0..width).step_by(4).zip(self.line) {
            let pixels = char::from(digit).to_digit(16).unwrap_or_default() as u8;
            let in_width = 0xF0 << (x + 4).saturating_sub(width);
            row[x / 8] |= (pixels << 4 & in_width) >> (x % 8);
        }
        Ok(())
    }
}

/// The start of `word`: enough to tell any keyword, and short enough for a message.
fn capitals(word: &[u8]) -> String {
    word.iter().take(32).map(|byte| char::from(byte.to_ascii_uppercase())).collect()
}
