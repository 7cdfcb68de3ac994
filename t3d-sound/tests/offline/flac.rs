use t3d_sound::{ErrorKind, Music, MusicOptions, Sound, Status};

use crate::common::peak;
use crate::damage::assert_survives_damage;
use crate::streaming::*;
use crate::*;

/// `sox -D -n -r 8000 -b 16 tones.wav synth 0.25 sine 440 sine 660 vol 0.5`, then
/// `flac -b 576 --no-padding --no-seektable -T LOOPSTART=500 -T LOOPEND=1500 tones.wav`
const TONES: &[u8] = include_bytes!("../data/tones.flac");
/// The low 32 bits of the stated length.
const LENGTH: std::ops::Range<usize> = 22..26;

fn with_length(frames: u32) -> Vec<u8> {
    let mut file = TONES.to_vec();
    file[LENGTH].copy_from_slice(&frames.to_be_bytes());
    file
}

#[test]
fn each_channel_is_its_tone() {
    let sound = Sound::from_bytes(TONES).unwrap();
    assert_eq!((sound.rate(), sound.channels(), sound.frame_count()), (8000, 2, 2000));
    assert_eq!(sound.loop_points(), Some(500..=1499));
    for (channel, hz) in [440.0, 660.0].into_iter().enumerate() {
        let (samples, original) = (sound.samples().skip(channel).step_by(2), sine(8000, hz));
        let errors: Vec<_> = samples.zip(original.samples()).map(|(a, b)| a - b).collect();
        // SoX's resampler rings at the two ends.
        assert!(peak(&errors[200..1800]) < 1e-4);
    }
}

#[test]
fn it_streams_and_loops_without_a_gap() {
    assert_streams_as_it_decodes(TONES);
    assert_music_calls_work(&Music::from_bytes(TONES).unwrap());
}

#[test]
fn an_unstated_length_and_tags_at_either_end_change_nothing() {
    let tagged = |file: &[u8]| [b"ID3\x03\0\0\0\0\0\x02..", file, b"TAG and a title"].concat();
    for file in [with_length(0), tagged(TONES), tagged(&with_length(0))] {
        assert_eq!(Sound::from_bytes(&file).unwrap(), Sound::from_bytes(TONES).unwrap());
    }
}

#[test]
fn bad_files_say_what_is_wrong() {
    let (mut changed, mut deep) = (TONES.to_vec(), TONES.to_vec());
    changed[TONES.len() - 9] ^= 1;
    deep[20] |= 1;
    for (file, kind, cause) in [
        (&TONES[..30], ErrorKind::Format, "header is cut short"),
        (&TONES[..TONES.len() - 9], ErrorKind::Format, "it is cut short"),
        (&changed, ErrorKind::Format, "damaged"),
        (&deep, ErrorKind::Unsupported, "32 bits"),
        (&with_length(100_000_000), ErrorKind::TooLarge, "load it as `Music`"),
    ] {
        let error = Sound::from_bytes(file).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}, not {cause}");
    }
}

#[test]
fn damaged_music_plays_up_to_the_damage_and_stops() {
    let music = Music::from_bytes(&TONES[..TONES.len() / 2]).unwrap();
    let audio = Audio::offline(8000);
    audio.play_music_with(&music, MusicOptions::new().looping(true));
    assert!(peak(&render_left(&audio, 500)[400..]) > 0.4);
    render(&audio, 1500);
    assert_eq!(audio.music_status(), Status::Stopped);
}

#[test]
fn damaged_flac_files() {
    let specimens = vec![TONES.to_vec(), with_length(0)];
    assert_survives_damage(specimens, 300, 140 << 20, play_sound_and_music);
}
