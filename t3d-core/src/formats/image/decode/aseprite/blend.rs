//! Layer blend modes. Those of `aseprite-loader` are private, and panic on some colors.

use aseprite_loader::binary::blend_mode::BlendMode;

use crate::formats::budget::Budget;
use crate::value::error::Error;

/// The work of visiting a pixel, and that of blending one in normal mode and in any other.
const STEPS_PER_PIXEL: u64 = 2;
const STEPS_PER_NORMAL_BLEND: u64 = 12;
const STEPS_PER_MODE_BLEND: u64 = 80;

/// Red, green, blue and straight alpha.
type Rgba = [u8; 4];
/// Red, green and blue, from 0 to 1.
type Color = [f32; 3];

/// Draws the rows of one layer or group.
pub(super) struct Blender {
    opacity: u8,
    mode: BlendMode,
    /// The last back and front that were blended, and the result. Art is mostly runs of one color.
    last: ([Rgba; 2], Rgba),
}

impl Blender {
    pub(super) fn new(opacity: u8, mode: BlendMode) -> Self {
        Self { opacity, mode, last: Default::default() }
    }

    pub(super) fn draw(
        &mut self,
        row: &mut [Rgba],
        front: impl Iterator<Item = Rgba>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let is_normal = self.mode == BlendMode::Normal;
        let blend_steps = if is_normal { STEPS_PER_NORMAL_BLEND } else { STEPS_PER_MODE_BLEND };
        // The row is charged as if every pixel needed blending, and the rest is given back.
        let mut unblended = row.len() as u64;
        budget.work(unblended * (STEPS_PER_PIXEL + blend_steps), "the layers")?;
        let solid_covers = is_normal && self.opacity == 255;
        for (back, front) in row.iter_mut().zip(front) {
            if front[3] == 255 && solid_covers {
                *back = front;
            } else if front[3] > 0 {
                if self.last.0 != [*back, front] {
                    self.last = ([*back, front], composite(*back, front, self.opacity, self.mode));
                    unblended -= 1;
                }
                *back = self.last.1;
            }
        }
        budget.add_work(unblended * blend_steps);
        Ok(())
    }
}

/// `a * b / 255`, rounded.
pub(super) fn scale(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// `front` laid over `back`, as Aseprite does it.
fn composite(back: Rgba, front: Rgba, opacity: u8, mode: BlendMode) -> Rgba {
    let alpha = scale(front[3], opacity);
    if alpha == 0 {
        return back;
    }
    let normal = over(back, [front[0], front[1], front[2]], alpha);
    if mode == BlendMode::Normal || back[3] == 0 {
        return normal;
    }
    let unit = |pixel: Rgba| [0, 1, 2].map(|c| f32::from(pixel[c]) / 255.0);
    let mixed = mix(unit(back), unit(front), mode);
    let blended = over(back, mixed.map(|level| (level.clamp(0.0, 1.0) * 255.0 + 0.5) as u8), alpha);
    // The mode applies so far as there is something behind, and again so far as the two overlap.
    lerp(lerp(normal, blended, back[3]), blended, scale(back[3], alpha))
}

/// Normal mode. `alpha` must not be 0.
fn over(back: Rgba, front: [u8; 3], alpha: u8) -> Rgba {
    let total = i32::from(alpha) + i32::from(back[3]) - i32::from(scale(back[3], alpha));
    let [r, g, b] = [0, 1, 2].map(|c| {
        let from = i32::from(back[c]);
        (from + (i32::from(front[c]) - from) * i32::from(alpha) / total) as u8
    });
    [r, g, b, total as u8]
}

/// The color `amount / 255` of the way from `from` to `to`, rounded as Aseprite rounds it.
fn lerp(from: Rgba, to: Rgba, amount: u8) -> Rgba {
    [0, 1, 2, 3].map(|c| {
        let step = (i32::from(to[c]) - i32::from(from[c])) * i32::from(amount) + 128;
        (i32::from(from[c]) + ((step + (step >> 8)) >> 8)) as u8
    })
}

fn mix(back: Color, front: Color, mode: BlendMode) -> Color {
    match mode {
        BlendMode::Hue => with_luma(with_saturation(front, saturation(back)), luma(back)),
        BlendMode::Saturation => with_luma(with_saturation(back, saturation(front)), luma(back)),
        BlendMode::Color => with_luma(front, luma(back)),
        BlendMode::Luminosity => with_luma(back, luma(front)),
        _ => [0, 1, 2].map(|c| mix_channel(back[c], front[c], mode)),
    }
}

/// The result may leave 0..=1; the caller clamps it.
fn mix_channel(back: f32, front: f32, mode: BlendMode) -> f32 {
    let ratio = |a: f32, b: f32| if a == 0.0 { 0.0 } else { a / b };
    match mode {
        BlendMode::Multiply => back * front,
        BlendMode::Screen => back + front - back * front,
        BlendMode::Overlay => mix_channel(front, back, BlendMode::HardLight),
        BlendMode::Darken => back.min(front),
        BlendMode::Lighten => back.max(front),
        BlendMode::ColorDodge => ratio(back, 1.0 - front),
        BlendMode::ColorBurn => 1.0 - ratio(1.0 - back, front),
        BlendMode::HardLight if front < 0.5 => 2.0 * back * front,
        BlendMode::HardLight => mix_channel(back, 2.0 * front - 1.0, BlendMode::Screen),
        BlendMode::SoftLight if front <= 0.5 => back - (1.0 - 2.0 * front) * back * (1.0 - back),
        BlendMode::SoftLight => {
            let lifted =
                if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
            back + (2.0 * front - 1.0) * (lifted - back)
        }
        BlendMode::Difference => (back - front).abs(),
        BlendMode::Exclusion => back + front - 2.0 * back * front,
        BlendMode::Addition => back + front,
        BlendMode::Subtract => back - front,
        BlendMode::Divide => ratio(back, front),
        _ => front,
    }
}

fn luma([r, g, b]: Color) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Color) -> (f32, f32) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: Color) -> f32 {
    let (low, high) = extremes(color);
    high - low
}

fn with_saturation(color: Color, saturation: f32) -> Color {
    let (low, high) = extremes(color);
    color.map(|c| if high > low { (c - low) * saturation / (high - low) } else { 0.0 })
}

/// Shifts the color to a luma, then pulls it toward that gray until it is in range.
fn with_luma(color: Color, target: f32) -> Color {
    let shifted = color.map(|c| c + target - luma(color));
    let pull = match extremes(shifted) {
        (low, _) if low < 0.0 => target / (target - low),
        (_, high) if high > 1.0 && high > target => (1.0 - target) / (high - target),
        _ => 1.0,
    };
    shifted.map(|c| target + (c - target) * pull)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_gives_the_textbook_color() {
        let (back, front) = ([200, 100, 0, 255], [51, 204, 102, 255]);
        for (mode, [r, g, b]) in [
            (BlendMode::Normal, [51, 204, 102]),
            (BlendMode::Multiply, [40, 80, 0]),
            (BlendMode::Screen, [211, 224, 102]),
            (BlendMode::Overlay, [167, 160, 0]),
            (BlendMode::Darken, [51, 100, 0]),
            (BlendMode::Lighten, [200, 204, 102]),
            (BlendMode::ColorDodge, [250, 255, 0]),
            (BlendMode::ColorBurn, [0, 61, 0]),
            (BlendMode::HardLight, [80, 193, 0]),
            (BlendMode::SoftLight, [174, 136, 0]),
            (BlendMode::Difference, [149, 104, 102]),
            (BlendMode::Exclusion, [171, 144, 102]),
            (BlendMode::Hue, [0, 190, 63]),
            (BlendMode::Saturation, [181, 104, 28]),
            (BlendMode::Color, [23, 176, 74]),
            (BlendMode::Luminosity, [228, 128, 28]),
            (BlendMode::Addition, [251, 255, 102]),
            (BlendMode::Subtract, [149, 0, 0]),
            (BlendMode::Divide, [255, 125, 0]),
        ] {
            assert_eq!(composite(back, front, 255, mode), [r, g, b, 255], "{mode:?}");
        }
    }

    #[test]
    fn a_whole_lerp_ends_on_its_target() {
        for (from, to) in (0..=255).flat_map(|from| (0..=255).map(move |to| (from, to))) {
            assert_eq!(lerp([from; 4], [to; 4], 255), [to; 4]);
        }
    }

    #[test]
    fn a_mode_has_no_effect_over_nothing() {
        assert_eq!(
            composite([0; 4], [10, 20, 30, 255], 128, BlendMode::Multiply),
            [10, 20, 30, 128]
        );
    }
}
