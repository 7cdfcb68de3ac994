//! The game's side of the mixer: the table of voices, and the commands not yet sent.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::mixer::{
    Changes, Command, MAX_VOICES, MUSIC_SLOT, Mixer, Queues, RAMP, SLOTS, Source, VoiceId,
};
use crate::music::Feeder;
use crate::stealing::{Priority, StealOrder};
use crate::timeline::Timeline;
use crate::voice::Status;

/// A mixer with no device catches up with the clock no more often than this.
const MIN_CLOCK_STEP: Duration = Duration::from_millis(2);

/// A [`Link`] shared by all handles. The audio callback never takes this lock.
#[derive(Clone)]
pub(crate) struct SharedLink(Arc<Mutex<Link>>);

impl SharedLink {
    pub(crate) fn new(rate: u32, driver: fn(Box<Mixer>) -> Driver) -> Self {
        let (mixer, queues) = Mixer::new(rate);
        Self(Arc::new(Mutex::new(Link {
            driver: driver(Box::new(mixer)),
            queues,
            slots: (0..SLOTS).map(|_| None).collect(),
            steal_order: StealOrder::new(),
            feeders: Vec::new(),
            has_backlog: false,
            serial: 0,
            group_volumes: [1.0; 2],
            timeline: None,
        })))
    }

    /// Locks the link and brings it up to date.
    pub(crate) fn lock(&self) -> MutexGuard<'_, Link> {
        let mut link = self.lock_without_update();
        link.update();
        link
    }

    /// Only locks the link. Unlike [`lock`](Self::lock), this never frees memory.
    pub(crate) fn lock_without_update(&self) -> MutexGuard<'_, Link> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Decodes streamed music ahead of the device. The link is not locked meanwhile, so the game
    /// never waits for a decoder.
    #[cfg(feature = "device")]
    pub(crate) fn feed_streams(&self) {
        let mut feeders = std::mem::take(&mut self.lock().feeders);
        feed(&mut feeders, Feeder::MAX_LEAD);
        let mut link = self.lock();
        feeders.append(&mut link.feeders);
        link.feeders = feeders;
    }
}

fn feed(feeders: &mut Vec<Feeder>, lead: Duration) {
    feeders.iter_mut().for_each(|feeder| feeder.feed(lead));
    feeders.retain(|feeder| !feeder.is_done());
}

/// What makes the mixer's time pass.
pub(crate) enum Driver {
    /// The caller, by rendering.
    Offline(Box<Mixer>),
    /// The clock, which was last read at the instant given.
    Clock(Box<Mixer>, Instant),
    /// The audio callback, which has the mixer.
    #[cfg(feature = "device")]
    Device,
}

impl Driver {
    pub(crate) fn clock(mixer: Box<Mixer>) -> Self {
        Self::Clock(mixer, Instant::now())
    }
}

/// Voices that share a volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Effects,
    Music,
}

/// What is fixed about a voice when it starts.
#[derive(Clone, Copy)]
pub(crate) struct Role {
    pub(crate) group: Group,
    pub(crate) looping: bool,
    /// The [`Sound::id`](crate::sound::Sound::id) of what it plays. `None` for the piece of music.
    pub(crate) sound: Option<usize>,
}

/// A voice that the mixer has not yet reported as ended.
struct Slot {
    id: VoiceId,
    role: Role,
    status: Status,
    /// What did not fit in the queue. Later changes are merged in, so none is lost, least of all
    /// a stop, and the backlog needs no more room than this.
    unsent: Option<Command>,
}

impl Slot {
    fn priority(&self) -> Priority {
        Priority {
            is_live: self.status != Status::Stopped,
            is_music: self.role.group == Group::Music,
            is_looping: self.role.looping,
            serial: self.id.serial,
        }
    }
}

pub(crate) struct Link {
    pub(crate) driver: Driver,
    queues: Queues,
    slots: Vec<Option<Slot>>,
    steal_order: StealOrder,
    /// Those of the streamed music that is playing or fading out.
    feeders: Vec<Feeder>,
    has_backlog: bool,
    serial: u64,
    group_volumes: [f32; 2],
    /// While there is one, its score takes the game's calls in place of the mixer.
    pub(crate) timeline: Option<Box<Timeline>>,
}

impl Link {
    /// A sound takes a free slot, or else that of the voice least likely to be missed. A piece of
    /// music takes the place of the one before.
    pub(crate) fn start(&mut self, source: Source, role: Role, changes: Changes) -> VoiceId {
        let slot = if role.sound.is_some() { self.steal_order.first() } else { MUSIC_SLOT };
        self.serial += 1;
        let id = VoiceId { slot, serial: self.serial };
        let changes = Changes { group_volume: Some(self.group_volume(role.group)), ..changes };
        let unsent = Some(Command { id, start: Some(source), changes });
        self.slots[slot] = Some(Slot { id, role, status: Status::Playing, unsent });
        self.update_steal_order(slot);
        self.send(slot);
        id
    }

    pub(crate) fn has_device(&self) -> bool {
        !matches!(self.driver, Driver::Offline(_) | Driver::Clock(..))
    }

    pub(crate) fn add_feeder(&mut self, feeder: Feeder) {
        self.feeders.push(feeder);
    }

    /// Renders an offline mix. Returns `false` if this is not one.
    pub(crate) fn render(&mut self, frames: &mut [[f32; 2]]) -> bool {
        let Driver::Offline(mixer) = &mut self.driver else {
            return false;
        };
        // The decoders and the mixer take turns, and the mixer's turn is too short to run dry.
        let turn = (Feeder::MIN_LEAD.as_secs_f64() / 2.0 * f64::from(mixer.rate())) as usize;
        let mut rest = frames;
        while !self.feeders.is_empty() && !rest.is_empty() {
            feed(&mut self.feeders, Feeder::MIN_LEAD);
            let part;
            (part, rest) = rest.split_at_mut(turn.clamp(1, rest.len()));
            mixer.render(part);
        }
        mixer.render(rest);
        true
    }

    /// Changes a voice, unless it has stopped.
    pub(crate) fn change(&mut self, id: VoiceId, edit: impl FnOnce(&mut Changes)) {
        let Some(slot) = &mut self.slots[id.slot] else {
            return;
        };
        if slot.id != id || slot.status == Status::Stopped {
            return;
        }
        let blank = Command { id, start: None, changes: Changes::default() };
        let changes = &mut slot.unsent.get_or_insert(blank).changes;
        edit(changes);
        if let Some(paused) = changes.paused {
            slot.status = if paused { Status::Paused } else { Status::Playing };
        }
        // A paused voice would never get to the end of a fade.
        if changes.fade_out.is_some_and(|time| time <= RAMP || slot.status == Status::Paused) {
            changes.fade_out = Some(RAMP);
            slot.status = Status::Stopped;
            self.update_steal_order(id.slot);
        }
        self.send(id.slot);
    }

    /// Changes every voice whose role `is_chosen`.
    pub(crate) fn change_all(
        &mut self,
        is_chosen: impl Fn(Role) -> bool,
        edit: impl Fn(&mut Changes),
    ) {
        if let Some(timeline) = &mut self.timeline {
            return timeline.score.change_all(is_chosen, edit);
        }
        for index in 0..SLOTS {
            if let Some(slot) = &self.slots[index]
                && slot.status != Status::Stopped
                && is_chosen(slot.role)
            {
                self.change(slot.id, &edit);
            }
        }
    }

    pub(crate) fn state(&self, id: VoiceId) -> Option<(Status, Role)> {
        let slot = self.slots[id.slot].as_ref().filter(|slot| slot.id == id)?;
        (slot.status != Status::Stopped).then_some((slot.status, slot.role))
    }

    /// Playing if any voice of the music is, or else paused if any is.
    pub(crate) fn music_status(&self) -> Status {
        let has = |status: &Status| {
            self.count(|own, role| own == *status && role.group == Group::Music) > 0
        };
        [Status::Playing, Status::Paused].into_iter().find(has).unwrap_or(Status::Stopped)
    }

    pub(crate) fn voice_count(&self) -> usize {
        self.count(|status, role| status != Status::Stopped && role.sound.is_some()).min(MAX_VOICES)
    }

    fn count(&self, is_counted: impl Fn(Status, Role) -> bool) -> usize {
        match &self.timeline {
            Some(timeline) => {
                timeline.score.states().filter(|&(status, role)| is_counted(status, role)).count()
            }
            None => self
                .slots
                .iter()
                .flatten()
                .filter(|slot| is_counted(slot.status, slot.role))
                .count(),
        }
    }

    pub(crate) fn group_volume(&self, group: Group) -> f32 {
        match &self.timeline {
            Some(timeline) => timeline.group_volume(group),
            None => self.group_volumes[group as usize],
        }
    }

    pub(crate) fn set_group_volume(&mut self, group: Group, volume: f32) {
        if let Some(timeline) = &mut self.timeline {
            timeline.score.group_volumes[group as usize] = Some(volume);
        } else if volume != self.group_volume(group) {
            self.group_volumes[group as usize] = volume;
            self.change_all(
                |role| role.group == group,
                |changes| changes.group_volume = Some(volume),
            );
        }
    }

    fn update(&mut self) {
        if let Driver::Clock(mixer, last) = &mut self.driver {
            let elapsed = last.elapsed();
            if elapsed >= MIN_CLOCK_STEP {
                mixer.skip(elapsed);
                *last += elapsed;
            }
        }
        self.free_ended();
        // While the queue stays full, as in a flood of plays, there is no point in looking.
        if self.has_backlog && !self.queues.commands.is_full() {
            self.has_backlog = false;
            (0..SLOTS).for_each(|slot| self.send(slot));
        }
    }

    fn free_ended(&mut self) {
        while let Ok((id, source)) = self.queues.ended.pop() {
            if self.slots[id.slot].take_if(|slot| slot.id == id).is_some() {
                self.update_steal_order(id.slot);
            }
            drop(source);
            self.feeders.retain(|feeder| !feeder.is_done());
        }
    }

    fn update_steal_order(&mut self, slot: usize) {
        if slot != MUSIC_SLOT {
            self.steal_order.set(slot, self.slots[slot].as_ref().map(Slot::priority));
        }
    }

    fn send(&mut self, slot: usize) {
        let Some(slot) = &mut self.slots[slot] else {
            return;
        };
        let Some(command) = slot.unsent.take() else {
            return;
        };
        if let Err(rtrb::PushError::Full(command)) = self.queues.commands.push(command) {
            slot.unsent = Some(command);
            self.has_backlog = true;
        }
        match &mut self.driver {
            Driver::Offline(mixer) | Driver::Clock(mixer, _) => mixer.receive(),
            #[cfg(feature = "device")]
            Driver::Device => {}
        }
    }
}

#[cfg(all(test, feature = "device"))]
mod tests {
    use super::*;
    use crate::mixer::Sampler;
    use crate::options::PlayOptions;
    use crate::sound::Sound;

    const ROLE: Role = Role { group: Group::Effects, looping: true, sound: Some(0) };

    /// A link whose mixer hears nothing until the test runs it, like a device that has stalled.
    fn stalled() -> (SharedLink, Box<Mixer>) {
        let link = SharedLink::new(48_000, Driver::Offline);
        let driver = std::mem::replace(&mut link.lock().driver, Driver::Device);
        let Driver::Offline(mixer) = driver else { unreachable!() };
        (link, mixer)
    }

    fn play(link: &SharedLink, level: f32) -> VoiceId {
        let sound = Sound::from_samples(48_000, 1, &[level]).unwrap();
        let sampler = Sampler::new(&sound, &PlayOptions::new().looping(true));
        let changes = Changes { hz: Some(48_000.0), ..Changes::default() };
        link.lock().start(Source::Sound(sampler), ROLE, changes)
    }

    fn heard(mixer: &mut Mixer, frames: usize) -> f32 {
        let mut output = vec![[0.0; 2]; frames];
        mixer.render(&mut output);
        output[frames - 1][0]
    }

    #[test]
    fn a_full_queue_loses_no_stop_no_play_and_no_setting() {
        let (link, mut mixer) = stalled();
        let [stopped, changed] = [0.5, 0.25].map(|level| play(&link, level));
        assert_eq!(heard(&mut mixer, 10), 0.75);
        while !link.lock().has_backlog {
            link.lock().change(stopped, |changes| changes.pan = Some(0.0));
        }
        link.lock().change(stopped, |changes| changes.fade_out(RAMP));
        link.lock().change(changed, |changes| changes.volume = Some((0.5, RAMP)));
        play(&link, 0.0625);
        assert_eq!(heard(&mut mixer, 1000), 0.75);

        drop(link.lock());
        assert_eq!(heard(&mut mixer, 1000), 0.125 + 0.0625);
    }

    #[test]
    fn floods_of_plays_all_come_back_to_be_freed() {
        let (link, mut mixer) = stalled();
        for _ in 0..4 {
            (0..1500).for_each(|_| _ = play(&link, 0.001));
            heard(&mut mixer, 1);
        }
        link.lock().change_all(|_| true, |changes| changes.fade_out(RAMP));
        assert_eq!(heard(&mut mixer, 1000), 0.0);
        assert!(link.lock().slots.iter().all(Option::is_none));
    }

    #[test]
    fn a_voice_stopped_while_it_pauses_is_freed() {
        let (link, mut mixer) = stalled();
        let id = play(&link, 0.5);
        heard(&mut mixer, 10);
        link.lock().change(id, |changes| changes.paused = Some(true));
        heard(&mut mixer, 200);
        link.lock().change(id, |changes| changes.fade_out(RAMP));
        heard(&mut mixer, 1000);
        assert!(link.lock().slots[id.slot].is_none());
    }
}
