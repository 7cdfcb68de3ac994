//! Sounds with live pitch, streamed music, and MIDI that needs no set-up.
//!
//! Keep an [`Audio`] in your game, load [`Sound`]s, and play them. Each play returns a [`Voice`],
//! which you may keep to change the sound while it plays, or drop.
//!
//! ```
//! use std::{f32::consts::TAU, time::Duration};
//! use t3d_sound::{Audio, PlayOptions, Sound};
//!
//! let audio = Audio::silent(); // `Audio::open()` for the sound card
//! let hum = Sound::from_fn(22_050, Duration::from_secs(1), |t| (t * 110.0 * TAU).sin())?;
//!
//! let engine = audio.play_with(&hum, PlayOptions::new().looping(true).volume(0.5));
//! engine.set_pitch(1.5);
//! engine.fade_out(Duration::from_secs(2));
//! # Ok::<(), t3d_sound::Error>(())
//! ```
//!
//! [`Music`] is a MIDI file, a recording or a tracker module, for [`Audio::play_music`]. With no
//! files, [`Effect`] makes sound effects and [`Music::from_mml`] makes tunes. In tests,
//! [`Audio::offline`] gives the exact samples that a player would hear.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `device` | yes | Output to the sound card. Building needs ALSA's headers on Linux. |
//! | `ogg`, `mp3`, `flac` | no | Ogg Vorbis, MP3 and FLAC, as a [`Sound`] or as streamed [`Music`]. |
//! | `tracker` | no | MOD, XM, S3M and IT modules, as [`Music`]. |
//! | `soundfont` | no | `SoundFont`, to play MIDI with sampled instruments. |
//!
//! # Debug builds
//!
//! Unoptimized mixing is slow enough to stutter. Put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 3
//! ```

#![forbid(unsafe_code)]

mod audio;
mod budget;
mod decode;
#[cfg(feature = "device")]
mod device;
mod downmix;
mod effect;
mod error;
mod file;
mod link;
mod mixer;
mod music;
mod options;
mod scale;
mod similar_path;
mod sound;
mod stealing;
mod synth;
#[doc(hidden)]
pub mod timeline;
mod voice;
mod wav_writer;

pub use audio::Audio;
pub use effect::{Effect, Wave};
pub use error::{Error, ErrorKind};
pub use music::Music;
#[cfg(feature = "soundfont")]
pub use music::SoundFont;
pub use options::{MusicOptions, PlayOptions};
pub use scale::{t3dlib_pan, t3dlib_volume};
pub use sound::Sound;
pub use voice::{Status, Voice};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
