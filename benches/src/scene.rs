//! Seeded pictures, places and sounds, the same for every contender.

use std::ops::RangeInclusive;

use t3d_core::{Palette, Pixel, Point, Remap, Rgb565, Rng, Surface, math};

/// The size of the target surface.
pub const SCREEN: (i32, i32) = (640, 480);
/// The indices that scans look for. The terrain has none, so every scan reads its whole area.
pub const SOUGHT: RangeInclusive<u8> = 200..=215;
/// The rate of the mix, in Hz.
pub const MIX_RATE: u32 = 48_000;
/// The frames in each call of a mixer.
pub const BLOCK: usize = 512;
/// The blocks in one run of a mix.
pub const BLOCKS: usize = 8;
/// The peak of each voice's samples, low enough that no mixer clips or limits. Voices play at full
/// volume, at which kira skips a `powf` for each sample.
const VOICE_PEAK: f32 = 0.01;

const MAGENTA: Rgb565 = Rgb565::new(255, 0, 255);

/// Pictures, and where to draw which.
#[derive(Clone, Debug)]
pub struct Blits<P: Pixel = u8> {
    /// The pictures.
    pub images: Vec<Surface<P>>,
    /// Their transparent color.
    pub key: Option<P>,
    /// Whether they are drawn mirrored.
    pub flip: bool,
    /// Each draw's picture and top left.
    pub draws: Vec<(usize, Point)>,
}

impl Blits {
    /// `count` draws at random places, of which those near an edge are clipped.
    pub fn scattered(images: Vec<Surface>, count: usize) -> Self {
        let mut rng = Rng::new(2);
        let draw = |_| {
            let image = rng.range(0..images.len());
            let (w, h) = images[image].size();
            (image, Point::new(rng.range(0..SCREEN.0) - w / 2, rng.range(0..SCREEN.1) - h / 2))
        };
        Self { draws: (0..count).map(draw).collect(), images, key: Some(0), flip: false }
    }

    /// The screen covered with opaque tiles of `kinds` different pictures.
    pub fn tiles(side: i32, kinds: u64) -> Self {
        let mut rng = Rng::new(3);
        let places = (0..SCREEN.1)
            .step_by(side as usize)
            .flat_map(|y| (0..SCREEN.0).step_by(side as usize).map(move |x| Point::new(x, y)));
        let draws = places.map(|at| (rng.range(0..kinds as usize), at)).collect();
        let images = (0..kinds).map(|seed| noise((side, side), 1..=255, seed)).collect();
        Self { images, key: None, flip: false, draws }
    }

    /// The same shapes, with `key` and color 0 exchanged.
    pub fn with_key(mut self, key: u8) -> Self {
        for pixel in self.images.iter_mut().flat_map(Surface::pixels_mut) {
            *pixel = [(0, key), (key, 0)]
                .into_iter()
                .find(|swap| swap.0 == *pixel)
                .map_or(*pixel, |swap| swap.1);
        }
        Self { key: Some(key), ..self }
    }

    /// The same shapes in 16 bits, keyed on magenta, which is the only key that Allegro has.
    pub fn to_565(&self) -> Blits<Rgb565> {
        let key = MAGENTA;
        let color =
            |index: u8| if Some(index) == self.key { key } else { Rgb565(u16::from(index) * 200) };
        let convert = |image: &Surface| {
            Surface::from_fn(image.size(), |x, y| color(image.row(y)[x as usize]))
        };
        Blits {
            images: self.images.iter().map(convert).collect(),
            key: self.key.map(|_| key),
            flip: self.flip,
            draws: self.draws.clone(),
        }
    }
}

/// Random pixels from `colors`.
pub fn noise(size: (i32, i32), colors: RangeInclusive<u8>, seed: u64) -> Surface {
    let mut rng = Rng::new(seed);
    Surface::from_fn(size, |_, _| rng.range(colors.clone()))
}

/// A disc of random colors that covers 75% of a square of color 0.
pub fn disc(side: i32) -> Surface {
    let mut rng = Rng::new(side as u64);
    let radius_squared = 0.75 * (side * side) as f32 / std::f32::consts::PI;
    let square = |at: i32| (at as f32 + 0.5 - side as f32 / 2.0).powi(2);
    Surface::from_fn((side, side), |x, y| {
        if square(x) + square(y) < radius_squared { rng.range(1..=255) } else { 0 }
    })
}

/// A square with half its pixels of color 0, at random.
pub fn speckled(side: i32) -> Surface {
    let mut rng = Rng::new(4);
    Surface::from_fn((side, side), |_, _| if rng.chance(0.5) { rng.range(1..=255) } else { 0 })
}

/// A screen with no color in [`SOUGHT`] but for its last pixel, which proves that a scan gets there.
pub fn terrain() -> Surface {
    let mut terrain = noise(SCREEN, 0..=199, 5);
    terrain.set_pixel((SCREEN.0 - 1, SCREEN.1 - 1), *SOUGHT.start());
    terrain
}

/// Random colors, each of which Allegro's six bits a channel can hold.
pub fn palette() -> Palette {
    let mut rng = Rng::new(6);
    Palette::from_colors(
        (0..256).map(|_| [(); 3].map(|()| rng.range(0..64u8)).map(|level| level << 2 | level >> 4)),
    )
}

/// The alpha of a light the size of [`disc`]: solid in the middle, and fading to nothing at the rim.
pub fn glow(side: i32) -> Surface {
    let radius = side as f32 * (0.75 / std::f32::consts::PI).sqrt();
    let from_center = |at: i32| at as f32 + 0.5 - side as f32 / 2.0;
    Surface::from_fn((side, side), |x, y| {
        (340.0 * (1.0 - from_center(x).hypot(from_center(y)) / radius)) as u8
    })
}

/// A table that changes all 256 entries.
pub fn remap() -> Remap {
    Remap::from_fn(|index| index.wrapping_mul(37).wrapping_add(11))
}

/// Looping tones of one second.
#[derive(Debug)]
pub struct Voices {
    /// In Hz.
    pub rate: u32,
    /// 1 or 2.
    pub channels: u16,
    /// Each tone's interleaved samples, and its pitch, from 0.5 to 2.
    pub tones: Vec<(Vec<f32>, f32)>,
    /// Whether every pitch changes before each block, by [`bend`](Self::bend).
    pub is_bent: bool,
}

impl Voices {
    /// Mono at 22,050 Hz, each at a steady pitch.
    pub fn mono(count: usize) -> Self {
        Self::new(count, 22_050, 1, false)
    }

    /// Stereo at 44,100 Hz, with moving pitch.
    pub fn stereo(count: usize) -> Self {
        Self::new(count, 44_100, 2, true)
    }

    fn new(count: usize, rate: u32, channels: u16, is_bent: bool) -> Self {
        let mut rng = Rng::new(7);
        let tone = |i: usize| {
            let pitch = 0.5 * math::pow(4.0, (i as f32 + 0.5) / count as f32);
            let step = std::f32::consts::TAU * (300 + 8 * (i % 64)) as f32 / rate as f32;
            let phases: Vec<f32> =
                (0..channels).map(|_| rng.range(0.0..std::f32::consts::TAU)).collect();
            let frame = |n: u32| {
                phases.iter().map(move |phase| VOICE_PEAK * math::sin(phase + n as f32 * step))
            };
            ((0..rate).flat_map(frame).collect(), pitch)
        };
        Self { rate, channels, tones: (0..count).map(tone).collect(), is_bent }
    }

    /// What each pitch is multiplied by in block `n` of a run.
    pub fn bend(n: usize) -> f32 {
        1.0 + 0.01 * (n % BLOCKS) as f32
    }
}
