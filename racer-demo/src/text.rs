//! What the game's text files share: encodings, line ends, comments and the version line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a file of at most `limit` bytes as UTF-8, or as UTF-16 if a byte order mark says so.
///
/// Bytes of another encoding become U+FFFD, so that they do no harm in a comment.
pub(crate) fn read(path: &Path, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let message = format!("the file is larger than the limit of {} KiB", limit / 1024);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    Ok(match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        bytes => String::from_utf8_lossy(bytes).into_owned(),
    })
}

/// White space, and the invisible marks that editors leave: BOM, zero-width space, DOS end of file.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// The lines that say something, with their numbers from 1 and without their `#` comments.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{FEFF}').split('\n');
    (1..)
        .zip(lines.flat_map(|line| line.trim_end_matches('\r').split('\r')))
        .map(|(number, line)| (number, line.split_once('#').map_or(line, |(before, _)| before)))
        .filter(|(_, line)| !line.chars().all(is_blank))
}

/// The `N` of a line that reads `version N`.
pub(crate) fn version(line: &str) -> Option<&str> {
    const WORD: &str = "version";
    let (word, rest) = line.trim_matches(is_blank).split_at_checked(WORD.len())?;
    word.eq_ignore_ascii_case(WORD).then(|| rest.trim_matches(is_blank))
}
