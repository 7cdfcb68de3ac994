use std::ops::RangeInclusive;
use std::time::Duration;

/// How a sound starts, for [`Audio::play_with`](crate::Audio::play_with).
///
/// Options apply from the first sample. A number out of range counts as the nearest one in range,
/// and NaN leaves the option as it was.
///
/// ```
/// # use t3d_sound::PlayOptions;
/// let distant_engine = PlayOptions::new().looping(true).volume(0.3).pan(-0.8).pitch(1.2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct PlayOptions {
    pub(crate) volume: f32,
    pub(crate) pan: f32,
    pub(crate) speed: Speed,
    pub(crate) looping: bool,
    pub(crate) loop_points: Option<(usize, usize)>,
    pub(crate) fade_in: Duration,
    pub(crate) music: bool,
    pub(crate) restart: bool,
}

impl PlayOptions {
    /// Once, at full volume, centered, at the sound's own pitch.
    pub const fn new() -> Self {
        Self {
            volume: 1.0,
            pan: 0.0,
            speed: Speed::Pitch(1.0),
            looping: false,
            loop_points: None,
            fade_in: Duration::ZERO,
            music: false,
            restart: false,
        }
    }

    /// Multiplies the samples: 0 is silent, 1 is as recorded, and the most is 16.
    ///
    /// [`t3dlib_volume`](crate::t3dlib_volume) converts from T3DLIB's scale.
    pub const fn volume(self, volume: f32) -> Self {
        if let Some(volume) = valid_volume(volume) { Self { volume, ..self } } else { self }
    }

    /// From -1 (left only) through 0 (both sides in full) to 1 (right only).
    ///
    /// The opposite side is multiplied by `1 - pan.abs()`. [`t3dlib_pan`](crate::t3dlib_pan)
    /// converts from T3DLIB's scale.
    pub const fn pan(self, pan: f32) -> Self {
        if let Some(pan) = valid_pan(pan) { Self { pan, ..self } } else { self }
    }

    /// Pitch and speed as a ratio, 0.0001 to 1,000: 2 is an octave up and twice as fast.
    pub const fn pitch(self, ratio: f32) -> Self {
        Self { speed: if ratio.is_nan() { self.speed } else { Speed::Pitch(ratio) }, ..self }
    }

    /// Pitch and speed as frames of the sound a second, in place of [`pitch`](Self::pitch).
    /// 0 means the sound's own rate.
    pub const fn frequency(self, hz: u32) -> Self {
        Self { speed: Speed::Frequency(hz), ..self }
    }

    /// Repeats the sound until it is stopped.
    ///
    /// The result is exactly the sound laid end to end. If its ends do not meet, loop
    /// [`Sound::seamless`](crate::Sound::seamless).
    pub const fn looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// The first and last frame of the part that repeats; what comes before it plays once.
    ///
    /// This does not switch [`looping`](Self::looping) on. With `None`, or fewer than two frames
    /// inside the sound, the whole sound repeats.
    ///
    /// ```
    /// # use t3d_sound::{PlayOptions, Sound};
    /// # let siren = Sound::from_samples(8000, 1, &[0.0; 80])?;
    /// let as_authored = PlayOptions::new().looping(true).loop_points(siren.loop_points());
    /// let by_hand = PlayOptions::new().looping(true).loop_points(20..=59);
    /// # Ok::<(), t3d_sound::Error>(())
    /// ```
    pub fn loop_points(self, frames: impl Into<Option<RangeInclusive<usize>>>) -> Self {
        Self { loop_points: frames.into().map(RangeInclusive::into_inner), ..self }
    }

    /// Rises from silence over this time.
    pub const fn fade_in(self, fade_in: Duration) -> Self {
        Self { fade_in, ..self }
    }

    /// Makes the sound part of the music, as for one layer of a soundtrack. It follows the music
    /// volume, and [`stop_music`](crate::Audio::stop_music) and the other music calls act on it.
    /// Its [`Voice`](crate::Voice) still controls it too.
    pub const fn music(self, music: bool) -> Self {
        Self { music, ..self }
    }

    /// First stops every voice that is playing this sound or a clone of it, so that the sound
    /// starts over and does not overlap itself.
    ///
    /// T3DLIB's `DSound_Play` does that, and plays every file at 11,025 Hz:
    ///
    /// ```
    /// # use t3d_sound::{Audio, PlayOptions, Sound};
    /// # let (audio, zap) = (Audio::offline(8000), Sound::from_samples(8000, 1, &[0.0; 80])?);
    /// const AS_T3DLIB: PlayOptions = PlayOptions::new().frequency(11_025).restart(true);
    /// audio.play_with(&zap, AS_T3DLIB);
    /// audio.play_with(&zap, AS_T3DLIB);
    /// assert_eq!(audio.voice_count(), 1);
    /// # Ok::<(), t3d_sound::Error>(())
    /// ```
    #[doc(alias = "DSound_Play")]
    pub const fn restart(self, restart: bool) -> Self {
        Self { restart, ..self }
    }
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// How a piece of music starts, for [`Audio::play_music_with`](crate::Audio::play_music_with).
///
/// ```
/// # use std::time::Duration;
/// # use t3d_sound::MusicOptions;
/// let menu = MusicOptions::new().looping(true).fade_in(Duration::from_secs(2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct MusicOptions(pub(crate) PlayOptions);

impl MusicOptions {
    /// Once, at full volume.
    pub const fn new() -> Self {
        Self(PlayOptions::new())
    }

    /// This piece's own volume, 0 to 16, which the
    /// [music volume](crate::Audio::set_music_volume) multiplies. NaN is ignored.
    pub const fn volume(self, volume: f32) -> Self {
        Self(self.0.volume(volume))
    }

    /// Repeats the piece with no gap, until it is stopped.
    ///
    /// If the file marks a loop, what comes before it plays once and only the loop repeats. MIDI
    /// notes ring on into the next pass, and a MIDI loop lasts at least 0.1 seconds.
    pub const fn looping(self, looping: bool) -> Self {
        Self(self.0.looping(looping))
    }

    /// Rises from silence over this time.
    pub const fn fade_in(self, fade_in: Duration) -> Self {
        Self(self.0.fade_in(fade_in))
    }
}

/// A playback speed in either of the units that callers use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speed {
    Pitch(f32),
    Frequency(u32),
}

impl Speed {
    /// Frames a second for a sound recorded at `rate`.
    pub(crate) fn hz(self, rate: u32) -> f64 {
        let rate = f64::from(rate);
        let hz = match self {
            Self::Pitch(ratio) => f64::from(ratio) * rate,
            Self::Frequency(0) => rate,
            Self::Frequency(hz) => f64::from(hz),
        };
        hz.clamp(rate * 1e-4, rate * 1e3)
    }
}

pub(crate) const fn valid_volume(volume: f32) -> Option<f32> {
    if volume.is_nan() { None } else { Some(volume.clamp(0.0, 16.0)) }
}

pub(crate) const fn valid_pan(pan: f32) -> Option<f32> {
    if pan.is_nan() { None } else { Some(pan.clamp(-1.0, 1.0)) }
}
