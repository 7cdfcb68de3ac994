//! What should be sounding, as a function of the game's calls and its ticks alone.

use std::fmt;
use std::time::Duration;

use crate::link::{Group, Role};
use crate::mixer::{Changes, MAX_VOICES, RAMP};
use crate::music::Music;
use crate::options::PlayOptions;
use crate::sound::Sound;
use crate::voice::Status;

/// A cue stays this long after its end. A short sound that a correction adds is then still heard.
const SECONDS_KEPT: f64 = 1.0;
const MAX_CUES: usize = 4 * MAX_VOICES;

/// Names a play in the same way each time that its tick is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CueId {
    pub(super) tick: u64,
    pub(super) fingerprint: u64,
    /// How many plays of the same sound came before it in its tick.
    occurrence: usize,
}

#[derive(Clone)]
pub(crate) enum Track {
    Sound(Sound),
    Music(Music),
}

impl Track {
    /// Taken from the contents, since a game may make a sound anew in the tick that plays it.
    fn fingerprint(&self) -> u64 {
        match self {
            Self::Music(music) => !music.fingerprint(),
            Self::Sound(sound) => {
                let samples = &sound.planes()[0];
                let spread = samples.iter().step_by(samples.len() / 16 + 1);
                spread.fold(samples.len() as u64, |hash, sample| {
                    (hash ^ u64::from(sample.to_bits())).wrapping_mul(0x100_0000_01b3)
                })
            }
        }
    }
}

/// One play.
#[derive(Clone)]
pub(super) struct Cue {
    pub(super) id: CueId,
    pub(super) track: Track,
    pub(super) options: PlayOptions,
    pub(super) role: Role,
    /// The latest of each change since it started.
    pub(super) changes: Changes,
    /// How far it has played, in seconds at the track's own speed.
    pub(super) position: f64,
    fade_left: Option<f64>,
    seconds_since_end: Option<f64>,
}

impl Cue {
    /// Whether it is a loop or music, which is missed if it is not playing.
    pub(super) fn is_lasting(&self) -> bool {
        self.role.looping || self.role.group == Group::Music
    }

    pub(super) fn status(&self) -> Status {
        match (self.seconds_since_end, self.changes.paused) {
            (Some(_), _) => Status::Stopped,
            (None, Some(true)) => Status::Paused,
            (None, _) => Status::Playing,
        }
    }

    fn change(&mut self, tick: u64, edit: impl FnOnce(&mut Changes)) {
        if self.status() == Status::Stopped {
            return;
        }
        edit(&mut self.changes);
        // A fade that is asked for next starts from here.
        if let Some((volume, RAMP)) = self.changes.volume.filter(|_| tick == self.id.tick) {
            self.options.volume = volume;
        }
        let Some(fade) = self.changes.fade_out else { return };
        let seconds = fade.as_secs_f64();
        self.fade_left = Some(self.fade_left.map_or(seconds, |left| left.min(seconds)));
        if fade <= RAMP || self.status() == Status::Paused {
            self.changes.fade_out = Some(RAMP);
            self.seconds_since_end = Some(0.0);
        }
    }

    fn advance(&mut self, seconds: f64) {
        if let Some(since) = &mut self.seconds_since_end {
            *since += seconds;
        }
        if self.status() != Status::Playing {
            return;
        }
        let (speed, length) = match &self.track {
            Track::Music(music) => (1.0, music.duration()),
            Track::Sound(sound) => {
                let hz = self.changes.hz.unwrap_or(self.options.speed.hz(sound.rate()));
                (hz / f64::from(sound.rate()), sound.duration())
            }
        };
        self.position += seconds * speed;
        self.fade_left = self.fade_left.map(|left| left - seconds);
        let has_run_out = !self.role.looping && self.position >= length.as_secs_f64();
        if has_run_out || self.fade_left.is_some_and(|left| left <= 0.0) {
            self.seconds_since_end = Some(0.0);
        }
    }
}

/// The plays that are going on or have just ended, oldest first, and the volumes.
#[derive(Clone, Default)]
pub struct Score {
    pub(super) cues: Vec<Cue>,
    pub(super) tick: u64,
    pub(crate) group_volumes: [Option<f32>; 2],
}

impl Score {
    pub(crate) fn start(&mut self, track: Track, options: PlayOptions, role: Role) -> CueId {
        if role.sound.is_none() {
            self.change_all(|other| other.sound.is_none(), |changes| changes.fade_out(RAMP));
        }
        let (tick, fingerprint) = (self.tick, track.fingerprint());
        let mut of_tick = self.cues.iter().rev().map(|cue| cue.id).take_while(|id| id.tick == tick);
        let last_alike = of_tick.find(|id| id.fingerprint == fingerprint);
        let occurrence = last_alike.map_or(0, |id| id.occurrence + 1);
        let id = CueId { tick, fingerprint, occurrence };
        if self.cues.len() == MAX_CUES {
            let is_spare = |cue: &Cue| cue.status() == Status::Stopped || !cue.is_lasting();
            self.cues.remove(self.cues.iter().position(is_spare).unwrap_or(0));
        }
        self.cues.push(Cue {
            id,
            track,
            options,
            role,
            changes: Changes::default(),
            position: 0.0,
            fade_left: None,
            seconds_since_end: None,
        });
        id
    }

    pub(crate) fn change(&mut self, id: CueId, edit: impl FnOnce(&mut Changes)) {
        if let Some(cue) = self.cues.iter_mut().find(|cue| cue.id == id) {
            cue.change(self.tick, edit);
        }
    }

    pub(crate) fn change_all(
        &mut self,
        is_chosen: impl Fn(Role) -> bool,
        edit: impl Fn(&mut Changes),
    ) {
        for cue in self.cues.iter_mut().filter(|cue| is_chosen(cue.role)) {
            cue.change(self.tick, &edit);
        }
    }

    pub(crate) fn state(&self, id: CueId) -> Option<(Status, Role)> {
        let cue = self.cues.iter().find(|cue| cue.id == id)?;
        (cue.status() != Status::Stopped).then_some((cue.status(), cue.role))
    }

    pub(crate) fn states(&self) -> impl Iterator<Item = (Status, Role)> {
        self.cues.iter().map(|cue| (cue.status(), cue.role))
    }

    pub(super) fn advance(&mut self, time: Duration) {
        self.cues.retain_mut(|cue| {
            cue.advance(time.as_secs_f64());
            cue.seconds_since_end.is_none_or(|since| since < SECONDS_KEPT)
        });
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Score").field("cues", &self.cues.len()).finish_non_exhaustive()
    }
}
