use t3d_sound::{ErrorKind, Music, MusicOptions, Sound};

use crate::common::{assert_near, rms};
use crate::damage::assert_survives_damage;
use crate::streaming::*;
use crate::*;

/// `sox -D -n -r 22050 -b 16 tones.wav synth 0.25 sine 440 sine 660 vol 0.5; lame -b 64 tones.wav`
const TONES: &[u8] = include_bytes!("../data/tones.mp3");

#[test]
fn each_channel_is_its_tone_with_no_delay_or_padding() {
    let sound = Sound::from_bytes(TONES).unwrap();
    assert_eq!((sound.rate(), sound.channels(), sound.frame_count()), (22_050, 2, 5512));
    for (channel, hz) in [440.0, 660.0].into_iter().enumerate() {
        let samples = sound.samples().skip(channel).step_by(2);
        let original = sine(22_050, hz);
        let errors: Vec<_> = samples.zip(original.samples()).map(|(a, b)| a - b).collect();
        // A shift of one frame would make this 0.044 or more.
        assert_near(rms(&errors), 0.0, 0.025);
    }
}

#[test]
fn a_file_with_checksums_has_no_delay_or_padding_either() {
    // As `TONES`, with `lame -p`.
    let file = include_bytes!("../data/checksums.mp3");
    assert_eq!(Sound::from_bytes(file).unwrap().frame_count(), 5512);
    assert_streams_as_it_decodes(file);
}

#[test]
fn it_streams_and_loops_without_a_gap() {
    assert_streams_as_it_decodes(TONES);
    assert_music_calls_work(&Music::from_bytes(TONES).unwrap());
}

#[test]
fn tags_and_padding_around_the_frames_change_nothing() {
    let tag = [&b"ID3\x03\0\0\0\0\x01\0"[..], &[0xff; 128]].concat();
    let old_tag = [&b"TAG"[..], &[b' '; 125]].concat();
    for file in [[&tag, TONES, &old_tag].concat(), [&[0; 300], TONES].concat()] {
        assert_eq!(Sound::from_bytes(&file).unwrap(), Sound::from_bytes(TONES).unwrap());
    }
}

#[test]
fn a_cut_file_loops_what_it_has() {
    let file = &TONES[..TONES.len() * 3 / 4];
    let sound = Sound::from_bytes(file).unwrap();
    assert!((1000..5000).contains(&sound.frame_count()));
    let [whole, streamed] = [(); 2].map(|()| Audio::offline(RATE));
    whole.play_with(&sound, LOOP);
    let looping = MusicOptions::new().looping(true);
    streamed.play_music_with(&Music::from_bytes(file).unwrap(), looping);
    assert!(render(&whole, SECOND) == render(&streamed, SECOND));
}

#[test]
fn a_false_length_or_a_flood_of_false_headers_is_refused() {
    let mut endless = TONES.to_vec();
    let frame_count = endless.windows(4).position(|name| name == b"Info").unwrap() + 8;
    endless[frame_count..][..4].fill(0x7f);
    for file in [endless, b"\xff\xfb\x00".repeat(400_000)] {
        assert_eq!(Sound::from_bytes(&file).unwrap_err().kind(), ErrorKind::TooLarge);
        assert_eq!(Music::from_bytes(&file).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn damaged_mp3_files() {
    assert_survives_damage(vec![TONES.to_vec()], 200, 140 << 20, play_sound_and_music);
}
