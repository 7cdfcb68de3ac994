//! The stored form of a [`Storage`]. `docs/saving.md` describes it.

use std::fmt::Write;

use super::Storage;
use crate::formats::text;
use crate::value::error::{Error, ErrorKind};

const TITLE: &str = "t3d storage";
const VERSION: u32 = 1;

impl Storage {
    /// The longest text of a storage, with room for a player's comments.
    pub(in crate::app) const MAX_TEXT_BYTES: usize = 4 * Self::MAX_BYTES;

    pub(in crate::app) fn to_text(&self) -> String {
        let mut text = format!("{TITLE} {VERSION}\n");
        for (key, value) in self.entries.iter() {
            push_escaped(key.as_bytes(), &mut text);
            text.push_str(" = ");
            push_escaped(value, &mut text);
            text.push('\n');
        }
        text
    }

    /// Reads every line that makes sense, and gives the number of the first that does not.
    ///
    /// Fails only on a later version, which must not be written over.
    pub(in crate::app) fn from_text(bytes: &[u8]) -> Result<(Self, Option<usize>), Error> {
        let text =
            text::decode(bytes).unwrap_or_else(|| text::clean(String::from_utf8_lossy(bytes)));
        let (mut storage, mut first_damaged) = (Self::new(), None);
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            match version_in(line) {
                Some(VERSION) => {}
                Some(version @ 2..) => {
                    let message = format!("the saves are of version {version}, from a later game");
                    return Err(Error::new(ErrorKind::Unsupported, message));
                }
                _ if storage.read_line(line).is_some() => {}
                _ => _ = first_damaged.get_or_insert(number),
            }
        }
        Ok((storage, first_damaged))
    }

    fn read_line(&mut self, line: &str) -> Option<()> {
        let (key, value) = line.split_once('=')?;
        let key = String::from_utf8(unescape(key.trim())?).ok()?;
        self.try_set(&key, &unescape(without_comment(value.trim()))?).then_some(())
    }
}

/// A value's own `#` is written as `%23`.
fn without_comment(value: &str) -> &str {
    let mut starts = value.match_indices('#').map(|(start, _)| &value[..start]);
    starts.find(|before| before.ends_with(char::is_whitespace)).map_or(value, str::trim_end)
}

fn version_in(line: &str) -> Option<u32> {
    let (title, version) = line.split_at_checked(TITLE.len())?;
    title.eq_ignore_ascii_case(TITLE).then(|| version.trim().parse().ok())?
}

/// Only printable ASCII is written as it is, so that no editor can change a value by saving it.
fn push_escaped(bytes: &[u8], text: &mut String) {
    for (place, &byte) in bytes.iter().enumerate() {
        let is_inner_space = byte == b' ' && place != 0 && place + 1 != bytes.len();
        if is_inner_space || (byte.is_ascii_graphic() && !b"%=#".contains(&byte)) {
            text.push(byte.into());
        } else {
            _ = write!(text, "%{byte:02X}");
        }
    }
}

fn unescape(text: &str) -> Option<Vec<u8>> {
    if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        return None;
    }
    let (mut source, mut bytes) = (text.bytes(), Vec::new());
    while let Some(byte) = source.next() {
        let mut digit = || char::from(source.next()?).to_digit(16);
        bytes.push(if byte == b'%' { (digit()? * 16 + digit()?) as u8 } else { byte });
    }
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::rng::Rng;

    #[test]
    fn any_keys_and_values_come_back() {
        let mut rng = Rng::new(1);
        let characters: Vec<char> = " %=#\n\r\t\0a7é\u{FEFF}\u{FFFD}\u{1A}".chars().collect();
        for _ in 0..500 {
            let mut storage = Storage::new();
            storage.set("t3d storage 2", "");
            for _ in 0..rng.range(0..5) {
                let key: String = (0..rng.range(0..4))
                    .map(|_| characters[rng.range(0..characters.len())])
                    .collect();
                let value: Vec<u8> = (0..rng.range(0..6)).map(|_| rng.range(0..=255)).collect();
                storage.set(&key, value);
            }
            assert_eq!(Storage::from_text(storage.to_text().as_bytes()).unwrap(), (storage, None));
        }
    }

    #[test]
    fn a_comment_may_follow_a_value() {
        let (storage, damaged) = Storage::from_text(b"best = 12  # 100%\nink = #f00#1").unwrap();
        assert_eq!((storage.text("best"), storage.text("ink")), (Some("12"), Some("#f00#1")));
        assert_eq!(damaged, None);
    }

    #[test]
    fn a_full_storage_refuses_more_and_fits_in_its_longest_text() {
        let mut storage = Storage::new();
        assert!(storage.set("k", vec![0; Storage::MAX_BYTES - 9]));
        assert!(!storage.set("", ""));
        assert!(!storage.set("k", vec![1; Storage::MAX_BYTES - 8]));
        assert_eq!(storage.get("k").unwrap()[0], 0);
        assert!(storage.to_text().len() <= Storage::MAX_TEXT_BYTES);
        storage.remove("k");
        assert_eq!(storage, Storage::new());
    }
}
