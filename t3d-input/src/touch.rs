//! Fingers on a touch screen.

/// One finger on the picture during one tick. Places are in game pixels.
///
/// A touch is listed from the tick in which it lands to the tick in which it is lifted. A tap
/// shorter than a tick is [`pressed`](Self::pressed) and [`released`](Self::released) at once.
///
/// ```
/// use t3d_input::{Event, Input};
///
/// let mut input = Input::new();
/// input.push(Event::TouchDown(0, [10, 50]));
/// input.advance();
/// input.push(Event::TouchMove(0, [70, 52]));
/// input.push(Event::TouchUp(0));
/// input.advance();
///
/// let swiped_right = input.touches().iter().any(|touch| {
///     touch.released() && touch.position()[0] - touch.start()[0] > 40
/// });
/// assert!(swiped_right);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    finger: usize,
    start: [i32; 2],
    before_tick: [i32; 2],
    position: [i32; 2],
    pressed: bool,
    released: bool,
}

impl Touch {
    /// A number below [`Input::MAX_TOUCHES`](crate::Input::MAX_TOUCHES) that stays the same until
    /// the finger is lifted. Another touch may then take it, even in the same tick.
    pub fn finger(&self) -> usize {
        self.finger
    }

    /// Where the finger is, or where it was lifted. One that slides off the picture stays at its edge.
    pub fn position(&self) -> [i32; 2] {
        self.position
    }

    /// Where the finger landed.
    pub fn start(&self) -> [i32; 2] {
        self.start
    }

    /// How far the finger moved during this tick; right and down are positive.
    pub fn motion(&self) -> [i32; 2] {
        [0, 1].map(|axis| self.position[axis] - self.before_tick[axis])
    }

    /// Whether the finger landed during this tick.
    pub fn pressed(&self) -> bool {
        self.pressed
    }

    /// Whether the finger was lifted during this tick.
    pub fn released(&self) -> bool {
        self.released
    }
}

/// Room for every finger to tap several times in one tick. Further touches are ignored.
const CAPACITY: usize = 40;

/// The touches that are down or have just been lifted, in the order they landed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Touches(Vec<Touch>);

impl Touches {
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(CAPACITY))
    }

    pub(crate) fn as_slice(&self) -> &[Touch] {
        &self.0
    }

    pub(crate) fn begin_tick(&mut self) {
        self.0.retain_mut(|touch| {
            (touch.pressed, touch.before_tick) = (false, touch.position);
            !touch.released
        });
    }

    pub(crate) fn land(&mut self, finger: usize, at: [i32; 2]) {
        self.lift(finger);
        if self.0.len() < CAPACITY {
            let (start, before_tick, position) = (at, at, at);
            self.0.push(Touch {
                finger,
                start,
                before_tick,
                position,
                pressed: true,
                released: false,
            });
        }
    }

    pub(crate) fn slide(&mut self, finger: usize, to: [i32; 2]) {
        if let Some(touch) = self.down_mut(finger) {
            touch.position = to;
        }
    }

    pub(crate) fn lift(&mut self, finger: usize) {
        if let Some(touch) = self.down_mut(finger) {
            touch.released = true;
        }
    }

    pub(crate) fn lift_all(&mut self) {
        self.0.iter_mut().for_each(|touch| touch.released = true);
    }

    fn down_mut(&mut self, finger: usize) -> Option<&mut Touch> {
        self.0.iter_mut().find(|touch| touch.finger == finger && !touch.released)
    }
}
