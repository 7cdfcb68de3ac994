//! Drawing one surface or sprite on another.

mod options;
mod paint;
mod warp;

pub use options::BlitOptions;
pub(crate) use paint::Paint;

use crate::graphics::kernel;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Point, WidePoint};

/// What can be blitted: a [`Surface`], which is opaque, or a [`Sprite`](crate::Sprite). Sealed.
#[expect(private_bounds, reason = "seals the trait")]
pub trait BlitSource<P: Pixel = u8>: AsView<P> {}

pub(crate) trait AsView<P> {
    fn as_view(&self) -> View<'_, P>;
}

/// A source's pixels, and the color among them that is not drawn.
#[derive(Clone, Copy)]
pub(crate) struct View<'a, P> {
    pub surface: &'a Surface<P>,
    pub key: Option<P>,
}

impl<P: Pixel> BlitSource<P> for Surface<P> {}

impl<P: Pixel> AsView<P> for Surface<P> {
    fn as_view(&self) -> View<'_, P> {
        View { surface: self, key: None }
    }
}

impl<P: Pixel, T: BlitSource<P>> BlitSource<P> for &T {}

impl<P: Pixel, T: BlitSource<P>> AsView<P> for &T {
    fn as_view(&self) -> View<'_, P> {
        T::as_view(self)
    }
}

impl<P: Pixel> Surface<P> {
    /// Draws `source` with its top left at `at`: all of a surface, or a sprite less its color key.
    ///
    /// ```
    /// use t3d_core::{Sprite, Surface};
    ///
    /// let ring = Sprite::keyed(&Surface::from_text("111\n1.1")?, 0);
    /// let mut screen = Surface::filled((4, 2), 9);
    /// screen.blit(&ring, (2, 0));
    /// assert_eq!(screen.to_text(), "9911\n9919\n");
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    #[doc(alias("Draw_Bitmap", "Draw_Bitmap16"))]
    pub fn blit(&mut self, source: &impl BlitSource<P>, at: impl Into<Point>) {
        P::blit(self, source.as_view(), at.into());
    }

    /// Draws `source` at `at`, cropped, flipped, scaled, turned and recolored as `options` say.
    #[doc(alias = "Copy_Bitmap")]
    pub fn blit_with(
        &mut self,
        source: &impl BlitSource<P>,
        at: impl Into<Point>,
        options: BlitOptions<'_, P>,
    ) {
        P::blit_with(self, source.as_view(), at.into(), &options);
    }
}

#[inline(always)]
pub(crate) fn plain<P: Pixel>(surface: &mut Surface<P>, source: View<'_, P>, at: Point) {
    let View { surface: source, key } = source;
    kernel::copy(
        kernel::level(),
        #[inline(always)]
        move || {
            let at = surface.place(at);
            let area = Area::new(at, source.size()).intersection(surface.clip_area())?;
            let rows = source.rows_from(WidePoint { x: area.left - at.x, y: area.top - at.y });
            Some(({ surface }.target(area), rows))
        },
        key,
        false,
    );
}

pub(crate) fn with_options<P: Pixel>(
    surface: &mut Surface<P>,
    source: View<'_, P>,
    at: Point,
    options: &BlitOptions<'_, P>,
) {
    let source = View { key: options.key.unwrap_or(source.key), ..source };
    let asked = options.area.unwrap_or(source.surface.bounds());
    let Some(readable) = Area::from(asked).intersection(source.surface.bounds().into()) else {
        return;
    };
    let at = surface.place(at);
    if options.is_warped() || (options.flip_x && !options.ink.is_plain()) {
        return warp::draw(surface, source, asked, readable, at, options);
    }

    // A source column or row `n` lands on `origin + n`, or on `origin - 1 - n` if flipped.
    let asked = Area::from(asked);
    let origin_x = if options.flip_x { at.x + asked.right } else { at.x - asked.left };
    let origin_y = if options.flip_y { at.y + asked.bottom } else { at.y - asked.top };
    let land = |origin: i64, flip: bool, low: i64, high: i64| {
        if flip { (origin - high, origin - low) } else { (origin + low, origin + high) }
    };
    let (left, right) = land(origin_x, options.flip_x, readable.left, readable.right);
    let (top, bottom) = land(origin_y, options.flip_y, readable.top, readable.bottom);
    let Some(area) = (Area { left, top, right, bottom }).intersection(surface.clip_area()) else {
        return;
    };

    let mut rows = source.surface.rows_from(WidePoint {
        x: if options.flip_x { origin_x - area.right } else { area.left - origin_x },
        y: if options.flip_y { origin_y - 1 - area.top } else { area.top - origin_y },
    });
    if options.flip_y {
        rows.stride = -rows.stride;
    }
    let target = surface.target(area);
    if options.ink.is_plain() {
        return kernel::copy(kernel::level(), || Some((target, rows)), source.key, options.flip_x);
    }
    for (y, row) in target.pixels.chunks_mut(target.stride).take(target.height).enumerate() {
        P::paint(&options.ink, row, rows.row(y, target.width), source.key);
    }
}
