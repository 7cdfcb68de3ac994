//! The mixer and the synthesizer give the same bits as in version 0.1.0.

use t3d_sound::{Audio, MusicOptions, Sound};

use crate::*;

/// FNV-1a, over the bits of the samples.
fn checksum(frames: &[[f32; 2]]) -> u64 {
    let mut sum = 0xcbf2_9ce4_8422_2325_u64;
    for sample in frames.as_flattened() {
        sum = (sum ^ u64::from(sample.to_bits())).wrapping_mul(0x100_0000_01b3);
    }
    sum
}

/// Plays `plays` sounds a tick, of every kind, and keeps changing earlier ones.
fn busy_game(plays: usize) -> Vec<[f32; 2]> {
    let sounds = [(11_025, 1, 900), (44_100, 2, 7000), (48_000, 2, 60), (22_050, 1, 5)].map(
        |(rate, channels, length)| Sound::from_samples(rate, channels, &noise(length)).unwrap(),
    );
    let mut state = 1_u32;
    let mut random = |limit: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as usize % limit
    };
    let audio = Audio::offline(RATE);
    let (mut voices, mut frames) = (Vec::new(), Vec::new());
    for _tick in 0..40 {
        for _ in 0..plays {
            let options = PlayOptions::new()
                .volume(0.02)
                .pitch(0.3 + random(300) as f32 / 100.0)
                .looping(random(3) == 0)
                .music(random(9) == 0);
            voices.push(audio.play_with(&sounds[random(4)], options));
            let voice = &voices[voices.len() - 1 - random(voices.len().min(300))];
            match random(12) {
                0 => voice.stop(),
                1 => voice.pause(),
                2 => voice.resume(),
                3 => voice.fade_out(millis(30)),
                4 | 5 => voice.set_pan(random(200) as f32 / 100.0 - 1.0),
                6 => voice.set_volume(random(50) as f32 / 100.0),
                _ => voice.set_pitch(0.3 + random(300) as f32 / 100.0),
            }
        }
        frames.extend(render(&audio, 1 + random(900)));
    }
    frames
}

#[test]
fn voices_mix_and_displace_one_another_as_released() {
    assert_eq!(
        [3, 60, 700].map(|plays| checksum(&busy_game(plays))),
        [5862779377688149625, 15548850490966877601, 7496582364441198118]
    );
}

#[test]
fn midi_sounds_as_released() {
    let rendered = |looping| {
        let audio = Audio::offline(44_100);
        audio.play_music_with(&midi::band(), MusicOptions::new().looping(looping));
        checksum(&render(&audio, 2 * SECOND))
    };
    assert_eq!([false, true].map(rendered), [10366792086917657053, 5924704395508950744]);
}
