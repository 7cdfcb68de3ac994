//! Writes MIDI files, and checks how they are read.

use t3d_sound::{ErrorKind, Music};

use crate::millis;

/// At the default tempo this makes a tick a millisecond.
const DIVISION: u16 = 500;

#[derive(Clone, Default)]
pub(crate) struct Track {
    bytes: Vec<u8>,
    delay: u32,
    channel: u8,
}

impl Track {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn wait(self, ticks: u32) -> Self {
        Self { delay: self.delay + ticks, ..self }
    }

    pub(crate) fn channel(self, channel: u8) -> Self {
        Self { channel, ..self }
    }

    pub(crate) fn event(mut self, bytes: &[u8]) -> Self {
        let high =
            [21, 14, 7].map(|shift| self.delay >> shift).into_iter().filter(|&part| part > 0);
        self.bytes.extend(high.map(|part| part as u8 | 0x80));
        self.bytes.push(self.delay as u8 & 0x7f);
        self.bytes.extend(bytes);
        Self { delay: 0, ..self }
    }

    fn message(self, status: u8, data: &[u8]) -> Self {
        let bytes = [&[status | self.channel], data].concat();
        self.event(&bytes)
    }

    pub(crate) fn strike(self, key: u8, velocity: u8) -> Self {
        self.message(0x90, &[key, velocity])
    }

    pub(crate) fn on(self, key: u8) -> Self {
        self.strike(key, 100)
    }

    pub(crate) fn off(self, key: u8) -> Self {
        self.message(0x80, &[key, 0])
    }

    pub(crate) fn control(self, number: u8, value: u8) -> Self {
        self.message(0xb0, &[number, value])
    }

    pub(crate) fn program(self, program: u8) -> Self {
        self.message(0xc0, &[program])
    }

    pub(crate) fn bend(self, value: u16) -> Self {
        self.message(0xe0, &[value as u8 & 0x7f, (value >> 7) as u8])
    }

    pub(crate) fn tempo(self, beat_micros: u32) -> Self {
        let [_, high, middle, low] = beat_micros.to_be_bytes();
        self.event(&[0xff, 0x51, 3, high, middle, low])
    }

    pub(crate) fn marker(self, text: &str) -> Self {
        self.event(&[&[0xff, 0x06, text.len() as u8], text.as_bytes()].concat())
    }

    pub(crate) fn end(self) -> Vec<u8> {
        self.event(&[0xff, 0x2f, 0]).bytes
    }

    pub(crate) fn file(self) -> Vec<u8> {
        file(0, DIVISION, &[self.end()])
    }

    pub(crate) fn music(self) -> Music {
        Music::from_bytes(&self.file()).unwrap()
    }
}

fn file(format: u16, division: u16, tracks: &[Vec<u8>]) -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_be_bytes(), body].concat();
    let header = [format, tracks.len() as u16, division].map(u16::to_be_bytes);
    let mut bytes = chunk(b"MThd", header.as_flattened());
    bytes.extend(tracks.iter().flat_map(|track| chunk(b"MTrk", track)));
    bytes
}

pub(crate) fn rmid(midi: &[u8]) -> Vec<u8> {
    crate::wav::riff(b"RMID", &[(b"DISP", b"odd"), (b"data", midi), (b"LIST", b"INFO")])
}

/// 0.4 seconds of most things that a file can do, with more notes than the synthesizer has.
pub(crate) fn band_file() -> Vec<u8> {
    let tempo = Track::new().event(&[0xf0, 2, 0x7e, 0xf7]).wait(200).tempo(250_000).wait(400);
    let lead = Track::new().program(81).on(69).wait(30).bend(9000).control(1, 90).wait(200).off(69);
    let pedal = Track::new().channel(1).control(64, 127);
    let chords = (10..120).fold(pedal, |track, key| track.on(key).wait(1).off(key));
    let drums = (35..60).fold(Track::new().channel(9), |track, key| track.on(key).wait(9));
    file(1, DIVISION, &[tempo, lead, chords, drums].map(Track::end))
}

pub(crate) fn band() -> Music {
    Music::from_bytes(&band_file()).unwrap()
}

fn one_note() -> Track {
    Track::new().on(60).wait(500).off(60)
}

fn load(format: u16, division: u16, tracks: &[Vec<u8>]) -> Music {
    Music::from_bytes(&file(format, division, tracks)).unwrap()
}

#[test]
fn a_tempo_change_in_one_track_times_them_all() {
    for bytes in [band_file(), rmid(&band_file())] {
        let music = Music::from_bytes(&bytes).unwrap();
        assert_eq!((music.format(), music.track_count(), music.note_count()), (1, 4, 136));
        assert_eq!((music.duration(), music.last_note()), (millis(400), millis(215)));
    }
}

#[test]
fn type_2_tracks_play_in_turn() {
    assert_eq!(load(2, DIVISION, &[one_note().end(), one_note().end()]).duration(), millis(1000));
}

#[test]
fn each_type_2_track_starts_at_the_default_tempo() {
    let music = Music::from_bytes(include_bytes!("../data/format2_tempo.mid")).unwrap();
    assert_eq!(music.duration(), millis(1500));
}

#[test]
fn smpte_timing_ignores_the_tempo() {
    let track = Track::new().tempo(100_000).wait(1500).end();
    assert_eq!(load(0, u16::from_be_bytes([-25i8 as u8, 40]), &[track]).duration(), millis(1500));
}

#[test]
fn common_liberties_are_forgiven() {
    let text = [0xff, 0x01, 1, b'a'];
    let impossible_smpte_offset = [0xff, 0x54, 5, 31, 99, 99, 99, 200];
    let whole = one_note().end();
    let tracks = [
        Track::new().on(60).event(&text).wait(500).event(&[60, 0]).end(),
        Track::new()
            .on(60)
            .wait(200)
            .event(&impossible_smpte_offset)
            .wait(300)
            .event(&[60, 0])
            .end(),
        Track::new().tempo(0).on(60).wait(500).off(60).end(),
        one_note().bytes,
        whole[..whole.len() - 1].to_vec(),
        [&whole[..], &[0xf4; 9]].concat(),
    ];
    for (index, track) in tracks.into_iter().enumerate() {
        let music = load(0, DIVISION, &[track]);
        assert_eq!((music.note_count(), music.last_note()), (1, millis(500)), "track {index}");
    }
}

#[test]
fn bad_files_say_what_is_wrong() {
    let good = file(1, DIVISION, &[one_note().end(), one_note().end()]);
    let endless = Track::new().wait(0x0fff_ffff).end();
    let cases = [
        (vec![], ErrorKind::Format, "the file is empty"),
        (b"hello, world".to_vec(), ErrorKind::Format, "not a MIDI file"),
        (good[..11].to_vec(), ErrorKind::Format, "header is cut short"),
        (good[..35].to_vec(), ErrorKind::Format, "track 2 of 2 is missing"),
        (good[..good.len() - 6].to_vec(), ErrorKind::Format, "track 2 of 2 is cut short"),
        (file(0, DIVISION, &[vec![0, 60, 60]]), ErrorKind::Format, "has a damaged event"),
        (file(0, 0, &[]), ErrorKind::Format, "division 0x0000"),
        (file(0, 0x8001, &[]), ErrorKind::Format, "division 0x8001"),
        (file(3, DIVISION, &[]), ErrorKind::Unsupported, "type 3"),
        (file(0, 1, &[endless]), ErrorKind::TooLarge, "24 hours"),
        (vec![0; (16 << 20) + 1], ErrorKind::TooLarge, "16 MiB"),
        (b"FORM\0\0\0\0AIFF".to_vec(), ErrorKind::Unsupported, "AIFF"),
    ];
    for (bytes, kind, cause) in cases {
        let error = Music::from_bytes(&bytes).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}, not {cause}");
    }
}
