//! Ogg Vorbis, through lewton.

use std::io::Cursor;

use lewton::VorbisError;
use lewton::inside_ogg::OggStreamReader;

use super::{Decoded, check_length};
use crate::{Error, ErrorKind};

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    let damaged = |error: VorbisError| Error::format(format!("not valid Ogg Vorbis: {error}"));
    let mut reader = OggStreamReader::new(Cursor::new(bytes)).map_err(damaged)?;
    let rate = reader.ident_hdr.audio_sample_rate;
    let mut channels = vec![Vec::new(); reader.ident_hdr.audio_channels.into()];
    while let Some(packet) = reader.read_dec_packet_generic::<Vec<Vec<f32>>>().map_err(damaged)? {
        if packet.len() != channels.len() || reader.ident_hdr.audio_sample_rate != rate {
            let cause = "the Ogg file changes its rate or channel count part way";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        check_length((channels[0].len() + packet[0].len()) as u64 * channels.len() as u64)?;
        channels.iter_mut().zip(packet).for_each(|(channel, samples)| channel.extend(samples));
    }
    // lewton leaves the last packet's filler in a file of one page, which would gap a loop.
    let stated = reader.get_last_absgp().unwrap_or(u64::MAX);
    if (channels[0].len() as u64).saturating_sub(stated) < 1 << reader.ident_hdr.blocksize_1 {
        let frames = stated.try_into().unwrap_or(usize::MAX);
        channels.iter_mut().for_each(|channel| channel.truncate(frames));
    }
    Ok(Decoded::new(rate, in_wav_order(channels)))
}

/// Vorbis puts the center second and the subwoofer last.
fn in_wav_order(mut channels: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
    let order: &[usize] = match channels.len() {
        3 => &[0, 2, 1],
        5 => &[0, 2, 1, 3, 4],
        6 => &[0, 2, 1, 5, 3, 4],
        7 => &[0, 2, 1, 6, 5, 3, 4],
        8 => &[0, 2, 1, 7, 5, 6, 3, 4],
        _ => return channels,
    };
    order.iter().map(|&index| std::mem::take(&mut channels[index])).collect()
}
