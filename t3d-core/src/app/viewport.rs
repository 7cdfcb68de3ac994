//! Where the game's screen goes in a window of any size.

#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page sizes and paints itself"))]

use super::scaling::Scaling;
use super::stage::Picture;
use crate::graphics::palette::Palette;
use crate::value::geometry::Rect;

/// The most that a window opens at by default, before any HiDPI factor.
const LARGEST_DEFAULT: (i32, i32) = (1280, 960);
/// The share of a monitor that a window may take; the rest is for its frame and the task bar.
const MONITOR_SHARE: f64 = 0.9;

/// How many window pixels a game pixel takes when the window opens.
pub(super) fn first_scale(
    screen: (i32, i32),
    asked: Option<i32>,
    factor: f64,
    monitor: Option<(i32, i32)>,
) -> i32 {
    let scale = asked.unwrap_or_else(|| times_within(screen, LARGEST_DEFAULT)).max(1);
    let usable = |side: i32| (f64::from(side) * MONITOR_SHARE) as i32;
    let room = monitor.map_or(LARGEST_DEFAULT, |(width, height)| (usable(width), usable(height)));
    ((f64::from(scale) * factor).round() as i32).min(times_within(screen, room)).max(1)
}

fn times_within(inner: (i32, i32), outer: (i32, i32)) -> i32 {
    (outer.0 / inner.0).min(outer.1 / inner.1)
}

/// The least whole number of logical pixels that covers `side` physical ones.
///
/// Wayland sizes windows in those, and one physical pixel too few would cost a step of the scale.
pub(super) fn logical_side(side: i32, factor: f64) -> f64 {
    ((f64::from(side) - 0.25) / factor).ceil()
}

/// The screen centered in a window. One that does not fit is shrunk, whatever the scaling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Viewport {
    screen: (i32, i32),
    window: (i32, i32),
    scaling: Scaling,
    /// The part of the window between the bars. It is empty only if the window is.
    area: Rect,
}

impl Viewport {
    pub(super) fn new(screen: (i32, i32), window: (i32, i32), scaling: Scaling) -> Self {
        let (w, h) = match (scaling, times_within(screen, window)) {
            (Scaling::Integer, scale @ 1..) => (screen.0 * scale, screen.1 * scale),
            _ => {
                let w = rescale(window.1, screen.1, screen.0).max(1).min(window.0);
                let h = rescale(window.0, screen.0, screen.1).max(1).min(window.1);
                (w, h)
            }
        };
        let area = Rect { x: (window.0 - w) / 2, y: (window.1 - h) / 2, w, h };
        Self { screen, window, scaling, area }
    }

    pub(super) fn resized(self, window: (i32, i32)) -> Self {
        Self::new(self.screen, window, self.scaling)
    }

    pub(super) fn window_size(&self) -> (i32, i32) {
        self.window
    }

    #[cfg(target_family = "wasm")]
    pub(super) fn area(&self) -> Rect {
        self.area
    }

    /// A place in the window, moved onto the picture if it is on a bar or beyond.
    pub(super) fn nearest_on_picture(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let within = |place: f64, start: i32, length: i32| {
            place.min(f64::from(start + length) - 0.5).max(start.into())
        };
        [within(x, self.area.x, self.area.w), within(y, self.area.y, self.area.h)]
    }

    /// The game pixel shown at a place in the window, or `None` on a bar or beyond. On a seam,
    /// it is the one with the larger share.
    pub(super) fn pixel_at(&self, [x, y]: [f64; 2]) -> Option<[i32; 2]> {
        let along = |place: f64, start: i32, length: i32, pixels: i32| {
            let offset = (place.floor() - f64::from(start)) as i32;
            (0..length).contains(&offset).then(|| match self.scaling {
                Scaling::Integer => rescale(offset, length, pixels),
                Scaling::Fit => rescale(2 * offset + 1, 2 * length, pixels),
            })
        };
        let Rect { x: left, y: top, w, h } = self.area;
        Some([along(x, left, w, self.screen.0)?, along(y, top, h, self.screen.1)?])
    }

    /// A movement in window pixels, as one in game pixels.
    pub(super) fn to_game_pixels(self, by: [f64; 2]) -> [f32; 2] {
        by.map(|part| (part * f64::from(self.screen.0) / f64::from(self.area.w.max(1))) as f32)
    }

    /// Sets every pixel of the window in `out`. Only a shrunk `Integer` picture uses `scratch`.
    pub(super) fn paint(
        &self,
        picture: Picture<'_>,
        palette: &Palette,
        out: &mut [u32],
        scratch: &mut Vec<u32>,
    ) {
        if out.is_empty() {
            return;
        }
        let Rect { x, y, w, h } = self.area;
        let [left, top, width, height, stride] = [x, y, w, h, self.window.0].map(|n| n as usize);
        let (above, rest) = out.split_at_mut(top * stride);
        let (rows, below) = rest.split_at_mut(height * stride);
        above.fill(0);
        below.fill(0);
        for row in rows.chunks_exact_mut(stride) {
            row[..left].fill(0);
            row[left + width..].fill(0);
        }

        if self.scaling == Scaling::Fit {
            return picture.fit_into(palette, (w, h), &mut rows[left..], stride);
        }
        let scale = times_within(self.screen, self.window);
        if scale > 0 {
            return picture.expand_into(palette, scale, &mut rows[left..], stride);
        }
        let source_stride = self.screen.0 as usize;
        scratch.resize(source_stride * self.screen.1 as usize, 0);
        picture.expand_into(palette, 1, scratch, source_stride);
        for (y, row) in (0..).zip(rows.chunks_exact_mut(stride)) {
            let source = &scratch[rescale(y, h, self.screen.1) as usize * source_stride..];
            for (x, pixel) in (0..).zip(&mut row[left..left + width]) {
                *pixel = source[rescale(x, w, self.screen.0) as usize];
            }
        }
    }
}

/// `value * to / from`, rounded down.
fn rescale(value: i32, from: i32, to: i32) -> i32 {
    (i64::from(value) * i64::from(to) / i64::from(from)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::surface::Surface;
    use crate::value::color::Rgb;

    #[test]
    fn the_screen_is_centered_at_a_whole_scale() {
        let viewport = Viewport::new((320, 240), (1000, 500), Scaling::Integer);
        assert_eq!(viewport.area, Rect { x: 180, y: 10, w: 640, h: 480 });
        assert_eq!(viewport.window_size(), (1000, 500));
        assert_eq!(viewport.pixel_at([180.0, 10.0]), Some([0, 0]));
        assert_eq!(viewport.pixel_at([819.9, 489.9]), Some([319, 239]));
        for outside in [[179.9, 10.0], [820.0, 10.0], [180.0, 490.0], [-5.0, -0.5], [1e30, 20.0]] {
            assert_eq!(viewport.pixel_at(outside), None);
        }
        assert_eq!(viewport.to_game_pixels([3.0, -8.0]), [1.5, -4.0]);
    }

    #[test]
    fn an_undersized_window_shows_the_whole_screen_in_shape() {
        assert_eq!(
            Viewport::new((320, 240), (160, 400), Scaling::Integer).area,
            Rect { x: 0, y: 140, w: 160, h: 120 }
        );
    }

    #[test]
    fn at_every_window_size_the_mouse_points_at_the_pixel_shown() {
        let screen = Surface::from_pixels((7, 5), Vec::from_iter(0..35)).unwrap();
        let palette = Palette::from_colors((1..=35).map(Rgb::from_hex));
        for window in (0..24).flat_map(|width| (0..18).map(move |height| (width, height))) {
            let viewport = Viewport::new(screen.size(), window, Scaling::Integer);
            let mut out = vec![u32::MAX; (window.0 * window.1) as usize];
            viewport.paint(Picture::Indexed(&screen), &palette, &mut out, &mut Vec::new());
            for (index, &color) in (0..).zip(&out) {
                let pixel = viewport.pixel_at([index % window.0, index / window.0].map(f64::from));
                assert_eq!(color as i32, pixel.map_or(0, |[x, y]| 1 + x + 7 * y), "{window:?}");
            }
            assert_eq!(out.iter().any(|&color| color != 0), !out.is_empty());
        }
    }

    #[test]
    fn a_fitted_screen_touches_two_sides_and_keeps_its_shape() {
        let area = |screen, window| Viewport::new(screen, window, Scaling::Fit).area;
        assert_eq!(area((640, 480), (1366, 768)), Rect { x: 171, y: 0, w: 1024, h: 768 });
        assert_eq!(area((640, 480), (1920, 1080)), Rect { x: 240, y: 0, w: 1440, h: 1080 });
        assert_eq!(area((320, 180), (1080, 1920)), Rect { x: 0, y: 656, w: 1080, h: 607 });
        assert_eq!(area((1920, 1080), (1366, 768)), Rect { x: 0, y: 0, w: 1365, h: 768 });
    }

    #[test]
    fn in_a_fitted_screen_the_mouse_points_at_the_pixel_with_the_largest_share() {
        let palette = Palette::from_colors([0x00_0100, 0x00_01ff].map(Rgb::from_hex));
        for window in (0..20).flat_map(|width| (0..14).map(move |height| (width, height))) {
            let viewport = Viewport::new((3, 2), window, Scaling::Fit);
            // The window as it looks with each game pixel alone lit.
            let lit = [0, 1, 2, 3, 4, 5].map(|lit| {
                let screen = Surface::from_fn((3, 2), |x, y| u8::from(x + 3 * y == lit));
                let mut out = vec![u32::MAX; (window.0 * window.1) as usize];
                viewport.paint(Picture::Indexed(&screen), &palette, &mut out, &mut Vec::new());
                out
            });
            for index in 0..window.0 * window.1 {
                let shares = lit.each_ref().map(|out| out[index as usize]);
                let pixel = viewport.pixel_at([index % window.0, index / window.0].map(f64::from));
                let pointed_at = pixel.map_or(0, |[x, y]| shares[(x + 3 * y) as usize]);
                let largest = shares.into_iter().max().unwrap();
                assert!(largest - pointed_at <= 1 && largest < 0x200, "{window:?} at {index}");
            }
        }
    }

    #[test]
    fn a_logical_size_never_falls_short_at_a_fractional_scale() {
        for factor in [1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.25] {
            for side in [640, 960, 1280, 1440] {
                let physical = (logical_side(side, factor) * factor).round() as i32;
                assert!((side..side + 3).contains(&physical), "{side} at {factor}");
            }
        }
        assert_eq!(logical_side(1280, 1.25), 1024.0);
    }

    #[test]
    fn a_window_opens_large_but_within_the_monitor() {
        assert_eq!(first_scale((320, 240), None, 1.0, Some((1024, 768))), 2);
        assert_eq!(first_scale((640, 480), None, 1.0, Some((3840, 2160))), 2);
        assert_eq!(first_scale((640, 480), None, 2.0, Some((3840, 2160))), 4);
        assert_eq!(first_scale((320, 240), Some(2), 1.25, Some((1920, 1080))), 3);
        assert_eq!(first_scale((1920, 1080), Some(i32::MAX), 2.0, None), 1);
    }
}
