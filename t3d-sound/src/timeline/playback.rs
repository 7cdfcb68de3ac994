//! Keeps the mixer's voices in step with a score.

use std::time::Duration;

use super::score::{Cue, CueId, Score, Track};
use crate::link::Link;
use crate::mixer::{Changes, RAMP, Sampler, Source, VoiceId};
use crate::music::Feeder;
use crate::voice::Status;

/// How long a sound that a correction removed takes to fade.
const WITHDRAWAL: Duration = Duration::from_millis(40);
/// A correction that moves an effect by up to this many ticks leaves it playing.
const MAX_SHIFT: u64 = 4;
/// A loop or music that is later than this starts from where it has come to, and not from its start.
const MAX_LATE_SECONDS: f64 = 0.5;

/// A cue that has been dealt with.
struct Played {
    id: CueId,
    /// `None` if it was left out.
    voice: Option<VoiceId>,
    sent: Changes,
    has_ended: bool,
    is_in_score: bool,
}

impl Played {
    fn new(cue: &Cue, voice: Option<VoiceId>) -> Self {
        Self { id: cue.id, voice, sent: Changes::default(), has_ended: false, is_in_score: true }
    }

    fn update(&mut self, cue: &Cue, link: &mut Link, is_paused: bool) {
        let is_stop_undone = self.sent.fade_out.is_some() && cue.changes.fade_out.is_none();
        if cue.is_lasting() && cue.status() != Status::Stopped {
            if is_stop_undone {
                self.withdraw(link);
            }
            if self.voice.is_none() {
                *self = Self::new(cue, Some(start(cue, link)));
            }
        }
        self.has_ended = cue.status() == Status::Stopped;
        let Some(voice) = self.voice else { return };

        // A change that is undone goes back to what the play began with.
        let (wanted, sent) = (cue.changes, self.sent);
        let own_hz = match &cue.track {
            Track::Sound(sound) => cue.options.speed.hz(sound.rate()),
            Track::Music(_) => 0.0,
        };
        let paused = if is_paused { Some(true) } else { wanted.paused };
        let changes = Changes {
            volume: difference(sent.volume, wanted.volume, (cue.options.volume, RAMP)),
            pan: difference(sent.pan, wanted.pan, cue.options.pan),
            hz: difference(sent.hz, wanted.hz, own_hz),
            paused: difference(sent.paused, paused, false),
            fade_out: wanted.fade_out.filter(|_| wanted.fade_out != sent.fade_out),
            ..Changes::default()
        };
        if changes != Changes::default() {
            link.change(voice, |unsent| unsent.merge(changes));
        }
        self.sent = Changes { paused, ..wanted };
    }

    fn withdraw(&mut self, link: &mut Link) {
        if let Some(voice) = self.voice.take() {
            link.change(voice, |changes| changes.fade_out(WITHDRAWAL));
        }
    }
}

fn difference<T: PartialEq>(sent: Option<T>, wanted: Option<T>, first: T) -> Option<T> {
    (sent != wanted).then(|| wanted.unwrap_or(first))
}

#[derive(Default)]
pub(super) struct Playback(Vec<Played>);

impl Playback {
    pub(super) fn without_effects_of(score: &Score) -> Self {
        Self(score.cues.iter().map(|cue| Played::new(cue, None)).collect())
    }

    pub(super) fn follow(&mut self, score: &Score, link: &mut Link, is_paused: bool) {
        for (index, played) in self.0.iter_mut().enumerate() {
            played.is_in_score = find(&score.cues, index, |cue| cue.id == played.id).is_some();
        }
        for (index, cue) in score.cues.iter().enumerate() {
            let is_moved = |played: &Played| {
                !played.is_in_score
                    && played.id.fingerprint == cue.id.fingerprint
                    && (played.id.tick.abs_diff(cue.id.tick) <= MAX_SHIFT
                        || cue.is_lasting() && !played.has_ended)
            };
            let known = find(&self.0, index, |played| played.id == cue.id)
                .or_else(|| self.0.iter().position(is_moved));
            let place = known.unwrap_or_else(|| {
                let was_stopped = cue.status() == Status::Stopped && cue.changes.fade_out.is_some();
                let voice = (!cue.is_lasting() && !was_stopped).then(|| start(cue, link));
                self.0.push(Played::new(cue, voice));
                self.0.len() - 1
            });
            let played = &mut self.0[place];
            (played.id, played.is_in_score) = (cue.id, true);
            played.update(cue, link, is_paused);
        }
        for mut gone in self.0.extract_if(.., |played| !played.is_in_score) {
            // One that began late may still be sounding after its cue has ended.
            if !gone.has_ended {
                gone.withdraw(link);
            }
        }
    }
}

/// Looks first at `hint`, since both lists are mostly in the same order.
fn find<T>(items: &[T], hint: usize, is_wanted: impl Fn(&T) -> bool) -> Option<usize> {
    if items.get(hint).is_some_and(&is_wanted) {
        Some(hint)
    } else {
        items.iter().position(is_wanted)
    }
}

fn start(cue: &Cue, link: &mut Link) -> VoiceId {
    let mut options = cue.options;
    let (mut source, rate, feeder) = match &cue.track {
        Track::Sound(sound) => (Source::Sound(Sampler::new(sound, &options)), sound.rate(), None),
        Track::Music(music) => {
            let playback = music.playback(options.looping);
            (playback.source, playback.rate, playback.feeder)
        }
    };
    if cue.is_lasting() && cue.position > MAX_LATE_SECONDS {
        source.skip(cue.position * f64::from(rate));
        options.fade_in = WITHDRAWAL;
        options.volume = cue.changes.volume.map_or(options.volume, |(volume, _)| volume);
    }
    let voice = link.start(source, cue.role, Changes::first(&options, rate));
    if let Some(mut feeder) = feeder {
        if link.has_device() {
            feeder.feed(Feeder::MIN_LEAD);
        }
        link.add_feeder(feeder);
    }
    voice
}
