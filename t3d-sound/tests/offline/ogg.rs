use t3d_sound::{ErrorKind, Sound};

use crate::common::{assert_near, pitch_near, rms};
use crate::damage::{play_sound, survive};

/// `sox -n -r 22050 -C 0 --comment '' tones.ogg synth 0.25 sine 440 sine 660 vol 0.5`
const TONES: &[u8] = include_bytes!("../data/tones.ogg");

#[test]
fn each_channel_keeps_its_tone_and_the_length_is_exact() {
    let sound = Sound::from_bytes(TONES).unwrap();
    assert_eq!((sound.rate(), sound.channels(), sound.frames()), (22_050, 2, 5512));
    for (channel, hz) in [440.0, 660.0].into_iter().enumerate() {
        let samples: Vec<_> = sound.samples().skip(channel).step_by(2).collect();
        assert_near(pitch_near(&samples, 22_050, hz), hz, 1.0);
        assert_near(rms(&samples), 0.354, 0.02);
    }
}

#[test]
fn a_changed_byte_is_an_error() {
    let mut bytes = TONES.to_vec();
    bytes[TONES.len() - 9] ^= 1;
    assert_eq!(Sound::from_bytes(&bytes).unwrap_err().kind(), ErrorKind::Format);
}

#[test]
fn damaged_ogg_files() {
    survive(vec![TONES.to_vec()], 200, 4 << 20, play_sound);
}
