use t3d_sound::{Audio, ErrorKind, Music, MusicOptions, SoundFont, Status};

use crate::allocation::assert_heap_untouched;
use crate::common::{assert_near, peak, pitch};
use crate::damage::{assert_playable, assert_survives_damage};
use crate::midi::Track;
use crate::*;

const INSTRUMENT: u16 = 41;
const KEY_RANGE: u16 = 43;
const SAMPLE: u16 = 53;
const SAMPLE_MODE: u16 = 54;

/// A font of one looping sine, whose middle C is 480 Hz so that it cannot pass for the built-in.
fn font_file() -> Vec<u8> {
    font_with(
        Zones::repeated(1, &[INSTRUMENT, 0]),
        Zones::repeated(1, &[SAMPLE_MODE, 1, SAMPLE, 0]),
    )
}

/// The zones of a preset or an instrument.
struct Zones {
    /// The index of each zone's first generator, and then that of the end.
    starts: Vec<u16>,
    /// Pairs of a generator and its value.
    generators: Vec<u16>,
}

impl Zones {
    fn repeated(count: u16, generators: &[u16]) -> Self {
        let starts = (0..=count).map(|zone| zone * (generators.len() as u16 / 2)).collect();
        Self { starts, generators: generators.repeat(count.into()) }
    }
}

fn font_with(preset: Zones, instrument: Zones) -> Vec<u8> {
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let count = |zones: &Zones| zones.starts.len() as u16 - 1;
    let bags =
        |zones: &Zones| words(&zones.starts.iter().flat_map(|&at| [at, 0]).collect::<Vec<_>>());
    let generators = |zones: &Zones| [words(&zones.generators), vec![0; 4]].concat();
    let named = |fields: &[u16]| [vec![0; 20], words(fields)].concat();
    let list = |form, chunks: &[(&[u8; 4], &[u8])]| wav::riff(form, chunks).split_off(8);
    let wave: Vec<_> =
        (0..346).map(|i| (2e4 * (i as f32 / 100.0 * TAU).sin()) as i16 as u16).collect();
    let info = list(b"INFO", &[(b"ifil", &words(&[2, 1])), (b"INAM", b"Sine\0\0")]);
    let samples = list(b"sdta", &[(b"smpl", &words(&wave))]);
    let parameters = list(
        b"pdta",
        &[
            (b"phdr", &[named(&[0; 9]), named(&[0, 0, count(&preset), 0, 0, 0, 0, 0, 0])].concat()),
            (b"pbag", &bags(&preset)),
            (b"pgen", &generators(&preset)),
            (b"inst", &[named(&[0]), named(&[count(&instrument)])].concat()),
            (b"ibag", &bags(&instrument)),
            (b"igen", &generators(&instrument)),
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
fn each_pass_of_a_loop_starts_from_fresh_channels() {
    let font = SoundFont::from_bytes(&font_file()).unwrap();
    let music = Music::from_bytes(include_bytes!("../data/coarse-tune.mid")).unwrap();
    let audio = Audio::offline(RATE);
    audio.play_music_with(&music.with_soundfont(&font), MusicOptions::new().looping(true));
    assert_eq!(music::keys_heard(&audio, 4, 480.0), [72, 77, 72, 77]);

    let changes = [(7, 20), (39, 127), (10, 0), (42, 127), (91, 127), (93, 127), (0, 5), (101, 0)];
    let tunings = [(100, 0), (6, 12), (38, 50), (100, 1), (6, 100), (38, 99)];
    let note = Track::new().bend(0).on(60).wait(300).off(60).wait(2700);
    let track =
        changes.iter().chain(&tunings).fold(note, |track, &(n, value)| track.control(n, value));
    let audio = playing(track.wait(1000), MusicOptions::new().looping(true));
    let [first, second] = [(); 2].map(|()| render(&audio, 4 * SECOND));
    let samples = first.as_flattened().iter().zip(second.as_flattened());
    assert!(peak(&samples.map(|(a, b)| a - b).collect::<Vec<_>>()) < 1e-4);
}

#[test]
fn small_fonts_that_cost_too_much_are_refused() {
    let one_instrument = || Zones::repeated(1, &[INSTRUMENT, 0]);
    // Every other zone owns all the generators.
    let backwards =
        Zones { starts: [0, 60_000].repeat(30_000), generators: [SAMPLE, 0].repeat(60_000) };
    // The first zone is global, and is applied to all the others.
    let huge_global = Zones {
        starts: [0].into_iter().chain(30_000..=60_000).collect(),
        generators: [[SAMPLE_MODE, 1].repeat(30_000), [SAMPLE, 0].repeat(30_000)].concat(),
    };
    let silent_regions = Zones::repeated(8000, &[KEY_RANGE, 0x0001, SAMPLE, 0]);
    for (file, cause) in [
        (font_with(one_instrument(), backwards), "zones"),
        (font_with(one_instrument(), huge_global), "zones"),
        (
            font_with(Zones::repeated(8000, &[INSTRUMENT, 0]), Zones::repeated(8000, &[SAMPLE, 0])),
            "regions",
        ),
        (font_with(Zones::repeated(8000, &[INSTRUMENT, 0]), silent_regions), "regions"),
    ] {
        let used = allocation_counter::measure(|| {
            let error = SoundFont::from_bytes(&file).unwrap_err();
            assert!(
                error.kind() == ErrorKind::TooLarge && error.to_string().contains(cause),
                "{error}"
            );
        });
        assert!(used.bytes_max < 16 << 20);
    }
}

#[test]
fn many_regions_are_fine_if_few_answer_each_key() {
    let layers = (0..128).flat_map(|key| [KEY_RANGE, key * 0x101, SAMPLE, 0].repeat(20)).collect();
    let instrument = Zones { generators: layers, ..Zones::repeated(128 * 20, &[0; 4]) };
    SoundFont::from_bytes(&font_with(Zones::repeated(2, &[INSTRUMENT, 0]), instrument)).unwrap();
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
