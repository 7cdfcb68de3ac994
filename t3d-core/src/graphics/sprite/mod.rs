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
pub(crate) use draw_order::draw_bobs;
pub use mask::Mask;
pub use sheet::Sheet;

use crate::graphics::blit::{AsView, BlitSource, View};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::error::Error;
use crate::value::geometry::{Point, Rect};

/// A picture ready to [`blit`](Surface::blit), with the color, if any, that is not drawn. It may
/// also have [alpha](Self::with_alpha) and an [origin](Self::with_origin).
///
/// It cannot change, and clones share its pixels.
pub struct Sprite<P = u8> {
    shared: Arc<Shared<P>>,
    origin: Option<Point>,
}

struct Shared<P> {
    pixels: Surface<P>,
    key: Option<P>,
    /// The key if any pixel has it. Without one, blits need not read the target.
    used_key: Option<P>,
    /// `None` if every pixel is solid.
    alpha: Option<Surface>,
    /// One for each mix of flips, made when first needed.
    masks: [OnceLock<Mask>; 4],
}

pub(crate) fn prepare<P: Pixel>(mut pixels: Surface<P>, key: Option<P>) -> Sprite<P> {
    pixels.reset_clip();
    pixels.set_camera((0, 0));
    let used_key = key.filter(|key| pixels.pixels().contains(key));
    let shared = Shared { pixels, key, used_key, alpha: None, masks: Default::default() };
    Sprite { shared: Arc::new(shared), origin: None }
}

pub(crate) fn mask_of<P: Pixel>(sprite: &Sprite<P>) -> Mask {
    let is_solid = |x, y| sprite.alpha().is_none_or(|alpha| alpha.pixel((x, y)) >= Some(128));
    Mask::from_fn(sprite.size(), |x, y| {
        sprite.surface().pixel((x, y)) != sprite.key() && is_solid(x, y)
    })
}

/// `None` if the sprite would be drawn the same without it.
fn useful_alpha(mut alpha: Surface) -> Option<Surface> {
    alpha.reset_clip();
    alpha.set_camera((0, 0));
    alpha.pixels().iter().any(|&level| level < u8::MAX).then_some(alpha)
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

    /// Gives each pixel an opacity, from 0 (unseen) to 255 (solid): for glows, shadows and smooth
    /// edges. Pixels of the key stay unseen.
    ///
    /// A 16-bit screen mixes the colors. An 8-bit one draws a share of the pixels in an ordered
    /// dither, unless the blit is given an [`alpha_table`](crate::BlitOptions::alpha_table).
    ///
    /// ```
    /// use t3d_core::{Rgb565, Sprite, Surface};
    ///
    /// let white = Sprite::opaque(&Surface::filled((2, 1), Rgb565::WHITE));
    /// let glow = white.with_alpha(Surface::from_pixels((2, 1), [128, 0])?)?;
    /// let mut screen = Surface::filled((2, 1), Rgb565::BLACK);
    /// screen.blit(&glow, (0, 0));
    /// assert_eq!(screen.pixels(), [Rgb565::new(128, 128, 128), Rgb565::BLACK]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `alpha` is not the sprite's size.
    pub fn with_alpha(self, alpha: Surface) -> Result<Self, Error> {
        if alpha.size() != self.size() {
            let ((w, h), (alpha_w, alpha_h)) = (self.size(), alpha.size());
            return Err(Error::invalid(format!(
                "a {w}x{h} sprite cannot have {alpha_w}x{alpha_h} pixels of alpha"
            )));
        }
        let Shared { key, used_key, .. } = *self.shared;
        let pixels = match Arc::try_unwrap(self.shared) {
            Ok(unshared) => unshared.pixels,
            Err(shared) => shared.pixels.clone(),
        };
        let shared =
            Shared { pixels, key, used_key, alpha: useful_alpha(alpha), masks: Default::default() };
        Ok(Self { shared: Arc::new(shared), origin: self.origin })
    }

    /// Each pixel's opacity, or `None` if all but those of the key are solid.
    pub fn alpha(&self) -> Option<&Surface> {
        self.shared.alpha.as_ref()
    }

    /// Sets the point that a blit puts at its place, and a [`Bob`] at its `pos`. Flips, scaling and
    /// rotation all leave that point where it is.
    ///
    /// It is counted from the top left, in corners of pixels: the feet of a 16x24 hero are at
    /// `(8, 24)`. Without one, a sprite is placed by its top left and flips within its own box.
    ///
    /// ```
    /// use t3d_core::{BlitOptions, Sprite, Surface};
    ///
    /// let sword = Sprite::opaque(&Surface::from_text("122")?).with_origin((1, 0));
    /// let mut screen = Surface::new((6, 2));
    /// screen.blit(&sword, (3, 0));
    /// screen.blit_with(&sword, (3, 1), BlitOptions::new().flip_x(true));
    /// assert_eq!(screen.to_text(), "..122.\n.221..\n");
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_origin(self, origin: impl Into<Point>) -> Self {
        Self { origin: Some(origin.into()), ..self }
    }

    /// The point by which it is placed, if it has one.
    pub fn origin(&self) -> Option<Point> {
        self.origin
    }

    pub(crate) fn without_origin(self) -> Self {
        Self { origin: None, ..self }
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.shared.pixels.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.shared.pixels.height()
    }

    /// Width and height.
    pub fn size(&self) -> (i32, i32) {
        self.shared.pixels.size()
    }

    /// The color that is not drawn.
    pub fn key(&self) -> Option<P> {
        self.shared.key
    }

    /// The key, if any pixel has it.
    pub(crate) fn used_key(&self) -> Option<P> {
        self.shared.used_key
    }

    /// The pixels, those of the key included.
    pub fn surface(&self) -> &Surface<P> {
        &self.shared.pixels
    }

    /// A sprite of the pixels in `area`, with the same key and alpha, and no origin.
    ///
    /// # Errors
    /// If `area` is empty or not wholly inside this sprite.
    pub fn cut(&self, area: impl Into<Rect>) -> Result<Self, Error> {
        let area = area.into();
        let piece = Self::new(self.surface().cut(area)?, self.key());
        match self.alpha() {
            Some(alpha) => piece.with_alpha(alpha.cut(area)?),
            None => Ok(piece),
        }
    }

    /// Which pixels are drawn at least half solid, for pixel-perfect collision. It is counted from
    /// the top left, whatever the origin, and is made on the first call.
    pub fn mask(&self) -> &Mask {
        self.shared.masks[0].get_or_init(|| P::mask(self))
    }

    pub(crate) fn flipped_mask(&self, flip_x: bool, flip_y: bool) -> &Mask {
        match usize::from(flip_x) + 2 * usize::from(flip_y) {
            0 => self.mask(),
            slot => self.shared.masks[slot].get_or_init(|| self.mask().flipped(flip_x, flip_y)),
        }
    }
}

impl<P: Pixel> BlitSource<P> for Sprite<P> {}

impl<P: Pixel> AsView<P> for Sprite<P> {
    #[inline]
    fn as_view(&self) -> View<'_, P> {
        let Shared { pixels, used_key, alpha, .. } = &*self.shared;
        View { surface: pixels, key: *used_key, alpha: alpha.as_ref(), origin: self.origin }
    }
}

impl<P> Clone for Sprite<P> {
    fn clone(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), origin: self.origin }
    }
}

impl<P> From<&Sprite<P>> for Sprite<P> {
    fn from(sprite: &Self) -> Self {
        sprite.clone()
    }
}

impl<P: Pixel> PartialEq for Sprite<P> {
    fn eq(&self, other: &Self) -> bool {
        (self.key(), self.origin, self.surface(), self.alpha())
            == (other.key(), other.origin, other.surface(), other.alpha())
    }
}

impl<P: Pixel> Eq for Sprite<P> {}

impl<P: Pixel> fmt::Debug for Sprite<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sprite").field("size", &self.size()).field("key", &self.key()).finish()
    }
}
