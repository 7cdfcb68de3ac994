//! Writes 16-bit WAV.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::error::{Error, ErrorKind};
use crate::sound::Sound;

pub(crate) fn encode(sound: &Sound) -> Result<Vec<u8>, Error> {
    let (channels, sample_rate) = (sound.channels(), sound.rate());
    // hound multiplies these unchecked.
    if channels.checked_mul(2).and_then(|frame| sample_rate.checked_mul(frame.into())).is_none() {
        let cause = format!("a WAV file cannot hold {channels} channels at {sample_rate} Hz");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    let spec =
        WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut bytes = Vec::new();
    write_samples(&mut bytes, spec, sound)
        .map_err(|error| Error::new(ErrorKind::Invalid, error.to_string()))?;
    if let Some(frames) = sound.loop_points() {
        append_loop(&mut bytes, sample_rate, *frames.start() as u32, *frames.end() as u32);
    }
    Ok(bytes)
}

fn write_samples(bytes: &mut Vec<u8>, spec: WavSpec, sound: &Sound) -> hound::Result<()> {
    let mut writer = WavWriter::new(Cursor::new(bytes), spec)?;
    for sample in sound.samples() {
        writer.write_sample((sample * 32_768.0).round() as i16)?;
    }
    writer.finalize()
}

fn append_loop(bytes: &mut Vec<u8>, rate: u32, first: u32, last: u32) {
    const MIDDLE_C: u32 = 60;
    let sampler_with_one_loop = [0, 0, 1_000_000_000 / rate, MIDDLE_C, 0, 0, 0, 1, 0];
    let endless_forward_loop = [0, 0, first, last, 0, 0];
    let fields = [&sampler_with_one_loop[..], &endless_forward_loop].concat();
    bytes.extend(b"smpl");
    bytes.extend((4 * fields.len() as u32).to_le_bytes());
    bytes.extend(fields.into_iter().flat_map(u32::to_le_bytes));
    let riff_size = bytes.len() as u32 - 8;
    bytes[4..8].copy_from_slice(&riff_size.to_le_bytes());
}
