//! What devices report, and its stored form.

use crate::control::{Axis, Control, MouseButton, PadButton};
use crate::key::Key;

pub(crate) const PAD_SLOTS: usize = 8;
pub(crate) const FINGERS: usize = 10;

/// Something a device did. The `usize` in a pad's events is its slot, below
/// [`Input::MAX_PADS`](crate::Input::MAX_PADS). In a touch's events it is the finger, below
/// [`Input::MAX_TOUCHES`](crate::Input::MAX_TOUCHES), and each coordinate must fit an `i16`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// The system repeated a held key.
    KeyRepeat(Key),
    /// A character was typed. Backspace is `'\u{8}'`.
    Text(char),
    /// A mouse button went down.
    MouseDown(MouseButton),
    /// A mouse button came up.
    MouseUp(MouseButton),
    /// The pointer is over this game pixel.
    MouseAt([i32; 2]),
    /// The pointer is outside the picture.
    MouseOutside,
    /// The mouse moved this far right and down, in game pixels.
    MouseMotion([f32; 2]),
    /// The wheel turned this many notches right and away from the player.
    Wheel([f32; 2]),
    /// A pad was plugged in. A button or axis event for its slot implies this.
    PadConnected(usize),
    /// A pad was unplugged, which releases all of it.
    PadDisconnected(usize),
    /// A pad's button went down. A trigger or stick direction goes to full travel.
    PadDown(usize, PadButton),
    /// A pad's button came up. A trigger or stick direction goes back to rest.
    PadUp(usize, PadButton),
    /// A stick or trigger moved to this position, before any dead zone.
    PadAxis(usize, Axis, f32),
    /// The window lost focus. Everything is released, and pads are ignored until focus returns.
    FocusLost,
    /// The window gained focus.
    FocusGained,
    /// A finger landed on this game pixel.
    TouchDown(usize, [i32; 2]),
    /// A finger that is down slid to this game pixel.
    TouchMove(usize, [i32; 2]),
    /// A finger was lifted.
    TouchUp(usize),
}

impl Event {
    /// The event of `control` going down. A pad's button is on pad 0.
    pub fn press(control: impl Into<Control>) -> Event {
        match control.into() {
            Control::Key(key) => Self::KeyDown(key),
            Control::Mouse(button) => Self::MouseDown(button),
            Control::Pad(button) => Self::PadDown(0, button),
        }
    }

    /// The event of `control` coming up. A pad's button is on pad 0.
    pub fn release(control: impl Into<Control>) -> Event {
        match control.into() {
            Control::Key(key) => Self::KeyUp(key),
            Control::Mouse(button) => Self::MouseUp(button),
            Control::Pad(button) => Self::PadUp(0, button),
        }
    }

    /// Appends the event's stored form, 1 to 9 bytes that are the same on every machine and in
    /// every later version.
    ///
    /// ```
    /// use t3d_input::{Event, Key};
    ///
    /// let mut bytes = Vec::new();
    /// Event::KeyDown(Key::A).append_to(&mut bytes);
    /// assert_eq!(Event::from_bytes(&bytes), Some(Event::KeyDown(Key::A)));
    /// ```
    pub fn append_to(self, bytes: &mut Vec<u8>) {
        let mut put = |head: &[u8], words: &[u32]| {
            bytes.extend_from_slice(head);
            bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        };
        let byte = |slot: usize| u8::try_from(slot).unwrap_or(u8::MAX);
        let place =
            |button| PadButton::NAMED.iter().take_while(|&&named| named != button).count() as u8;
        let packed = |[x, y]: [i32; 2]| u32::from(x as u16) | u32::from(y as u16) << 16;
        match self {
            Self::KeyDown(key) => put(&[1, key as u8], &[]),
            Self::KeyUp(key) => put(&[2, key as u8], &[]),
            Self::KeyRepeat(key) => put(&[3, key as u8], &[]),
            Self::Text(character) => put(&[4], &[character.into()]),
            Self::MouseDown(button) => put(&[5, button as u8], &[]),
            Self::MouseUp(button) => put(&[6, button as u8], &[]),
            Self::MouseAt(at) => put(&[7], &at.map(i32::cast_unsigned)),
            Self::MouseOutside => put(&[8], &[]),
            Self::MouseMotion(by) => put(&[9], &by.map(f32::to_bits)),
            Self::Wheel(by) => put(&[10], &by.map(f32::to_bits)),
            Self::PadConnected(slot) => put(&[11, byte(slot)], &[]),
            Self::PadDisconnected(slot) => put(&[12, byte(slot)], &[]),
            Self::PadDown(slot, PadButton::Raw(code)) => put(&[13, byte(slot)], &[code]),
            Self::PadUp(slot, PadButton::Raw(code)) => put(&[14, byte(slot)], &[code]),
            Self::PadDown(slot, button) => put(&[13, byte(slot), place(button)], &[]),
            Self::PadUp(slot, button) => put(&[14, byte(slot), place(button)], &[]),
            Self::PadAxis(slot, axis, value) => {
                put(&[15, byte(slot), axis as u8], &[value.to_bits()])
            }
            Self::FocusLost => put(&[16], &[]),
            Self::FocusGained => put(&[17], &[]),
            Self::TouchDown(finger, at) => put(&[18, byte(finger)], &[packed(at)]),
            Self::TouchMove(finger, at) => put(&[19, byte(finger)], &[packed(at)]),
            Self::TouchUp(finger) => put(&[20, byte(finger)], &[]),
        }
    }

    /// Reads what [`append_to`](Self::append_to) wrote. `None` unless `bytes` is exactly one event
    /// that [`Input::push`](crate::Input::push) would accept.
    pub fn from_bytes(bytes: &[u8]) -> Option<Event> {
        let mouse_button = |code: u8| MouseButton::ALL.get(usize::from(code)).copied();
        let event = match *bytes {
            [1, key] => Self::KeyDown(Key::from_code(key)?),
            [2, key] => Self::KeyUp(Key::from_code(key)?),
            [3, key] => Self::KeyRepeat(Key::from_code(key)?),
            [4, ref code @ ..] => Self::Text(char::from_u32(word(code)?)?),
            [5, button] => Self::MouseDown(mouse_button(button)?),
            [6, button] => Self::MouseUp(mouse_button(button)?),
            [7, ref at @ ..] => Self::MouseAt(two_words(at)?.map(u32::cast_signed)),
            [8] => Self::MouseOutside,
            [9, ref by @ ..] => Self::MouseMotion(two_words(by)?.map(f32::from_bits)),
            [10, ref by @ ..] => Self::Wheel(two_words(by)?.map(f32::from_bits)),
            [11, slot] => Self::PadConnected(slot.into()),
            [12, slot] => Self::PadDisconnected(slot.into()),
            [13, slot, ref button @ ..] => Self::PadDown(slot.into(), pad_button(button)?),
            [14, slot, ref button @ ..] => Self::PadUp(slot.into(), pad_button(button)?),
            [15, slot, axis, ref value @ ..] => {
                let axis = *Axis::ALL.get(usize::from(axis))?;
                Self::PadAxis(slot.into(), axis, f32::from_bits(word(value)?))
            }
            [16] => Self::FocusLost,
            [17] => Self::FocusGained,
            [18, finger, ref at @ ..] => Self::TouchDown(finger.into(), two_shorts(at)?),
            [19, finger, ref at @ ..] => Self::TouchMove(finger.into(), two_shorts(at)?),
            [20, finger] => Self::TouchUp(finger.into()),
            _ => return None,
        };
        event.is_valid().then_some(event)
    }

    pub(crate) fn is_valid(self) -> bool {
        match self {
            Self::MouseMotion(by) | Self::Wheel(by) => by.iter().all(|part| part.is_finite()),
            Self::PadAxis(slot, _, value) => slot < PAD_SLOTS && value.is_finite(),
            Self::PadConnected(slot)
            | Self::PadDisconnected(slot)
            | Self::PadDown(slot, _)
            | Self::PadUp(slot, _) => slot < PAD_SLOTS,
            Self::TouchDown(finger, at) | Self::TouchMove(finger, at) => {
                finger < FINGERS && at.iter().all(|&part| i16::try_from(part).is_ok())
            }
            Self::TouchUp(finger) => finger < FINGERS,
            _ => true,
        }
    }
}

fn word(bytes: &[u8]) -> Option<u32> {
    bytes.try_into().ok().map(u32::from_le_bytes)
}

fn two_words(bytes: &[u8]) -> Option<[u32; 2]> {
    let (first, second) = bytes.split_at_checked(4)?;
    Some([word(first)?, word(second)?])
}

fn two_shorts(bytes: &[u8]) -> Option<[i32; 2]> {
    let both = word(bytes)?;
    Some([both as i16, (both >> 16) as i16].map(i32::from))
}

fn pad_button(bytes: &[u8]) -> Option<PadButton> {
    match *bytes {
        [place] => PadButton::NAMED.get(usize::from(place)).copied(),
        _ => word(bytes).map(PadButton::Raw),
    }
}
