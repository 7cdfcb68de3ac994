//! Tells formats apart by their content. It knows them all, whichever features are on.

use crate::error::{Error, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileType {
    Wav,
    Ogg,
    Mp3,
    Flac,
    Midi,
    Module(ModuleType),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModuleType {
    Mod,
    Xm,
    S3m,
    It,
}

impl FileType {
    /// `expected` lists what the caller reads, for the error.
    pub(crate) fn of(bytes: &[u8], expected: &str) -> Result<Self, Error> {
        let has = |offset: usize, magic: &[u8]| {
            bytes.get(offset..).is_some_and(|rest| rest.starts_with(magic))
        };
        let is_riff = has(0, b"RIFF") || has(0, b"RIFX") || has(0, b"RF64");
        let untagged = &bytes[id3_length(bytes)..];
        if is_riff && has(8, b"WAVE") {
            Ok(Self::Wav)
        } else if has(0, b"MThd") || has(0, b"RIFF") && has(8, b"RMID") {
            Ok(Self::Midi)
        } else if untagged.starts_with(b"OggS") {
            Ok(Self::Ogg)
        } else if untagged.starts_with(b"fLaC") {
            Ok(Self::Flac)
        } else if has(0, b"Extended Module:") {
            Ok(Self::Module(ModuleType::Xm))
        } else if has(0, b"IMPM") {
            Ok(Self::Module(ModuleType::It))
        } else if has(44, b"SCRM") {
            Ok(Self::Module(ModuleType::S3m))
        } else if has(0, b"FORM") && has(8, b"AIF") {
            Err(Error::new(ErrorKind::Unsupported, "AIFF is not read: convert it to WAV"))
        } else if has(4, b"ftyp") {
            Err(Error::new(ErrorKind::Unsupported, "MP4 and AAC are not read: convert it to Ogg"))
        } else if has(0, b"ID3") || starts_with_mpeg_frame(bytes) {
            Ok(Self::Mp3)
        } else if mod_channels(bytes).is_some() || is_soundtracker_mod(bytes) {
            Ok(Self::Module(ModuleType::Mod))
        } else if has_mpeg_frames(bytes) {
            Ok(Self::Mp3)
        } else if bytes.is_empty() {
            Err(Error::format("the file is empty"))
        } else {
            Err(Error::format(format!("not {expected}")))
        }
    }
}

/// The length of the ID3v2 tag that starts the file, or 0. Taggers put one on any format.
pub(super) fn id3_length(bytes: &[u8]) -> usize {
    const HAS_FOOTER: u8 = 0x10;
    let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = bytes.first_chunk::<10>() else {
        return 0;
    };
    let size = size.iter().fold(0, |size, digit| size << 7 | usize::from(digit & 0x7f));
    let footer = if flags & HAS_FOOTER == 0 { 0 } else { 10 };
    (10 + size + footer).min(bytes.len())
}

fn starts_with_mpeg_frame(bytes: &[u8]) -> bool {
    let &[0xff, version_and_layer, rates, ..] = bytes else {
        return false;
    };
    let (has_sync, layer) = (version_and_layer >> 5 == 7, version_and_layer >> 1 & 3);
    // FF FE is more likely to start UTF-16 text than MPEG layer I.
    has_sync && layer != 0 && version_and_layer != 0xfe && rates >> 4 != 15 && rates >> 2 & 3 != 3
}

/// Whether MP3 frames follow some other bytes, as in a file cut from a broadcast.
fn has_mpeg_frames(bytes: &[u8]) -> bool {
    #[cfg(feature = "mp3")]
    return nanomp3::detect(bytes);
    #[cfg(not(feature = "mp3"))]
    bytes.iter().position(|&byte| byte != 0).is_some_and(|at| starts_with_mpeg_frame(&bytes[at..]))
}

/// The channel count that the tag of a 31-sample MOD file stands for.
pub(super) fn mod_channels(bytes: &[u8]) -> Option<usize> {
    let digit = |byte: &u8| usize::from(byte - b'0');
    match bytes.get(1080..1084)? {
        b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FLT4" | b"EXO4" | b"FEST" | b"NSMS" | b"LARD"
        | b"PATT" | b"CD61" => Some(4),
        b"FLT8" | b"EXO8" | b"CD81" | b"OKTA" | b"OCTA" => Some(8),
        [count @ b'2' | count @ b'4'..=b'9', b'C', b'H', b'N']
        | [b'T', b'D', b'Z', count @ b'1'..=b'3'] => Some(digit(count)),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'C', b'H' | b'N'] => {
            Some(10 * digit(tens) + digit(ones)).filter(|&count| count > 0)
        }
        _ => None,
    }
}

/// The first MOD files have 15 samples and no tag, so only a plausible header marks them.
fn is_soundtracker_mod(bytes: &[u8]) -> bool {
    let Some(header) = bytes.get(..600).filter(|_| bytes.len() >= 600 + 1024) else {
        return false;
    };
    let (samples, song_length, orders) = (&header[20..470], header[470], &header[472..]);
    let has_volume_in_range = |sample: &[u8]| sample[24] == 0 && sample[25] <= 64;
    samples.chunks(30).all(has_volume_in_range)
        && (1..=128).contains(&song_length)
        && orders.iter().all(|&pattern| pattern < 64)
}
