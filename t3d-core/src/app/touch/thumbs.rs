//! Turns thumbs on the on-screen pad into the controls that it holds down.

use t3d_input::{Control, Event};

use super::layout::{Layout, Part};
use super::pad::TouchPad;

/// The share of the d-pad's radius that points nowhere.
const DEAD_ZONE: f64 = 0.2;
/// The tangent of 27 degrees. Within that of straight, a thumb presses one direction alone.
const STRAIGHT: f64 = 0.51;

struct Thumb {
    id: u64,
    part: Part,
    /// On the d-pad: left, right, up and down.
    directions: [bool; 4],
}

#[derive(Default)]
pub(in crate::app) struct Thumbs {
    thumbs: Vec<Thumb>,
    held: Vec<Control>,
}

impl Thumbs {
    /// Returns whether the finger has landed on the pad.
    pub(in crate::app) fn land(
        &mut self,
        layout: &Layout,
        id: u64,
        at: [f64; 2],
        is_on_picture: bool,
    ) -> bool {
        self.lift(id);
        let Some(part) = layout.part_at(at, is_on_picture) else { return false };
        self.thumbs.push(Thumb { id, part, directions: [false; 4] });
        if part == Part::DPad {
            self.slide(layout, id, at);
        }
        true
    }

    /// A thumb keeps its part however far it strays, but it can roll from one round button to another.
    pub(in crate::app) fn slide(&mut self, layout: &Layout, id: u64, at: [f64; 2]) {
        let Some(thumb) = self.thumbs.iter_mut().find(|thumb| thumb.id == id) else { return };
        match (thumb.part, layout.part_at(at, true), layout.shape_of(Part::DPad)) {
            (Part::DPad, _, Some(dpad)) => {
                let [x, y] = [0, 1].map(|axis| (at[axis] - dpad.center[axis]) / dpad.half_size[0]);
                thumb.directions = [(-x, y), (x, y), (-y, x), (y, x)].map(|(along, across)| {
                    x.hypot(y) > DEAD_ZONE && along > across.abs() * STRAIGHT
                });
            }
            (Part::Button(_), Some(under @ Part::Button(_)), _) => thumb.part = under,
            _ => {}
        }
    }

    pub(in crate::app) fn lift(&mut self, id: u64) {
        self.thumbs.retain(|thumb| thumb.id != id);
    }

    pub(in crate::app) fn lift_all(&mut self) {
        self.thumbs.clear();
    }

    pub(in crate::app) fn is_on(&self, part: Part) -> bool {
        self.thumbs.iter().any(|thumb| thumb.part == part)
    }

    /// Whether left, right, up and down are pressed.
    pub(in crate::app) fn directions(&self) -> [bool; 4] {
        std::array::from_fn(|way| self.thumbs.iter().any(|thumb| thumb.directions[way]))
    }

    /// Hands `sink` what has come up and gone down since the last call.
    pub(in crate::app) fn report(&mut self, pad: &TouchPad, mut sink: impl FnMut(Event)) {
        let mut held = Vec::new();
        for (controls, is_pressed) in pad.dpad.iter().zip(self.directions()) {
            held.extend(controls.iter().filter(|_| is_pressed));
        }
        for thumb in &self.thumbs {
            match thumb.part {
                Part::Button(index) => held.extend(&pad.buttons[index].controls),
                Part::MenuButton(index) => held.extend(&pad.menu_buttons[index].controls),
                Part::DPad => {}
            }
        }
        for &control in self.held.iter().filter(|control| !held.contains(*control)) {
            sink(Event::release(control));
        }
        for &control in held.iter().filter(|control| !self.held.contains(control)) {
            sink(Event::press(control));
        }
        self.held = held;
    }
}

#[cfg(test)]
mod tests {
    use t3d_input::{Input, Key, PadButton};

    use super::*;

    struct Phone {
        layout: Layout,
        thumbs: Thumbs,
        input: Input,
    }

    impl Phone {
        fn new() -> Self {
            let layout = Layout::new(&TouchPad::standard(), (320, 240), [390.0, 844.0]);
            Self { layout, thumbs: Thumbs::default(), input: Input::new() }
        }

        fn near(&self, part: Part, [x, y]: [f64; 2]) -> [f64; 2] {
            let center = self.layout.shape_of(part).unwrap().center;
            [center[0] + x, center[1] + y]
        }

        fn land(&mut self, id: u64, part: Part, offset: [f64; 2]) -> &Input {
            let at = self.near(part, offset);
            assert!(self.thumbs.land(&self.layout, id, at, false) && self.thumbs.is_on(part));
            self.tick()
        }

        fn slide(&mut self, id: u64, part: Part, offset: [f64; 2]) -> &Input {
            let at = self.near(part, offset);
            self.thumbs.slide(&self.layout, id, at);
            self.tick()
        }

        fn tick(&mut self) -> &Input {
            self.thumbs.report(&TouchPad::standard(), |event| self.input.push(event));
            self.input.advance();
            &self.input
        }
    }

    #[test]
    fn the_dpad_is_keys_buttons_and_a_stick_and_follows_a_straying_thumb() {
        let mut phone = Phone::new();
        assert_eq!(phone.land(7, Part::DPad, [5.0, 5.0]).direction(), [0.0, 0.0]);
        let input = phone.slide(7, Part::DPad, [-40.0, 15.0]);
        assert!(input.pressed(Key::Left) && input.pressed(PadButton::DPadLeft));
        assert_eq!([input.direction(), input.pad(0).left_stick()], [[-1.0, 0.0]; 2]);
        let input = phone.slide(7, Part::DPad, [200.0, -180.0]);
        assert!(input.released(Key::Left));
        assert_eq!(input.pad(0).left_stick(), [1.0, -1.0]);
        phone.thumbs.lift(7);
        assert_eq!(phone.tick().direction(), [0.0, 0.0]);
    }

    #[test]
    fn a_thumb_rolls_between_buttons_while_another_steers() {
        let mut phone = Phone::new();
        phone.land(1, Part::DPad, [0.0, 60.0]);
        let input = phone.land(2, Part::Button(0), [0.0, 40.0]);
        assert!(input.pressed(Key::Space) && input.pressed(PadButton::South));
        let input = phone.slide(2, Part::Button(1), [0.0, 0.0]);
        assert!(input.released(Key::Space) && input.pressed(Key::Z) && input.held(Key::Down));
        assert!(!phone.slide(2, Part::MenuButton(1), [0.0, 0.0]).held(Key::Enter));
        phone.thumbs.lift_all();
        assert!(phone.tick().released(Key::Z) && phone.input.released(Key::Down));
    }
}
