//! Turns images into things that can be drawn.

use std::time::Duration;

use super::{Image, is_clear};
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::{Animation, Bob, Sheet, Sprite};
use crate::graphics::surface::Surface;
use crate::value::color::Rgb565;

/// What `From` conversions assume, as the game loop does.
pub(crate) const DEFAULT_TICK_RATE: u32 = 60;

const MAGENTA: Rgb565 = Rgb565::new(255, 0, 255);
/// What opaque magenta becomes when magenta is the key: one step greener, which no one can see.
const NEARLY_MAGENTA: Rgb565 = Rgb565::new(255, 4, 255);

/// The first `count` frames.
fn sprites<P: Pixel>(image: &Image, count: usize) -> Vec<Sprite<P>> {
    P::make_sprites(|| indexed_sprites(image, count), || direct_sprites(image, count))
}

fn indexed_sprites(image: &Image, count: usize) -> Vec<Sprite> {
    let image = if image.is_indexed() { image.clone() } else { image.map_to(&image.palette()) };
    let content = image.content();
    let key = content.transparent_index.or(content.first_entry(is_clear));
    // A sprite has one key, and a file may have many transparent entries.
    let shown: Vec<u8> = (0..=255)
        .zip(&content.colors)
        .map(|(index, &color)| key.filter(|_| is_clear(color)).unwrap_or(index))
        .collect();
    let frames = content.frames[..count].iter();
    frames
        .map(|frame| {
            sprite(&image, frame.pixels.bytes().iter().map(|&index| shown[usize::from(index)]), key)
        })
        .collect()
}

fn direct_sprites(image: &Image, count: usize) -> Vec<Sprite<Rgb565>> {
    let key = image.has_transparency().then_some(MAGENTA);
    let convert = |pixel @ [r, g, b, _]: [u8; 4]| match Rgb565::new(r, g, b) {
        _ if is_clear(pixel) => MAGENTA,
        color if Some(color) == key => NEARLY_MAGENTA,
        color => color,
    };
    let content = image.content();
    let frames = content.frames[..count].iter();
    frames
        .map(|frame| sprite(image, frame.pixels.rgba(&content.colors).map(convert), key))
        .collect()
}

fn sprite<P: Pixel>(image: &Image, pixels: impl Iterator<Item = P>, key: Option<P>) -> Sprite<P> {
    let mut surface = Surface::filled(image.size(), P::default());
    surface.pixels_mut().iter_mut().zip(pixels).for_each(|(slot, pixel)| *slot = pixel);
    Sprite::new(surface, key)
}

/// Whole ticks for each frame, at least one. Rounding errors do not add up along the animation.
pub(crate) fn in_ticks(
    frames: impl IntoIterator<Item = (usize, Duration)>,
    tick_rate: u32,
) -> impl Iterator<Item = (usize, u32)> {
    let (mut elapsed, mut counted) = (0, 0);
    frames.into_iter().map(move |(frame, duration)| {
        elapsed += duration.as_millis();
        let due = (elapsed * u128::from(tick_rate) + 500) / 1000;
        let ticks = due.saturating_sub(counted).clamp(1, u32::MAX.into());
        counted += ticks;
        (frame, ticks as u32)
    })
}

impl Image {
    /// The first frame as an 8-bit or 16-bit sprite. `Sprite::from(&image)` is the 8-bit one.
    ///
    /// Pixels that are less than half opaque become the sprite's key, and the rest are solid. An
    /// 8-bit sprite goes with [`palette`](Self::palette). A 16-bit one keeps each channel's top
    /// bits, and its key, if it needs one, is magenta.
    ///
    /// ```
    /// use t3d_core::{Image, Rgb565};
    ///
    /// let sprite = Image::from_rgba((1, 1), vec![255, 128, 0, 255])?.to_sprite::<Rgb565>();
    /// assert_eq!(sprite.surface().pixels(), [Rgb565::new(255, 128, 0)]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    pub fn to_sprite<P: Pixel>(&self) -> Sprite<P> {
        sprites(self, 1).remove(0)
    }

    /// Every frame, converted as in [`to_sprite`](Self::to_sprite), with each Aseprite tag as a
    /// named [`animation`](Sheet::animation) timed for `tick_rate` ticks a second.
    ///
    /// Tags keep their direction. One with a repeat count plays that many times and stops.
    pub fn to_sheet<P: Pixel>(&self, tick_rate: u32) -> Sheet<P> {
        let sheet =
            Sheet::from_frames(sprites(self, self.frame_count())).expect("an image has a frame");
        self.content().tags.iter().fold(sheet, |sheet, tag| {
            let animation = self.timed(&sheet, tag.frames.iter().copied(), tick_rate);
            sheet.with_animation(
                &tag.name,
                if tag.one_shot { animation.one_shot() } else { animation },
            )
        })
    }

    /// A BOB of [`to_sheet`](Self::to_sheet) that plays all frames at the file's own pace, until it
    /// is given another animation. `Bob::from(&image)` is the 8-bit one for 60 ticks a second.
    ///
    /// ```no_run
    /// use t3d_core::{Bob, Image};
    ///
    /// let mut hero = Bob::from(&Image::load("hero.aseprite")?);
    /// let walk = hero.sheet().animation("walk")?;
    /// hero.play(&walk);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    pub fn to_bob<P: Pixel>(&self, tick_rate: u32) -> Bob<P> {
        let mut bob = Bob::new(self.to_sheet(tick_rate));
        bob.set_animation(&self.timed(bob.sheet(), 0..self.frame_count(), tick_rate));
        bob
    }

    fn timed<P: Pixel>(
        &self,
        sheet: &Sheet<P>,
        frames: impl Iterator<Item = usize>,
        tick_rate: u32,
    ) -> Animation {
        let durations = frames.map(|frame| (frame, self.content().frames[frame].duration));
        Animation::timed(sheet, in_ticks(durations, tick_rate))
            .expect("tags are cut to fit when read")
    }
}

/// See [`Image::to_sprite`].
impl From<&Image> for Sprite {
    fn from(image: &Image) -> Self {
        image.to_sprite()
    }
}

/// See [`Image::to_bob`].
impl From<&Image> for Bob {
    fn from(image: &Image) -> Self {
        image.to_bob(DEFAULT_TICK_RATE)
    }
}
