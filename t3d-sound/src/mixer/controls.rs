//! What the game can change about a playing voice, and the ramps that keep changes from clicking.

use std::time::Duration;

use crate::options::PlayOptions;

/// The shortest time that a change takes, and the time taken when the caller names none.
pub(crate) const RAMP: Duration = Duration::from_millis(10);

/// Changes to one voice. `None` leaves a control alone.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Changes {
    pub(crate) volume: Option<(f32, Duration)>,
    /// The effects volume or the music volume, whichever the voice is under.
    pub(crate) group_volume: Option<f32>,
    pub(crate) pan: Option<f32>,
    pub(crate) hz: Option<f64>,
    pub(crate) paused: Option<bool>,
    pub(crate) fade_in: Option<Duration>,
    pub(crate) fade_out: Option<Duration>,
}

impl Changes {
    /// The controls that a voice starts with, for a source of `rate` frames a second.
    pub(crate) fn first(options: &PlayOptions, rate: u32) -> Self {
        Self {
            volume: Some((options.volume, RAMP)),
            pan: Some(options.pan),
            hz: Some(options.speed.hz(rate)),
            fade_in: Some(options.fade_in),
            ..Self::default()
        }
    }

    /// Adds the changes that a game can make to a voice once it has started.
    pub(crate) fn merge(&mut self, later: Self) {
        self.volume = later.volume.or(self.volume);
        self.pan = later.pan.or(self.pan);
        self.hz = later.hz.or(self.hz);
        self.paused = later.paused.or(self.paused);
        if let Some(time) = later.fade_out {
            self.fade_out(time);
        }
    }

    pub(crate) fn fade_out(&mut self, time: Duration) {
        self.fade_out = Some(self.fade_out.map_or(time, |earlier| earlier.min(time)));
    }
}

/// A value that moves linearly to its target.
#[derive(Clone, Copy)]
struct Ramp {
    value: f64,
    target: f64,
    seconds_left: f64,
}

impl Ramp {
    fn new(value: f64) -> Self {
        Self { value, target: value, seconds_left: 0.0 }
    }

    /// With `at_once`, the value jumps to the target, unless `time` is longer than [`RAMP`].
    ///
    /// Setting the same target again never delays the ramp, so a game may do it on every tick.
    fn set_target(&mut self, target: f64, time: Duration, at_once: bool) {
        let seconds = time.max(RAMP).as_secs_f64();
        if target == self.value || at_once && time <= RAMP {
            *self = Self::new(target);
        } else if target != self.target || seconds < self.seconds_left {
            self.target = target;
            self.seconds_left = seconds;
        }
    }

    fn advance(&mut self, seconds: f64) {
        if seconds >= self.seconds_left {
            *self = Self::new(self.target);
        } else {
            self.value += (self.target - self.value) * seconds / self.seconds_left;
            self.seconds_left -= seconds;
        }
    }

    fn is_moving(&self) -> bool {
        self.seconds_left > 0.0
    }

    fn is_off(&self) -> bool {
        self.value == 0.0 && self.target == 0.0
    }
}

pub(super) struct Controls {
    volume: Ramp,
    group_volume: Ramp,
    pan: Ramp,
    hz: Ramp,
    /// Falls to 0 for a pause.
    gate: Ramp,
    /// Rises from 0 for a fade in, and falls to 0 for good when the voice stops.
    fade: Ramp,
    /// What the ramps other than `hz` come to. They are often still while the pitch moves.
    gains: [f32; 2],
    are_gains_moving: bool,
}

impl Controls {
    pub(super) fn new() -> Self {
        let [volume, group_volume, hz, gate, fade] = [1.0; 5].map(Ramp::new);
        Self {
            volume,
            group_volume,
            pan: Ramp::new(0.0),
            hz,
            gate,
            fade,
            gains: [1.0; 2],
            are_gains_moving: false,
        }
    }

    /// A voice that is paused or has not begun cannot click, so its changes apply at once.
    /// Resuming still ramps.
    pub(super) fn apply(&mut self, changes: &Changes, has_begun: bool) {
        let unheard = !has_begun || self.is_paused();
        if let Some((volume, time)) = changes.volume {
            self.volume.set_target(volume.into(), time, unheard);
        }
        for (ramp, target) in [
            (&mut self.group_volume, changes.group_volume.map(f64::from)),
            (&mut self.pan, changes.pan.map(f64::from)),
            (&mut self.hz, changes.hz),
        ] {
            if let Some(target) = target {
                ramp.set_target(target, RAMP, unheard);
            }
        }
        if let Some(paused) = changes.paused {
            self.gate.set_target(if paused { 0.0 } else { 1.0 }, RAMP, !has_begun);
        }
        if let Some(time) = changes.fade_in.filter(|time| !time.is_zero()) {
            self.fade = Ramp { value: 0.0, target: 1.0, seconds_left: time.as_secs_f64() };
        }
        if let Some(time) = changes.fade_out {
            self.fade.set_target(0.0, time, unheard);
        }
        self.update_gains();
    }

    #[inline]
    pub(super) fn advance(&mut self, seconds: f64) {
        self.hz.advance(seconds);
        if self.are_gains_moving {
            self.gain_ramps().into_iter().for_each(|ramp| ramp.advance(seconds));
            self.update_gains();
        }
    }

    /// Advances the pitch alone, up to `steps` times while it moves, and reports each new value.
    pub(super) fn glide(&mut self, seconds: f64, steps: usize, mut report: impl FnMut(f64)) {
        let mut hz = self.hz;
        for _ in 0..steps {
            if !hz.is_moving() {
                break;
            }
            hz.advance(seconds);
            report(hz.value);
        }
        self.hz = hz;
    }

    pub(super) fn is_only_gliding(&self) -> bool {
        self.hz.is_moving() && !self.are_gains_moving
    }

    pub(super) fn is_moving(&self) -> bool {
        self.are_gains_moving || self.hz.is_moving()
    }

    pub(super) fn is_paused(&self) -> bool {
        self.gate.is_off()
    }

    /// Whether a pause has been asked for, though its ramp may not be over.
    pub(super) fn is_pausing(&self) -> bool {
        self.gate.target == 0.0
    }

    pub(super) fn has_faded_out(&self) -> bool {
        // A pause just before a stop freezes the stop's ramp short of its end.
        let is_stopping = self.fade.target == 0.0 && self.fade.seconds_left <= RAMP.as_secs_f64();
        self.fade.is_off() || is_stopping && self.is_paused()
    }

    pub(super) fn hz(&self) -> f64 {
        self.hz.value
    }

    /// The gains of the left and right sides.
    pub(super) fn gains(&self) -> [f32; 2] {
        self.gains
    }

    fn update_gains(&mut self) {
        self.are_gains_moving = self.gain_ramps().iter().any(|ramp| ramp.is_moving());
        let gain = self.volume.value * self.group_volume.value * self.gate.value * self.fade.value;
        let left = 1.0 - self.pan.value.max(0.0);
        let right = 1.0 + self.pan.value.min(0.0);
        self.gains = [(gain * left) as f32, (gain * right) as f32];
    }

    fn gain_ramps(&mut self) -> [&mut Ramp; 5] {
        let Self { volume, group_volume, pan, gate, fade, .. } = self;
        [volume, group_volume, pan, gate, fade]
    }
}
