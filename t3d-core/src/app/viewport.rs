//! Where the game's screen goes in a window of any size.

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

/// The screen centered in a window: at a whole-number scale, or shrunk if it does not fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Viewport {
    screen: (i32, i32),
    window: (i32, i32),
    /// The part of the window between the bars. It is empty only if the window is.
    area: Rect,
}

impl Viewport {
    pub(super) fn new(screen: (i32, i32), window: (i32, i32)) -> Self {
        let (w, h) = match times_within(screen, window) {
            0 => {
                let w = rescale(window.1, screen.1, screen.0).max(1).min(window.0);
                let h = rescale(window.0, screen.0, screen.1).max(1).min(window.1);
                (w, h)
            }
            scale => (screen.0 * scale, screen.1 * scale),
        };
        let area = Rect { x: (window.0 - w) / 2, y: (window.1 - h) / 2, w, h };
        Self { screen, window, area }
    }

    pub(super) fn window_size(&self) -> (i32, i32) {
        self.window
    }

    /// The game pixel shown at a place in the window, or `None` on a bar or beyond.
    pub(super) fn pixel_at(&self, [x, y]: [f64; 2]) -> Option<[i32; 2]> {
        let along = |place: f64, start: i32, length: i32, pixels: i32| {
            let offset = (place.floor() - f64::from(start)) as i32;
            (0..length).contains(&offset).then(|| rescale(offset, length, pixels))
        };
        let Rect { x: left, y: top, w, h } = self.area;
        Some([along(x, left, w, self.screen.0)?, along(y, top, h, self.screen.1)?])
    }

    /// A movement in window pixels, as one in game pixels.
    pub(super) fn to_game_pixels(self, by: [f64; 2]) -> [f32; 2] {
        by.map(|part| (part * f64::from(self.screen.0) / f64::from(self.area.w.max(1))) as f32)
    }

    /// Sets every pixel of the window in `out`. Only a shrunk picture uses `scratch`.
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
        let viewport = Viewport::new((320, 240), (1000, 500));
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
            Viewport::new((320, 240), (160, 400)).area,
            Rect { x: 0, y: 140, w: 160, h: 120 }
        );
    }

    #[test]
    fn at_every_window_size_the_mouse_points_at_the_pixel_shown() {
        let screen = Surface::from_pixels((7, 5), Vec::from_iter(0..35)).unwrap();
        let palette = Palette::from_colors((1..=35).map(Rgb::from_hex));
        for window in (0..24).flat_map(|width| (0..18).map(move |height| (width, height))) {
            let viewport = Viewport::new(screen.size(), window);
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
    fn a_window_opens_large_but_within_the_monitor() {
        assert_eq!(first_scale((320, 240), None, 1.0, Some((1024, 768))), 2);
        assert_eq!(first_scale((640, 480), None, 1.0, Some((3840, 2160))), 2);
        assert_eq!(first_scale((640, 480), None, 2.0, Some((3840, 2160))), 4);
        assert_eq!(first_scale((320, 240), Some(2), 1.25, Some((1920, 1080))), 3);
        assert_eq!(first_scale((1920, 1080), Some(i32::MAX), 2.0, None), 1);
    }
}
