//! The palette, and pictures described as a color for every point.

use racer_demo::view::ink::{self, Ramp};
use t3d_core::{Palette, Point, Rgb, Rng, Surface, Vec2};

/// Samples across and down each pixel, which smooth the edges.
const SAMPLES: i32 = 4;

/// Each ramp's colors, evenly spaced. Shadows lean to blue and highlights to yellow.
const RAMPS: [(Ramp, [u32; 4]); 14] = [
    (ink::GRAY, [0x07080d, 0x4a4e5c, 0xa0a4b0, 0xffffff]),
    (ink::GRASS, [0x0c2418, 0x2a6630, 0x58a63c, 0xb8e070]),
    (ink::LEAF, [0x06191a, 0x145238, 0x2f8f45, 0x9fd860]),
    (ink::SAND, [0x2a1a14, 0x7c5a38, 0xd2b074, 0xfcf0c8]),
    (ink::RED, [0x2a0612, 0x9c1220, 0xf83c34, 0xffd0b8]),
    (ink::BLUE, [0x08103a, 0x1450b8, 0x38a0ff, 0xd0f4ff]),
    (ink::YELLOW, [0x3a2006, 0xc08408, 0xffd428, 0xfffcd0]),
    (ink::VIOLET, [0x1e0a38, 0x6c24b0, 0xc068ff, 0xf8dcff]),
    (ink::ORANGE, [0x34100a, 0xa83c10, 0xf88820, 0xffe0a0]),
    (ink::NAVY, [0x080c1c, 0x182444, 0x48608c, 0xc4d8f4]),
    (ink::SLATE, [0x0a161c, 0x142c34, 0x2c5054, 0x80a8a0]),
    (ink::PINK, [0x381428, 0xa04870, 0xf090b0, 0xfff0f4]),
    (ink::GREEN, [0x04200e, 0x0c8030, 0x40f060, 0xe0ffd8]),
    (ink::OLIVE, [0x2c3418, 0x6c8038, 0xa4b460, 0xe4e8b8]),
];

pub(crate) fn palette() -> Palette {
    let mut palette = Palette::from([Rgb::BLACK; 256]);
    for (ramp, stops) in RAMPS {
        for (step, pair) in (0u8..).zip(stops.map(Rgb::from_hex).windows(2)) {
            let entry = |step: u8| ramp.at(f32::from(step) / 3.0);
            palette.set_ramp(entry(step)..=entry(step + 1), pair[0], pair[1]);
        }
    }
    palette
}

/// A sheet of frames, given by the color at any point of any frame.
pub(crate) struct Picture {
    frame_size: (i32, i32),
    frames: usize,
    columns: usize,
    color_at: Box<dyn Fn(usize, Vec2) -> u8>,
}

impl Picture {
    /// Frames in one row. `color_at` gets the frame and a point measured from its center.
    pub(crate) fn new(
        frame_size: (i32, i32),
        frames: usize,
        color_at: impl Fn(usize, Vec2) -> u8 + 'static,
    ) -> Picture {
        Picture { frame_size, frames, columns: frames, color_at: Box::new(color_at) }
    }

    pub(crate) fn columns(self, columns: usize) -> Picture {
        Picture { columns, ..self }
    }

    pub(crate) fn render(&self, palette: &Palette) -> Surface {
        let (width, height) = self.frame_size;
        let rows = self.frames.div_ceil(self.columns);
        let mut sheet = Surface::new((width * self.columns as i32, height * rows as i32));
        for frame in 0..self.frames {
            let cell = Point::new(
                (frame % self.columns) as i32 * width,
                (frame / self.columns) as i32 * height,
            );
            for pixel in (0..width * height).map(|index| Point::new(index % width, index / width)) {
                let corner = Vec2::from(pixel) - Vec2::new(width as f32, height as f32) / 2.0;
                sheet.set_pixel(cell + pixel, self.pixel(frame, corner, palette));
            }
        }
        sheet
    }

    fn pixel(&self, frame: usize, corner: Vec2, palette: &Palette) -> u8 {
        let solid: Vec<u8> = (0..SAMPLES * SAMPLES)
            .map(|index| Vec2::new((index % SAMPLES) as f32 + 0.5, (index / SAMPLES) as f32 + 0.5))
            .map(|step| (self.color_at)(frame, corner + step / SAMPLES as f32))
            .filter(|&color| color != ink::CLEAR)
            .collect();
        if solid.len() < (SAMPLES * SAMPLES / 2) as usize {
            return ink::CLEAR;
        }
        if solid.iter().all(|&color| color == solid[0]) {
            return solid[0];
        }
        let mean = [0, 1, 2].map(|channel| {
            let levels = solid.iter().map(|&color| <[u8; 3]>::from(palette[color])[channel]);
            (levels.map(usize::from).sum::<usize>() / solid.len()) as u8
        });
        palette.nearest(mean).max(ink::BLACK)
    }
}

/// A number from 0 to 1 that is the same all over one `size`-pixel square.
pub(crate) fn noise(at: Vec2, size: f32, seed: u64) -> f32 {
    let Point { x, y } = (at / size).into();
    Rng::new(seed << 40 ^ u64::from(x as u16) << 20 ^ u64::from(y as u16)).range(0.0..1.0)
}

/// The distance to a box of half-size `half` with corners rounded by `radius`; negative inside.
pub(crate) fn rounded_box(at: Vec2, half: (f32, f32), radius: f32) -> f32 {
    let (x, y) = (at.x.abs() - half.0 + radius, at.y.abs() - half.1 + radius);
    Vec2::new(x.max(0.0), y.max(0.0)).length() + x.max(y).min(0.0) - radius
}

/// How much a surface that falls away along `slope` faces the sun, at the top left: about -1 to 1.
pub(crate) fn sunlight(slope: Vec2) -> f32 {
    slope.dot(Vec2::new(-0.6, -0.8)) / (1.0 + slope.length_squared()).sqrt()
}
