//! Ogg Vorbis, through lewton.
//!
//! lewton allocates whatever the comment and setup headers claim, so its packet-level calls are
//! used: comments are never parsed, and the setup is measured first.

use std::fmt::Display;
use std::io::Cursor;

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{read_header_ident, read_header_setup};
use ogg::OggReadError::{NoCapturePatternFound, ReadError};
use ogg::{Packet, PacketReader};

use super::{Decoded, check_length, codebooks};
use crate::error::{Error, ErrorKind};

type Reader<'a> = PacketReader<Cursor<&'a [u8]>>;

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    let mut reader = PacketReader::new(Cursor::new(bytes));
    let mut sound = None;
    // Streams may follow one another, as when files are joined. A tag may follow the last.
    loop {
        match reader.read_packet() {
            Ok(Some(packet)) if packet.data.starts_with(b"\x01vorbis") => {
                append_stream(&mut sound, &packet, &mut reader)?;
            }
            Ok(Some(_)) => {}
            Ok(None) => break,
            Err(NoCapturePatternFound | ReadError(_)) if sound.is_some() => break,
            Err(error) => return Err(damaged(error)),
        }
    }
    let cause = "the Ogg file holds no Vorbis; Opus and FLAC are not read";
    let sound = sound.ok_or_else(|| Error::new(ErrorKind::Unsupported, cause))?;
    Ok(Decoded { channels: in_wav_order(sound.channels), ..sound })
}

fn append_stream(
    sound: &mut Option<Decoded>,
    first: &Packet,
    reader: &mut Reader<'_>,
) -> Result<(), Error> {
    let mut next = || loop {
        match reader.read_packet().map_err(damaged)? {
            Some(packet) if packet.stream_serial() != first.stream_serial() => {}
            packet => return Ok::<_, Error>(packet),
        }
    };
    let ident = read_header_ident(&first.data).map_err(damaged)?;
    let (rate, count) = (ident.audio_sample_rate, usize::from(ident.audio_channels));
    let Decoded { rate: first_rate, channels, .. } =
        sound.get_or_insert_with(|| Decoded::new(rate, vec![Vec::new(); count]));
    if (*first_rate, channels.len()) != (rate, count) {
        let cause = "the Ogg file changes its rate or channel count part way";
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    let (_comments, setup) = (next()?, next()?.ok_or_else(|| damaged("it is cut short"))?);
    codebooks::check(&setup.data).ok_or_else(|| damaged("its codebooks are cut short or huge"))?;
    let block_sizes = (ident.blocksize_0, ident.blocksize_1);
    let setup =
        read_header_setup(&setup.data, ident.audio_channels, block_sizes).map_err(damaged)?;

    let (start, mut overlap) = (channels[0].len(), PreviousWindowRight::new());
    while let Some(packet) = next()? {
        let block: Vec<Vec<f32>> =
            read_audio_packet_generic(&ident, &setup, &packet.data, &mut overlap)
                .map_err(damaged)?;
        let whole_blocks = channels[0].len();
        check_length((whole_blocks + block[0].len()) as u64 * count as u64)?;
        channels.iter_mut().zip(block).for_each(|(channel, samples)| channel.extend(samples));
        if packet.last_in_stream() {
            // The last block is padded, which would leave a gap in a loop.
            let stated = usize::try_from(packet.absgp_page()).unwrap_or(usize::MAX);
            let end = start.saturating_add(stated).max(whole_blocks);
            channels.iter_mut().for_each(|channel| channel.truncate(end));
            break;
        }
    }
    Ok(())
}

fn damaged(cause: impl Display) -> Error {
    Error::format(format!("the Ogg Vorbis file is damaged: {cause}"))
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
