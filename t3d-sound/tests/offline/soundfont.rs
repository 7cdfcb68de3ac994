use t3d_sound::{Audio, ErrorKind, MusicOptions, SoundFont, Status};

use crate::allocation::assert_heap_untouched;
use crate::common::{assert_near, peak, pitch};
use crate::damage::{assert_playable, assert_survives_damage};
use crate::midi::Track;
use crate::*;

/// A font of one looping sine, whose middle C is 480 Hz so that it cannot pass for the built-in.
fn font_file() -> Vec<u8> {
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let named = |fields: &[u16]| [vec![0; 20], words(fields)].concat();
    let list = |form, chunks: &[(&[u8; 4], &[u8])]| wav::riff(form, chunks).split_off(8);
    let wave: Vec<_> =
        (0..346).map(|i| (2e4 * (i as f32 / 100.0 * TAU).sin()) as i16 as u16).collect();
    let (instrument, sample_mode, sample) = (41, 54, 53);
    let info = list(b"INFO", &[(b"ifil", &words(&[2, 1])), (b"INAM", b"Sine\0\0")]);
    let samples = list(b"sdta", &[(b"smpl", &words(&wave))]);
    let parameters = list(
        b"pdta",
        &[
            (b"phdr", &[named(&[0; 9]), named(&[0, 0, 1, 0, 0, 0, 0, 0, 0])].concat()),
            (b"pbag", &words(&[0, 0, 1, 0])),
            (b"pgen", &words(&[instrument, 0, 0, 0])),
            (b"inst", &[named(&[0]), named(&[1])].concat()),
            (b"ibag", &words(&[0, 0, 2, 0])),
            (b"igen", &words(&[sample_mode, 1, sample, 0, 0, 0])),
            (
                b"shdr",
                &[named(&[0, 0, 300, 0, 100, 0, 200, 0, 48_000, 0, 60, 0, 1]), named(&[0; 13])]
                    .concat(),
            ),
        ],
    );
    wav::riff(b"sfbk", &[(b"LIST", &info), (b"LIST", &samples), (b"LIST", &parameters)])
}

fn playing(track: Track, options: MusicOptions) -> Audio {
    let audio = Audio::offline(RATE);
    let font = SoundFont::from_bytes(&font_file()).unwrap();
    audio.play_music_with(&track.music().with_soundfont(&font), options);
    audio
}

#[test]
fn the_fonts_instrument_plays_bends_and_ends() {
    let audio = playing(Track::new().on(60).wait(250).bend(0).wait(250), MusicOptions::new());
    for hz in [480.0, 427.6] {
        assert_near(pitch(&render_left(&audio, SECOND / 4), RATE), hz, 1.0);
    }
    render(&audio, SECOND + RAMP_FRAMES);
    assert_eq!(audio.music_status(), Status::Stopped);
}

#[test]
fn looping_with_a_font_neither_allocates_nor_frees() {
    let audio = playing(
        (20..100).fold(Track::new(), Track::on).wait(120),
        MusicOptions::new().looping(true),
    );
    let mut frames = vec![[0.0; 2]; SECOND / 2];
    assert_heap_untouched(|| audio.render(&mut frames));
    assert!(peak(frames[SECOND * 4 / 10..].as_flattened()) > 0.1);
}

#[test]
fn a_note_too_high_for_its_loop_spares_the_other_sounds() {
    let up_five_octaves = Track::new().control(101, 0).control(100, 2).control(6, 124);
    let audio = playing(up_five_octaves.on(127).wait(500), MusicOptions::new());
    audio.play(&constant(0.5));
    assert_eq!(after_ramp(&audio), [0.5; 2]);
}

#[test]
fn bad_fonts_say_what_is_wrong() {
    let mut compressed = font_file();
    let samples = compressed.windows(4).position(|name| name == b"smpl").unwrap() + 8;
    compressed[samples..][..4].copy_from_slice(b"OggS");
    for (bytes, kind, cause) in [
        (&b"RIFF"[..], ErrorKind::Format, "not a SoundFont"),
        (&font_file()[..200], ErrorKind::Format, "cut short"),
        (&compressed, ErrorKind::Unsupported, "SF3"),
    ] {
        let error = SoundFont::from_bytes(bytes).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}, not {cause}");
    }
}

#[test]
fn damaged_fonts() {
    let music = Track::new().on(60).wait(100).music();
    assert_survives_damage(vec![font_file()], 500, 64 << 20, |bytes| {
        if let Ok(font) = SoundFont::from_bytes(bytes) {
            assert_playable(|audio| audio.play_music(&music.with_soundfont(&font)));
        }
    });
}
