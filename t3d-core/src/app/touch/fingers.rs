//! Turns a platform's touches on the picture into numbered fingers, the first of which is the mouse.

use t3d_input::{Event, Input, MouseButton};

use crate::app::viewport::Viewport;

/// Places are in window pixels, and an `id` is whatever the platform calls a touch.
#[derive(Default)]
pub(in crate::app) struct Fingers {
    /// By finger.
    ids: [Option<u64>; Input::MAX_TOUCHES],
    /// The touch that acts as the mouse, and where it is.
    mouse: Option<(u64, [f64; 2])>,
}

impl Fingers {
    /// A finger that lands on a bar is ignored until it is lifted.
    pub(in crate::app) fn land(
        &mut self,
        id: u64,
        at: [f64; 2],
        viewport: Viewport,
        mut sink: impl FnMut(Event),
    ) {
        self.lift(id, &mut sink);
        let is_first = self.ids.iter().all(Option::is_none);
        let free = self.ids.iter().position(Option::is_none);
        let (Some(finger), Some(pixel)) = (free, viewport.pixel_at(at)) else { return };
        self.ids[finger] = Some(id);
        sink(Event::TouchDown(finger, pixel));
        if is_first {
            self.mouse = Some((id, at));
            sink(Event::MouseAt(pixel));
            sink(Event::MouseDown(MouseButton::Left));
        }
    }

    pub(in crate::app) fn slide(
        &mut self,
        id: u64,
        at: [f64; 2],
        viewport: Viewport,
        mut sink: impl FnMut(Event),
    ) {
        let pixel = viewport.pixel_at(viewport.nearest_on_picture(at));
        let (Some(finger), Some(pixel)) = (self.finger_of(id), pixel) else { return };
        sink(Event::TouchMove(finger, pixel));
        if let Some((_, from)) = self.mouse.filter(|&(mouse, _)| mouse == id) {
            self.mouse = Some((id, at));
            sink(Event::MouseMotion(viewport.to_game_pixels([at[0] - from[0], at[1] - from[1]])));
            sink(Event::MouseAt(pixel));
        }
    }

    /// The mouse stays where it was, so that a game that acts on the release sees where.
    pub(in crate::app) fn lift(&mut self, id: u64, mut sink: impl FnMut(Event)) {
        let Some(finger) = self.finger_of(id) else { return };
        self.ids[finger] = None;
        sink(Event::TouchUp(finger));
        if self.mouse.take_if(|&mut (mouse, _)| mouse == id).is_some() {
            sink(Event::MouseUp(MouseButton::Left));
        }
    }

    /// Whether a finger is acting as the mouse.
    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    pub(in crate::app) fn is_mouse(&self) -> bool {
        self.mouse.is_some()
    }

    fn finger_of(&self, id: u64) -> Option<usize> {
        self.ids.iter().position(|&known| known == Some(id))
    }
}

#[cfg(test)]
mod tests {
    use t3d_input::Event::*;

    use super::*;
    use crate::app::scaling::Scaling;

    #[test]
    fn only_the_first_finger_is_the_mouse_and_it_stops_at_the_edge() {
        let viewport = Viewport::new((100, 50), (300, 100), Scaling::Integer);
        let (mut fingers, mut events) = (Fingers::default(), Vec::new());
        let mut sink = |event| events.push(event);
        fingers.land(5, [10.0, 10.0], viewport, &mut sink);
        fingers.slide(5, [60.0, 10.0], viewport, &mut sink);
        fingers.land(90, [60.0, 10.0], viewport, &mut sink);
        fingers.land(17, [70.0, 20.0], viewport, &mut sink);
        fingers.slide(90, [290.0, -30.0], viewport, &mut sink);
        fingers.lift(90, &mut sink);
        fingers.land(91, [50.0, 0.0], viewport, &mut sink);
        fingers.lift(17, &mut sink);
        let expected = [
            TouchDown(0, [5, 5]),
            MouseAt([5, 5]),
            MouseDown(MouseButton::Left),
            TouchDown(1, [10, 10]),
            TouchMove(0, [99, 0]),
            MouseMotion([115.0, -20.0]),
            MouseAt([99, 0]),
            TouchUp(0),
            MouseUp(MouseButton::Left),
            TouchDown(0, [0, 0]),
            TouchUp(1),
        ];
        assert_eq!(events, expected);
    }
}
