//! What holds for every kind of recorded music. Each format's own tests pass their files here.

use t3d_sound::{Audio, Music, MusicOptions, PlayOptions, Sound, Status};

use crate::*;

/// Streamed music gives the very samples of the same file decoded whole, through several passes
/// of its loop and at a rate that needs resampling.
#[track_caller]
pub(crate) fn assert_streams_as_it_decodes(file: &[u8]) {
    let (sound, music) = (Sound::from_bytes(file).unwrap(), Music::from_bytes(file).unwrap());
    assert_eq!(music.duration(), sound.duration());
    let length = (sound.duration().as_secs_f64() * f64::from(RATE)) as usize;
    for (looping, frames) in [(false, length), (true, 4 * length)] {
        let [whole, streamed] = [(); 2].map(|()| Audio::offline(RATE));
        let options = PlayOptions::new().looping(looping).loop_points(sound.loop_points());
        whole.play_with(&sound, options.volume(0.5));
        streamed.play_music_with(&music, MusicOptions::new().looping(looping).volume(0.5));
        let expected = render(&whole, frames);
        // Uneven calls, some longer than the decoder's lead.
        let mut heard = vec![[0.0; 2]; frames];
        let (start, rest) = heard.split_at_mut(frames / 3);
        start.chunks_mut(777).chain([rest]).for_each(|part| streamed.render(part));
        let difference = heard.iter().zip(&expected).position(|(a, b)| a != b);
        assert_eq!(difference, None, "the first wrong frame, when looping is {looping}");

        render(&streamed, RAMP_FRAMES);
        let status = if looping { Status::Playing } else { Status::Stopped };
        assert_eq!(streamed.music_status(), status);
    }
}

/// Plays a damaged file in every way that it loads.
pub(crate) fn play_sound_and_music(file: &[u8]) {
    damage::play_sound(file);
    if let Ok(music) = Music::from_bytes(file) {
        let looping = MusicOptions::new().looping(true);
        damage::assert_playable(|audio| audio.play_music_with(&music, looping));
    }
}

/// `music` must be audible for its first half second.
#[track_caller]
pub(crate) fn assert_music_calls_work(music: &Music) {
    let started = || {
        let audio = Audio::offline(RATE);
        audio.play_music_with(music, MusicOptions::new().looping(true));
        audio
    };
    let plain = render_left(&started(), SECOND / 2);
    assert!(common::peak(&plain) > 0.01);

    let audio = started();
    audio.set_music_volume(0.5);
    audio.stop_effects();
    audio.pause_music();
    assert_eq!((audio.music_status(), after_ramp(&audio)), (Status::Paused, [0.0; 2]));
    audio.resume_music();
    let resumed = render_left(&audio, SECOND / 2);
    assert!((RAMP_FRAMES..SECOND / 2).all(|frame| resumed[frame] == plain[frame] / 2.0));

    audio.fade_out_music(millis(100));
    assert_eq!((audio.music_status(), audio.voice_count()), (Status::Playing, 0));
    render(&audio, SECOND / 9);
    assert_eq!((audio.music_status(), after_ramp(&audio)), (Status::Stopped, [0.0; 2]));

    let audio = started();
    render(&audio, 100);
    audio.stop_music();
    assert_eq!((audio.music_status(), after_ramp(&audio)), (Status::Stopped, [0.0; 2]));
}

#[test]
fn a_wav_file_is_music_too() {
    let file = sine(22_050, 440.0).to_wav().unwrap();
    assert_streams_as_it_decodes(&file);
    assert_music_calls_work(&Music::from_bytes(&file).unwrap());
}

#[test]
fn the_music_calls_act_on_sounds_played_as_music() {
    let audio = Audio::offline(RATE);
    let layers = [0.25, 0.125].map(|level| audio.play_with(&constant(level), LOOP.music(true)));
    audio.play_with(&constant(0.5), LOOP);
    assert_eq!((audio.music_status(), after_ramp(&audio)), (Status::Playing, [0.875; 2]));
    audio.pause_music();
    assert_eq!((audio.music_status(), after_ramp(&audio)), (Status::Paused, [0.5; 2]));
    layers[0].resume();
    assert_eq!((audio.music_status(), after_ramp(&audio)), (Status::Playing, [0.75; 2]));
    audio.resume_music();
    assert_eq!(after_ramp(&audio), [0.875; 2]);
    audio.stop_music();
    assert_eq!((audio.music_status(), after_ramp(&audio)), (Status::Stopped, [0.5; 2]));
    assert!(layers.iter().all(|layer| layer.status() == Status::Stopped));
}

#[test]
fn a_format_that_is_not_built_in_names_its_feature() {
    let protracker = [&[0; 1080][..], b"M.K."].concat();
    let screamtracker = [&[0; 44][..], b"SCRM"].concat();
    let cases: [(&[u8], _, _); 9] = [
        (b"OggS", "`ogg` feature", cfg!(feature = "ogg")),
        (b"ID3\x04\0\0\0\0\0\0\xff\xfb\x90", "`mp3` feature", cfg!(feature = "mp3")),
        (b"\xff\xf3\x60\x64", "`mp3` feature", cfg!(feature = "mp3")),
        (b"fLaC", "`flac` feature", cfg!(feature = "flac")),
        (b"ID3\x04\0\0\0\0\0\x01.fLaC", "`flac` feature", cfg!(feature = "flac")),
        (b"Extended Module: ", "`tracker` feature", cfg!(feature = "tracker")),
        (b"IMPM", "`tracker` feature", cfg!(feature = "tracker")),
        (&protracker, "`tracker` feature", cfg!(feature = "tracker")),
        (&screamtracker, "`tracker` feature", cfg!(feature = "tracker")),
    ];
    for (file, feature, is_built_in) in cases {
        let error = Music::from_bytes(file).unwrap_err().to_string();
        assert_eq!(error.contains(feature), !is_built_in, "{error}");
        let error = Sound::from_bytes(file).unwrap_err().to_string();
        assert_eq!(error.contains(feature), !is_built_in, "{error}");
    }
}
