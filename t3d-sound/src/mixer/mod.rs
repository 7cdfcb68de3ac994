//! What runs in the audio callback. Nothing here allocates, frees, locks or does I/O once built.

mod blocks;
mod controls;
mod kernel;
mod limiter;
mod midi_playback;
mod player;
mod sampler;
mod span;
mod stream_playback;
mod taps;
#[cfg(target_arch = "x86_64")]
mod wide;

use std::time::Duration;

use fearless_simd::Level;
use rtrb::{Consumer, Producer, RingBuffer};

pub(crate) use self::blocks::OVERLAP;
pub(crate) use self::controls::{Changes, RAMP};
#[cfg(test)]
pub(crate) use self::kernel::levels;
use self::limiter::Limiter;
pub(crate) use self::midi_playback::MidiPlayback;
use self::player::Player;
pub(crate) use self::sampler::Sampler;
use self::span::Span;
pub(crate) use self::stream_playback::{StreamBlock, StreamPlayback, StreamSender};

/// One for each voice, and a last one for the music.
pub(crate) const SLOTS: usize = MAX_VOICES + 1;
pub(crate) const MUSIC_SLOT: usize = MAX_VOICES;
pub(crate) const MAX_VOICES: usize = 256;
const QUEUE_LENGTH: usize = 1024;
/// Frames mixed at a time: few enough to stay in the fastest cache.
const BLOCK: usize = 512;

/// Names one playing of a sound, so that an old handle cannot reach its slot's next voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VoiceId {
    pub(crate) slot: usize,
    /// Counts up with each play.
    pub(crate) serial: u64,
}

pub(crate) enum Source {
    Sound(Sampler),
    Midi(Box<MidiPlayback>),
    Stream(Box<StreamPlayback>),
}

impl Source {
    fn mix(&mut self, span: Span<'_>) {
        match self {
            Self::Sound(sampler) => sampler.mix(span),
            Self::Midi(midi) => midi.mix(span),
            Self::Stream(stream) => stream.mix(span),
        }
    }

    pub(crate) fn skip(&mut self, frames: f64) {
        match self {
            Self::Sound(sampler) => sampler.skip(frames),
            Self::Midi(midi) => midi.skip(frames),
            Self::Stream(stream) => stream.skip(frames),
        }
    }

    fn has_ended(&self) -> bool {
        match self {
            Self::Sound(sampler) => sampler.has_ended(),
            Self::Midi(midi) => midi.has_ended(),
            Self::Stream(stream) => stream.has_ended(),
        }
    }
}

/// Starts a voice, changes it, or both.
pub(crate) struct Command {
    pub(crate) id: VoiceId,
    pub(crate) start: Option<Source>,
    pub(crate) changes: Changes,
}

/// The game's ends of the mixer's two lock-free queues.
pub(crate) struct Queues {
    pub(crate) commands: Producer<Command>,
    /// Voices that are over, sent back to be freed. As long as this is emptied before each
    /// command, it has room for every source that the mixer can hold.
    pub(crate) ended: Consumer<(VoiceId, Source)>,
}

pub(crate) struct Mixer {
    commands: Consumer<Command>,
    ended: Producer<(VoiceId, Source)>,
    slots: Vec<Option<Player>>,
    /// Voices that lost their slot and are ramping down.
    displaced: Vec<Player>,
    rate: u32,
    level: Level,
    limiter: Limiter,
    bus: Box<Bus>,
}

#[repr(align(64))]
struct Bus([[f32; BLOCK]; 2]);

impl Mixer {
    pub(crate) fn new(rate: u32) -> (Self, Queues) {
        let (command_sender, commands) = RingBuffer::new(QUEUE_LENGTH);
        let (ended, ended_receiver) = RingBuffer::new(QUEUE_LENGTH + 3 * SLOTS);
        let mixer = Self {
            commands,
            ended,
            slots: (0..SLOTS).map(|_| None).collect(),
            displaced: Vec::with_capacity(SLOTS),
            rate,
            level: Level::new(),
            limiter: Limiter::new(rate, 1.0),
            bus: Box::new(Bus([[0.0; BLOCK]; 2])),
        };
        (mixer, Queues { commands: command_sender, ended: ended_receiver })
    }

    #[cfg(feature = "device")]
    pub(crate) fn set_rate(&mut self, rate: u32) {
        self.rate = rate;
        self.limiter = Limiter::new(rate, 1.0);
        self.players().for_each(Player::reread_controls);
    }

    pub(crate) fn rate(&self) -> u32 {
        self.rate
    }

    /// Carries out the commands that are waiting, but none that arrive meanwhile.
    pub(crate) fn receive(&mut self) {
        for _ in 0..self.commands.slots() {
            let Ok(Command { id, start, changes }) = self.commands.pop() else {
                break;
            };
            if let Some(source) = start
                && let Some(old) = self.slots[id.slot].replace(Player::new(id, source))
            {
                self.displace(old);
            }
            if let Some(player) = self.slots[id.slot].as_mut().filter(|player| player.id == id) {
                player.apply(&changes);
            }
        }
    }

    pub(crate) fn render(&mut self, frames: &mut [[f32; 2]]) {
        self.receive();
        for block in frames.chunks_mut(BLOCK) {
            let [left, right] = self.bus.0.each_mut().map(|side| &mut side[..block.len()]);
            left.fill(0.0);
            right.fill(0.0);
            for player in self.slots.iter_mut().flatten().chain(&mut self.displaced) {
                player.mix(self.level, self.rate.into(), [left, right]);
            }
            self.limiter.apply([left, right]);
            for (frame, (left, right)) in block.iter_mut().zip(left.iter().zip(&*right)) {
                *frame = [*left, *right];
            }
        }
        self.retire_ended();
    }

    /// Lets time pass without mixing.
    pub(crate) fn skip(&mut self, time: Duration) {
        self.receive();
        self.players().for_each(|player| player.skip(time.as_secs_f64()));
        self.retire_ended();
    }

    fn players(&mut self) -> impl Iterator<Item = &mut Player> {
        self.slots.iter_mut().flatten().chain(&mut self.displaced)
    }

    fn displace(&mut self, mut player: Player) {
        player.stop();
        if player.has_ended() || self.displaced.len() == SLOTS {
            retire(&mut self.ended, player);
        } else {
            self.displaced.push(player);
        }
    }

    fn retire_ended(&mut self) {
        let slots = self.slots.iter_mut().filter_map(|slot| slot.take_if(|old| old.has_ended()));
        for player in slots.chain(self.displaced.extract_if(.., |old| old.has_ended())) {
            retire(&mut self.ended, player);
        }
    }
}

fn retire(ended: &mut Producer<(VoiceId, Source)>, player: Player) {
    let sent = ended.push((player.id, player.source));
    debug_assert!(sent.is_ok(), "the queue of ended voices has room for all");
}
