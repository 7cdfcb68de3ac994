//! The palette: the default's first sixteen colors, then a ramp for each material.

use glam::Vec3;
use t3d_core::{Palette, Remap, Rgb};
use t3d_demos::solid::{Face, Ramp};

pub(super) const BLACK: u8 = 0;
pub(super) const GREEN: u8 = 10;
pub(super) const CYAN: u8 = 11;
pub(super) const YELLOW: u8 = 14;
pub(super) const WHITE: u8 = 15;

pub(super) const WOOD: Ramp = Ramp::new(16, 16);
pub(super) const SLATE: Ramp = Ramp::new(32, 48);

/// The paint on each side of the cube. The first four are those of `rules::SIDES`, in its order.
pub(super) const PAINTS: [(Vec3, Ramp, u32); 6] = [
    (Vec3::X, Ramp::new(80, 16), 0xf0483e),
    (Vec3::Z, Ramp::new(96, 16), 0x3d9bff),
    (Vec3::NEG_X, Ramp::new(112, 16), 0x45d067),
    (Vec3::NEG_Z, Ramp::new(128, 16), 0xc85cf0),
    (Vec3::Y, Ramp::new(144, 16), 0xffd52e),
    (Vec3::NEG_Y, Ramp::new(160, 16), 0xf0f0f5),
];

/// Nothing is drawn in these. They give the glass walls good matches for the table seen through them.
const BEHIND_GLASS: [Ramp; 4] =
    [Ramp::new(176, 20), Ramp::new(196, 20), Ramp::new(216, 20), Ramp::new(236, 20)];
const GLASS_OPACITY: f32 = 0.5;

/// The ramp of a face of a piece as it was cut: paint if it was part of the cube's outside, or else bare wood.
pub(super) fn material(face: &Face) -> Ramp {
    let is_on = |side: Vec3| {
        face.plane.normal.dot(side) > 0.9 && face.plane.distance(Vec3::Y * 0.5) < -0.49
    };
    PAINTS.iter().find(|paint| is_on(paint.0)).map_or(WOOD, |paint| paint.1)
}

/// The tables for shadows and glass.
#[derive(Clone, Debug)]
pub(crate) struct Tints {
    pub(super) shadow: Remap,
    pub(super) panel: Remap,
    pub(super) glass: [Remap; 4],
}

impl Tints {
    /// Sets up `palette`, and makes the tables that go with it.
    pub(crate) fn install(palette: &mut Palette) -> Self {
        let slate = Rgb::from_hex(0x6a84ad);
        WOOD.paint(palette, Rgb::from_hex(0xe0b080));
        SLATE.paint(palette, slate);
        for (_, ramp, color) in PAINTS {
            ramp.paint(palette, Rgb::from_hex(color));
        }
        // The stain is dark, so that a piece behind the box cannot be taken for one inside it.
        let stain = |side: usize| Rgb::from_hex(PAINTS[side].2).lerp(Rgb::BLACK, 0.55);
        for (side, ramp) in BEHIND_GLASS.into_iter().enumerate() {
            ramp.paint(palette, slate.lerp(Rgb::from_hex(PAINTS[side].2), GLASS_OPACITY));
        }
        Self {
            shadow: Remap::shade(palette, 0.6),
            panel: Remap::tint(palette, palette[SLATE.shade(0.05)], 0.8),
            glass: std::array::from_fn(|side| Remap::tint(palette, stain(side), GLASS_OPACITY)),
        }
    }
}
