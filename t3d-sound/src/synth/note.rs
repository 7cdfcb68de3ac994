use super::channel::{Channel, Modifiers};
use super::oscillator::{Decay, FRAMES, Line, NoiseBand, SILENT, Tone, sine};
use super::patch::Patch;
use super::{BLOCK, BLOCK_SECONDS};

const MIDDLE_C_HZ: f32 = 261.63;
const VIBRATO_HZ: f32 = 5.4;
/// The release of a note that must make way: quick, but not a click.
const CUT_SECONDS: f32 = 0.003;
/// The share of a change of channel volume or pan that is made each block.
const SMOOTHING: f32 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Cut,
    Released,
    /// The key is up, but the sustain pedal is down.
    Sustained,
    Held,
}

/// One sounding note of the built-in synthesizer.
pub(super) struct Note {
    /// `None` once the piece has started over, so that the channel's new settings leave it alone.
    pub(super) channel: Option<u8>,
    pub(super) key: u8,
    pub(super) stage: Stage,
    patch: Patch,
    hz: f32,
    strength: f32,
    modifiers: Modifiers,
    tones: [Tone; 2],
    noise: NoiseBand,
    blocks: u32,
    /// Falls from 1 to 0 as the note goes from full level to its sustain level.
    decay: Decay,
    release: Decay,
    sweep: Decay,
    level: f32,
    gains: [f32; 3],
}

/// A key going down.
pub(super) struct NoteOn {
    pub(super) channel: u8,
    pub(super) key: u8,
    pub(super) velocity: u8,
    /// Varies the noise from note to note.
    pub(super) seed: u32,
}

impl Note {
    pub(super) fn new(patch: Patch, note_on: NoteOn, channel: &Channel) -> Self {
        let tuned = 440.0 * libm::exp2f((f32::from(note_on.key) - 69.0) / 12.0);
        let hz = patch.drum_hz.unwrap_or(tuned);
        // As on real instruments, low notes last longer and have more overtones.
        let depth = if patch.drum_hz.is_some() { 1.0 } else { MIDDLE_C_HZ / hz };
        let force = f32::from(note_on.velocity) / 127.0;
        let brightness = (0.55 + 0.5 * force) * libm::powf(depth, 0.2).min(1.15);
        let modifiers = channel.modifiers(patch.pan);
        Self {
            channel: Some(note_on.channel),
            key: note_on.key,
            stage: Stage::Held,
            patch,
            hz,
            strength: patch.gain * libm::powf(force, 1.7),
            modifiers,
            tones: patch.layers.map(|layer| Tone::new(layer, hz, brightness)),
            noise: NoiseBand::new(patch.noise, note_on.seed),
            blocks: 0,
            decay: Decay::new(1.0, patch.decay * depth.sqrt().clamp(0.3, 2.0)),
            release: Decay::new(1.0, patch.release),
            sweep: Decay::new(patch.sweep, patch.sweep_decay),
            level: 0.0,
            gains: modifiers.gains,
        }
    }

    pub(super) fn follow(&mut self, channel: &Channel) {
        self.modifiers = channel.modifiers(self.patch.pan);
    }

    pub(super) fn release(&mut self) {
        if self.patch.drum_hz.is_none() {
            self.stage = self.stage.min(Stage::Released);
        }
    }

    pub(super) fn cut(&mut self) {
        self.stage = Stage::Cut;
        self.release = Decay::new(self.release.value, CUT_SECONDS);
    }

    /// How loud it is, or is about to be.
    pub(super) fn loudness(&self) -> f32 {
        self.strength * self.envelope() * self.gains[0].max(self.gains[1])
    }

    pub(super) fn has_ended(&self) -> bool {
        self.envelope() < SILENT
    }

    fn envelope(&self) -> f32 {
        (self.patch.sustain + (1.0 - self.patch.sustain) * self.decay.value) * self.release.value
    }

    /// Adds a block to the left, right and reverb buses.
    #[inline(always)]
    pub(super) fn add_to(&mut self, buses: &mut [[f32; BLOCK]; 3]) {
        let is_attacking = self.seconds() < self.patch.attack;
        self.blocks += 1;
        if !is_attacking {
            self.decay.step();
        }
        if self.stage <= Stage::Released {
            self.release.step();
        }
        let attack = (self.seconds() / self.patch.attack).min(1.0);
        let hz = self.next_hz();

        let mut samples = [0.0; BLOCK];
        for tone in &mut self.tones {
            tone.add_to(&mut samples, hz, 0.5 + 0.5 * attack);
        }
        self.noise.add_to(&mut samples);

        let level = self.strength * attack * self.envelope();
        for ((bus, gain), target) in buses.iter_mut().zip(&mut self.gains).zip(self.modifiers.gains)
        {
            let from = *gain * self.level;
            let gap = target - *gain;
            *gain = if gap.abs() < 1e-6 { target } else { *gain + gap * SMOOTHING };
            let line = Line::new(from, *gain * level);
            for ((sum, sample), &frame) in bus.iter_mut().zip(&samples).zip(&FRAMES) {
                *sum += sample * line.at(frame);
            }
        }
        self.level = level;
    }

    fn seconds(&self) -> f32 {
        self.blocks as f32 * BLOCK_SECONDS
    }

    fn next_hz(&mut self) -> f32 {
        let depth = self.patch.vibrato * (2.0 * self.seconds()).min(1.0) + self.modifiers.vibrato;
        let wobble = depth * sine(self.seconds() * VIBRATO_HZ);
        self.hz * libm::exp2f((self.modifiers.semitones + self.sweep.step() + wobble) / 12.0)
    }
}
