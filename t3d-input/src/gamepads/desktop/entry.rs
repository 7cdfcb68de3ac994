//! One line of SDL's database, such as `GUID,Name,a:b1,dpup:-a1,leftx:a0~,platform:Linux,`.

use super::layout::Layout;
use super::mapping::{Binding, Part, Target};
use crate::control::{Axis, PadButton};

/// Tells kinds of pad apart: a bus, a checksum, a vendor, a product, a revision and driver data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Guid(pub(super) [u8; 16]);

impl Guid {
    pub(super) fn of_entry(line: &str) -> Option<Self> {
        let digits = line.split_once(',')?.0.trim_matches([' ', '\t', '\u{FEFF}']);
        let number = u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 32)?;
        Some(Self(number.to_be_bytes()))
    }

    pub(super) fn is_nil(self) -> bool {
        self.0 == [0; 16]
    }

    pub(super) fn revision(self) -> u16 {
        u16::from_le_bytes([self.0[12], self.0[13]])
    }

    /// Whether they differ at most in the checksum, which gilrs leaves out, and the revision.
    pub(super) fn is_same_model(self, other: Self) -> bool {
        let model = |Self(mut bytes): Self| {
            bytes[2..4].fill(0);
            let has_vendor = bytes[4..6] != [0, 0];
            if has_vendor {
                bytes[12] = 0;
                // A Linux driver sets the top bit when it rearranges the pad's buttons.
                bytes[13] &= 0x80;
            }
            bytes
        };
        model(self) == model(other)
    }
}

/// A part of a pad, by the numbers that the database uses.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Button(usize),
    Axis { index: usize, part: Part, is_inverted: bool },
    Hat { index: usize, direction: Direction },
}

/// A way to push a hat, in the order of [`Layout::dpad_buttons`].
#[derive(Clone, Copy, Debug, PartialEq)]
enum Direction {
    Up,
    Right,
    Down,
    Left,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) guid: Guid,
    pub(super) name: String,
    pub(super) platform: Option<String>,
    controls: Vec<(Target, Source)>,
}

impl Entry {
    /// Skips fields that it does not know, such as `paddle1`. Those buttons arrive as raw codes.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let guid = Guid::of_entry(line)?;
        let mut fields = line.split(',').skip(1).map(str::trim);
        let name = fields.next()?.to_owned();
        let mut entry = Self { guid, name, platform: None, controls: Vec::new() };
        for (key, value) in fields.filter_map(|field| field.split_once(':')) {
            if key == "platform" {
                entry.platform = Some(value.to_owned());
            } else if let Some(target) = parse_target(key).filter(|_| !value.is_empty()) {
                match parse_source(value) {
                    Some(source) => entry.controls.push((target, source)),
                    None => log::warn!("the mapping of {}: cannot read {key}:{value}", entry.name),
                }
            }
        }
        Some(entry)
    }

    /// Whether the pad has every part that the entry names.
    pub(super) fn fits(&self, layout: &Layout) -> bool {
        self.controls.iter().all(|&(target, source)| bind(target, source, layout).is_some())
    }

    pub(super) fn bindings(&self, layout: &Layout) -> Vec<Binding> {
        let controls = self.controls.iter();
        let mut bindings: Vec<Binding> =
            controls.filter_map(|&(target, source)| bind(target, source, layout)).collect();
        // Some drivers report as four buttons what the database lists as a hat.
        for &(target, source) in &self.controls {
            if let Source::Hat { index: 0, direction } = source
                && let Some(code) = layout.dpad_buttons.map(|codes| codes[direction as usize])
                && bindings.iter().all(|binding| binding.code != code)
            {
                bindings.push(Binding::new(code, Part::Whole, target));
            }
        }
        bindings
    }
}

fn bind(target: Target, source: Source, layout: &Layout) -> Option<Binding> {
    Some(match source {
        Source::Button(index) => Binding::new(*layout.buttons.get(index)?, Part::Whole, target),
        Source::Axis { index, part, is_inverted } => {
            Binding { is_inverted, ..Binding::new(*layout.axes.get(index)?, part, target) }
        }
        Source::Hat { index, direction } => {
            let [x, y] = *layout.hats.get(index)?;
            match direction {
                Direction::Up => Binding::new(y, Part::Negative, target),
                Direction::Right => Binding::new(x, Part::Positive, target),
                Direction::Down => Binding::new(y, Part::Positive, target),
                Direction::Left => Binding::new(x, Part::Negative, target),
            }
        }
    })
}

/// Takes a `+` or `-` from the front of `text`.
fn split_sign(text: &str) -> (Part, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (Part::Positive, rest),
        Some(("-", rest)) => (Part::Negative, rest),
        _ => (Part::Whole, text),
    }
}

fn parse_target(key: &str) -> Option<Target> {
    let (part, name) = split_sign(key);
    let button = |button| Some(Target::Button(button));
    let stick = |axis| Some(Target::Stick(axis, part));
    match name {
        "a" => button(PadButton::South),
        "b" => button(PadButton::East),
        "x" => button(PadButton::West),
        "y" => button(PadButton::North),
        "back" => button(PadButton::Select),
        "start" => button(PadButton::Start),
        "guide" => button(PadButton::Guide),
        "leftshoulder" => button(PadButton::LeftShoulder),
        "rightshoulder" => button(PadButton::RightShoulder),
        "leftstick" => button(PadButton::LeftThumb),
        "rightstick" => button(PadButton::RightThumb),
        "dpup" => button(PadButton::DPadUp),
        "dpdown" => button(PadButton::DPadDown),
        "dpleft" => button(PadButton::DPadLeft),
        "dpright" => button(PadButton::DPadRight),
        "leftx" => stick(Axis::LeftX),
        "lefty" => stick(Axis::LeftY),
        "rightx" => stick(Axis::RightX),
        "righty" => stick(Axis::RightY),
        "lefttrigger" => Some(Target::Trigger(Axis::LeftTrigger)),
        "righttrigger" => Some(Target::Trigger(Axis::RightTrigger)),
        _ => None,
    }
}

fn parse_source(value: &str) -> Option<Source> {
    let (part, value) = split_sign(value);
    match value.split_at_checked(1)? {
        ("b", index) => Some(Source::Button(index.parse().ok()?)),
        ("a", rest) => {
            let index = rest.trim_end_matches('~').parse().ok()?;
            Some(Source::Axis { index, part, is_inverted: rest.ends_with('~') })
        }
        ("h", rest) => {
            let (index, mask) = rest.split_once('.')?;
            let direction = match mask {
                "1" => Direction::Up,
                "2" => Direction::Right,
                "4" => Direction::Down,
                "8" => Direction::Left,
                _ => return None,
            };
            Some(Source::Hat { index: index.parse().ok()?, direction })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use t3d_test_rig::pad_database::{self, Input};

    use super::*;
    use crate::gamepads::desktop::mapping::{Mapping, Reading};

    const AXES: u32 = 1000;
    const HATS: u32 = 2000;

    fn large_pad() -> Layout {
        Layout {
            buttons: (0..AXES).collect(),
            axes: (AXES..HATS).collect(),
            hats: vec![[HATS, HATS + 1]],
            dpad_buttons: None,
        }
    }

    fn events(mapping: &mut Mapping, input: Input) -> Vec<String> {
        let (code, reading) = match input {
            Input::Button(index, is_down) => (index.into(), Reading::button(is_down)),
            Input::Axis(index, value) => (AXES + u32::from(index), Reading::axis(value, 0, 254)),
            Input::Hat(axis, value) => (HATS + u32::from(axis), Reading::axis(value, -1, 1)),
        };
        let mut events = Vec::new();
        mapping.apply(0, code, reading, |event| events.push(format!("{event:?}")));
        events
    }

    #[test]
    fn every_control_of_every_entry_for_every_desktop_works() {
        let listed = pad_database::entries();
        assert!(listed.len() > 1800);
        let pad = large_pad();
        for entry in listed {
            let bindings = Entry::parse(&entry.line).unwrap().bindings(&pad);
            for control in &entry.controls {
                let mut mapping = Mapping::new(bindings.clone());
                for (input, expected) in &control.steps {
                    let events = events(&mut mapping, *input);
                    let is_right =
                        events.contains(expected) && (control.is_shared || events.len() == 1);
                    assert!(is_right, "{}: {input:?} gave {events:?}, not {expected}", entry.line);
                }
            }
        }
    }

    proptest! {
        #[test]
        fn no_line_panics(fields in r"([+-]?(a|dpup|leftx|é)?:?[+-]?[abh]?[0-9]{0,22}[.~é]?[0-9]?,){0,6}") {
            let entry = Entry::parse(&format!("03000000aa000000bb00000000010000,Pad,{fields}"));
            prop_assert!(entry.unwrap().bindings(&large_pad()).len() <= 6);
        }
    }
}
