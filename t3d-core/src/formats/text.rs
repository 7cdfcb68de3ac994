//! Text files, as people really save them.

use std::borrow::Cow;

/// The text of a file in UTF-8 or UTF-16, cleaned by [`clean`]. `None` if it is in neither.
pub(crate) fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units).collect::<Result<String, _>>().ok().map(Cow::Owned)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=127, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=127, ..] => utf16(u16::from_be_bytes),
        _ => str::from_utf8(bytes).ok().map(Cow::Borrowed),
    };
    text.map(clean)
}

/// Drops a byte order mark, and the Ctrl-Z with which DOS editors end a file. Lines end in `\n`.
pub(crate) fn clean(text: Cow<'_, str>) -> Cow<'_, str> {
    let trimmed = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    if trimmed.len() == text.len() && !text.contains('\r') {
        return text;
    }
    trimmed.replace("\r\n", "\n").replace('\r', "\n").into()
}
