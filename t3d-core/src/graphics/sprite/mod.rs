//! Sprites, sheets of them, and the moving, animated BOBs that show them.

mod animation;
mod bob;
mod draw_order;
mod mask;
mod sheet;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use animation::Animation;
pub use bob::{Bob, BobState, EdgeRule};
pub use mask::Mask;
pub use sheet::Sheet;

use crate::graphics::blit::{AsView, BlitSource, View};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::error::Error;
use crate::value::geometry::Rect;

/// A picture ready to [`blit`](Surface::blit), with the color, if any, that is not drawn.
///
/// It cannot change, and clones share its pixels.
pub struct Sprite<P = u8>(Arc<Shared<P>>);

struct Shared<P> {
    pixels: Surface<P>,
    key: Option<P>,
    /// The key if any pixel has it. Without one, blits need not read the target.
    used_key: Option<P>,
    /// One for each mix of flips, made when first needed.
    masks: [OnceLock<Mask>; 4],
}

pub(crate) fn prepare<P: Pixel>(mut pixels: Surface<P>, key: Option<P>) -> Sprite<P> {
    pixels.reset_clip();
    pixels.set_camera((0, 0));
    let used_key = key.filter(|key| pixels.pixels().contains(key));
    Sprite(Arc::new(Shared { pixels, key, used_key, masks: Default::default() }))
}

pub(crate) fn mask_of<P: Pixel>(sprite: &Sprite<P>) -> Mask {
    Mask::from_fn(sprite.size(), |x, y| sprite.surface().pixel((x, y)) != sprite.key())
}

impl<P: Pixel> Sprite<P> {
    /// A sprite of `pixels`, in which the color `key`, if there is one, is transparent.
    pub fn new(pixels: Surface<P>, key: Option<P>) -> Self {
        P::sprite(pixels, key)
    }

    /// A copy of `pixels` in which the color `key` is transparent.
    pub fn keyed(pixels: &Surface<P>, key: P) -> Self {
        Self::new(pixels.clone(), Some(key))
    }

    /// A copy of `pixels` with nothing transparent.
    pub fn opaque(pixels: &Surface<P>) -> Self {
        Self::new(pixels.clone(), None)
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.0.pixels.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.0.pixels.height()
    }

    /// Width and height.
    pub fn size(&self) -> (i32, i32) {
        self.0.pixels.size()
    }

    /// The color that is not drawn.
    pub fn key(&self) -> Option<P> {
        self.0.key
    }

    /// The pixels, those of the key included.
    pub fn surface(&self) -> &Surface<P> {
        &self.0.pixels
    }

    /// A sprite of the pixels in `area`, with the same key.
    ///
    /// # Errors
    /// If `area` is empty or not wholly inside this sprite.
    pub fn cut(&self, area: impl Into<Rect>) -> Result<Self, Error> {
        Ok(Self::new(self.surface().cut(area)?, self.key()))
    }

    /// Which pixels are drawn, for pixel-perfect collision. It is made on the first call.
    pub fn mask(&self) -> &Mask {
        self.0.masks[0].get_or_init(|| P::mask(self))
    }

    pub(crate) fn flipped_mask(&self, flip_x: bool, flip_y: bool) -> &Mask {
        match usize::from(flip_x) + 2 * usize::from(flip_y) {
            0 => self.mask(),
            slot => self.0.masks[slot].get_or_init(|| self.mask().flipped(flip_x, flip_y)),
        }
    }
}

impl<P: Pixel> BlitSource<P> for Sprite<P> {}

impl<P: Pixel> AsView<P> for Sprite<P> {
    fn as_view(&self) -> View<'_, P> {
        View { surface: &self.0.pixels, key: self.0.used_key }
    }
}

impl<P> Clone for Sprite<P> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<P> From<&Sprite<P>> for Sprite<P> {
    fn from(sprite: &Self) -> Self {
        sprite.clone()
    }
}

impl<P: Pixel> PartialEq for Sprite<P> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key() && self.surface() == other.surface()
    }
}

impl<P: Pixel> Eq for Sprite<P> {}

impl<P: Pixel> fmt::Debug for Sprite<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sprite").field("size", &self.size()).field("key", &self.key()).finish()
    }
}
