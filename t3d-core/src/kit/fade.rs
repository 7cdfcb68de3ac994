//! Covering the screen, and uncovering it again.

use std::hint::select_unpredictable;

use super::dither::BAYER;
use crate::graphics::palette::Remap;
use crate::graphics::pixel::{ByDepth, Pixel};
use crate::graphics::surface::Surface;
use crate::value::geometry::{Point, Rect};
use crate::value::rng::Rng;

/// How a [`Fade`] covers the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wipe {
    /// Every pixel moves toward the color. An 8-bit screen takes the nearest in its palette, which
    /// only the screen that `Game::draw` is given knows, and its clones.
    #[default]
    Blend,
    /// An even pattern of dots thickens.
    Dither,
    /// Scattered pixels are covered.
    Dissolve,
    /// The left and right sides close in.
    SwipeX,
    /// The top and bottom close in.
    SwipeY,
    /// A circle closes on this pixel of the screen.
    Iris(Point),
}

/// A transition that fades out and in, and tells the game when to change the scene.
///
/// ```
/// use t3d_core::Surface;
/// use t3d_core::kit::{Fade, Wipe};
///
/// let (mut level, mut fade) = (1, Fade::new(Wipe::Dither, 20));
/// fade.change_to(2); // at the door
///
/// for _ in 0..40 {
///     if let Some(next) = fade.step() { // in `update`
///         level = next;
///     }
///     fade.draw(&mut Surface::new((320, 180)), 0); // last in `draw`
/// }
/// assert!(level == 2 && fade.is_clear());
/// ```
///
/// To fade an 8-bit screen by its palette, which is smoothest, leave out `draw` and set the palette
/// to [`faded`](crate::Palette::faded) by [`amount`](Self::amount).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fade<T = ()> {
    /// It can change at any time, as to open an iris elsewhere than it closed.
    pub wipe: Wipe,
    ticks: u32,
    /// From 0 to `ticks`.
    covered: u32,
    is_fading_out: bool,
    next: Option<T>,
}

impl<T> Fade<T> {
    /// One that is clear, and takes `ticks` each way, or at least one.
    pub fn new(wipe: Wipe, ticks: u32) -> Self {
        Self { wipe, ticks: ticks.max(1), covered: 0, is_fading_out: false, next: None }
    }

    /// Starts fully covered and fading in, for the opening of a game.
    #[must_use]
    pub fn start_covered(self) -> Self {
        Self { covered: self.ticks, is_fading_out: false, ..self }
    }

    /// Fades out, hands `next` back from [`step`](Self::step), and fades in. While one change is
    /// waiting, another is ignored.
    pub fn change_to(&mut self, next: T) {
        self.next.get_or_insert(next);
        self.is_fading_out = true;
    }

    /// Fades out from where it is, and stays covered. It drops any change that is waiting.
    pub fn fade_out(&mut self) {
        (self.is_fading_out, self.next) = (true, None);
    }

    /// Fades in from where it is, and drops any change that is waiting.
    pub fn fade_in(&mut self) {
        (self.is_fading_out, self.next) = (false, None);
    }

    /// Counts one tick. Returns what [`change_to`](Self::change_to) was given, on the tick that the
    /// screen is fully covered.
    pub fn step(&mut self) -> Option<T> {
        self.covered = match self.is_fading_out {
            true => self.covered.saturating_add(1).min(self.ticks),
            false => self.covered.saturating_sub(1),
        };
        let next = self.next.take_if(|_| self.covered == self.ticks);
        self.is_fading_out &= next.is_none();
        next
    }

    /// How much is covered, from 0 to 1.
    pub fn amount(&self) -> f32 {
        self.covered as f32 / self.ticks as f32
    }

    /// Whether it is fading out, or has done so and stays covered. A game usually waits meanwhile.
    pub fn is_fading_out(&self) -> bool {
        self.is_fading_out
    }

    /// Whether all of the screen is covered.
    pub fn is_covered(&self) -> bool {
        self.covered == self.ticks
    }

    /// Whether nothing is covered, or about to be.
    pub fn is_clear(&self) -> bool {
        self.covered == 0 && !self.is_fading_out
    }

    /// Covers `screen` with `color`, as far as it has gone. It keeps to the clip, and ignores the camera.
    pub fn draw<P: Pixel>(&self, screen: &mut Surface<P>, color: P) {
        if self.is_covered() {
            screen.clear(color);
        } else if self.covered > 0 {
            let camera = screen.camera();
            screen.set_camera(Point::ZERO);
            draw(P::by_depth(screen, &[color]), self.wipe, self.amount());
            screen.set_camera(camera);
        }
    }
}

fn draw(screen: ByDepth<'_>, wipe: Wipe, amount: f32) {
    match (screen, wipe) {
        (ByDepth::Indexed(screen, color), Wipe::Blend) => {
            let remap = Remap::tint(screen.palette(), screen.palette()[color[0]], amount);
            screen.remap_rect(screen.bounds(), &remap);
        }
        (ByDepth::Direct(screen, color), Wipe::Blend) => {
            screen.blend_rect(screen.bounds(), color[0], amount);
        }
        (ByDepth::Indexed(screen, color), _) => cover(screen, wipe, amount, color[0]),
        (ByDepth::Direct(screen, color), _) => cover(screen, wipe, amount, color[0]),
    }
}

fn cover<P: Pixel>(screen: &mut Surface<P>, wipe: Wipe, amount: f32, color: P) {
    let (w, h) = screen.size();
    let depth = |side: i32| (side as f32 / 2.0 * amount).round() as i32;
    match wipe {
        Wipe::SwipeX => {
            screen.fill_rect((0, 0, depth(w), h), color);
            screen.fill_rect((w - depth(w), 0, depth(w), h), color);
        }
        Wipe::SwipeY => {
            screen.fill_rect((0, 0, w, depth(h)), color);
            screen.fill_rect((0, h - depth(h), w, depth(h)), color);
        }
        Wipe::Iris(center) => iris(screen, center, amount, color),
        Wipe::Dissolve => stipple(screen, amount, color, |x, y| {
            let bits = Rng::new((y * w + x) as u64).next_u64();
            bits.to_le_bytes().map(|byte| byte >> 2)
        }),
        Wipe::Dither | Wipe::Blend => stipple(screen, amount, color, |_, y| BAYER[y as usize % 8]),
    }
}

/// Covers the pixels whose threshold, from 0 to 63, has been passed. They come for eight columns
/// at a time, from a multiple of eight.
fn stipple<P: Pixel>(
    screen: &mut Surface<P>,
    amount: f32,
    color: P,
    thresholds: impl Fn(i32, i32) -> [u8; 8],
) {
    let (clip, level) = (screen.clip(), (amount * 64.0).round() as u8);
    for y in clip.y..clip.bottom() {
        let row = screen.row_mut(y);
        for start in (clip.x & !7..clip.right()).step_by(8) {
            let (first, end) = (start.max(clip.x), clip.right().min(start + 8));
            let thresholds = &thresholds(start, y)[(first - start) as usize..];
            for (pixel, &threshold) in row[first as usize..end as usize].iter_mut().zip(thresholds)
            {
                *pixel = select_unpredictable(threshold < level, color, *pixel);
            }
        }
    }
}

fn iris<P: Pixel>(screen: &mut Surface<P>, center: Point, amount: f32, color: P) {
    let (clip, (w, h)) = (screen.clip(), screen.size());
    let (x, y) = (f64::from(center.x), f64::from(center.y));
    let (far_x, far_y) = (x.max(f64::from(w) - x), y.max(f64::from(h) - y));
    let open = 1.0 - f64::from(amount);
    let radius_squared = (far_x * far_x + far_y * far_y) * open * open;
    for row in clip.y..clip.bottom() {
        let down = f64::from(row) + 0.5 - y;
        let half = (radius_squared - down * down).max(0.0).sqrt().round();
        let [left, right] = [x - half, x + half].map(|edge| edge.clamp(0.0, w.into()) as i32);
        screen.fill_rect(Rect::new(0, row, left, 1), color);
        screen.fill_rect(Rect::new(right, row, w - right, 1), color);
    }
}
