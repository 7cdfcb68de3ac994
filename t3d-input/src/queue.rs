//! Joins movements as they are queued: devices report up to a thousand a second.

use crate::event::Event;
use crate::mouse::add;
use crate::pad::{PRESS_TRAVEL, RELEASE_TRAVEL};

/// Appends `event`, or folds it into the latest like it when no snapshot could tell the difference.
///
/// Queueing the result again changes nothing, which replay relies on.
pub(crate) fn enqueue(queue: &mut Vec<Event>, event: Event) {
    use Event::{MouseAt, MouseMotion, MouseOutside, PadAxis, TouchMove, Wheel};
    let is_movement = |event: &Event| {
        matches!(
            event,
            MouseAt(_) | MouseOutside | MouseMotion(_) | Wheel(_) | PadAxis(..) | TouchMove(..)
        )
    };
    if is_movement(&event) {
        for earlier in queue.iter_mut().rev().take_while(|earlier| is_movement(earlier)) {
            *earlier = match (*earlier, event) {
                (MouseAt(_) | MouseOutside, MouseAt(_) | MouseOutside) => event,
                (MouseMotion(a), MouseMotion(b)) => MouseMotion(add(a, b)),
                (Wheel(a), Wheel(b)) => Wheel(add(a, b)),
                (TouchMove(a, _), TouchMove(b, _)) if a == b => event,
                (PadAxis(pad_a, axis_a, a), PadAxis(pad_b, axis_b, b))
                    if (pad_a, axis_a) == (pad_b, axis_b) =>
                {
                    if thresholds_passed(a) != thresholds_passed(b) {
                        break;
                    }
                    event
                }
                _ => continue,
            };
            return;
        }
    }
    queue.push(event);
}

/// Two positions that agree on this press and release the same analog buttons.
fn thresholds_passed(value: f32) -> [[bool; 2]; 2] {
    [value, -value].map(|travel| [travel >= RELEASE_TRAVEL, travel >= PRESS_TRAVEL])
}
