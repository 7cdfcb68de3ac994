use std::fmt;
use std::time::Duration;

use crate::link::{Role, SharedLink};
use crate::mixer::{Changes, RAMP, VoiceId};
use crate::options::{Speed, valid_pan, valid_volume};
use crate::timeline::CueId;

/// Whether a voice, or the music, is going.
///
/// A sound ends in real time, not on a fixed tick. Game rules that depend on its status will not
/// replay alike, so use it only to decide about other sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Sounding, if only at volume 0 or in the middle of a fade.
    Playing,
    /// Holding its place until it is resumed.
    Paused,
    /// Ended, stopped, or displaced by a newer voice.
    Stopped,
}

/// One playing of a [`Sound`](crate::Sound), to change or stop while it lasts.
///
/// Dropping a voice leaves the sound playing. Clones control the same playing. Once it has stopped,
/// every method does nothing; `Voice::default()` is such a voice, for a field that has none yet.
///
/// Changes take 10 ms, so that they do not click, and never allocate. Ranges are those of
/// [`PlayOptions`](crate::PlayOptions): a number out of range counts as the nearest one in range,
/// and NaN is ignored.
///
/// ```
/// use t3d_sound::{Audio, PlayOptions, Sound, Status};
///
/// # let audio = Audio::silent();
/// # let hum = Sound::from_samples(8000, 1, &[0.0; 80])?;
/// let engine = audio.play_with(&hum, PlayOptions::new().looping(true));
/// engine.set_pitch(1.3);
/// engine.set_pan(-0.5);
/// engine.stop();
/// assert_eq!(engine.status(), Status::Stopped);
/// # Ok::<(), t3d_sound::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Voice(Option<Target>);

#[derive(Clone)]
struct Target {
    link: SharedLink,
    handle: Handle,
    sound_rate: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Handle {
    Voice(VoiceId),
    /// A play on a mixer that has a timeline.
    Cue(CueId),
}

impl Voice {
    pub(crate) fn new(link: SharedLink, handle: Handle, sound_rate: u32) -> Self {
        Self(Some(Target { link, handle, sound_rate }))
    }

    /// Sets the volume: 0 is silent and 1 is as recorded.
    #[doc(alias = "DSound_Set_Volume")]
    pub fn set_volume(&self, volume: f32) {
        self.fade_to(volume, RAMP);
    }

    /// Sets the pan, from -1 (left) to 1 (right).
    #[doc(alias = "DSound_Set_Pan")]
    pub fn set_pan(&self, pan: f32) {
        if let Some(pan) = valid_pan(pan) {
            self.change(|changes| changes.pan = Some(pan));
        }
    }

    /// Sets pitch and speed as a ratio to the sound's own: 2 is an octave up.
    pub fn set_pitch(&self, ratio: f32) {
        if !ratio.is_nan() {
            self.set_speed(Speed::Pitch(ratio));
        }
    }

    /// Sets pitch and speed as frames of the sound a second. 0 restores the sound's own rate.
    #[doc(alias = "DSound_Set_Freq")]
    pub fn set_frequency(&self, hz: u32) {
        self.set_speed(Speed::Frequency(hz));
    }

    /// Moves the volume evenly to `volume` over `time`. The voice plays on, even at 0. Asking
    /// again for the same volume never delays it.
    pub fn fade_to(&self, volume: f32, time: Duration) {
        if let Some(volume) = valid_volume(volume) {
            self.change(|changes| changes.volume = Some((volume, time)));
        }
    }

    /// Fades to silence over `time`, then stops. A paused voice stops at once, and a voice that
    /// is already due to stop sooner keeps to that.
    pub fn fade_out(&self, time: Duration) {
        self.change(|changes| changes.fade_out(time));
    }

    /// Stops for good. To hear the sound again, play it again.
    #[doc(alias = "DSound_Stop_Sound")]
    pub fn stop(&self) {
        self.fade_out(RAMP);
    }

    /// Falls silent and holds its place, and that of any fade.
    pub fn pause(&self) {
        self.change(|changes| changes.paused = Some(true));
    }

    /// Goes on from where it was paused.
    pub fn resume(&self) {
        self.change(|changes| changes.paused = Some(false));
    }

    /// Whether it is playing, paused or over. Unfit for game rules: see [`Status`].
    #[doc(alias = "DSound_Status_Sound")]
    pub fn status(&self) -> Status {
        self.state().map_or(Status::Stopped, |(status, _)| status)
    }

    /// Whether the status is [`Status::Playing`].
    pub fn is_playing(&self) -> bool {
        self.status() == Status::Playing
    }

    /// Whether it was started as a loop and has not stopped.
    pub fn is_looping(&self) -> bool {
        self.state().is_some_and(|(_, role)| role.looping)
    }

    fn set_speed(&self, speed: Speed) {
        if let Some(target) = &self.0 {
            self.change(|changes| changes.hz = Some(speed.hz(target.sound_rate)));
        }
    }

    fn change(&self, edit: impl FnOnce(&mut Changes)) {
        let Some(target) = &self.0 else { return };
        let mut link = target.link.lock();
        match (target.handle, &mut link.timeline) {
            (Handle::Voice(id), _) => link.change(id, edit),
            (Handle::Cue(id), Some(timeline)) => timeline.score.change(id, edit),
            (Handle::Cue(_), None) => {}
        }
    }

    fn state(&self) -> Option<(Status, Role)> {
        let target = self.0.as_ref()?;
        let link = target.link.lock();
        match target.handle {
            Handle::Voice(id) => link.state(id),
            Handle::Cue(id) => link.timeline.as_ref()?.score.state(id),
        }
    }
}

impl fmt::Debug for Voice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Voice").field("status", &self.status()).finish_non_exhaustive()
    }
}
