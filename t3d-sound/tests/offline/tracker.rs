//! Writes the same small song as MOD, XM, S3M and IT, and checks how it plays.

use t3d_sound::{Audio, ErrorKind, Music, MusicOptions, Sound, Status};

use crate::common::{assert_near, pitch, rms};
use crate::damage::assert_survives_damage;
use crate::streaming::*;
use crate::*;

/// At speed 6 and 125 beats a minute a row lasts 120 ms.
const PATTERN_FRAMES: usize = ROWS * SECOND * 12 / 100;
const ROWS: usize = 4;
/// The sample is one cycle of 32 frames, and the first note plays it at 8,363 frames a second.
const FIRST_HZ: f32 = 8363.0 / 32.0;

/// Each pattern holds one note, this many octaves above the first. The last jumps to the second.
const OCTAVES: [u8; 3] = [0, 1, 0];

fn wave() -> Vec<u8> {
    (0..32).map(|i| (100.0 * (i as f32 / 32.0 * TAU).sin()) as i8 as u8).collect()
}

fn put(file: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    file.resize(file.len().max(offset + bytes.len()), 0);
    file[offset..][..bytes.len()].copy_from_slice(bytes);
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn mod_file() -> Vec<u8> {
    let mut file = Vec::new();
    put(&mut file, 42, &[0, 16, 0, 64, 0, 0, 0, 16]);
    put(&mut file, 950, &[3, 127, 0, 1, 2]);
    put(&mut file, 1080, b"M.K.");
    for (index, octave) in OCTAVES.into_iter().enumerate() {
        let start = 1084 + 1024 * index;
        put(&mut file, start, &(428_u16 >> octave).to_be_bytes());
        put(&mut file, start + 2, &[0x10]);
        let jump_or_break = if index == 2 { [0x0b, 1] } else { [0x0d, 0] };
        put(&mut file, start + 16 * (ROWS - 1) + 2, &jump_or_break);
    }
    put(&mut file, 1084 + 3 * 1024, &wave());
    file
}

fn xm_file() -> Vec<u8> {
    let mut file = b"Extended Module: ".to_vec();
    put(&mut file, 37, b"\x1a");
    put(&mut file, 58, &words(&[0x104, 276, 0, 3, 0, 2, 3, 1, 1, 6, 125]));
    put(&mut file, 80, &[0, 1, 2]);
    file.resize(336, 0);
    for (index, octave) in OCTAVES.into_iter().enumerate() {
        let mut cells = vec![0x83, 49 + 12 * octave, 1];
        cells.extend([0x80; 2 * ROWS - 2]);
        cells.extend(if index == 2 { &[0x98, 0x0b, 1][..] } else { &[0x80] });
        file.extend([9, 0, 0, 0, 0]);
        file.extend(words(&[ROWS as u16, cells.len() as u16]));
        file.extend(cells);
    }
    let instrument = file.len();
    put(&mut file, instrument, &longs(&[263]));
    put(&mut file, instrument + 27, &words(&[1, 40]));
    put(&mut file, instrument + 263, &[longs(&[32, 0, 32]), vec![64, 0, 1, 128]].concat());
    let wave = wave();
    let deltas = wave.iter().zip([0].iter().chain(&wave)).map(|(now, old)| now.wrapping_sub(*old));
    put(&mut file, instrument + 303, &deltas.collect::<Vec<_>>());
    file
}

fn s3m_file() -> Vec<u8> {
    let mut file = Vec::new();
    put(&mut file, 28, b"\x1a\x10");
    put(&mut file, 32, &words(&[4, 1, 3, 0, 0x1320, 2]));
    put(&mut file, 44, b"SCRM\x40\x06\x7d\xb0");
    put(&mut file, 64, &[[0, 8].as_slice(), &[255; 30], &[0, 1, 2, 255]].concat());
    put(&mut file, 100, &words(&[7, 16, 24, 32]));
    put(&mut file, 112, &[1]);
    put(
        &mut file,
        126,
        &[words(&[13]), longs(&[32, 0, 32]), vec![64, 0, 0, 1], longs(&[8363])].concat(),
    );
    put(&mut file, 188, b"SCRS");
    put(&mut file, 208, &wave().iter().map(|sample| sample ^ 0x80).collect::<Vec<_>>());
    for (index, octave) in OCTAVES.into_iter().enumerate() {
        let jump_or_break = if index == 2 { [0x80, 2, 1] } else { [0x80, 3, 0] };
        let note = [0x20, 0x40 + 0x10 * octave, 1];
        let rows = [&note[..], &[0; ROWS - 1], &jump_or_break, &[0; 65 - ROWS]].concat();
        put(&mut file, 256 + 128 * index, &[words(&[2 + rows.len() as u16]), rows].concat());
    }
    file
}

/// An IT file of one sample, whose patterns have the given row counts and packed rows.
fn it_with(orders: &[u8], patterns: &[(u16, Vec<u8>)]) -> Vec<u8> {
    let mut file = b"IMPM".to_vec();
    put(
        &mut file,
        32,
        &words(&[orders.len() as u16, 0, 1, patterns.len() as u16, 0x214, 0x214, 9]),
    );
    put(&mut file, 48, &[128, 48, 6, 125, 128]);
    put(&mut file, 64, &[&[32; 64], &[64; 64], orders].concat());
    let pointers = file.len();
    let sample = pointers + 4 + 4 * patterns.len();
    put(&mut file, pointers, &longs(&[sample as u32]));
    put(&mut file, sample, b"IMPS");
    put(&mut file, sample + 17, &[64, 0x11, 64]);
    put(
        &mut file,
        sample + 46,
        &[vec![1, 32], longs(&[32, 0, 32, 8363, 0, 0, sample as u32 + 80, 0])].concat(),
    );
    file.extend(wave());
    for (index, (rows, packed)) in patterns.iter().enumerate() {
        let start = file.len() as u32;
        put(&mut file, pointers + 4 + 4 * index, &longs(&[start]));
        file.extend(words(&[packed.len() as u16, *rows, 0, 0]));
        file.extend(packed);
    }
    file
}

fn it_file() -> Vec<u8> {
    let patterns = OCTAVES.into_iter().enumerate().map(|(index, octave)| {
        let jump: &[u8] = if index == 2 { &[0x81, 8, 2, 1] } else { &[] };
        (ROWS as u16, [&[0x81, 3, 60 + 12 * octave, 1][..], &[0; ROWS - 1], jump, &[0]].concat())
    });
    it_with(&[0, 1, 2, 255], &patterns.collect::<Vec<_>>())
}

fn files() -> [(&'static str, Vec<u8>); 4] {
    [("mod", mod_file()), ("xm", xm_file()), ("s3m", s3m_file()), ("it", it_file())]
}

#[test]
fn each_format_plays_in_tune_and_in_time_and_loops_at_its_own_jump() {
    for (name, file) in files() {
        let music = Music::from_bytes(&file).unwrap();
        assert_eq!(music.duration(), millis(1440), "{name}");
        let audio = Audio::offline(RATE);
        audio.play_music_with(&music, MusicOptions::new().looping(true));
        for octave in [0, 1, 0, 1, 0, 1] {
            let samples = render_left(&audio, PATTERN_FRAMES);
            let hz = FIRST_HZ * (1 << octave) as f32;
            // An Amiga plays 1% lower. The edges show that no pattern is late or leaves a gap.
            for part in [&samples[..2400], &samples[PATTERN_FRAMES - 2400..]] {
                assert_near(pitch(part, RATE), hz, hz * 0.012);
            }
            assert!(samples.chunks(400).skip(1).all(|part| rms(part) > 0.01), "{name}");
        }
    }
}

#[test]
fn a_single_pass_ends_on_time_without_a_click() {
    for (name, file) in files() {
        let audio = Audio::offline(RATE);
        audio.play_music(&Music::from_bytes(&file).unwrap());
        let mut samples = render_left(&audio, 3 * PATTERN_FRAMES - 100);
        assert_eq!(audio.music_status(), Status::Playing, "{name}");
        samples.extend(render_left(&audio, 300));
        assert_eq!(audio.music_status(), Status::Stopped, "{name}");
        let (steady, end) = samples[samples.len() - 3000..].split_at(1500);
        assert!(largest_step(end) <= 1.1 * largest_step(steady), "{name}");
    }
}

#[test]
fn the_music_calls_work_and_a_module_is_not_a_sound() {
    assert_music_calls_work(&Music::from_bytes(&xm_file()).unwrap());
    assert!(Sound::from_bytes(&xm_file()).unwrap_err().to_string().contains("`Music`"));
}

#[test]
fn small_modules_that_take_gigabytes_or_minutes_are_refused() {
    // Each row repeats all before it 16 times, counted by a channel of its own.
    let nested_loops = (1..=8).flat_map(|channel| [0x80 | channel, 8, 19, 0xbf, 0]).collect();
    let alternating_instruments = |rows: u16, channels: u8| {
        let row = |row: u16| {
            let cells =
                (1..=channels).flat_map(move |channel| [0x80 | channel, 2, 1 + row as u8 % 2]);
            cells.chain([0])
        };
        (rows, (0..rows).flat_map(row).collect())
    };
    let mut long_sample = it_file();
    let length = long_sample.windows(4).position(|name| name == b"IMPS").unwrap() + 48;
    put(&mut long_sample, length, &longs(&[u32::MAX]));
    let mut many_instruments = xm_file();
    put(&mut many_instruments, 72, &words(&[u16::MAX]));
    for file in [
        it_with(&[0], &[(8, nested_loops)]),
        it_with(&[0], &vec![(32_000, Vec::new()); 200]),
        it_with(&[0; 60_000], &[(200, Vec::new())]),
        it_with(&[0; 100], &[alternating_instruments(128, 64)]),
        it_with(&[0, 255].repeat(10_000), &[alternating_instruments(1, 8)]),
        long_sample,
        many_instruments,
    ] {
        let refuse =
            || assert_eq!(Music::from_bytes(&file).unwrap_err().kind(), ErrorKind::TooLarge);
        assert!(allocation_counter::measure(refuse).bytes_max < 1 << 20);
    }
}

#[test]
fn damaged_modules() {
    let specimens = files().map(|(_, file)| file).into();
    assert_survives_damage(specimens, 300, 140 << 20, play_sound_and_music);
}
