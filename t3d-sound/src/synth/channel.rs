use std::f32::consts::FRAC_PI_2;

use super::control;

const BEND_RANGE: [u8; 2] = [0, 0];
const FINE_TUNING: [u8; 2] = [0, 1];
const COARSE_TUNING: [u8; 2] = [0, 2];
const NO_PARAMETER: [u8; 2] = [127, 127];

/// The settings of one MIDI channel.
#[derive(Clone, Copy)]
pub(super) struct Channel {
    pub(super) program: u8,
    pub(super) is_sustained: bool,
    /// From -1 to 1.
    pub(super) bend: f32,
    volume: f32,
    expression: f32,
    pan: f32,
    modulation: f32,
    reverb: f32,
    /// The registered parameter that data entry goes to.
    parameter: [u8; 2],
    bend_range: f32,
    fine_tuning: f32,
    coarse_tuning: f32,
}

/// What a channel's settings do to a note.
#[derive(Clone, Copy)]
pub(super) struct Modifiers {
    /// Left, right and reverb.
    pub(super) gains: [f32; 3],
    pub(super) semitones: f32,
    /// The depth of vibrato, in semitones.
    pub(super) vibrato: f32,
}

impl Channel {
    pub(super) const NEW: Self = Self {
        program: 0,
        is_sustained: false,
        bend: 0.0,
        volume: 100.0 / 127.0,
        expression: 1.0,
        pan: 0.0,
        modulation: 0.0,
        reverb: 40.0 / 127.0,
        parameter: NO_PARAMETER,
        bend_range: 2.0,
        fine_tuning: 0.0,
        coarse_tuning: 0.0,
    };

    pub(super) fn control(&mut self, number: u8, value: u8) {
        let (share, centered) = (f32::from(value) / 127.0, f32::from(value) - 64.0);
        match (number, self.parameter) {
            (control::MODULATION, _) => self.modulation = share,
            (control::VOLUME, _) => self.volume = share,
            (control::PAN, _) => self.pan = centered / 63.0,
            (control::EXPRESSION, _) => self.expression = share,
            (control::SUSTAIN, _) => self.is_sustained = value >= 64,
            (control::REVERB, _) => self.reverb = share,
            (control::PARAMETER, _) => self.parameter[0] = value,
            (control::PARAMETER_FINE, _) => self.parameter[1] = value,
            (control::OTHER_PARAMETER | control::OTHER_PARAMETER_FINE, _) => {
                self.parameter = NO_PARAMETER;
            }
            (control::DATA, BEND_RANGE) => self.bend_range = value.into(),
            (control::DATA_FINE, BEND_RANGE) => {
                self.bend_range = self.bend_range.floor() + f32::from(value.min(99)) / 100.0;
            }
            (control::DATA, FINE_TUNING) => self.fine_tuning = centered / 64.0,
            (control::DATA, COARSE_TUNING) => self.coarse_tuning = centered,
            (control::RESET, _) => {
                let Self { is_sustained, bend, expression, modulation, parameter, .. } = Self::NEW;
                *self = Self { is_sustained, bend, expression, modulation, parameter, ..*self };
            }
            _ => {}
        }
    }

    /// `offset` is added to the pan, to spread out a drum kit.
    pub(super) fn modifiers(&self, offset: f32) -> Modifiers {
        let level = self.volume * self.expression;
        let gain = level * level;
        let angle = ((self.pan + offset).clamp(-1.0, 1.0) + 1.0) / 2.0 * FRAC_PI_2;
        let (right, left) = libm::sincosf(angle);
        Modifiers {
            gains: [gain * left, gain * right, gain * self.reverb],
            semitones: self.bend * self.bend_range + self.fine_tuning + self.coarse_tuning,
            vibrato: self.modulation * 0.5,
        }
    }
}
