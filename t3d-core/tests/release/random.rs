//! Seeded screens, pictures, places and options.

use std::sync::LazyLock;

use t3d_core::{
    BlendTable, BlitOptions, Pixel, Point, Rect, Remap, Rgb, Rgb565, Rng, Sprite, Surface,
};

/// Tables that change every entry, one block of 16, two ranges, and none.
pub(crate) static REMAPS: LazyLock<[Remap; 4]> = LazyLock::new(|| {
    [
        Remap::from_fn(|index| index.wrapping_mul(37).wrapping_add(11)),
        Remap::new().with_range(32..=47, 144),
        Remap::new().with_range(0..=20, 7).with_range(200..=255, 3),
        Remap::new(),
    ]
});

static BLEND: LazyLock<BlendTable> = LazyLock::new(|| {
    BlendTable::from_fn(|over, under| over.wrapping_mul(7) ^ under.wrapping_mul(13))
});

pub(crate) trait Depth: Pixel {
    const BITS: u32;

    fn from_bits(bits: u64) -> Self;
    fn to_bits(self) -> u16;
    /// Adds any mix of this depth's color options.
    fn recolored(options: BlitOptions<'static, Self>, rng: &mut Rng) -> BlitOptions<'static, Self>;
}

impl Depth for u8 {
    const BITS: u32 = 8;

    fn from_bits(bits: u64) -> Self {
        bits as u8
    }

    fn to_bits(self) -> u16 {
        self.into()
    }

    fn recolored(mut options: BlitOptions<'static>, rng: &mut Rng) -> BlitOptions<'static> {
        if rng.chance(0.6) {
            options = options.remap(rng.pick(&*REMAPS).unwrap());
        }
        match rng.range(0..4) {
            0 => options.blend(&BLEND),
            1 => options.shade(rng.pick(&*REMAPS).unwrap()),
            _ => options,
        }
    }
}

impl Depth for Rgb565 {
    const BITS: u32 = 16;

    fn from_bits(bits: u64) -> Self {
        Self(bits as u16)
    }

    fn to_bits(self) -> u16 {
        self.0
    }

    fn recolored(
        mut options: BlitOptions<'static, Self>,
        rng: &mut Rng,
    ) -> BlitOptions<'static, Self> {
        if rng.chance(0.5) {
            options = options.tint(Rgb::from_hex(rng.next_u64() as u32));
        }
        if rng.chance(0.7) { options.opacity(rng.range(-0.1..1.1)) } else { options }
    }
}

pub(crate) fn color<P: Depth>(rng: &mut Rng) -> P {
    P::from_bits(rng.next_u64())
}

pub(crate) fn noise<P: Depth>(rng: &mut Rng, size: (i32, i32)) -> Surface<P> {
    Surface::from_fn(size, |_, _| color(rng))
}

/// Noise of any shape, often with a clip and a camera.
pub(crate) fn screen<P: Depth>(rng: &mut Rng) -> Surface<P> {
    let (w, h) = match rng.range(0..8) {
        0 => (rng.range(1..20), rng.range(1..20)),
        1 => (rng.range(300..700), rng.range(10..40)),
        2 => (rng.range(10..40), rng.range(300..500)),
        _ => (rng.range(60..170), rng.range(40..110)),
    };
    let mut screen = noise(rng, (w, h));
    if rng.chance(0.5) {
        screen.set_clip((
            rng.range(-4..w / 2),
            rng.range(-4..h / 2),
            rng.range(0..=w),
            rng.range(0..=h),
        ));
    }
    if rng.chance(0.6) {
        screen.set_camera((rng.range(-300..300), rng.range(-300..300)));
    }
    screen
}

/// A world position: mostly in or near the view, sometimes far off.
pub(crate) fn place<P: Depth>(rng: &mut Rng, screen: &Surface<P>) -> Point {
    let margin = *rng.pick(&[0, 0, 0, 10, 10, 40, 40, 40, 40, 300, 70_000, 2_000_000_000]).unwrap();
    let (w, h) = screen.size();
    screen.camera() + Point::new(rng.range(-margin..w + margin), rng.range(-margin..h + margin))
}

/// A side of a picture: often a power of two, or next to one.
pub(crate) fn side(rng: &mut Rng) -> i32 {
    match rng.range(0..8) {
        0..=2 => 1 << rng.range(2..7),
        3 => (1 << rng.range(2..7)) + rng.range(-1..=1),
        4 => rng.range(1..150),
        _ => rng.range(1..40),
    }
}

pub(crate) fn rect<P: Depth>(rng: &mut Rng, screen: &Surface<P>) -> Rect {
    let stretch = *rng.pick(&[-1, 0, 1, 1, 1, 1, 1, 1, 9, 1_000_000]).unwrap();
    Rect::at(place(rng, screen), (side(rng) * stretch, side(rng)))
}

/// Noise that is opaque, or keyed outside an ellipse, or keyed at random.
pub(crate) fn sprite<P: Depth>(rng: &mut Rng, (w, h): (i32, i32)) -> Sprite<P> {
    let (key, shape) = (color::<P>(rng), rng.range(0..4));
    let pixels = Surface::from_fn((w, h), |x, y| {
        let (dx, dy) = (i64::from((2 * x + 1 - w) * h), i64::from((2 * y + 1 - h) * w));
        let is_clear = match shape {
            0 => false,
            1 => rng.chance(0.5),
            _ => dx * dx + dy * dy > i64::from(w * h).pow(2),
        };
        if is_clear { key } else { color(rng) }
    });
    Sprite::new(pixels, (shape != 0).then_some(key))
}

pub(crate) fn any_sprite<P: Depth>(rng: &mut Rng) -> Sprite<P> {
    let size = (side(rng), side(rng));
    sprite(rng, size)
}
