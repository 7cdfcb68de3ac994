//! What a blit reads.

use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::Point;

/// What can be blitted: a [`Surface`], which is opaque, or a [`Sprite`](crate::Sprite). Sealed.
#[expect(private_bounds, reason = "seals the trait")]
pub trait BlitSource<P: Pixel = u8>: AsView<P> {}

pub(crate) trait AsView<P> {
    fn as_view(&self) -> View<'_, P>;
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a, P> {
    pub surface: &'a Surface<P>,
    /// The color that is not drawn.
    pub key: Option<P>,
    /// As large as `surface`.
    pub alpha: Option<&'a Surface>,
    pub origin: Option<Point>,
}

impl<P: Copy> View<'_, P> {
    /// With another key, if one is given. With no key at all it has no alpha either.
    #[inline(always)]
    pub(super) fn with_key(&self, key: Option<Option<P>>) -> Self {
        let alpha = if matches!(key, Some(None)) { None } else { self.alpha };
        Self { surface: self.surface, key: key.unwrap_or(self.key), alpha, origin: self.origin }
    }
}

impl<P: Pixel> BlitSource<P> for Surface<P> {}

impl<P: Pixel> AsView<P> for Surface<P> {
    #[inline]
    fn as_view(&self) -> View<'_, P> {
        View { surface: self, key: None, alpha: None, origin: None }
    }
}

impl<P: Pixel, T: BlitSource<P>> BlitSource<P> for &T {}

impl<P: Pixel, T: BlitSource<P>> AsView<P> for &T {
    #[inline]
    fn as_view(&self) -> View<'_, P> {
        T::as_view(self)
    }
}
