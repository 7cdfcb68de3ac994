//! Plays a sound or a piece of music, or renders it to a WAV file.

mod shared;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use shared::Asset;
use t3d_sound::{Audio, Music, MusicOptions, PlayOptions, Sound, Status};

const RATE: u32 = 48_000;

/// Plays a sound or a piece of music, or renders it to a WAV file.
#[derive(Parser)]
struct Args {
    /// A WAV, Ogg Vorbis, MP3, FLAC, MIDI, RMID, MOD, XM, S3M or IT file
    file: PathBuf,
    /// Write 48 kHz stereo to this file in place of playing
    #[arg(long, value_name = "FILE.wav")]
    out: Option<PathBuf>,
    /// Repeat until interrupted
    #[arg(long = "loop", conflicts_with = "out")]
    looping: bool,
    /// Play a recording as music, which streams it
    #[arg(long)]
    music: bool,
    /// Play MIDI with the instruments of this SoundFont
    #[cfg(feature = "soundfont")]
    #[arg(long, value_name = "FILE.sf2")]
    soundfont: Option<PathBuf>,
}

fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("warn"));
    if let Err(error) = run(&Args::parse()) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(args: &Args) -> Result<(), Box<dyn Error>> {
    let asset =
        if args.music { Asset::Music(Music::load(&args.file)?) } else { Asset::load(&args.file)? };
    #[cfg(feature = "soundfont")]
    let asset = match (asset, &args.soundfont) {
        (Asset::Music(music), Some(font)) => {
            Asset::Music(music.with_soundfont(&t3d_sound::SoundFont::load(font)?))
        }
        (asset, _) => asset,
    };
    if let Some(out) = &args.out {
        return render(&asset, out);
    }
    let audio = Audio::open();
    if !audio.has_device() {
        return Err("there is no sound device; use --out FILE.wav to render to a file".into());
    }
    start(&audio, &asset, args.looping);
    while is_playing(&audio) {
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}

fn render(asset: &Asset, out: &Path) -> Result<(), Box<dyn Error>> {
    let duration = match asset {
        Asset::Sound(sound) => sound.duration(),
        Asset::Music(music) => music.duration(),
    };
    let length = (duration.as_secs_f64() * f64::from(RATE)).round() as usize;
    if length > Sound::MAX_SAMPLES / 2 {
        return Err(format!("{} minutes is too long to render", duration.as_secs() / 60).into());
    }
    let audio = Audio::offline(RATE);
    start(&audio, asset, false);
    let mut frames = vec![[0.0; 2]; length];
    audio.render(&mut frames);
    while audio.music_status() == Status::Playing {
        let mut ringing = [[0.0; 2]; 64];
        audio.render(&mut ringing);
        frames.extend(ringing);
    }
    Ok(Sound::from_samples(RATE, 2, frames.as_flattened())?.save_wav(out)?)
}

fn start(audio: &Audio, asset: &Asset, looping: bool) {
    match asset {
        Asset::Sound(sound) => {
            audio.play_with(
                sound,
                PlayOptions::new().looping(looping).loop_points(sound.loop_points()),
            );
        }
        Asset::Music(music) => audio.play_music_with(music, MusicOptions::new().looping(looping)),
    }
}

fn is_playing(audio: &Audio) -> bool {
    audio.voice_count() > 0 || audio.music_status() == Status::Playing
}
