use t3d_sound::{ErrorKind, Sound};

use crate::common::{assert_near, pitch, rms};
use crate::damage::{assert_survives_damage, play_sound};

/// `sox -n -r 22050 -C 0 --comment '' tones.ogg synth 0.25 sine 440 sine 660 vol 0.5`
const TONES: &[u8] = include_bytes!("../data/tones.ogg");

#[test]
fn each_channel_keeps_its_tone_and_the_length_is_exact() {
    let sound = Sound::from_bytes(TONES).unwrap();
    assert_eq!((sound.rate(), sound.channels(), sound.frame_count()), (22_050, 2, 5512));
    for (channel, hz) in [440.0, 660.0].into_iter().enumerate() {
        let samples: Vec<_> = sound.samples().skip(channel).step_by(2).collect();
        assert_near(pitch(&samples, 22_050), hz, 1.0);
        assert_near(rms(&samples), 0.354, 0.02);
    }
}

#[test]
fn joined_files_play_in_turn_and_a_trailing_tag_is_ignored() {
    let other_stream: Vec<_> = {
        let serial = &TONES[14..18];
        let mut bytes = TONES.to_vec();
        (0..TONES.len())
            .filter(|&at| TONES[at..].starts_with(serial))
            .for_each(|at| bytes[at] ^= 1);
        with_right_checksums(&bytes)
    };
    let joined = [TONES, &other_stream, b"TAG and a title"].concat();
    assert_eq!(Sound::from_bytes(&joined).unwrap().frame_count(), 2 * 5512);
}

#[test]
fn a_codebook_of_millions_of_entries_is_refused() {
    let mut bytes = TONES.to_vec();
    let sizes = bytes.windows(3).position(|signature| signature == b"BCV").unwrap() + 3;
    bytes[sizes..][..5].fill(0xff);
    let error = Sound::from_bytes(&with_right_checksums(&bytes)).unwrap_err();
    assert!(error.to_string().contains("codebooks"), "{error}");
}

#[test]
fn a_changed_byte_is_an_error() {
    let mut bytes = TONES.to_vec();
    bytes[TONES.len() - 9] ^= 1;
    assert_eq!(Sound::from_bytes(&bytes).unwrap_err().kind(), ErrorKind::Format);
}

/// Makes each page's checksum right again, so that damage gets as far as the decoder.
fn with_right_checksums(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let starts: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"OggS")).collect();
    for (&start, end) in starts.iter().zip(starts.iter().copied().skip(1).chain([bytes.len()])) {
        let page = &mut bytes[start..end];
        if page.len() >= 26 {
            page[22..26].fill(0);
            let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
            let sum =
                page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, shift));
            page[22..26].copy_from_slice(&sum.to_le_bytes());
        }
    }
    bytes
}

#[test]
fn damaged_ogg_files() {
    assert_eq!(with_right_checksums(TONES), TONES);
    assert_survives_damage(vec![TONES.to_vec()], 200, 64 << 20, |bytes| {
        play_sound(&with_right_checksums(bytes))
    });
}
