//! Loop points in the Vorbis comments of an Ogg or FLAC file, as RPG Maker and SDL_mixer read them.

use std::ops::Range;

/// The frames that `LOOPSTART` and `LOOPLENGTH` or `LOOPEND` mark. `LOOPEND` is the first frame
/// after the loop. `comments` starts at the length of the vendor's name.
pub(super) fn read(comments: &[u8], rate: u32, frames: u64) -> Option<Range<u64>> {
    let (mut start, mut length, mut end) = (None, None, None);
    for (name, value) in tags(comments)? {
        let tag = match name.replace(['_', '-'], "").to_ascii_uppercase().as_str() {
            "LOOPSTART" => &mut start,
            "LOOPLENGTH" => &mut length,
            "LOOPEND" => &mut end,
            _ => continue,
        };
        *tag = frame(value.trim(), rate);
    }
    start.or(length).or(end)?;
    let start = start.unwrap_or(0);
    // Editors write 0 for "to the end".
    let end = match (length, end) {
        (Some(length @ 1..), _) => start.saturating_add(length).min(frames),
        (_, Some(end @ 1..)) => end.min(frames),
        _ => frames,
    };
    if start >= end {
        log::warn!("the loop tags are ignored: frame {start} is not before frame {end}");
        return None;
    }
    Some(start..end)
}

/// Each `NAME=value` that is short enough to be a loop point. Cover art is not.
fn tags(mut comments: &[u8]) -> Option<impl Iterator<Item = (&str, &str)>> {
    fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
        let (length, rest) = bytes.split_first_chunk()?;
        let (text, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        *bytes = rest;
        Some(text)
    }
    let _vendor = take_text(&mut comments)?;
    let (count, mut rest) = comments.split_first_chunk()?;
    let texts = (0..u32::from_le_bytes(*count)).map_while(move |_| take_text(&mut rest));
    let short = texts.filter(|text| text.len() < 64);
    Some(short.filter_map(|text| str::from_utf8(text).ok()?.split_once('=')))
}

/// A whole number counts frames. Anything else is a time, such as `1:02.5` or `62.5`.
fn frame(text: &str, rate: u32) -> Option<u64> {
    if let Ok(frame) = text.parse() {
        return Some(frame);
    }
    let mut seconds = 0.0;
    for part in text.split(':') {
        seconds = 60.0 * seconds + part.parse::<f64>().ok().filter(|part| *part >= 0.0)?;
    }
    Some((seconds * f64::from(rate)).round() as u64)
}
