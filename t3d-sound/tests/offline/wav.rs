//! Writes WAV files of every kind, and checks how they are read.

use t3d_sound::{Audio, ErrorKind, Sound};

/// 0.5, -0.25 and -1 as 16-bit PCM.
const PCM: [u8; 6] = [0, 0x40, 0, 0xe0, 0, 0x80];
const SAMPLES: [f32; 3] = [0.5, -0.25, -1.0];
/// Where a plain file states the size of its samples.
const DATA_SIZE: std::ops::Range<usize> = 40..44;

pub(crate) fn riff(form: &[u8; 4], chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| {
        [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    let mut body = form.to_vec();
    body.extend(chunks.iter().flat_map(|(name, body)| chunk(*name, body)));
    chunk(b"RIFF", &body)
}

fn format(encoding: u16, channels: u16, block: u16, bits: u16) -> Vec<u8> {
    [encoding, channels, 8000, 0, 0, 0, block, bits].map(u16::to_le_bytes).concat()
}

fn extensible(encoding: u16, channels: u16, bits: u16, speakers: u16) -> Vec<u8> {
    let extension = [22, bits, speakers, 0, encoding, 0, 0, 0, 0, 0, 0, 0].map(u16::to_le_bytes);
    [format(0xfffe, channels, channels * bits / 8, bits), extension.concat()].concat()
}

fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
    riff(b"WAVE", &[(b"fmt ", format), (b"data", data)])
}

fn pcm16() -> Vec<u8> {
    format(1, 1, 2, 16)
}

fn smpl(first: u32, last: u32) -> Vec<u8> {
    [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0].map(u32::to_le_bytes).concat()
}

fn samples(bytes: &[u8]) -> Vec<f32> {
    Sound::from_bytes(bytes).unwrap().samples().collect()
}

fn integers(bytes: &[u8]) -> Vec<i32> {
    samples(bytes).iter().map(|sample| (sample * 32_768.0) as i32).collect()
}

/// The same three samples in every encoding that holds them exactly.
fn exact_encodings() -> Vec<Vec<u8>> {
    let wide = |width: usize| -> Vec<u8> {
        PCM.chunks(2).flat_map(|top| [&vec![0; width - 2], top].concat()).collect()
    };
    let floats = SAMPLES.map(f32::to_le_bytes).concat();
    let mut big_endian = b"RIFX\0\0\0\x2aWAVEfmt \0\0\0\x10".to_vec();
    big_endian.extend([1u16, 1, 0, 8000, 0, 0, 2, 16].map(u16::to_be_bytes).concat());
    big_endian.extend(b"data\0\0\0\x06\x40\0\xe0\0\x80\0");
    let sizes = [0u64, 6, 3].map(u64::to_le_bytes).concat();
    let mut rf64 = riff(b"WAVE", &[(b"ds64", &sizes), (b"fmt ", &pcm16())]);
    rf64.extend([&b"data\xff\xff\xff\xff"[..], &PCM, b"bext\0\0\0\0"].concat());
    rf64[..8].copy_from_slice(b"RF64\xff\xff\xff\xff");
    vec![
        wav(&format(1, 1, 1, 8), &[192, 96, 0]),
        wav(&format(1, 1, 2, 12), &PCM),
        wav(&pcm16(), &PCM),
        wav(&format(1, 1, 77, 16), &PCM),
        wav(&format(1, 1, 3, 20), &wide(3)),
        wav(&format(1, 1, 3, 24), &wide(3)),
        wav(&format(1, 1, 4, 24), &wide(4)),
        wav(&extensible(1, 1, 32, 4), &wide(4)),
        wav(&format(3, 1, 4, 32), &floats),
        wav(&extensible(3, 3, 32, 0), &floats),
        wav(&format(3, 1, 8, 64), &SAMPLES.map(|sample| f64::from(sample).to_le_bytes()).concat()),
        riff(
            b"WAVE",
            &[(b"odd ", b"abc"), (b"data", &PCM), (b"smpl", &smpl(0, 1)), (b"fmt ", &pcm16())],
        ),
        big_endian,
        rf64,
    ]
}

fn ima_stereo() -> Vec<u8> {
    let (headers, codes) = ([100, 0, 0, 0, 0x9c, 0xff, 20, 0], [0x77, 0xf0, 0, 0, 0x19, 0, 0, 0]);
    let (format, block) = (format(0x11, 2, 16, 4), [headers, codes].concat());
    riff(b"WAVE", &[(b"fmt ", &format), (b"fact", &[5, 0, 0, 0]), (b"data", &block)])
}

fn microsoft_mono() -> Vec<u8> {
    wav(&format(2, 1, 9, 4), &[1, 20, 0, 110, 0, 100, 0, 0x7f, 0x80])
}

/// A small file of each kind, for others to damage.
pub(crate) fn specimens() -> Vec<Vec<u8>> {
    let companded = [6, 7].map(|encoding| wav(&format(encoding, 2, 2, 8), &PCM));
    [exact_encodings(), vec![ima_stereo(), microsoft_mono()], companded.into()].concat()
}

#[test]
fn every_plain_encoding_gives_the_same_samples() {
    for (index, bytes) in exact_encodings().iter().enumerate() {
        assert_eq!(samples(bytes), SAMPLES, "encoding {index}");
        assert_eq!(Sound::from_bytes(bytes).unwrap().rate(), 8000);
    }
}

#[test]
fn companded_samples_follow_g711() {
    assert_eq!(
        integers(&wav(&format(7, 1, 1, 8), &[0xff, 0xfe, 0x80, 0x00])),
        [0, 8, 32_124, -32_124]
    );
    assert_eq!(
        integers(&wav(&format(6, 1, 1, 8), &[0xd5, 0x55, 0xaa, 0x2a])),
        [8, -8, 32_256, -32_256]
    );
}

#[test]
fn adpcm_decodes_and_stops_at_the_stated_length() {
    assert_eq!(integers(&ima_stereo()), [100, -100, 111, -118, 141, -102, 145, -97, 89, -93]);
    assert_eq!(integers(&microsoft_mono()), [100, 110, 260, 363, 130, -103]);
}

#[test]
fn adpcm_blocks_are_alike_in_a_big_endian_file() {
    let mut bytes = microsoft_mono();
    bytes[..4].copy_from_slice(b"RIFX");
    [4, 16, 24, 40].iter().for_each(|&at| bytes[at..at + 4].reverse());
    [20, 22, 32, 34].iter().for_each(|&at| bytes[at..at + 2].reverse());
    assert_eq!(samples(&bytes), samples(&microsoft_mono()));
}

#[test]
fn a_false_size_gives_the_samples_really_there() {
    let (data, list) = (PCM.repeat(5), (b"LIST", &b"INFOxxxx"[..]));
    let with_list = riff(b"WAVE", &[(b"fmt ", &pcm16()), (b"data", &data), list]);
    for size in [4, 31, 0x7fff_f000, u32::MAX, 0] {
        for mut bytes in [wav(&pcm16(), &data), with_list.clone()] {
            bytes[DATA_SIZE].copy_from_slice(&size.to_le_bytes());
            assert_eq!(samples(&bytes), SAMPLES.repeat(5), "size {size}");
        }
    }
    for riff_size in [0, 12, u32::MAX] {
        let mut bytes = with_list.clone();
        bytes[4..8].copy_from_slice(&riff_size.to_le_bytes());
        assert_eq!(samples(&bytes), SAMPLES.repeat(5));
    }
}

/// The search for the real end of the samples must run once, not once for each chunk.
#[test]
fn a_file_of_countless_data_chunks_loads() {
    let with_false_end = [&b"data\x02\0\0\0\0\x40"[..], b"\x01\x01\x01\x01\0\0\0\0"].concat();
    let mut bytes = [wav(&pcm16(), &PCM), with_false_end.repeat(400_000)].concat();
    bytes[4..8].fill(0);
    assert_eq!(samples(&bytes), SAMPLES);
}

#[test]
fn ordinary_files_read_like_those_that_hound_refuses() {
    let data: Vec<u8> = (0..240_u32).map(|i| (i * i * 31) as u8).collect();
    for channels in 1..=3 {
        let refused = format(1, channels, 2 * channels, 16);
        let mut ordinary = refused.clone();
        ordinary[8..12].copy_from_slice(&(16_000 * u32::from(channels)).to_le_bytes());
        assert!(hound::WavReader::new(&wav(&ordinary, &data)[..]).is_ok());
        assert!(hound::WavReader::new(&wav(&refused, &data)[..]).is_err());
        assert_eq!(samples(&wav(&ordinary, &data)), samples(&wav(&refused, &data)));
    }
}

#[test]
fn a_cut_file_keeps_its_whole_frames_and_trailing_junk_is_left_out() {
    let bytes = wav(&format(1, 2, 4, 16), &PCM.repeat(2));
    assert_eq!(samples(&bytes[..bytes.len() - 1]), [0.5, -0.25, -1.0, 0.5]);
    assert_eq!(samples(&[&bytes[..], &[0x1a; 100]].concat()), SAMPLES.repeat(2));
}

#[test]
fn loop_points_are_found_whether_or_not_odd_samples_are_padded() {
    let format = format(1, 1, 1, 8);
    let mut bytes =
        riff(b"WAVE", &[(b"fmt ", &format), (b"data", &[1, 2, 3]), (b"smpl", &smpl(1, 2))]);
    for _ in ["padded", "unpadded"] {
        let sound = Sound::from_bytes(&bytes).unwrap();
        assert_eq!((sound.frame_count(), sound.loop_points()), (3, Some(1..=2)));
        assert_eq!(Sound::from_bytes(&sound.to_wav().unwrap()).unwrap(), sound);
        bytes.remove(DATA_SIZE.end + 3);
    }
}

#[test]
fn the_speaker_mask_decides_the_downmix() {
    let center_and_back_pair = extensible(1, 3, 16, 0b11_0100);
    let audio = Audio::offline(8000);
    audio.play(&Sound::from_bytes(&wav(&center_and_back_pair, &[0, 0, 0, 0x40, 0, 0])).unwrap());
    assert_eq!(crate::render(&audio, 1), [[0.5 * std::f32::consts::FRAC_1_SQRT_2, 0.0]]);
}

#[test]
fn bad_files_say_what_is_wrong() {
    let mut rate_0 = pcm16();
    rate_0[4..8].fill(0);
    let cases = [
        (vec![], ErrorKind::Format, "the file is empty"),
        (b"<html></html>".to_vec(), ErrorKind::Format, "not a WAV"),
        (wav(&rate_0, &PCM), ErrorKind::Format, "rate is 0"),
        (wav(&format(1, 0, 2, 16), &PCM), ErrorKind::Format, "channel count is 0"),
        (wav(&pcm16()[..9], &PCM), ErrorKind::Format, "cut short"),
        (riff(b"WAVE", &[(b"data", &PCM)]), ErrorKind::Format, "no `fmt ` chunk"),
        (riff(b"WAVE", &[(b"fmt ", &pcm16())]), ErrorKind::Format, "no `data` chunk"),
        (
            wav(&format(3, 1, 4, 32), &f32::NAN.to_le_bytes()),
            ErrorKind::Format,
            "frame 0 holds NaN",
        ),
        (wav(&format(0x11, 1, 0, 4), &PCM), ErrorKind::Format, "blocks of 0 bytes"),
        (wav(&format(2, 1, 7, 4), &[9; 7]), ErrorKind::Format, "predictor"),
        (wav(&format(1, 1, 0, 0), &PCM), ErrorKind::Unsupported, "0 bits"),
        (wav(&format(0x55, 1, 1, 0), &PCM), ErrorKind::Unsupported, "0x0055"),
        (b"ID3\x04 and so on".to_vec(), ErrorKind::Unsupported, "MP3"),
        (crate::midi::band_file(), ErrorKind::Unsupported, "`Music`"),
        #[cfg(not(feature = "ogg"))]
        (b"OggS".to_vec(), ErrorKind::Unsupported, "`ogg` feature"),
    ];
    for (bytes, kind, cause) in cases {
        let error = Sound::from_bytes(&bytes).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}, not {cause}");
    }
}
