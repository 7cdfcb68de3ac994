//! Puts all of a game's art on one palette.

use crate::formats::image::Image;
#[cfg(feature = "tiled")]
use crate::formats::tiled::TmxMap;
use crate::graphics::palette::Palette;

/// What [`Palette::share`] takes: an [`Image`], a `TmxMap`, or an array or `Vec` of either. Sealed.
#[expect(private_bounds, reason = "seals the trait")]
pub trait Art: HoldsImages {}

impl Art for Image {}
#[cfg(feature = "tiled")]
impl Art for TmxMap {}
impl<A: Art> Art for Vec<A> {}
impl<A: Art, const N: usize> Art for [A; N] {}

trait HoldsImages {
    fn all_images(&self) -> Vec<&Image>;
    fn move_to(&mut self, palette: &Palette);
}

impl HoldsImages for Image {
    fn all_images(&self) -> Vec<&Image> {
        vec![self]
    }

    fn move_to(&mut self, palette: &Palette) {
        *self = self.map_to(palette);
    }
}

#[cfg(feature = "tiled")]
impl HoldsImages for TmxMap {
    fn all_images(&self) -> Vec<&Image> {
        self.images().iter().collect()
    }

    fn move_to(&mut self, palette: &Palette) {
        *self = self.map_to(palette);
    }
}

impl<A: Art> HoldsImages for Vec<A> {
    fn all_images(&self) -> Vec<&Image> {
        self.iter().flat_map(A::all_images).collect()
    }

    fn move_to(&mut self, palette: &Palette) {
        self.iter_mut().for_each(|piece| piece.move_to(palette));
    }
}

impl<A: Art, const N: usize> HoldsImages for [A; N] {
    fn all_images(&self) -> Vec<&Image> {
        self.iter().flat_map(A::all_images).collect()
    }

    fn move_to(&mut self, palette: &Palette) {
        self.iter_mut().for_each(|piece| piece.move_to(palette));
    }
}

impl Palette {
    /// Makes one palette for all of a game's art, and moves each piece onto it. Put the result on
    /// the screen, and the sprites, BOBs and maps made of those pieces show in their own colors.
    ///
    /// It is [`from_images`](Self::from_images), then [`Image::map_to`] for each piece. Say what is
    /// transparent before calling it.
    ///
    /// ```
    /// use t3d_core::{Image, Palette, Rgb, Sprite};
    ///
    /// // In a game: `Image::load("ship.png")?`, and `*cx.palette_mut() = Palette::share(..)`.
    /// let mut ship = Image::from_rgba((1, 1), vec![201, 0, 0, 255])?;
    /// let mut rocks = vec![Image::from_rgba((1, 1), vec![0, 0, 202, 255])?];
    /// let palette = Palette::share([&mut ship, &mut rocks]);
    ///
    /// let index = Sprite::from(&ship).surface().pixels()[0];
    /// assert_eq!(palette[index], Rgb::new(201, 0, 0));
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    #[must_use = "the art looks right only on this palette; assign it to `*cx.palette_mut()`"]
    pub fn share<const N: usize>(art: [&mut dyn Art; N]) -> Self {
        let palette = Self::from_images(art.iter().flat_map(|piece| piece.all_images()));
        for piece in art {
            piece.move_to(&palette);
        }
        palette
    }
}
