use proptest::prelude::*;
use t3d_sound::{Audio, PlayOptions};

use crate::*;

fn heard(samples: &[f32], options: PlayOptions, frames: usize) -> Vec<f32> {
    let audio = Audio::offline(RATE);
    audio.play_with(&mono(22_050, samples), options);
    render_left(&audio, frames)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_loop_equals_the_sound_repeated(length in prop_oneof![1..9usize, 9..300usize], pitch in 0.1..12.0f32) {
        let (sound, once) = (noise(length), PlayOptions::new().pitch(pitch));
        let repeated = sound.repeat(6000 / length + 1);
        prop_assert_eq!(heard(&sound, once.looping(true), 1000), heard(&repeated, once, 1000));
    }

    #[test]
    fn loop_points_repeat_their_part_after_an_intro(first in 0..40usize, length in 2..60usize, pitch in 0.1..12.0f32) {
        let (sound, once) = (noise(100), PlayOptions::new().pitch(pitch));
        let spelled_out = [&sound[..first], &sound[first..][..length].repeat(6000 / length)].concat();
        let looped = once.looping(true).loop_points(first..=first + length - 1);
        prop_assert_eq!(heard(&sound, looped, 1000), heard(&spelled_out, once, 1000));
    }
}

#[test]
fn loop_points_do_not_switch_looping_on() {
    let options = PlayOptions::new();
    assert_eq!(
        heard(&noise(50), options.loop_points(5..=20), 300),
        heard(&noise(50), options, 300)
    );
}

#[test]
fn useless_loop_points_repeat_the_whole_sound() {
    for (first, last) in [(0, 0), (30, 10), (50, 90), (0, usize::MAX)] {
        let looped = heard(&noise(50), LOOP.loop_points(first..=last), 300);
        assert_eq!(looped, heard(&noise(50), LOOP, 300));
    }
}

#[test]
fn a_seamless_copy_loops_without_the_click() {
    let ends_on_a_crest = sine(RATE, 100.25);
    let worst_step = |sound| {
        let audio = Audio::offline(RATE);
        audio.play_with(sound, LOOP);
        largest_step(&render_left(&audio, 2 * SECOND))
    };
    let seamless = ends_on_a_crest.seamless(millis(10));
    assert!(worst_step(&ends_on_a_crest) > 0.45);
    assert!(worst_step(&seamless) < 0.008);
    assert_eq!(seamless.duration(), millis(990));
    assert_eq!(mono(RATE, &noise(5)).seamless(Duration::MAX).frame_count(), 3);
}
