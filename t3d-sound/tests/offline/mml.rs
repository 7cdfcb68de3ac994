//! Tunes as text: what is heard, what other dialects write, and what is refused.

use std::fs;

use t3d_sound::{ErrorKind, Music, MusicOptions, timeline};

use crate::common::{assert_near, peak, pitch, rms};
use crate::damage::{assert_playable, assert_survives_damage};
use crate::*;

/// A nearly pure tone with a quick start and end, and no reverb.
const PLAIN: &str = "@74 @reverb0";
const TUNE: &str = "// A tune, ré\nt132 @10 l8 o5 [c d+ : e-4.]3 'ceg'2^8 $ r n62 v9 q4 g&g;\n\n\
                    /* bass */ @32 o2 c1 | >c2 @drums @pan30 <f#16\n";

fn tune(text: &str) -> Music {
    Music::from_mml(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn play(music: &Music, looping: bool, frames: usize) -> Vec<[f32; 2]> {
    let audio = Audio::offline(RATE);
    audio.play_music_with(music, MusicOptions::new().looping(looping));
    render(&audio, frames)
}

fn heard(text: &str, seconds: usize) -> Vec<f32> {
    play(&tune(text), false, seconds * SECOND).iter().map(|frame| frame[0]).collect()
}

fn between(samples: &[f32], from_millis: usize, to_millis: usize) -> &[f32] {
    &samples[48 * from_millis..48 * to_millis]
}

/// The frames at which sound starts after at least 10 ms of silence.
fn onsets(samples: &[f32]) -> Vec<usize> {
    let loud: Vec<usize> = (0..samples.len()).filter(|&at| samples[at].abs() > 0.002).collect();
    let later = loud.windows(2).filter(|pair| pair[1] - pair[0] > 480).map(|pair| pair[1]);
    loud.first().copied().into_iter().chain(later).collect()
}

fn sounds_alike(a: &Music, b: &Music) -> bool {
    let frames = (a.duration().as_secs_f32() * RATE as f32) as usize;
    a.duration() == b.duration() && play(a, false, frames) == play(b, false, frames)
}

#[test]
fn notes_have_their_pitches() {
    let samples = heard(&format!("{PLAIN} c a >c+ <<b- o6 e n69 k-12 a k0 o4 y50 a"), 4);
    let pitches = [261.63, 440.0, 554.37, 233.08, 1318.51, 440.0, 880.0, 452.89];
    for (beat, hz) in pitches.into_iter().enumerate() {
        let note = between(&samples, 500 * beat + 200, 500 * beat + 480);
        assert_near(pitch(note, RATE), hz, hz * 0.001);
    }
}

#[test]
fn notes_start_on_time_through_a_change_of_tempo_in_another_voice() {
    let samples = heard(&format!("{PLAIN} q1 c c8 c4. c4^8 r8 l6 ccc c8.. c ; r1 r4 t60 r1"), 7);
    let expected = [0.0, 0.5, 0.75, 1.5, 2.5, 3.1667, 3.8333, 4.5, 5.375];
    let starts = onsets(&samples);
    assert_eq!(starts.len(), expected.len());
    for (frame, seconds) in starts.into_iter().zip(expected) {
        assert_near(frame as f32 / RATE as f32, seconds, 0.002);
    }
}

#[test]
fn voices_do_not_drift_whatever_their_lengths() {
    let whole_notes = |count: u32| tune(&format!("t97 [r1]{count}")).duration();
    for bar in ["[c12]12", "[c8. c16]4", "[c7]7", "[c59]59", "[c48..]16 [c48]20", "[c20]20"] {
        let duration = tune(&format!("t97 [{bar}]1500")).duration();
        assert!(duration.abs_diff(whole_notes(1500)) < Duration::from_micros(1), "{bar}");
    }
}

#[test]
fn a_loop_keeps_time_and_leaves_out_the_introduction() {
    let music = tune(&format!("{PLAIN} t97 q1 o5 c $ o4 a r8"));
    let samples: Vec<f32> = play(&music, true, 30 * SECOND).iter().map(|frame| frame[0]).collect();
    let starts = onsets(&samples);
    assert_eq!(starts.len(), 33);
    for (pass, &start) in starts[1..].iter().enumerate() {
        assert_near(start as f32 / RATE as f32, (1.0 + 1.5 * pass as f32) * 60.0 / 97.0, 0.002);
        assert_near(pitch(&samples[start..][..4000], RATE), 440.0, 2.0);
    }
}

#[test]
fn a_loop_sounds_like_the_tune_written_twice() {
    let looped = play(&tune("@46 c e g >c ; @32 o2 c1"), true, 4 * SECOND);
    assert!(looped == play(&tune("@46 [c e g >c<] ; @32 o2 [c1]"), false, 4 * SECOND));
}

#[test]
fn a_rollback_keeps_the_same_tune_playing_and_replaces_another_of_the_same_length() {
    for (corrected, hz) in [("a e", 329.63), ("c c", 261.63)] {
        let audio = Audio::offline(RATE);
        timeline::start(&audio, 0);
        let mut before = timeline::save(&audio);
        let run_tick = |notes: &str, frames| {
            audio.play_music(&tune(&format!("{PLAIN} {notes}")));
            timeline::end_tick(&audio, millis(450));
            timeline::play(&audio, false);
            render_left(&audio, frames)
        };
        run_tick("a e", 3 * SECOND / 5);
        timeline::swap(&audio, &mut before);
        assert_near(pitch(&run_tick(corrected, SECOND / 4)[4000..], RATE), hz, 1.0);
    }
}

#[test]
fn volume_gate_pan_and_drums_are_heard() {
    let level =
        |text: &str, from, to| rms(between(&heard(&format!("{PLAIN} {text}"), 1), from, to));
    assert!(level("v15 c", 0, 500) > 2.0 * level("v8 c", 0, 500));
    assert!(level("v0 c", 0, 500) < 1e-6);
    assert!(level("q4 c2", 400, 500) > 0.02 && level("q4 c2", 750, 1000) < 0.001);
    assert!(level("@pan127 c", 0, 500) < 1e-6 && level("@pan0 c", 0, 500) > 0.02);
    assert_near(pitch(between(&heard("@drums o2 c", 1), 60, 300), RATE), 56.0, 3.0);
    // The tenth voice must not land on MIDI's drum channel.
    let tenth = heard(&format!("{} {PLAIN} a", "r;".repeat(9)), 1);
    assert_near(pitch(between(&tenth, 100, 400), RATE), 440.0, 0.5);
}

#[test]
fn other_spellings_sound_the_same() {
    for (text, plain) in [
        ("PLAY \"MB T 240 O3 L8 C# D- P4 N0 E 16\"", "t240 o3 c+8 c+8 r4 r8 e16"),
        ("MS c MN d ML e", "q6 c q7 d q8 e"),
        ("MML@t200l8.cn48&n48,,o3c&;\nMML@e;", "t200 c8. c4. ; o3 c ; e"),
        ("T200 Q50 V127 @ENV1{30,20,100} @VIB0 C4&16 K2 C", "t200 q4 v15 c4^16 d"),
        ("c8&c8 c8^ l16 c.&l8c", "c4 c4. c8.."),
        ("q4 c&d e", "q8 c q4 d e"),
        ("l8. c. l4 c..", "c8.. c4.."),
        ("c♯ e♭ c++ b+ c-", "c+ d+ d >c <<b"),
        ("l16 [c [d]3 : e]2 [3 f>] [g]1", "l16 cddde cddd f>f>f>g"),
        ("v10 c (c (3 c )9 c", "v10 c v9 c v6 c v15 c"),
        ("'c e- >c'8 & 'ce->c'8 d", "'ce->c'4 d"),
        ("t200;\n#title; x\r\n\tc | d // e; f\r /* g\n; */ e\u{a0}\u{1a}", "t200 cde"),
    ] {
        assert!(sounds_alike(&tune(text), &tune(plain)), "{text}");
    }
    assert!(!sounds_alike(&tune("c8 c8"), &tune("c4")));
    let chord = tune("'ceg' ; ; c2 r");
    assert_eq!((chord.note_count(), chord.track_count()), (4, 2));
    assert_eq!((chord.last_note(), chord.duration()), (millis(1000), millis(1500)));
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{TUNE}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    for bytes in [
        format!("\u{feff}#title\n{TUNE}").replace('\n', "\r\n").into_bytes(),
        TUNE.replace('\n', "\r").into_bytes(),
        TUNE.to_uppercase().into_bytes(),
        TUNE.chars().map(|latin_1| latin_1 as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert!(sounds_alike(&Music::from_bytes(&bytes).unwrap(), &tune(TUNE)));
    }
}

#[test]
fn mistakes_give_the_line_the_column_and_the_cause() {
    for (text, message) in [
        ("cde x", "line 1, column 5: `x` is not a command"),
        ("\u{feff}/* é♯ */ h", "line 1, column 10: `h` is not a command: the notes are"),
        ("c\r\n\r\n d\r  o", "line 4, column 3: `o` needs an octave from 0 to 9"),
        ("c #d", "line 1, column 3: `#` is not a command: a sharp"),
        ("c0", "line 1, column 2: a length is from 1 to 384, not 0"),
        ("t99999999999 c", "line 1, column 2: a tempo is from 10 to 999, not 99999999999"),
        ("c.........", "line 1, column 10: a length has at most 8 dots"),
        ("v9 c v16 c", "line 1, column 7: a volume is from 0 to 15, not 16"),
        ("q9 c", "line 1, column 2: a gate time is from 0 to 8, not 9"),
        ("c [d ; e]", "line 1, column 3: this `[` has no `]`"),
        ("c]", "line 1, column 2: this `]` has no `[`"),
        ("[c]0", "line 1, column 4: a repeat count is from 1 to 9999, not 0"),
        ("c : d", "line 1, column 3: `:` belongs between"),
        ("c 'ce\ng'", "line 1, column 3: this chord has no closing"),
        ("'c4e'", "line 1, column 3: a chord holds only notes"),
        ("c /* d", "line 1, column 3: this comment has no closing"),
        ("c ; ^4 c", "line 1, column 5: this tie has no note before it"),
        ("[c >]9", "line 1, column 2: this note is too high to play: it is in octave 10"),
        ("// nothing\nt90", "line 2, column 4: the tune has no notes"),
        ("cde ; t200", "line 1, column 7: these commands have no notes after them"),
    ] {
        let error = Music::from_mml(text).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}, not {message}");
        assert_eq!(error.kind(), ErrorKind::Format);
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cave.mml");
    fs::write(&path, "cde fga\nbag fed\ncde fga\nbag fed\nfg\0").unwrap();
    let expected = format!("{}: line 5, column 3: `\\0` is not a command", path.display());
    assert_eq!(Music::load(&path).unwrap_err().to_string(), expected);
}

#[test]
fn tunes_past_a_limit_are_refused_before_they_take_memory() {
    for (text, cause) in [
        ("[[[c]9999]9999]9999".into(), "column 10: with its repeats written out"),
        ("c [[[]9999]9999]9999".into(), "250000 notes and commands"),
        ("[".repeat(17), "column 17: repeats nest at most 16 deep"),
        ("c;".repeat(16), "column 31: a tune has at most 15 voices"),
        (format!("'{}'", "c".repeat(17)), "column 18: a chord has at most 16 notes"),
        ("t10 [r1]3601 c".into(), "column 14: the music is longer than the limit of 24 hours"),
        ("c".repeat((1 << 20) + 1), "1 MiB"),
    ] {
        let used = allocation_counter::measure(|| {
            let error = Music::from_mml(&text).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}, not {cause}");
            assert_eq!(error.kind(), ErrorKind::TooLarge);
        });
        assert!(used.bytes_max < 10_000, "{cause}");
    }
}

#[test]
fn the_densest_tune_loads_in_bounded_memory_and_plays_below_full_scale() {
    let used = allocation_counter::measure(|| {
        let music = tune("t999 l384 v15 r $ [['cdefgab>cdefgab>c']100]150");
        assert_eq!(music.note_count(), 225_000);
        assert!(peak(play(&music, true, SECOND / 10).as_flattened()) < 1.0);
    });
    assert!(used.bytes_max < 64 << 20, "{}", used.bytes_max);
}

#[test]
fn damaged_mml_files() {
    let others = "MML@t200l8.cn48&n48,[2[c<)]9:>'c>e']; PLAY \"MS K-3 Y+9 @ENV1{3,2} V99 Q50 C&4\"";
    let specimens = vec![TUNE.into(), others.into()];
    assert_survives_damage(specimens, 3000, 64 << 20, |bytes| {
        if let Ok(music) = Music::from_bytes(bytes) {
            assert_playable(|audio| {
                audio.play_music_with(&music, MusicOptions::new().looping(true))
            });
        }
    });
}

proptest::proptest! {
    #![proptest_config(seeded(3000))]

    /// Random bytes seldom get past the scanner. Random commands do.
    #[test]
    fn any_commands_load_or_fail_at_a_place_in_the_text(
        text in "(c|b-|r|n127|'c>g'|[<>&^$:;()\\[\\]]|\\[c|c\\]99|l7\\.|c384|v0|v99|q0|q99|t10|@drums){1,12}",
    ) {
        match Music::from_mml(&text) {
            Ok(music) => assert!(music.last_note() <= music.duration() && !music.duration().is_zero()),
            Err(error) => {
                let message = error.to_string();
                let (column, _) = message["line 1, column ".len()..].split_once(':').unwrap();
                assert!(column.parse::<usize>().unwrap() <= text.len() + 1, "{message}");
            }
        }
    }
}
