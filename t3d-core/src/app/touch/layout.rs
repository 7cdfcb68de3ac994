//! Where the picture and the parts of the on-screen pad go in a page. Lengths are CSS pixels.

use super::pad::TouchPad;

/// The sizes below suit a page whose shorter side is this long, and are scaled for others.
const USUAL_SIDE: f64 = 390.0;
const DPAD_RADIUS: f64 = 72.0;
const MENU_BUTTON_HALF_SIZE: [f64; 2] = [36.0, 16.0];
/// How far outside a part a thumb may land and still press it.
const REACH: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Part {
    DPad,
    Button(usize),
    MenuButton(usize),
}

/// A circle, or a wider shape with round ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) struct Shape {
    pub(in crate::app) center: [f64; 2],
    pub(in crate::app) half_size: [f64; 2],
}

impl Shape {
    /// Negative inside.
    fn distance_to(&self, [x, y]: [f64; 2]) -> f64 {
        let [half_width, radius] = self.half_size;
        let across = ((x - self.center[0]).abs() - (half_width - radius)).max(0.0);
        across.hypot(y - self.center[1]) - radius
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::app) struct Layout {
    /// The picture is centered in this much of the top of the page.
    pub(in crate::app) picture_room: f64,
    pub(in crate::app) parts: Vec<(Part, Shape)>,
    unit: f64,
}

impl Layout {
    /// In a tall page the pad goes below the picture. In a wide one it goes on the bars at the
    /// sides, and over the picture if those are narrow.
    pub(in crate::app) fn new(pad: &TouchPad, screen: (i32, i32), page: [f64; 2]) -> Self {
        let [width, height] = page;
        let unit = (width.min(height) / USUAL_SIDE).min(1.3);
        let aspect = f64::from(screen.0) / f64::from(screen.1);
        let has_dpad = pad.dpad.iter().any(|controls| !controls.is_empty());
        let has_thumb_parts = has_dpad || !pad.buttons.is_empty();
        let menu_count = pad.menu_buttons.len();

        let is_tall = height > width;
        let bar = (width - height * aspect).max(0.0) / 2.0;
        let strip = match (is_tall, has_thumb_parts, menu_count) {
            (true, true, _) => (height - width / aspect).clamp(260.0 * unit, 340.0 * unit),
            (true, false, 1..) => 120.0 * unit,
            _ => 0.0,
        };
        let (inset, thumb_y) = if is_tall {
            (98.0 * unit, height - 0.6 * strip)
        } else {
            ((bar / 2.0).clamp(82.0 * unit, 120.0 * unit), height - 118.0 * unit)
        };
        let menu_center = |index: usize| {
            if is_tall {
                let from_middle = index as f64 - (menu_count - 1) as f64 / 2.0;
                let lift = if has_thumb_parts { 0.13 } else { 0.6 };
                return [width / 2.0 + from_middle * 88.0 * unit, height - lift * strip];
            }
            let inset = (bar / 2.0).clamp(42.0 * unit, inset);
            // The last is always on the right, as Start is.
            let is_right = (menu_count - index) % 2 == 1;
            let y = (78.0 + 46.0 * (index / 2) as f64) * unit;
            [if is_right { width - inset } else { inset }, y]
        };

        let circle = |center, radius: f64| Shape { center, half_size: [radius * unit; 2] };
        let mut parts = Vec::new();
        if has_dpad {
            parts.push((Part::DPad, circle([inset, thumb_y], DPAD_RADIUS)));
        }
        let (radius, places) = cluster(pad.buttons.len());
        for (index, [x, y]) in places.iter().enumerate() {
            let center = [width - inset + x * unit, thumb_y + y * unit];
            parts.push((Part::Button(index), circle(center, radius)));
        }
        for index in 0..menu_count {
            let half_size = MENU_BUTTON_HALF_SIZE.map(|half| half * unit);
            parts.push((Part::MenuButton(index), Shape { center: menu_center(index), half_size }));
        }
        Self { picture_room: height - strip, parts, unit }
    }

    /// The part that a thumb at `at` presses. On the picture a near miss does not count.
    pub(super) fn part_at(&self, at: [f64; 2], is_on_picture: bool) -> Option<Part> {
        let reach = if is_on_picture { REACH / 4.0 } else { REACH } * self.unit;
        let distances = self.parts.iter().map(|(part, shape)| (*part, shape.distance_to(at)));
        let (part, distance) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= reach).then_some(part)
    }

    pub(super) fn shape_of(&self, part: Part) -> Option<Shape> {
        self.parts.iter().find(|(other, _)| *other == part).map(|&(_, shape)| shape)
    }
}

/// The radius of `count` round buttons, and their places around the thumb's rest.
fn cluster(count: usize) -> (f64, &'static [[f64; 2]]) {
    const ROWS: [[f64; 2]; 6] =
        [[-35.0, -66.0], [35.0, -66.0], [-35.0, 0.0], [35.0, 0.0], [-35.0, 66.0], [35.0, 66.0]];
    match count {
        0 => (0.0, &[]),
        1 => (46.0, &[[0.0, 0.0]]),
        2 => (37.0, &[[35.0, -28.0], [-35.0, 28.0]]),
        3 => (33.0, &[[0.0, 38.0], [39.0, -28.0], [-39.0, -28.0]]),
        4 => (29.0, &[[0.0, 46.0], [46.0, 0.0], [-46.0, 0.0], [0.0, -46.0]]),
        _ => (30.0, &ROWS[..count]),
    }
}

#[cfg(test)]
mod tests {
    use t3d_input::Key;

    use super::*;

    #[test]
    fn parts_stay_in_the_page_and_apart_and_below_a_tall_pages_picture() {
        let sizes =
            [[320.0, 480.0], [390.0, 664.0], [412.0, 915.0], [820.0, 1180.0], [300.0, 301.0]];
        let pages = sizes.into_iter().flat_map(|[short, long]| [[short, long], [long, short]]);
        let mut pad = TouchPad::none().with_dpad();
        for (page, label) in (1..=7).flat_map(|label| pages.clone().map(move |page| (page, label)))
        {
            let label = label.to_string();
            pad = pad.with_button(&label, Key::A).with_menu_button(&label, Key::B);
            for screen in [(320, 240), (320, 180), (180, 320)] {
                let layout = Layout::new(&pad, screen, page);
                let top = if page[1] > page[0] { layout.picture_room } else { 0.0 };
                for &(part, Shape { center: [x, y], half_size: [across, down] }) in &layout.parts {
                    let case = format!("{part:?} of {label} in {page:?}");
                    assert!(x > across && x + across < page[0], "{case}");
                    assert!(y - down > top && y + down < page[1], "{case}");
                    for (other, shape) in layout.parts.iter().filter(|(other, _)| *other != part) {
                        let ends = [x - across + down, x, x + across - down];
                        let is_apart = ends.iter().all(|&x| shape.distance_to([x, y]) > down);
                        assert!(is_apart, "{case} touches {other:?}");
                    }
                }
            }
        }
        assert_eq!((pad.buttons.len(), pad.menu_buttons.len()), (6, 4));
    }

    #[test]
    fn with_no_pad_the_picture_has_the_whole_page() {
        let layout = Layout::new(&TouchPad::none(), (320, 240), [390.0, 844.0]);
        assert_eq!((layout.picture_room, layout.part_at([90.0, 650.0], false)), (844.0, None));
    }
}
