//! Screen wipes and palette fades.

use std::hint::select_unpredictable;

use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::color::Rgb;
use crate::value::geometry::Point;
use crate::value::rng::Rng;

/// Which [`Transition`] to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TransitionKind {
    /// 80 steps toward black, sparing entry 0. As in T3DLIB, a full channel ends at 15 and not 0;
    /// [`Palette::faded`] goes all the way.
    Darkness,
    /// 64 steps to white.
    Whiteness,
    /// 64 steps to red.
    Redness,
    /// 64 steps to green.
    Greenness,
    /// 64 steps to blue.
    Blueness,
    /// Color 0 closes in from the left and right, two columns a side each step.
    SwipeX,
    /// Color 0 closes in from the top and bottom, two rows a side each step.
    SwipeY,
    /// Both swipes at once.
    Scrunch,
    /// Scattered pixels become color 0, all of them in 64 steps.
    Dissolve,
}

const DISSOLVE_STEPS: u32 = 64;

/// One of T3DLIB's screen transitions, a step at a time.
///
/// Call [`step`](Self::step) in `update` and [`draw`](Self::draw) last in `draw`. The five color
/// kinds change the palette, so keep a copy to restore, and they do not show on a 16-bit screen.
///
/// ```
/// use t3d_core::{Palette, Surface, Transition, TransitionKind};
///
/// let (mut screen, mut palette) = (Surface::filled((64, 48), 9u8), Palette::default());
/// let mut wipe = Transition::new(TransitionKind::SwipeX, screen.size());
/// while !wipe.is_done() {
///     wipe.step(&mut palette);
///     wipe.draw(&mut screen);
/// }
/// assert_eq!(screen, Surface::new((64, 48)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Screen_Transitions")]
pub struct Transition {
    kind: TransitionKind,
    steps_taken: u32,
    steps: u32,
}

impl Transition {
    /// A transition that has not begun, for a screen of `screen_size`, which sets a swipe's length.
    pub fn new(kind: TransitionKind, screen_size: (i32, i32)) -> Self {
        use TransitionKind::*;
        let swipe = |side: i32| (side.max(0) as u32).div_ceil(4);
        let steps = match kind {
            Darkness => 80,
            Whiteness | Redness | Greenness | Blueness => 64,
            SwipeX => swipe(screen_size.0),
            SwipeY => swipe(screen_size.1),
            Scrunch => swipe(screen_size.0.min(screen_size.1)),
            Dissolve => DISSOLVE_STEPS,
        };
        Self { kind, steps_taken: 0, steps }
    }

    /// Whether the last step has been taken.
    pub fn is_done(&self) -> bool {
        self.steps_taken == self.steps
    }

    /// Takes one step, unless it is done. T3DLIB took one every 12 ms, a little faster than 60 Hz.
    pub fn step(&mut self, palette: &mut Palette) {
        use TransitionKind::*;
        if self.is_done() {
            return;
        }
        self.steps_taken += 1;
        let mut shift = |r: i8, g: i8, b: i8| {
            for color in palette.colors_mut() {
                *color = Rgb::new(
                    color.r.saturating_add_signed(r),
                    color.g.saturating_add_signed(g),
                    color.b.saturating_add_signed(b),
                );
            }
        };
        match self.kind {
            Whiteness => shift(4, 4, 4),
            Redness => shift(6, -4, -4),
            Greenness => shift(-4, 6, -4),
            Blueness => shift(-4, -4, 6),
            Darkness => {
                for color in &mut palette.colors_mut()[1..] {
                    *color = <[u8; 3]>::from(*color)
                        .map(|level| if level > 4 { level - 3 } else { 0 })
                        .into();
                }
            }
            SwipeX | SwipeY | Scrunch | Dissolve => {}
        }
    }

    /// Covers as much of `screen` as the steps so far have. It keeps to the clip, and ignores the camera.
    pub fn draw<P: Pixel>(&self, screen: &mut Surface<P>) {
        P::transition(screen, self);
    }

    pub(crate) fn cover<P: Pixel>(screen: &mut Surface<P>, transition: &Self) {
        use TransitionKind::*;
        let Self { kind, steps_taken, .. } = *transition;
        let camera = screen.camera();
        screen.set_camera(Point::ZERO);
        let ((w, h), depth) = (screen.size(), 2 * steps_taken as i32);
        if matches!(kind, SwipeX | Scrunch) {
            screen.fill_rect((0, 0, depth, h), P::default());
            screen.fill_rect((w - depth, 0, depth, h), P::default());
        }
        if matches!(kind, SwipeY | Scrunch) {
            screen.fill_rect((0, 0, w, depth), P::default());
            screen.fill_rect((0, h - depth, w, depth), P::default());
        }
        if kind == Dissolve {
            let clip = screen.clip();
            for y in clip.y..clip.bottom() {
                let row = &mut screen.row_mut(y)[clip.x as usize..clip.right() as usize];
                for (pixel, seed) in row.iter_mut().zip((y * w + clip.x) as u64..) {
                    // Each pixel goes at a step of its own, the same in every frame.
                    let step = Rng::new(seed).next_u64() >> (64 - DISSOLVE_STEPS.ilog2());
                    let is_gone = step < u64::from(steps_taken);
                    *pixel = select_unpredictable(is_gone, P::default(), *pixel);
                }
            }
        }
        screen.set_camera(camera);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pixels left uncovered after each step, on a screen drawn afresh each time.
    fn remaining(kind: TransitionKind, size: (i32, i32)) -> Vec<usize> {
        let mut transition = Transition::new(kind, size);
        let mut counts = Vec::new();
        while !transition.is_done() {
            transition.step(&mut Palette::default());
            let mut screen = Surface::filled(size, 1u8);
            screen.set_camera((100, 100));
            transition.draw(&mut screen);
            counts.push(screen.pixels().iter().filter(|&&pixel| pixel == 1).count());
        }
        counts
    }

    #[test]
    fn swipes_close_by_two_pixels_a_side() {
        assert_eq!(remaining(TransitionKind::SwipeX, (9, 6)), [30, 6, 0]);
        assert_eq!(remaining(TransitionKind::SwipeY, (9, 6)), [18, 0]);
        assert_eq!(remaining(TransitionKind::Scrunch, (9, 6)), [10, 0]);
    }

    #[test]
    fn a_dissolve_is_gradual_and_misses_no_pixel() {
        let counts = remaining(TransitionKind::Dissolve, (64, 50));
        assert!(counts.is_sorted_by(|a, b| a > b));
        assert!((1500..1700).contains(&counts[31]));
        assert_eq!(counts[63], 0);
    }
}
