//! The recipe for one instrument: two FM layers and a band of noise under one envelope.
//!
//! Times are in seconds. A decay or a release is the time taken to fall to 37%.

pub(super) const FOREVER: f32 = f32::INFINITY;

/// A sine wave, the carrier, whose phase is pushed about by another, the modulator.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    /// Multiples of the note's frequency.
    pub(super) carrier: f32,
    pub(super) modulator: f32,
    /// How far the phase is pushed, in radians: the brightness.
    pub(super) index: f32,
    /// The share of the index that is left once it has decayed.
    pub(super) index_floor: f32,
    pub(super) index_decay: f32,
    /// How far the modulator pushes its own phase. It turns a round tone into a buzzing one.
    pub(super) feedback: f32,
    pub(super) level: f32,
    pub(super) decay: f32,
}

pub(super) const fn fm(carrier: f32, modulator: f32, index: f32) -> Layer {
    Layer {
        carrier,
        modulator,
        index,
        index_floor: 1.0,
        index_decay: FOREVER,
        feedback: 0.0,
        level: 1.0,
        decay: FOREVER,
    }
}

pub(super) const fn sine(carrier: f32) -> Layer {
    fm(carrier, 1.0, 0.0)
}

pub(super) const NONE: Layer = sine(1.0).level(0.0);

impl Layer {
    /// Loses brightness over `index_decay`, down to the share `index_floor`.
    pub(super) const fn index_envelope(self, index_decay: f32, index_floor: f32) -> Self {
        Self { index_decay, index_floor, ..self }
    }

    pub(super) const fn feedback(self, feedback: f32) -> Self {
        Self { feedback, ..self }
    }

    pub(super) const fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    /// Dies away by itself, sooner than the note.
    pub(super) const fn decay(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    /// Shifts the layer slightly, so that it beats against the other.
    pub(super) const fn detune(self, cents: f32) -> Self {
        let ratio = 1.0 + cents * 0.000_578;
        Self { carrier: self.carrier * ratio, modulator: self.modulator * ratio, ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Noise {
    pub(super) level: f32,
    /// The middle of the band.
    pub(super) hz: f32,
    pub(super) decay: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) layers: [Layer; 2],
    pub(super) noise: Noise,
    pub(super) gain: f32,
    pub(super) attack: f32,
    pub(super) decay: f32,
    /// The level that a held note decays to.
    pub(super) sustain: f32,
    pub(super) release: f32,
    /// In semitones. It grows over the first half second.
    pub(super) vibrato: f32,
    /// Starts this many semitones sharp, and glides to pitch over `sweep_decay`.
    pub(super) sweep: f32,
    pub(super) sweep_decay: f32,
    /// A drum has a pitch of its own, and rings on when the key is let go.
    pub(super) drum_hz: Option<f32>,
    pub(super) pan: f32,
}

/// An instrument that sounds for as long as the key is held.
pub(super) const fn held(attack: f32, release: f32, layers: [Layer; 2]) -> Patch {
    Patch {
        layers,
        noise: Noise { level: 0.0, hz: 1000.0, decay: FOREVER },
        gain: 0.75,
        attack,
        decay: 0.3,
        sustain: 0.8,
        release,
        vibrato: 0.0,
        sweep: 0.0,
        sweep_decay: FOREVER,
        drum_hz: None,
        pan: 0.0,
    }
}

/// An instrument that dies away. `decay` is for middle C; higher notes are shorter.
pub(super) const fn struck(decay: f32, release: f32, layers: [Layer; 2]) -> Patch {
    Patch { gain: 1.0, decay, sustain: 0.0, ..held(0.002, release, layers) }
}

pub(super) const fn drum(hz: f32, decay: f32, layers: [Layer; 2]) -> Patch {
    Patch { drum_hz: Some(hz), attack: 0.001, ..struck(decay, decay, layers) }
}

impl Patch {
    pub(super) const fn noise(self, level: f32, hz: f32, decay: f32) -> Self {
        Self { noise: Noise { level, hz, decay }, ..self }
    }

    pub(super) const fn gain(self, factor: f32) -> Self {
        Self { gain: self.gain * factor, ..self }
    }

    pub(super) const fn attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub(super) const fn decay_to(self, decay: f32, sustain: f32) -> Self {
        Self { decay, sustain, ..self }
    }

    pub(super) const fn vibrato(self, vibrato: f32) -> Self {
        Self { vibrato, ..self }
    }

    pub(super) const fn sweep(self, sweep: f32, sweep_decay: f32) -> Self {
        Self { sweep, sweep_decay, ..self }
    }

    pub(super) const fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }
}
