//! Drawing one surface or sprite on another.

mod mapping;
mod options;
mod straight;
mod view;
mod warp;

pub use options::BlitOptions;
pub(crate) use straight::plain;
pub use view::BlitSource;
pub(crate) use view::{AsView, View};

use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Point};

impl<P: Pixel> Surface<P> {
    /// Draws all of a surface, or a sprite less its color key, with its top left at `at`. A sprite
    /// that has an [origin](crate::Sprite::with_origin) is placed by that instead.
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
    #[inline]
    pub fn blit(&mut self, source: &impl BlitSource<P>, at: impl Into<Point>) {
        match source.as_view() {
            View { surface, key, alpha: None, origin: None } => {
                P::blit(self, surface, key, at.into())
            }
            view => P::blit_with(self, &view, at.into(), &BlitOptions::default()),
        }
    }

    /// Draws `source` at `at`, cropped, flipped, scaled, turned and recolored as `options` say.
    #[doc(alias = "Copy_Bitmap")]
    pub fn blit_with(
        &mut self,
        source: &impl BlitSource<P>,
        at: impl Into<Point>,
        options: BlitOptions<'_, P>,
    ) {
        P::blit_with(self, &source.as_view(), at.into(), &options);
    }
}

pub(crate) fn with_options<P: Pixel>(
    surface: &mut Surface<P>,
    source: &View<'_, P>,
    at: Point,
    options: &BlitOptions<'_, P>,
) {
    let is_whole = options.area.is_none() && options.key.is_none();
    if !is_whole || options.is_warped() || source.origin.is_some() || source.alpha.is_some() {
        return with_any_options(surface, source, at, options);
    }
    // The commonest case gets its own copy, in which most of the set-up is constant.
    let (whole, at) = (Area::new(Point::ZERO.into(), source.surface.size()), surface.place(at));
    straight::draw(
        surface,
        View { alpha: None, origin: None, ..*source },
        whole,
        whole,
        at,
        options,
    );
}

#[inline(never)]
fn with_any_options<P: Pixel>(
    surface: &mut Surface<P>,
    source: &View<'_, P>,
    at: Point,
    options: &BlitOptions<'_, P>,
) {
    let asked = options.area.unwrap_or(source.surface.bounds());
    let Some(readable) = Area::from(asked).intersection(source.surface.bounds().into()) else {
        return;
    };
    let at = surface.place(at);
    if options.is_warped() {
        warp::draw(surface, source, asked, readable, at, options);
    } else {
        straight::draw(surface, source.with_key(options.key), asked.into(), readable, at, options);
    }
}
