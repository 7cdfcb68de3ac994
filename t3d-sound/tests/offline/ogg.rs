use t3d_sound::{Audio, ErrorKind, Music, MusicOptions, Sound, Status};

use crate::common::{assert_near, pitch, rms};
use crate::damage::assert_survives_damage;
use crate::streaming::*;
use crate::*;

/// `sox -n -r 22050 -C 0 --comment '' tones.ogg synth 0.25 sine 440 sine 660 vol 0.5`
const TONES: &[u8] = include_bytes!("../data/tones.ogg");
/// Cut from a longer file without re-encoding, so it starts before granule 0.
const CUT: &[u8] = include_bytes!("../data/cut.ogg");
const EMPTY_LAST_PACKET: &[u8] = include_bytes!("../data/empty_last_packet.ogg");
/// 100,003 frames, with `LOOPSTART=22050` and `LOOPLENGTH=44100`.
const LOOP_TAGS: &[u8] = include_bytes!("../data/loop.ogg");

/// A page: its granule, and the packets that it holds whole.
type Page = (i64, Vec<Vec<u8>>);

/// The pages of a file in which no packet crosses from one page to the next.
fn pages(mut file: &[u8]) -> Vec<Page> {
    let mut pages = Vec::new();
    while let Some((header, rest)) = file.split_first_chunk::<27>() {
        let lengths;
        (lengths, file) = rest.split_at(header[26].into());
        let mut take = |lengths: &[u8]| {
            file.split_off(..lengths.iter().map(|&length| usize::from(length)).sum())
                .unwrap()
                .to_vec()
        };
        let packets = lengths.split_inclusive(|&length| length < 255).map(&mut take).collect();
        pages.push((i64::from_le_bytes(*header[6..].first_chunk().unwrap()), packets));
    }
    pages
}

fn file_of(pages: &[Page]) -> Vec<u8> {
    let mut file = Vec::new();
    for (index, (granule, packets)) in pages.iter().enumerate() {
        let flags = if index == 0 { 2 } else { 4 * u8::from(index + 1 == pages.len()) };
        let lacing = |packet: &Vec<u8>| {
            [vec![255; packet.len() / 255], vec![(packet.len() % 255) as u8]].concat()
        };
        let lengths: Vec<u8> = packets.iter().flat_map(lacing).collect();
        file.extend([&b"OggS\0"[..], &[flags], &granule.to_le_bytes(), &[0; 4]].concat());
        file.extend([&(index as u32).to_le_bytes()[..], &[0; 4], &[lengths.len() as u8]].concat());
        file.extend([lengths, packets.concat()].concat());
    }
    with_right_checksums(&file)
}

fn with_tags(file: &[u8], tags: &[&str]) -> Vec<u8> {
    let counted = |text: &str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    let mut comments =
        [&b"\x03vorbis"[..], &counted(""), &(tags.len() as u32).to_le_bytes()].concat();
    comments.extend(tags.iter().flat_map(|tag| counted(tag)).chain([1]));
    let mut pages = pages(file);
    pages[1].1[0] = comments;
    file_of(&pages)
}

/// Repeats the packets of `EMPTY_LAST_PACKET`'s middle, which are all long blocks, for some minutes.
fn long_file(minutes: usize) -> Vec<u8> {
    let mut pages = pages(EMPTY_LAST_PACKET);
    let middle = pages[2].1[20..120].to_vec();
    pages.truncate(2);
    pages.extend(vec![(-1, middle); minutes * 60 * 22_050 / (100 * 512) + 1]);
    file_of(&pages)
}

fn samples(file: &[u8]) -> Vec<f32> {
    Sound::from_bytes(file).unwrap().samples().collect()
}

#[test]
fn a_cut_stream_starts_at_granule_0_or_later() {
    let heard = samples(CUT);
    assert_eq!(heard.len(), 33_075);
    let shifted = |frames: i64| {
        let mut pages = pages(CUT);
        pages[2..].iter_mut().for_each(|(granule, _)| *granule += frames);
        samples(&file_of(&pages))
    };
    assert_eq!(shifted(-100), heard[100..]);
    let untrimmed = shifted(1_000_000);
    assert!(untrimmed.len() > 43_000 && untrimmed.ends_with(&heard));
}

#[test]
fn a_stream_may_start_at_any_packet() {
    for file in [TONES, CUT] {
        let mut pages = pages(file);
        // With no granules nothing is trimmed.
        pages[2..].iter_mut().for_each(|(granule, _)| *granule = -1);
        let whole = samples(&file_of(&pages));
        while pages[2].1.len() > 2 {
            pages[2].1.remove(0);
            let rest = samples(&file_of(&pages));
            assert!(whole.ends_with(&rest) && !rest.is_empty());
        }
    }
}

#[test]
fn an_empty_packet_anywhere_is_skipped() {
    let heard = samples(EMPTY_LAST_PACKET);
    assert_eq!(heard.len(), 66_150);
    let mut pages = pages(EMPTY_LAST_PACKET);
    [120, 50, 1, 0].iter().for_each(|&index| pages[2].1.insert(index, Vec::new()));
    assert_eq!(samples(&file_of(&pages)), heard);
}

#[test]
fn loop_tags_are_read_in_their_usual_spellings() {
    let loop_points = |file: &[u8]| Sound::from_bytes(file).unwrap().loop_points();
    assert_eq!(loop_points(LOOP_TAGS), Some(22_050..=66_149));
    for (tags, expected) in [
        (&["LOOPSTART=100", "LOOPEND=300"][..], Some(100..=299)),
        (&["TITLE=x", "Loop_Length= 50 ", "loop-start=100"], Some(100..=149)),
        (&["LOOP_START=0:00.1", "LOOP_END=0.2"], Some(2205..=4409)),
        (&["LOOPSTART=100"], Some(100..=5511)),
        (&["LOOPSTART=100", "LOOPLENGTH=0"], Some(100..=5511)),
        (&["LOOPEND=999999"], Some(0..=5511)),
        (&["LOOPSTART=300", "LOOPEND=100"], None),
        (&["LOOPSTART=soon"], None),
        (&[], None),
    ] {
        assert_eq!(loop_points(&with_tags(TONES, tags)), expected, "{tags:?}");
    }
}

#[test]
fn it_streams_and_loops_without_a_gap() {
    let joined = [LOOP_TAGS, CUT, EMPTY_LAST_PACKET].concat();
    let across_links =
        [&with_tags(CUT, &["LOOPSTART=40000", "LOOPEND=150000"]), &joined[..]].concat();
    let tiny_loop = with_tags(TONES, &["LOOPSTART=1000", "LOOPLENGTH=3"]);
    let long_loop = with_tags(LOOP_TAGS, &["LOOPSTART=17000"]);
    for file in [TONES, CUT, LOOP_TAGS, &joined, &across_links, &tiny_loop, &long_loop] {
        assert_streams_as_it_decodes(file);
    }
    assert_music_calls_work(&Music::from_bytes(LOOP_TAGS).unwrap());
}

#[test]
fn an_hour_streams_in_little_memory_but_is_too_much_to_decode_whole() {
    let file = long_file(60);
    let used = allocation_counter::measure(|| {
        let music = Music::from_bytes(&file).unwrap();
        assert_eq!(music.duration().as_secs() / 60, 60);
        let audio = Audio::offline(RATE);
        audio.play_music(&music);
        assert!((0..20).all(|_| rms(&render_left(&audio, SECOND)) > 0.05));
    });
    assert!(used.bytes_max < file.len() as u64 + (3 << 20), "{} bytes", used.bytes_max);

    let mut pages = pages(&file);
    pages[2..].iter_mut().flat_map(|(_, packets)| packets).for_each(|packet| packet.truncate(1));
    let error = Sound::from_bytes(&file_of(&pages)).unwrap_err();
    assert!(
        error.kind() == ErrorKind::TooLarge && error.to_string().contains("`Music`"),
        "{error}"
    );
}

#[test]
fn without_a_device_streamed_music_ends_by_the_clock() {
    let audio = Audio::silent();
    let start = std::time::Instant::now();
    audio.play_music(&Music::from_bytes(TONES).unwrap());
    t3d_test_rig::wait_until("the music to end", || audio.music_status() == Status::Stopped);
    assert!(start.elapsed() >= millis(245));
    audio.play_music_with(&Music::from_bytes(TONES).unwrap(), MusicOptions::new().looping(true));
    std::thread::sleep(millis(300));
    assert_eq!(audio.music_status(), Status::Playing);
}

#[test]
fn a_cut_file_is_an_error() {
    for length in [20, 1000, TONES.len() - 1] {
        let error = Music::from_bytes(&TONES[..length]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{error}");
    }
}

#[test]
fn each_channel_keeps_its_tone_and_the_length_is_exact() {
    let sound = Sound::from_bytes(TONES).unwrap();
    assert_eq!((sound.rate(), sound.channels(), sound.frame_count()), (22_050, 2, 5512));
    for (channel, hz) in [440.0, 660.0].into_iter().enumerate() {
        let samples: Vec<_> = sound.samples().skip(channel).step_by(2).collect();
        assert_near(pitch(&samples, 22_050), hz, 1.0);
        assert_near(rms(&samples), 0.354, 0.02);
    }
}

#[test]
fn joined_files_play_in_turn_and_a_trailing_tag_is_ignored() {
    let other_stream: Vec<_> = {
        let serial = &TONES[14..18];
        let mut bytes = TONES.to_vec();
        (0..TONES.len())
            .filter(|&at| TONES[at..].starts_with(serial))
            .for_each(|at| bytes[at] ^= 1);
        with_right_checksums(&bytes)
    };
    let joined = [TONES, &other_stream, b"TAG and a title"].concat();
    assert_eq!(Sound::from_bytes(&joined).unwrap().frame_count(), 2 * 5512);
}

#[test]
fn a_codebook_of_millions_of_entries_is_refused() {
    let mut bytes = TONES.to_vec();
    let sizes = bytes.windows(3).position(|signature| signature == b"BCV").unwrap() + 3;
    bytes[sizes..][..5].fill(0xff);
    let error = Sound::from_bytes(&with_right_checksums(&bytes)).unwrap_err();
    assert!(error.to_string().contains("codebooks"), "{error}");
}

#[test]
fn a_changed_byte_is_an_error() {
    let mut bytes = TONES.to_vec();
    bytes[TONES.len() - 9] ^= 1;
    assert_eq!(Sound::from_bytes(&bytes).unwrap_err().kind(), ErrorKind::Format);
}

/// Makes each page's checksum right again, so that damage gets as far as the decoder.
fn with_right_checksums(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let starts: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"OggS")).collect();
    for (&start, end) in starts.iter().zip(starts.iter().copied().skip(1).chain([bytes.len()])) {
        let page = &mut bytes[start..end];
        if page.len() >= 26 {
            page[22..26].fill(0);
            let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
            let sum =
                page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, shift));
            page[22..26].copy_from_slice(&sum.to_le_bytes());
        }
    }
    bytes
}

#[test]
fn damaged_ogg_files() {
    assert_eq!(with_right_checksums(TONES), TONES);
    assert_survives_damage(vec![TONES.to_vec()], 200, 64 << 20, |bytes| {
        play_sound_and_music(&with_right_checksums(bytes))
    });
}
