//! Turns what a pad's driver reports into events.

use crate::control::{Axis, PadButton};
use crate::event::Event;
use crate::pad::{PRESS_TRAVEL, RELEASE_TRAVEL};

/// All of an axis, or its travel to one side of the center.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Whole,
    Negative,
    Positive,
}

/// The control of a standard pad that a part of a real one stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Button(PadButton),
    Stick(Axis, Part),
    Trigger(Axis),
}

impl Target {
    /// Whether both give the same event, as the two halves of one stick axis do.
    fn is_same_control(self, other: Self) -> bool {
        match (self, other) {
            (Self::Stick(first, _), Self::Stick(second, _)) => first == second,
            _ => self == other,
        }
    }
}

/// Where a button or an axis stands, measured in each way that a binding may need.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    /// From 0 at the least value to 1 at the greatest.
    from_start: f32,
    /// From -1 to 1. An axis with no middle value stops one step short of -1.
    from_center: f32,
    /// From 0 at the center to 1 at the least value.
    negative: f32,
    /// From 0 at the center to 1 at the greatest value.
    positive: f32,
}

impl Reading {
    pub(super) fn button(is_down: bool) -> Self {
        let travel = f32::from(is_down);
        Self { from_start: travel, from_center: travel, negative: 0.0, positive: travel }
    }

    /// The center of 0 to 255 is 127. An axis with no range reads as one at rest.
    pub(super) fn axis(value: i32, min: i32, max: i32) -> Self {
        if min >= max {
            return Self::button(false);
        }
        let offset = value.clamp(min, max).abs_diff(min);
        let range = max.abs_diff(min);
        let center = range / 2;
        let share = |part: u32, whole: u32| part as f32 / whole.max(1) as f32;
        let padding = (range % 2) as f32;
        Self {
            from_start: share(offset, range),
            from_center: (offset as f32 + padding) / (range as f32 + padding) * 2.0 - 1.0,
            negative: share(center.saturating_sub(offset), center),
            positive: share(offset.saturating_sub(center), range - center),
        }
    }
}

/// Joins a button, an axis or half of one to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Binding {
    /// The driver's code for the button or axis.
    pub(super) code: u32,
    pub(super) part: Part,
    pub(super) is_inverted: bool,
    pub(super) target: Target,
}

impl Binding {
    pub(super) fn new(code: u32, part: Part, target: Target) -> Self {
        Self { code, part, is_inverted: false, target }
    }

    /// What this adds to its target: 0 or 1 for a button, or a position for an axis.
    fn value(self, reading: Reading, previous: f32) -> f32 {
        let travel = match self.part {
            Part::Whole => reading.from_start,
            Part::Negative => reading.negative,
            Part::Positive => reading.positive,
        };
        let travel = if self.is_inverted { 1.0 - travel } else { travel };
        match self.target {
            Target::Button(_) => {
                let needed = if previous > 0.0 { RELEASE_TRAVEL } else { PRESS_TRAVEL };
                // A whole axis may rest at its center, so only its upper half counts.
                let push = if self.part == Part::Whole { travel * 2.0 - 1.0 } else { travel };
                f32::from(push >= needed)
            }
            Target::Stick(_, Part::Whole) if self.part != Part::Whole => travel * 2.0 - 1.0,
            Target::Stick(_, Part::Whole) if self.is_inverted => -reading.from_center,
            Target::Stick(_, Part::Whole) => reading.from_center,
            Target::Stick(_, Part::Negative) => -travel,
            Target::Stick(_, Part::Positive) | Target::Trigger(_) => travel,
        }
    }
}

/// One pad's bindings, each with its latest value.
#[derive(Debug)]
pub(super) struct Mapping(Vec<(Binding, f32)>);

impl Mapping {
    pub(super) fn new(bindings: Vec<Binding>) -> Self {
        Self(bindings.into_iter().map(|binding| (binding, 0.0)).collect())
    }

    pub(super) fn is_bound(&self, code: u32) -> bool {
        self.0.iter().any(|(binding, _)| binding.code == code)
    }

    /// Takes a new reading of `code`, and hands `sink` an event for each control that it changes.
    pub(super) fn apply(
        &mut self,
        slot: usize,
        code: u32,
        reading: Reading,
        mut sink: impl FnMut(Event),
    ) {
        for index in 0..self.0.len() {
            let (binding, previous) = self.0[index];
            if binding.code != code {
                continue;
            }
            let before = self.total(binding.target);
            self.0[index].1 = binding.value(reading, previous);
            let after = self.total(binding.target);
            if after != before {
                sink(match binding.target {
                    Target::Button(button) if after > 0.0 => Event::PadDown(slot, button),
                    Target::Button(button) => Event::PadUp(slot, button),
                    Target::Stick(axis, _) | Target::Trigger(axis) => {
                        Event::PadAxis(slot, axis, after)
                    }
                });
            }
        }
    }

    /// Two buttons that stand for the two halves of an axis cancel out.
    fn total(&self, target: Target) -> f32 {
        let mut total = 0.0;
        for (binding, value) in &self.0 {
            if binding.target.is_same_control(target) {
                total += value;
            }
        }
        total.clamp(-1.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Event::{PadAxis, PadDown, PadUp};
    use PadButton::{DPadDown, DPadUp};

    fn play(bindings: &[Binding], readings: &[(u32, Reading)]) -> Vec<Event> {
        let (mut mapping, mut events) = (Mapping::new(bindings.to_vec()), Vec::new());
        for &(code, reading) in readings {
            mapping.apply(0, code, reading, |event| events.push(event));
        }
        events
    }

    #[test]
    fn a_dpad_on_an_axis_rests_at_either_middle_value_and_does_not_chatter() {
        let bindings = [
            Binding::new(1, Part::Negative, Target::Button(DPadUp)),
            Binding::new(1, Part::Positive, Target::Button(DPadDown)),
        ];
        let readings = [128, 127, 60, 70, 60, 255, 128].map(|at| (1, Reading::axis(at, 0, 255)));
        assert_eq!(
            play(&bindings, &readings),
            [PadDown(0, DPadUp), PadUp(0, DPadUp), PadDown(0, DPadDown), PadUp(0, DPadDown)]
        );
    }

    #[test]
    fn opposite_buttons_of_a_stick_cancel_until_one_comes_up() {
        let bindings = [(1, Part::Negative), (2, Part::Positive)]
            .map(|(code, side)| Binding::new(code, Part::Whole, Target::Stick(Axis::RightX, side)));
        let readings = [(1, true), (2, true), (1, false), (2, false)]
            .map(|(code, is_down)| (code, Reading::button(is_down)));
        let expected = [-1.0, 0.0, 1.0, 0.0].map(|at| PadAxis(0, Axis::RightX, at));
        assert_eq!(play(&bindings, &readings), expected);
    }

    #[test]
    fn any_range_gives_finite_readings_and_halves_reach_full_travel() {
        for (min, max) in [(0, 255), (-1, 1), (-32768, 32767), (i32::MIN, i32::MAX)] {
            let [low, high] = [i32::MIN, i32::MAX].map(|at| Reading::axis(at, min, max));
            assert_eq!([low.from_start, low.negative, low.positive], [0.0, 1.0, 0.0]);
            assert_eq!([high.from_start, high.from_center, high.positive], [1.0; 3]);
        }
        assert_eq!(Reading::axis(127, 0, 255).from_center, 0.0);
        assert_eq!(Reading::axis(5, 5, 5).from_center, 0.0);
    }
}
