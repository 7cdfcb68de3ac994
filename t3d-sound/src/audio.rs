use std::fmt;
use std::time::Duration;

use crate::link::{Driver, Group, Role, SharedLink};
use crate::mixer::{Changes, Mixer, RAMP, Sampler, Source};
use crate::music::{Feeder, Music, Playback};
use crate::options::{MusicOptions, PlayOptions, valid_volume};
use crate::sound::Sound;
use crate::timeline::Track;
use crate::voice::{Handle, Status, Voice};

/// The mixer's rate until a device says otherwise.
const NOMINAL_RATE: u32 = 48_000;

/// A mixer, and the place its output goes: the sound card, nowhere, or a buffer of yours.
///
/// No method fails. Clones control the same mixer, and the sound card closes when the last one is
/// dropped. Opening and closing the sound card each wait for it, for up to 2 seconds. No other call
/// waits for it.
///
/// ```
/// use t3d_sound::{Audio, PlayOptions, Sound};
///
/// let audio = Audio::offline(8000);
/// let sound = Sound::from_samples(8000, 1, &[0.5, -0.5])?;
/// audio.play_with(&sound, PlayOptions::new().pan(-1.0));
///
/// let mut frames = [[0.0; 2]; 3];
/// audio.render(&mut frames);
/// assert_eq!(frames, [[0.5, 0.0], [-0.5, 0.0], [0.0, 0.0]]);
/// # Ok::<(), t3d_sound::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "DSound_Shutdown", alias = "DMusic_Shutdown")]
pub struct Audio {
    pub(crate) link: SharedLink,
    #[cfg(feature = "device")]
    device: Option<std::sync::Arc<crate::device::Device>>,
}

impl Audio {
    /// How many sounds play at once, besides the music.
    ///
    /// One more displaces the oldest voice that does not loop or, if all do, the oldest loop.
    /// Voices played as [`music`](PlayOptions::music) go last.
    pub const MAX_VOICES: usize = crate::mixer::MAX_VOICES;

    /// Plays on the system's default output, whatever its format, rate and channel count.
    ///
    /// With no device, or without the `device` feature, it behaves as [`silent`](Self::silent) and
    /// logs why, once. The same goes if the device is lost later. It keeps looking for one, and
    /// when there is one again, loops and music are heard again.
    ///
    /// In a browser there is no device until the player's first key press, click or tap, nor while
    /// the page is hidden.
    #[doc(alias = "DSound_Init", alias = "DMusic_Init")]
    pub fn open() -> Self {
        let audio = Self::silent();
        #[cfg(feature = "device")]
        let audio =
            Self { device: Some(crate::device::Device::open(audio.link.clone()).into()), ..audio };
        #[cfg(not(feature = "device"))]
        log::warn!("no sound: t3d-sound was built without its `device` feature");
        audio
    }

    /// Plays nowhere, for muted and headless runs. Voices still end on time, by the clock, but
    /// nothing is mixed and no thread is started.
    pub fn silent() -> Self {
        Self::new(NOMINAL_RATE, Driver::clock)
    }

    /// Plays into the buffers given to [`render`](Self::render), at `rate` frames a second
    /// (0 counts as 1). Time passes only there, so the same calls always give the same samples.
    pub fn offline(rate: u32) -> Self {
        Self::new(rate.max(1), Driver::Offline)
    }

    fn new(rate: u32, driver: fn(Box<Mixer>) -> Driver) -> Self {
        Self {
            link: SharedLink::new(rate, driver),
            #[cfg(feature = "device")]
            device: None,
        }
    }

    /// Overwrites `frames` with the next `[left, right]` frames of an [`offline`](Self::offline)
    /// mix, each within -1 to 1. How the output is cut into calls does not change it.
    ///
    /// Streamed music is decoded here as it is needed, which allocates. Without streamed music,
    /// no call allocates or frees.
    ///
    /// Any other `Audio` gives silence here, and is not affected.
    pub fn render(&self, frames: &mut [[f32; 2]]) {
        if !self.link.lock_without_update().render(frames) {
            frames.fill([0.0; 2]);
        }
    }

    /// Whether output is going to a sound card at this moment.
    pub fn has_device(&self) -> bool {
        #[cfg(feature = "device")]
        return self.device.is_some() && self.link.lock().has_device();
        #[cfg(not(feature = "device"))]
        false
    }

    /// Plays a sound once from its start, over whatever is playing, itself included.
    #[doc(alias = "DSound_Play")]
    pub fn play(&self, sound: &Sound) -> Voice {
        self.play_with(sound, PlayOptions::new())
    }

    /// As [`play`](Self::play), with a volume, pan, pitch, loop or fade.
    pub fn play_with(&self, sound: &Sound, options: PlayOptions) -> Voice {
        let group = if options.music { Group::Music } else { Group::Effects };
        let role = Role { group, looping: options.looping, sound: Some(sound.id()) };
        let mut link = self.link.lock();
        if options.restart {
            link.change_all(|other| other.sound == role.sound, |changes| changes.fade_out(RAMP));
        }
        let handle = match &mut link.timeline {
            Some(timeline) => {
                Handle::Cue(timeline.score.start(Track::Sound(sound.clone()), options, role))
            }
            None => {
                let source = Source::Sound(Sampler::new(sound, &options));
                Handle::Voice(link.start(source, role, Changes::first(&options, sound.rate())))
            }
        };
        Voice::new(self.link.clone(), handle, sound.rate())
    }

    /// Plays a piece of music once from its start, in place of any other [`Music`].
    ///
    /// Unlike playing a sound, this allocates: about 100 KB for MIDI, and about 1 MB for streamed
    /// music, whose first quarter of a second is decoded here.
    #[doc(alias = "DMusic_Play")]
    pub fn play_music(&self, music: &Music) {
        self.play_music_with(music, MusicOptions::new());
    }

    /// As [`play_music`](Self::play_music), with a volume, loop or fade.
    pub fn play_music_with(&self, music: &Music, MusicOptions(options): MusicOptions) {
        let role = Role { group: Group::Music, looping: options.looping, sound: None };
        if let Some(timeline) = &mut self.link.lock().timeline {
            timeline.score.start(Track::Music(music.clone()), options, role);
            return;
        }
        let Playback { source, rate, mut feeder } = music.playback(options.looping);
        if let Some(feeder) = &mut feeder
            && self.has_device()
        {
            feeder.feed(Feeder::MIN_LEAD);
        }
        let mut link = self.link.lock();
        link.start(source, role, Changes::first(&options, rate));
        if let Some(feeder) = feeder {
            link.add_feeder(feeder);
        }
    }

    /// Stops the music: the [`Music`] played last, and every sound played as
    /// [`music`](PlayOptions::music). The other music calls act on the same.
    #[doc(alias = "DMusic_Stop")]
    pub fn stop_music(&self) {
        self.fade_out_music(RAMP);
    }

    /// Fades the music to silence over `time`, then stops it.
    pub fn fade_out_music(&self, time: Duration) {
        self.change_music(|changes| changes.fade_out(time));
    }

    /// Silences the music and holds its place.
    pub fn pause_music(&self) {
        self.change_music(|changes| changes.paused = Some(true));
    }

    /// Goes on from where the music was paused.
    pub fn resume_music(&self) {
        self.change_music(|changes| changes.paused = Some(false));
    }

    /// [`Status::Playing`] if any of the music is playing, or else [`Status::Paused`] if any is
    /// paused, or else [`Status::Stopped`].
    ///
    /// MIDI that does not loop stops when its last notes have died away, at most a second after its
    /// [`duration`](Music::duration).
    #[doc(alias = "DMusic_Status_MIDI")]
    pub fn music_status(&self) -> Status {
        self.link.lock().music_status()
    }

    fn change_music(&self, edit: impl Fn(&mut Changes)) {
        self.link.lock().change_all(|role| role.group == Group::Music, edit);
    }

    /// How many voices are playing or paused.
    pub fn voice_count(&self) -> usize {
        self.link.lock().voice_count()
    }

    /// Stops every sound effect, and leaves the music playing.
    #[doc(alias = "DSound_Stop_All_Sounds")]
    pub fn stop_effects(&self) {
        self.link
            .lock()
            .change_all(|role| role.group == Group::Effects, |changes| changes.fade_out(RAMP));
    }

    /// Stops every voice and the music.
    pub fn stop_all(&self) {
        self.link.lock().change_all(|_| true, |changes| changes.fade_out(RAMP));
    }

    /// Pauses every voice and the music. Sounds played afterward, such as a pause menu's, are heard.
    pub fn pause_all(&self) {
        self.link.lock().change_all(|_| true, |changes| changes.paused = Some(true));
    }

    /// Resumes every paused voice and the music.
    pub fn resume_all(&self) {
        self.link.lock().change_all(|_| true, |changes| changes.paused = Some(false));
    }

    /// The volume that multiplies that of every sound effect. It starts at 1.
    pub fn effects_volume(&self) -> f32 {
        self.link.lock().group_volume(Group::Effects)
    }

    /// Sets the [`effects_volume`](Self::effects_volume), 0 to 16. NaN is ignored.
    pub fn set_effects_volume(&self, volume: f32) {
        self.set_group_volume(Group::Effects, volume);
    }

    /// The volume that multiplies that of the music. It starts at 1.
    pub fn music_volume(&self) -> f32 {
        self.link.lock().group_volume(Group::Music)
    }

    /// Sets the [`music_volume`](Self::music_volume), 0 to 16. NaN is ignored.
    pub fn set_music_volume(&self, volume: f32) {
        self.set_group_volume(Group::Music, volume);
    }

    fn set_group_volume(&self, group: Group, volume: f32) {
        if let Some(volume) = valid_volume(volume) {
            self.link.lock().set_group_volume(group, volume);
        }
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audio")
            .field("has_device", &self.has_device())
            .field("voice_count", &self.voice_count())
            .finish_non_exhaustive()
    }
}
