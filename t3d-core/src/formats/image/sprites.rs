//! Turns images into things that can be drawn.

use std::time::Duration;

use super::Image;
use super::content::{Frame, Pixels, is_clear};
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::{Animation, Bob, Sheet, Sprite};
use crate::graphics::surface::Surface;
use crate::value::color::Rgb565;
use crate::value::error::Error;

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
    if !image.is_indexed() {
        image.0.palette.note_true_color_sprites();
        return indexed_sprites(&image.map_to(image.own_palette()), count);
    }
    let content = image.content();
    let key = content.transparent_index.or(content.first_entry(is_clear));
    // A sprite has one key, and a file may have many transparent entries.
    let mut shown = [0; 256];
    for (index, &color) in (0..=255).zip(&content.colors) {
        shown[usize::from(index)] = key.filter(|_| is_clear(color)).unwrap_or(index);
    }
    let convert = |frame: &Frame| {
        let pixels = frame.pixels.bytes().iter().map(|&index| shown[usize::from(index)]);
        sprite(frame, surface(image.size(), pixels), key)
    };
    content.frames[..count].iter().map(convert).collect()
}

fn direct_sprites(image: &Image, count: usize) -> Vec<Sprite<Rgb565>> {
    let content = image.content();
    let key = content.has_pixel(is_clear).then_some(MAGENTA);
    let reduce = |&pixel @ [r, g, b, _]: &[u8; 4]| match Rgb565::new(r, g, b) {
        _ if is_clear(pixel) => MAGENTA,
        color if Some(color) == key => NEARLY_MAGENTA,
        color => color,
    };
    let entries: Vec<_> = content.colors.iter().map(reduce).collect();
    let convert = |frame: &Frame| {
        let pixels = match &frame.pixels {
            Pixels::Indexed(indices) => {
                surface(image.size(), indices.iter().map(|&index| entries[usize::from(index)]))
            }
            Pixels::Rgba(bytes) => surface(image.size(), bytes.as_chunks().0.iter().map(reduce)),
        };
        sprite(frame, pixels, key)
    };
    content.frames[..count].iter().map(convert).collect()
}

fn surface<P: Pixel>(size: (i32, i32), pixels: impl Iterator<Item = P>) -> Surface<P> {
    let mut surface = Surface::filled(size, P::default());
    for (slot, pixel) in surface.pixels_mut().iter_mut().zip(pixels) {
        *slot = pixel;
    }
    surface
}

/// A sprite of `pixels`, with the frame's alpha and origin.
fn sprite<P: Pixel>(frame: &Frame, pixels: Surface<P>, key: Option<P>) -> Sprite<P> {
    let mut sprite = Sprite::new(pixels, key);
    if let Some(alpha) = &frame.alpha {
        let pixels = sprite.surface().pixels().iter().zip(alpha.iter());
        let shown = pixels.map(|(&pixel, &alpha)| if Some(pixel) == key { 0 } else { alpha });
        let alpha = surface(sprite.size(), shown);
        sprite = sprite.with_alpha(alpha).expect("the two are of one size");
    }
    match frame.origin {
        Some(origin) => sprite.with_origin(origin),
        None => sprite,
    }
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
    /// Pixels that are less than half opaque become the sprite's key, and the rest are solid, unless
    /// the image was made [`with_alpha`](Self::with_alpha). An 8-bit sprite goes with
    /// [`palette`](Self::palette). A 16-bit one keeps each channel's top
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
        let frames = sprites(self, self.frame_count());
        let mut sheet = Sheet::from_frames(frames).expect("an image has a frame");
        for tag in &self.content().tags {
            let animation = self.timed(&sheet, tag.frames.iter().copied(), tick_rate);
            let animation = if tag.one_shot { animation.one_shot() } else { animation };
            sheet = sheet.with_animation(&tag.name, animation);
        }
        sheet
    }

    /// [`to_sheet`](Self::to_sheet), with every frame cut into cells of `size` as
    /// [`Sheet::grid`] cuts the first. The cells of frame 0 come first, then those of frame 1.
    ///
    /// Tags are kept. [`Sheet::animation`] plays one in the first cell, and
    /// [`Sheet::cell_animation`] in any other.
    ///
    /// ```no_run
    /// use t3d_core::{Image, Sheet};
    ///
    /// // Each frame shows the hero four times, once for each way that she can face.
    /// let sheet: Sheet = Image::load("hero.aseprite")?.to_grid_sheet((16, 16), 60)?;
    /// let walk_north = sheet.cell_animation("walk", 3)?;
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Sheet::grid`].
    pub fn to_grid_sheet<P: Pixel>(
        &self,
        size: (i32, i32),
        tick_rate: u32,
    ) -> Result<Sheet<P>, Error> {
        self.to_sheet(tick_rate).cut_each_frame(size).map_err(|error| self.named(error))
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

/// See [`Image::to_sprite`]. This is also how [`Sheet::grid`] takes an image, so it logs a warning
/// if the image has tags, which are lost.
impl From<&Image> for Sprite {
    fn from(image: &Image) -> Self {
        if image.frame_count() > 1 && !image.content().tags.is_empty() {
            image.0.palette.warn(
                "only the first frame is used, without the tags; \
                 `Image::to_sheet` and `Image::to_grid_sheet` keep them all",
            );
        }
        image.to_sprite()
    }
}

/// See [`Image::to_bob`].
impl From<&Image> for Bob {
    fn from(image: &Image) -> Self {
        image.to_bob(DEFAULT_TICK_RATE)
    }
}
