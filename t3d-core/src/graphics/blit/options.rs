use crate::graphics::kernel::{ColorOptions, Mix};
use crate::graphics::palette::{AlphaTable, BlendTable, Remap};
use crate::graphics::pixel::Pixel;
use crate::value::color::{Rgb, Rgb565};
use crate::value::geometry::{Rect, Vec2};

/// How [`Surface::blit_with`](crate::Surface::blit_with) draws. Any options combine.
///
/// Whatever order you set them in, they apply in this one: area, transpose, flips, scale or size,
/// rotation; then for each pixel the key, the remap or tint, the mix with what is beneath, and alpha.
///
/// A sprite's [origin](crate::Sprite::with_origin), if it has one, stays in place through them all.
///
/// ```
/// use t3d_core::{BlitOptions, Surface};
///
/// let mut screen = Surface::new((5, 1));
/// let options = BlitOptions::new().flip_x(true).size((4, 1));
/// screen.blit_with(&Surface::from_text("12")?, (1, 0), options);
/// assert_eq!(screen.to_text(), ".2211\n");
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BlitOptions<'a, P = u8> {
    pub(super) area: Option<Rect>,
    /// What replaces the source's own key, if anything does.
    pub(super) key: Option<Option<P>>,
    pub(super) flip_x: bool,
    pub(super) flip_y: bool,
    pub(super) transpose: bool,
    pub(super) stretch: Option<Stretch>,
    pub(super) angle: f32,
    pub(super) pivot: Option<Vec2>,
    pub(super) color: ColorOptions<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Stretch {
    By(Vec2),
    To(i32, i32),
}

impl BlitOptions<'_> {
    /// Options that change nothing. For a 16-bit surface, start from `default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: Pixel> BlitOptions<'_, P> {
    /// Draws just this part of the source. Any of it outside the source is transparent.
    pub fn area(mut self, area: impl Into<Rect>) -> Self {
        self.area = Some(area.into());
        self
    }

    /// Skips source pixels of this color, in place of a sprite's own key.
    pub fn key(mut self, key: P) -> Self {
        self.key = Some(Some(key));
        self
    }

    /// Draws every pixel solid, whatever a sprite's key and alpha say.
    pub fn opaque(mut self) -> Self {
        self.key = Some(None);
        self
    }

    /// Swaps left and right.
    pub fn flip_x(mut self, flip: bool) -> Self {
        self.flip_x = flip;
        self
    }

    /// Swaps top and bottom.
    pub fn flip_y(mut self, flip: bool) -> Self {
        self.flip_y = flip;
        self
    }

    /// Swaps rows and columns. With `flip_x` it makes an exact quarter turn clockwise.
    pub fn transpose(mut self, transpose: bool) -> Self {
        self.transpose = transpose;
        self
    }

    /// Multiplies the width and height by `factor`, as [`scale_xy`](Self::scale_xy) does.
    pub fn scale(self, factor: f32) -> Self {
        self.scale_xy((factor, factor))
    }

    /// Multiplies the width and the height by their `factors`, to the nearest whole pixel, keeping
    /// the top left in place. A factor of 0 or less draws nothing. It replaces [`size`](Self::size).
    pub fn scale_xy(mut self, factors: impl Into<Vec2>) -> Self {
        self.stretch = Some(Stretch::By(factors.into()));
        self
    }

    /// Stretches to `size`, keeping the top left in place. Each pixel drawn takes the source pixel
    /// under its center. It replaces [`scale`](Self::scale).
    pub fn size(mut self, size: (i32, i32)) -> Self {
        self.stretch = Some(Stretch::To(size.0, size.1));
        self
    }

    /// Turns by `angle` radians, clockwise on screen, about the [`pivot`](Self::pivot). An angle
    /// that is not finite draws nothing.
    pub fn rotate(mut self, angle: f32) -> Self {
        self.angle = angle;
        self
    }

    /// The point that rotation leaves in place, in unscaled pixels from the top left of the picture
    /// as flipped. Unless set, it is the sprite's origin, or the center if there is none.
    pub fn pivot(mut self, pivot: impl Into<Vec2>) -> Self {
        self.pivot = Some(pivot.into());
        self
    }

    /// Undoes a flip that is set, and sets one that is not.
    pub(crate) fn flipped_again(self, x: bool, y: bool) -> Self {
        Self { flip_x: self.flip_x != x, flip_y: self.flip_y != y, ..self }
    }

    /// Multiplies the opacity by `opacity / 255`, at either depth.
    pub(crate) fn with_opacity(mut self, opacity: u8) -> Self {
        let product = u16::from(!self.color.transparency) * u16::from(opacity);
        self.color.transparency = !(((product + 127) / 255) as u8);
        self
    }

    /// Whether they draw a picture just as `blit` does, but for flips and transposing.
    pub(crate) fn only_turns(&self) -> bool {
        let is_whole = self.area.is_none() && self.key.is_none();
        is_whole && self.stretch.is_none() && self.angle == 0.0 && self.color.is_plain()
    }

    pub(super) fn is_warped(&self) -> bool {
        self.transpose || self.stretch.is_some() || self.angle != 0.0
    }
}

impl<'a, P: Pixel> BlitOptions<'a, P> {
    /// Multiplies 16-bit pixels by `color`, and passes 8-bit ones through `table`.
    pub(crate) fn tint_or_remap(mut self, color: Rgb, table: Option<&'a Remap>) -> Self {
        if P::IS_INDEX {
            self.color.remap = table;
        } else {
            self.color.tint = Some(color);
        }
        self
    }
}

impl<'a> BlitOptions<'a, u8> {
    /// Passes each source pixel through `remap`. The key is tested first.
    pub fn remap(mut self, remap: &'a Remap) -> Self {
        self.color.remap = Some(remap);
        self
    }

    /// Mixes each source pixel with the one beneath. It replaces [`shade`](Self::shade).
    pub fn blend(mut self, table: &'a BlendTable) -> Self {
        self.color.mix = Some(Mix::Blend(table));
        self
    }

    /// Uses only the source's shape, and passes the pixels beneath it through `remap`: a shadow or
    /// a pool of light. It replaces [`blend`](Self::blend).
    pub fn shade(mut self, remap: &'a Remap) -> Self {
        self.color.mix = Some(Mix::Shade(remap));
        self
    }

    /// Shows a sprite's [alpha](crate::Sprite::with_alpha) by mixing colors, and not by dithering.
    pub fn alpha_table(mut self, table: &'a AlphaTable) -> Self {
        self.color.alpha_table = Some(table);
        self
    }
}

impl BlitOptions<'_, Rgb565> {
    /// Multiplies each source pixel by `color`, so that white changes nothing.
    pub fn tint(mut self, color: impl Into<Rgb>) -> Self {
        self.color.tint = Some(color.into());
        self
    }

    /// Mixes each source pixel with the one beneath, from 0 (unseen) to 1 (solid).
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.color.transparency = ColorOptions::transparency_of(opacity);
        self
    }

    /// Adds each source pixel to the one beneath, for fire and light. Opacity and a sprite's alpha
    /// scale what is added.
    pub fn additive(mut self, additive: bool) -> Self {
        self.color.is_additive = additive;
        self
    }
}
