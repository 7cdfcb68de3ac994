//! Prints one line of JSON that describes a sound or a piece of music.

mod shared;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use serde_json::{Value, json};
use shared::Asset;
use t3d_sound::{Music, Sound};

/// Prints one line of JSON that describes a sound or a piece of music.
#[derive(Parser)]
struct Args {
    /// A WAV, Ogg Vorbis, MP3, FLAC, MIDI, RMID, MOD, XM, S3M or IT file
    file: PathBuf,
}

fn main() -> ExitCode {
    match Asset::load(&Args::parse().file) {
        Ok(Asset::Sound(sound)) => println!("{}", sound_json(&sound)),
        Ok(Asset::Music(music)) => println!("{}", music_json(&music)),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn sound_json(sound: &Sound) -> Value {
    let samples = sound.samples().map(f64::from);
    let power = samples.clone().map(|sample| sample * sample).sum::<f64>();
    let mut info = json!({
        "kind": "sound",
        "rate": sound.rate(),
        "channels": sound.channels(),
        "frames": sound.frame_count(),
        "rms": rounded((power / samples.len().max(1) as f64).sqrt()),
        "peak": rounded(samples.map(f64::abs).fold(0.0, f64::max)),
    });
    if let Some(frames) = sound.loop_points() {
        info["loop_start"] = json!(frames.start());
        info["loop_end"] = json!(frames.end());
    }
    info
}

fn music_json(music: &Music) -> Value {
    json!({
        "kind": "music",
        "format": music.format(),
        "tracks": music.track_count(),
        "duration_s": rounded(music.duration().as_secs_f64()),
        "last_note_s": rounded(music.last_note().as_secs_f64()),
        "note_ons": music.note_count(),
    })
}

fn rounded(value: f64) -> f64 {
    (value.abs() * 1e6).round() / 1e6
}
